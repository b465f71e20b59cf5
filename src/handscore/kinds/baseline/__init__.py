"""Accuracy is not enough: a model beside the majority baseline, on lopsided data."""

from handscore.kinds.baseline.names import MISTAKES, SKILLS
from handscore.kinds.shared.kind import Kind

KIND = Kind(__name__, "BaselineExercise", 2, SKILLS, MISTAKES)
