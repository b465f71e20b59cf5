"""Accuracy is not enough: a model beside the majority baseline, on lopsided data."""

from handscore.kinds.baseline.exercise import BaselineExercise
from handscore.kinds.baseline.names import MISTAKES, SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> Exercise:
    from handscore.kinds.baseline.drills import generate

    return generate(order)


KIND = Kind(BaselineExercise, 2, SKILLS, MISTAKES, _generate)
