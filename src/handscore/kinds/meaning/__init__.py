"""What scores mean: as sentences, under other names, for a purpose, and in true-or-false claims."""

from handscore.kinds.meaning.exercise import MeaningExercise

EXERCISE = MeaningExercise
