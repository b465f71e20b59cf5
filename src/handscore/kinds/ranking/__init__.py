"""ROC points, AUC and average precision, by hand from a ranked list."""

from handscore.kinds.ranking.exercise import RankingExercise

EXERCISE = RankingExercise
