"""Which way does it move? What a change does to the counts and the scores."""

from handscore.kinds.direction.exercise import DirectionExercise

EXERCISE = DirectionExercise
