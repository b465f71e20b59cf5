"""The classification report: counts, precision, recall, F1, accuracy and their averages."""

from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.kinds.report.places import SKILLS
from handscore.kinds.shared.kind import Kind, Order


def _generate(order: Order) -> ReportExercise:
    from handscore.kinds.report.drills import generate

    return generate(order)


KIND = Kind(ReportExercise, 0, SKILLS, tuple(MISTAKE_TYPES.values()), _generate)
