"""Concept checks: choices with a reason for each option."""

from handscore.kinds.concepts.exercise import ConceptExercise
from handscore.kinds.concepts.topics import MISTAKE_TYPES, TOPICS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> Exercise:
    from handscore.kinds.concepts.drills import generate

    return generate(order)


KIND = Kind(
    ConceptExercise,
    8,
    tuple(topic.skill for topic in TOPICS.values()),
    tuple(MISTAKE_TYPES.values()),
    _generate,
)
