"""Scores for a predicted quantity: MAE, MSE, and R² against the mean baseline."""

from handscore.kinds.regression.names import MISTAKE_TYPES, SKILLS
from handscore.kinds.shared.kind import Kind

KIND = Kind(__name__, "RegressionExercise", 7, SKILLS, tuple(MISTAKE_TYPES.values()))
