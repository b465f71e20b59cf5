"""Which setting: choosing k or depth, over- and underfitting, and one look at the test set."""

from handscore.kinds.shared.kind import Kind
from handscore.kinds.tuning.names import MISTAKES, SKILLS

KIND = Kind(__name__, "TuningExercise", 3, SKILLS, MISTAKES)
