"""The classification report: counts, precision, recall, F1, accuracy and their averages."""

from handscore.kinds.report.exercise import ReportExercise

EXERCISE = ReportExercise
