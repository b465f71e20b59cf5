"""The confusion matrix: filling it in, reading it either way round, and rebuilding it."""

from handscore.kinds.matrix.exercise import MatrixExercise

EXERCISE = MatrixExercise
