"""Which model: several classifiers on one validation set, with a price on each error."""

from handscore.kinds.costs.exercise import CostsExercise
from handscore.kinds.costs.names import MISTAKES, SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> Exercise:
    from handscore.kinds.costs.drills import generate

    return generate(order)


KIND = Kind(CostsExercise, 3, SKILLS, MISTAKES, _generate)
