"""scikit-learn's own report, the Python that prints it, and what it says of the classifier."""

import json
from collections.abc import Collection, Sequence

from handscore import models
from handscore.question.debrief import Debrief
from handscore.question.key import Expected
from handscore.question.step import Step
from handscore.question.task import Cell
from handscore.scores.confusion import Confusion, Matrix
from handscore.scores.ratios import Row
from handscore.scores.report import AVERAGED, AVERAGES, COUNTS, Place, Report

TRUE, PREDICTED = 0, 1
_SHARE = "confusion_matrix(*sides({k}), labels=[0, 1], normalize='%s')[%d, %d]"
# The calls for the scores that the classification report leaves out.
_FURTHER = {
    "specificity": _SHARE % ("true", 0, 0),
    "fpr": _SHARE % ("true", 0, 1),
    "fnr": _SHARE % ("true", 1, 0),
    "npv": _SHARE % ("pred", 0, 0),
    "f2": "fbeta_score(*sides({k}), beta=2, zero_division=0)",
    "error-rate": "zero_one_loss(y_true, y_pred)",
    "balanced-accuracy": "balanced_accuracy_score(y_true, y_pred)",
    "kappa": "cohen_kappa_score(y_true, y_pred)",
    "mcc": "matthews_corrcoef(y_true, y_pred)",
    **{name: f"{name}_score(y_true, y_pred, average='micro')" for name in AVERAGED},
}


def as_python(matrix: Matrix, side: int) -> str:
    """The true or the predicted class of each sample, as "[0]*24 + [0]*7 + [1]*55"."""
    return " + ".join(
        f"[{(actual, predicted)[side]}]*{count}"
        for actual, row in enumerate(matrix)
        for predicted, count in enumerate(row)
        if count
    )


def printout(confusion: Confusion, digits: int = 2) -> str:
    return models.report.printed_report(confusion.matrix, confusion.labels, digits)


def report_debrief(report: Report, asked: Collection[str] = ()) -> Debrief:
    """`asked` may hold other blanks than the report's own."""
    confusion, digits = report.confusion, report.scoring.digits
    places = {report.places[blank] for blank in asked if blank in report}
    further = [p for p in report.places.values() if p in places and not p.is_usual]
    code, printed = _further(report, further)
    return Debrief(
        meaning=meaning(report, places),
        code=_code(confusion, digits) + code,
        printout=printout(confusion, digits) + printed,
        beside=_beside(report, places, further),
    )


def _further(report: Report, asked: Sequence[Place]) -> tuple[str, str]:
    """Python for the scores that were asked and are not in the report, and what it prints."""
    steps = {place: report.at(place) for place in asked}
    if not steps:
        return "", ""
    code, printed, digits = ["", "from sklearn import metrics"], [""], report.scoring.digits
    if any(place.k is not None for place in steps):
        code.append("def sides(k): return [y == k for y in y_true], [y == k for y in y_pred]")
    for place, step in steps.items():
        label = json.dumps(f"{step.label}:", ensure_ascii=False)
        call = _FURTHER[place.measure].format(k=place.k)
        code.append(f'print({label}, f"{{metrics.{call}:.{digits}f}}")')
        printed.append(f"{step.label}: {Expected(step).answer}")
    return "\n".join(code), "\n".join([*printed, ""])


def _beside(
    report: Report, asked: Collection[Place], further: Sequence[Place]
) -> tuple[tuple[Cell, ...], ...]:
    def row(*places: Place | None) -> tuple[Cell, ...]:
        return tuple(report.at(p).blank if p and p in asked else "" for p in places)

    empty = row(None, None, None)
    rows = (
        empty,
        *(row(*(Place(measure, k) for measure in AVERAGED)) for k in report.confusion.classes),
        empty,
        row(None, None, Place("accuracy")),
        *(row(*(Place(measure, average=each) for measure in AVERAGED)) for each in AVERAGES),
    )
    below = (empty, *(row(place, None, None) for place in further)) if further else ()
    return (("precision", "recall", "F1"), *rows, *below) if any(map(any, rows)) else ()


def _code(confusion: Confusion, digits: int) -> str:
    classes = len(confusion.labels)
    undefined = any(not c["tp"] + c["fp"] or not c["tp"] + c["fn"] for c in confusion.counts)
    options = [
        "target_names=names",
        *([f"labels=range({classes})"] if confusion.has_unseen_class else []),
        *([f"digits={digits}"] if digits != 2 else []),
        *(["zero_division=0"] if undefined else []),
    ]
    lines = [
        "from sklearn.metrics import classification_report",
        f"names = {json.dumps(confusion.labels, ensure_ascii=False)}",
        f"y_true = {as_python(confusion.matrix, TRUE)}",
        f"y_pred = {as_python(confusion.matrix, PREDICTED)}",
        f"print(classification_report(y_true, y_pred, {', '.join(options)}))",
    ]
    return "\n".join(lines)


def meaning(report: Report, asked: Collection[Place] = ()) -> str:
    """The overall picture, then the lowest precision or recall of the classes that were asked."""
    confusion = report.confusion
    plural, total, hits = confusion.plural, confusion.total, confusion.hits
    if hits == total:
        return f"The model called all {total:,} {plural} rightly. Check that on more data."
    commonest = max(confusion.classes, key=confusion.support)
    opening = f"The model is right about {hits / total:.0%} of the {plural}"
    if hits <= confusion.support(commonest):
        compared = "worse" if hits < confusion.support(commonest) else "no better"
        opening += f", {compared} than calling them all {confusion.labels[commonest]}"
    seen = [k for k in confusion.classes if confusion.counts[k]["tn"] < total]
    about = {place.k for place in asked}
    rows = [report.row(k) for k in [each for each in seen if each in about] or seen]
    row = min(rows, key=lambda each: (_weakest(each).exact, each.f1.exact))
    label, score = row.label, _weakest(row)
    tp, fp, fn = (confusion.counts[row.k][role] for role in ("tp", "fp", "fn"))
    # Someone who is still counting has not met the scores.
    is_counting = asked and all(place.measure in COUNTS for place in asked)
    named = "" if is_counting else f", a {score.name} of {score.exact:.{score.digits}f}"
    if not fp + fn:
        detail = f"On {label} it makes no error at all."
    elif not tp + fp:
        detail = f"It never says {label}, so it misses every one."
    elif not tp + fn:
        detail = f"Nothing here is {label}, so every time it says so is a false alarm."
    elif fn > fp:
        found = f"it finds {tp:,} of the {tp + fn:,} that are {label}"
        detail = f"Its weak side is misses: {found}{named}."
    elif fp > fn:
        right = f"it is right about {tp:,} of the {tp + fp:,} that it calls {label}"
        detail = f"Its weak side is false alarms: {right}{named}."
    else:
        detail = f"On {label} it has as many false alarms as misses: {fp:,} of each."
    return f"{opening}. {detail}"


def _weakest(row: Row) -> Step:
    return row.recall if row.fn.exact > row.fp.exact else row.precision
