"""An exercise on a confusion matrix."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar, Literal

from handscore.kinds.matrix.backwards import RECOVERABLE, recovered, report_table, settles
from handscore.kinds.matrix.cells import ShownMatrix
from handscore.kinds.matrix.confused import PAIR, confused_steps
from handscore.kinds.shared.exercise import Digits, Exercise, chained
from handscore.kinds.shared.options import classes_of, within
from handscore.kinds.shared.printouts import PREDICTED, TRUE, as_python, meaning, report_debrief
from handscore.kinds.shared.report_tables import grid, report_blanks
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import ValidationSet, rows_of
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.distinguishable import shows
from handscore.question.errors import InputError
from handscore.question.lazy import lazy
from handscore.question.step import Step
from handscore.question.task import Block, Task, View
from handscore.question.text import listed
from handscore.scores.confusion import Confusion, matrix_of
from handscore.scores.counts import Scoring
from handscore.scores.report import Report

CELLS = "cells"
_OWN_NAMES = (CELLS, PAIR)
_MOST_CLASSES_TO_FILL = 10


class MatrixExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "matrix"

    ask: tuple[str, ...] = (CELLS,)
    transpose: bool = False
    """Show predicted classes as rows. The file's own `matrix` always has true rows."""
    given: Literal["data", "report"] = "data"
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        classes = len(self.confusion.labels)
        if not self._asked and not self.ask:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["cells"].')
        if self._asks(PAIR) and classes < 3:
            raise InputError("ask: most-confused needs three classes or more. Take it out.")
        if self.given == "report":
            self._check_recoverable()
        elif self._asks(CELLS) and not (self.samples and classes <= _MOST_CLASSES_TO_FILL):
            raise InputError(
                f"ask: cells are counted from samples of at most {_MOST_CLASSES_TO_FILL} classes. "
                'List the samples, set given = "report", or ask for scores, such as ["recall"].'
            )

    def task(self) -> Task:
        questions: list[Block] = [self._shown.table(self._cells)] if self._cells else []
        questions += grid(self._report, self._asked)
        questions += [step.blank for step in self._confused]
        task = self.task_asking(questions, self.digits)
        if self.given == "report":
            return replace(task, views=(View("report", (report_table(self._report),)),), samples=())
        of_samples = tuple(view for view in task.views if view.name != "matrix")
        matrix = () if self._cells else (View("matrix", (self._shown.table(),)),)
        return replace(task, views=(*matrix, *of_samples))

    @lazy
    def steps(self) -> Mapping[str, Step]:
        own = [*self._cells.values(), *self._confused]
        if self.given == "report":
            places = map(self._report.places.__getitem__, self._asked)
            own += [recovered(self._report.row(k or 0), {})[role] for role, k, _ in places]
        return chained(own, self._report)

    def debrief(self) -> Debrief:
        report, matrix = self._report, self.confusion.matrix
        if not self._cells and any(report[blank].is_rounded for blank in self._asked):
            return report_debrief(report, self._asked)
        labels = f", labels=range({len(matrix)})" if self.confusion.has_unseen_class else ""
        code = (
            "from sklearn.metrics import confusion_matrix",
            f"y_true = {as_python(matrix, TRUE)}",
            f"y_pred = {as_python(matrix, PREDICTED)}",
            f"print(confusion_matrix(y_true, y_pred{labels}))",
        )
        says = self._confused[0].worked if self._confused else meaning(report)
        rows = (
            f"scikit-learn prints no names: its rows are the true {listed(self.confusion.labels)}"
        )
        turned = ", so it is this sheet's matrix turned over" if self.transpose else ""
        printout = f"{report.scoring.judge.matrix}\n"
        return Debrief(f"{says} {rows}{turned}.", "\n".join(code), printout)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def _check_recoverable(self) -> None:
        report = self._report
        counts = [report.places[blank][:2] for blank in self._asked]
        if (
            self._asks(PAIR)
            or (self._asks(CELLS) and len(self.confusion.labels) > 2)
            or any(measure not in RECOVERABLE for measure, _ in counts)
        ):
            raise InputError(
                "ask: from a report, ask for tp, fp and fn, or with two classes for cells."
            )
        cells = [("tp", k) for k in self.confusion.classes if self._asks(CELLS)]
        for role, k in (*cells, *counts):
            if not settles(row := report.row(k or 0), role):
                raise InputError(
                    f"digits: the printed scores do not settle {row[role].label}. Print more "
                    "digits, or leave that blank out of ask."
                )

    def _asks(self, name: str) -> bool:
        return name in map(str.casefold, self.ask)

    @lazy
    def _shown(self) -> ShownMatrix:
        filled = self._asks(CELLS) and self.given == "data"
        return ShownMatrix(self.confusion, self.digits, (), self.transpose, filled)

    @lazy
    def _report(self) -> Report:
        return Report(self._shown)

    @lazy
    def _cells(self) -> dict[tuple[int, int], Step]:
        cells = dict(self._shown.cells) if self._asks(CELLS) else {}
        for k in self.confusion.classes if cells and self.given == "report" else ():
            counts = recovered(self._report.row(k), {"tp": cells[k, k], "fn": cells[k, 1 - k]})
            cells |= {(k, k): counts["tp"], (k, 1 - k): counts["fn"]}
        return cells

    @lazy
    def _confused(self) -> Sequence[Step]:
        return confused_steps(self._shown) if self._asks(PAIR) else ()

    @lazy
    def _asked(self) -> Collection[str]:
        names = [name for name in self.ask if name.casefold() not in _OWN_NAMES]
        try:
            return report_blanks(self.confusion.labels, names, "ask")
        except InputError as error:
            raise InputError(f"{error} A matrix also has {' and '.join(_OWN_NAMES)}.") from error


# The usual classes and samples for easy, medium and hard, and what there is to do.
_HEADINGS_FIRST = "Read the headings before the numbers."
_DRILLS = {
    "fill-matrix": (
        ((2, 12), (3, 18), (3, 28)),
        "Count them into the matrix, and mind which way round it is.",
    ),
    "read-matrix": (((2, 30), (3, 50), (4, 80)), _HEADINGS_FIRST),
    "turned-matrix": (((2, 30), (3, 50), (4, 80)), _HEADINGS_FIRST),
    PAIR: (((3, 60), (4, 80), (4, 120)), "Which two classes does it find hardest to tell apart?"),
    "report-to-counts": (
        ((2, 25), (2, 45), (3, 60)),
        "Only the report was kept. Work back to the counts.",
    ),
}


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    from handscore.kinds.shared.fitted import fitted_for

    skill, easy = spec.skill, spec.difficulty is Difficulty.EASY
    filling, backwards = skill == "fill-matrix", skill == "report-to-counts"
    classes, size = _dimensions(spec, skill)
    fitted = fitted_for(spec, classes, random)
    pairs, labels = fitted.held_out.pairs, fitted.labels
    size = spec.size or min(size, len(pairs) * 2 // 3)
    either_way = (filling or skill == PAIR) and not easy and random.random() < 0.5
    measures = RECOVERABLE if backwards else ("fp", "fn", "precision", "recall")
    rows = random.sample(labels, 1 if easy else 2)
    scores = tuple(f"{row}.{measure}" for row in rows for measure in measures)

    def draw(random: Random) -> MatrixExercise | None:
        if len(pairs) <= size:
            return None
        confusion = Confusion(labels, matrix_of(random.sample(pairs, size), classes))
        if not _suits(skill, Report(Scoring(confusion))):
            return None
        samples = fitted.held_out.pick(confusion.matrix, random) if filling else ()
        return MatrixExercise(
            **fitted.setting.fields,
            story=f"{fitted.origin}, then scored on {size} others, picked for practice. "
            + _DRILLS[skill][1],
            labels=labels,
            matrix=confusion.matrix,
            samples=rows_of(samples, labels),
            plot=fitted.plane if filling else None,
            ask=(CELLS,) if filling else (PAIR,) if skill == PAIR else scores,
            transpose=skill == "turned-matrix" or either_way,
            given="report" if backwards else "data",
        )

    return draw


def _dimensions(spec: DrillSpec, skill: str) -> tuple[int, int]:
    classes, size = _DRILLS[skill][0][list(Difficulty).index(spec.difficulty)]
    filling = skill == "fill-matrix"
    if spec.size:
        classes = min(classes, spec.size // (6 if filling else 7))
    classes = classes_of(spec, classes, 3 if skill == PAIR else 2, 5)
    least, most = (7 if skill == PAIR else 4) * classes, 40 if filling else 150
    usual = max(size, (6 if filling else 12) * classes)
    return classes, within(spec.size, usual, least, most, f"samples with {classes} classes")


def _suits(skill: str, report: Report) -> bool:
    confusion = report.confusion
    if confusion.hits * 2 <= confusion.total or not all(c["tp"] for c in confusion.counts):
        return False
    if skill == "fill-matrix":
        return confusion.hits <= 0.8 * confusion.total
    if skill == PAIR:
        pair, _ = confused_steps(report.scoring)
        # The largest cell belongs to another pair, so that a glance is not enough.
        return len(pair.also_right) == 1 and shows(pair, "one-way-only")
    rows = map(report.row, confusion.classes if skill == "report-to-counts" else ())
    return report.is_distinguishable and all(settles(row, "fp") for row in rows)
