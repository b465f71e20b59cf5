"""An exercise on a confusion matrix."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Literal

from handscore.kinds.matrix.backwards import RECOVERABLE, recovered, report_table, settles
from handscore.kinds.matrix.bare import MOST_BARE_CLASSES, BareMatrix
from handscore.kinds.matrix.cells import CELLS, ShownMatrix
from handscore.kinds.matrix.confused import PAIR, confused_steps
from handscore.kinds.matrix.drills import prepare
from handscore.kinds.matrix.margins import SHARES, share_step
from handscore.kinds.matrix.training import TwoSets
from handscore.kinds.shared.exercise import Digits, Exercise, chained
from handscore.kinds.shared.printouts import PREDICTED, TRUE, as_python, meaning, report_debrief
from handscore.kinds.shared.report_tables import grid, report_blanks
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.validation_set import ValidationSet, check_matrix
from handscore.kinds.shared.variants import variant_of
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.lazy import lazy
from handscore.question.step import Step
from handscore.question.task import Block, Task, View
from handscore.question.text import listed
from handscore.scores.confusion import Matrix
from handscore.scores.report import Report

_OWN_NAMES = (CELLS, PAIR)
_MOST_CLASSES_TO_FILL = 10


class MatrixExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "matrix"

    ask: tuple[str, ...] = (CELLS,)
    transpose: bool = False
    """Show predicted classes as rows. The file's own `matrix` always has true rows."""
    given: Literal["data", "report", "array"] = "data"
    coded: bool = True
    """Whether an array's classes are numbered from 0. Otherwise they are names, and sorted."""
    training: Matrix = ()
    """The same model's matrix on its training samples, to set beside the validation matrix."""
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        classes = len(self.confusion.labels)
        if not (self._asked or self._shares or self.ask):
            raise InputError('ask: nothing is asked. Name some blanks, such as ["cells"].')
        if self._asks(PAIR) and classes < 3:
            raise InputError("ask: most-confused needs three classes or more. Take it out.")
        if self.training:
            self._check_training()
        if self.given == "report":
            self._check_recoverable()
        elif self.given == "array":
            self._check_array()
        elif self._asks(CELLS) and not (self.samples and classes <= _MOST_CLASSES_TO_FILL):
            raise InputError(
                f"ask: cells are counted from samples of at most {_MOST_CLASSES_TO_FILL} classes. "
                'List the samples, set given = "report", or ask for scores, such as ["recall"].'
            )

    def task(self) -> Task:
        questions: list[Block] = [self._shown.table(self._cells)] if self._cells else []
        questions += self._sets.questions if self._sets else grid(self._report, self._asked)
        questions += [step.blank for step in (*self._shares, *self._confused)]
        task = self.task_asking(questions, self.digits)
        if self.given == "report":
            return replace(task, views=(View("report", (report_table(self._report),)),), samples=())
        shown = [self._training, self._shown] if self.training else [self._shown]
        blocks = tuple(block for each in shown for block in each.blocks())
        if self.given == "array":
            return replace(task, views=(View("array", blocks),), samples=())
        of_samples = tuple(view for view in task.views if view.name != "matrix")
        matrix = () if self._cells else (View("matrix", blocks),)
        return replace(task, views=(*matrix, *of_samples))

    @lazy
    def steps(self) -> Mapping[str, Step]:
        own = [*self._cells.values(), *self._shares, *self._confused]
        own += self._sets.steps if self._sets else []
        if self.given == "report":
            places = map(self._report.places.__getitem__, self._asked)
            own += [recovered(self._report.row(k or 0), {})[role] for role, k, _ in places]
        return chained(own, self._report)

    def debrief(self) -> Debrief:
        report, matrix = self._report, self.confusion.matrix
        if self._sets:
            return replace(report_debrief(report, self._asked), meaning=self._sets.comparison)
        if not self._cells and any(report[blank].is_rounded for blank in self._asked):
            return report_debrief(report, self._asked)
        labels = f", labels=range({len(matrix)})" if self.confusion.has_unseen_class else ""
        code = (
            "from sklearn.metrics import confusion_matrix",
            f"y_true = {as_python(matrix, TRUE)}",
            f"y_pred = {as_python(matrix, PREDICTED)}",
            f"print(confusion_matrix(y_true, y_pred{labels}))",
        )
        about = [report.places[blank] for blank in self._asked]
        says = self._confused[0].worked if self._confused else meaning(report, about)
        rows = (
            f"scikit-learn prints no names: its rows are the true {listed(self.confusion.labels)}"
        )
        turned = ", so it is this sheet's matrix turned over" if self.transpose else ""
        printout = f"{report.scoring.judge.matrix}\n"
        return Debrief(f"{says} {rows}{turned}.", "\n".join(code), printout)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _PREPARE)

    def _check_recoverable(self) -> None:
        report = self._report
        counts = [report.places[blank][:2] for blank in self._asked]
        if (
            self._asks(PAIR)
            or self._shares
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

    def _check_array(self) -> None:
        labels = self.confusion.labels
        if self._asks(CELLS) or len(labels) > MOST_BARE_CLASSES:
            raise InputError(
                f"ask: an array has up to {MOST_BARE_CLASSES} classes, and shows its cells. Ask "
                'for counts or scores, such as ["fp", "recall"], or leave given out.'
            )
        if not self.coded and [*labels] != sorted(labels):
            raise InputError(
                f"labels: scikit-learn sorts names, so put them and the matrix in the order "
                f"{listed(sorted(labels))}."
            )

    def _check_training(self) -> None:
        try:
            check_matrix(self.training, len(self.confusion.labels))
        except InputError as error:
            raise InputError(f"training {error}") from error
        scores = [self._report[blank].is_rounded for blank in self._asked]
        others = self._shares or any(map(self._asks, _OWN_NAMES)) or self.given == "report"
        if others or not scores or not all(scores):
            raise InputError('ask: with training, ask for scores only, such as ["accuracy"].')

    def _asks(self, name: str) -> bool:
        return name in map(str.casefold, self.ask)

    def _showing(self, matrix: Matrix, of_set: str) -> ShownMatrix:
        filled = self._asks(CELLS) and self.given == "data"
        fields = replace(self.confusion, matrix=matrix), self.digits, (), self.transpose, filled
        if self.given == "array":
            return BareMatrix(*fields, of_set, self.coded)
        return ShownMatrix(*fields, of_set)

    @lazy
    def _shown(self) -> ShownMatrix:
        return self._showing(self.confusion.matrix, "validation" if self.training else "")

    @lazy
    def _training(self) -> ShownMatrix:
        return self._showing(self.training, "training")

    @lazy
    def _sets(self) -> TwoSets | None:
        return TwoSets(Report(self._training), self._report, self._asked) if self.training else None

    @lazy
    def _shares(self) -> list[Step]:
        named = (name.rpartition(".") for name in self.ask if _is_share(name))
        asked = dict.fromkeys((self.class_index(n[0], "ask"), n[2].casefold()) for n in named)
        return [share_step(self._shown, *each) for each in asked]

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
        names = [
            name for name in self.ask if not (name.casefold() in _OWN_NAMES or _is_share(name))
        ]
        try:
            return report_blanks(self.confusion.labels, names, "ask")
        except InputError as error:
            own = listed([*_OWN_NAMES, *(f"LABEL.{share}" for share in SHARES)])
            raise InputError(f"{error} A matrix also has {own}.") from error


_PREPARE = partial(prepare, MatrixExercise)


def _is_share(name: str) -> bool:
    return name.casefold().endswith(tuple(f".{share}" for share in SHARES))
