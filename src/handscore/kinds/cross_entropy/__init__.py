"""Cross-entropy from predicted probabilities."""

from handscore.kinds.cross_entropy.exercise import CrossEntropyExercise
from handscore.kinds.cross_entropy.losses import MISTAKE_TYPES, SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> Exercise:
    from handscore.kinds.cross_entropy.drills import generate

    return generate(order)


KIND = Kind(CrossEntropyExercise, 6, SKILLS, tuple(MISTAKE_TYPES.values()), _generate)
