"""An exercise's scores as scikit-learn gives them, for `handscore report`."""

from typing import Any

from handscore.kinds.report.debrief import printout
from handscore.kinds.report.formulas import COUNTS
from handscore.kinds.report.key import reference_value
from handscore.kinds.report.places import places_of
from handscore.kinds.report.validation_set import ValidationSet
from handscore.kinds.shared.exercise import Exercise


def printed_report(exercise: Exercise) -> str:
    """The classification report; for an exercise without one, what it prints, or its answers."""
    if isinstance(exercise, ValidationSet):
        return printout(exercise.confusion, exercise.task().digits)
    key = exercise.key()
    answers = (f"{blank}: {key[blank].answer}" for blank in exercise.task().blanks)
    return exercise.debrief().printout or "\n".join(answers)


def report_data(exercise: Exercise) -> dict[str, Any]:
    if not isinstance(exercise, ValidationSet):
        answers = {blank: expected.value for blank, expected in exercise.key().items()}
        return {"labels": exercise.task().classes, "matrix": [], "values": answers}
    confusion = exercise.confusion
    values: dict[str, object] = {
        blank: (int if place.measure in COUNTS else float)(reference_value(confusion, place))
        for blank, place in places_of(confusion).items()
    }
    if asked := [blank for blank in exercise.task().blanks if blank not in values]:
        key = exercise.key()
        values |= {blank: key[blank].value for blank in asked}
    return {"labels": confusion.labels, "matrix": confusion.matrix, "values": values}
