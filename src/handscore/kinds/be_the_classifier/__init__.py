"""Be the classifier: label samples from training examples, then score those labels."""

from handscore.kinds.be_the_classifier.exercise import ClassifierExercise

EXERCISE = ClassifierExercise
