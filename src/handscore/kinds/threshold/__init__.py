"""Thresholds: precision and recall where a list of scores is cut, and where best to cut it."""

from handscore.kinds.threshold.exercise import ThresholdExercise

EXERCISE = ThresholdExercise
