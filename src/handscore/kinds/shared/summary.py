"""An exercise's scores as scikit-learn gives them, for `handscore report`."""

from typing import Any

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.printouts import printout
from handscore.kinds.shared.validation_set import ValidationSet
from handscore.question.key import Expected
from handscore.scores.counts import Scoring
from handscore.scores.report import COUNTS, Report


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
    report = Report(Scoring(confusion))
    values: dict[str, object] = {
        blank: (int if place.measure in COUNTS else float)(Expected(report[blank]).number)
        for blank, place in report.places.items()
        if place.is_usual
    }
    if asked := [blank for blank in exercise.task().blanks if blank not in values]:
        key = exercise.key()
        values |= {blank: key[blank].value for blank in asked}
    return {"labels": confusion.labels, "matrix": confusion.matrix, "values": values}
