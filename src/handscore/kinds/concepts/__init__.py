"""Concept checks: choices with a reason for each option."""

from handscore.kinds.concepts.topics import MISTAKE_TYPES, TOPICS
from handscore.kinds.shared.kind import Kind

KIND = Kind(
    __name__,
    "ConceptExercise",
    8,
    tuple(topic.skill for topic in TOPICS.values()),
    tuple(MISTAKE_TYPES.values()),
)
