"""The classification report: counts, precision, recall, F1, accuracy and their averages."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.kinds.report.skills import SKILLS
from handscore.kinds.shared.kind import Kind

KIND = Kind(__name__, "ReportExercise", 0, SKILLS, tuple(MISTAKE_TYPES.values()))
