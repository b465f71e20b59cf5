"""Thresholds: precision and recall where a list of scores is cut, and where best to cut it."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES as REPORT_MISTAKES
from handscore.kinds.shared.kind import Kind
from handscore.kinds.threshold.names import MISTAKE_TYPES, SKILLS

KIND = Kind(
    __name__, "ThresholdExercise", 4, SKILLS, tuple((MISTAKE_TYPES | REPORT_MISTAKES).values())
)
