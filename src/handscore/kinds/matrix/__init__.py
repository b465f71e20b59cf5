"""The confusion matrix: filling it in, reading it either way round, and rebuilding it."""

from handscore.kinds.matrix.names import MISTAKES, SKILLS
from handscore.kinds.shared.kind import Kind

KIND = Kind(__name__, "MatrixExercise", 1, SKILLS, MISTAKES)
