"""Which model: several classifiers on one validation set, with a price on each error."""

from handscore.kinds.costs.names import MISTAKES, SKILLS
from handscore.kinds.shared.kind import Kind

KIND = Kind(__name__, "CostsExercise", 3, SKILLS, MISTAKES)
