"""Cross-entropy from predicted probabilities."""

from handscore.kinds.cross_entropy.names import MISTAKE_TYPES, SKILLS
from handscore.kinds.shared.kind import Kind

KIND = Kind(__name__, "CrossEntropyExercise", 6, SKILLS, tuple(MISTAKE_TYPES.values()))
