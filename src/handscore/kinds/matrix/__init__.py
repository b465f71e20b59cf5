"""The confusion matrix: filling it in, reading it either way round, and rebuilding it."""

from handscore.kinds.matrix.exercise import MatrixExercise
from handscore.kinds.matrix.names import MISTAKES, SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> Exercise:
    from handscore.kinds.matrix.drills import generate

    return generate(order)


KIND = Kind(MatrixExercise, 1, SKILLS, MISTAKES, _generate)
