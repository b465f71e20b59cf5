"""Scores for a predicted quantity: MAE, MSE, and R² against the mean baseline."""

from handscore.kinds.regression.exercise import RegressionExercise
from handscore.kinds.regression.names import MISTAKE_TYPES, SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> Exercise:
    from handscore.kinds.regression.drills import generate

    return generate(order)


KIND = Kind(RegressionExercise, 7, SKILLS, tuple(MISTAKE_TYPES.values()), _generate)
