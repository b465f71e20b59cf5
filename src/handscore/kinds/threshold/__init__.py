"""Thresholds: precision and recall where a list of scores is cut, and where best to cut it."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES as REPORT_MISTAKES
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order
from handscore.kinds.threshold.exercise import ThresholdExercise
from handscore.kinds.threshold.names import MISTAKE_TYPES, SKILLS


def _generate(order: Order) -> Exercise:
    from handscore.kinds.threshold.drills import generate

    return generate(order)


KIND = Kind(
    ThresholdExercise, 4, SKILLS, tuple((MISTAKE_TYPES | REPORT_MISTAKES).values()), _generate
)
