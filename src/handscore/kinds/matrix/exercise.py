"""An exercise on a confusion matrix."""

from collections import ChainMap
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Literal, cast

from handscore.kinds.matrix import confused
from handscore.kinds.matrix.backwards import RECOVERABLE, PrintedRow, report_table
from handscore.kinds.matrix.debrief import matrix_debrief
from handscore.kinds.matrix.filling import expected_cell
from handscore.kinds.matrix.layout import Layout
from handscore.kinds.matrix.reading import expected_reading
from handscore.kinds.report.debrief import debrief
from handscore.kinds.report.formulas import COUNTS
from handscore.kinds.report.key import ReportKey
from handscore.kinds.report.places import Place, places_named
from handscore.kinds.report.sheet import grid
from handscore.kinds.report.validation_set import ValidationSet
from handscore.kinds.shared.exercise import Digits
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.key import Expected, Key
from handscore.question.task import Block, Task, View

CELLS = "cells"
_OWN_NAMES = (CELLS, confused.PAIR)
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
        if not self._places and not self.ask:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["cells"].')
        if self._asks(confused.PAIR) and classes < 3:
            raise InputError("ask: most-confused needs three classes or more. Take it out.")
        if self.given == "report":
            self._check_recoverable()
        elif self._asks(CELLS) and not (self.samples and classes <= _MOST_CLASSES_TO_FILL):
            raise InputError(
                f"ask: cells are counted from samples of at most {_MOST_CLASSES_TO_FILL} classes. "
                'List the samples, set given = "report", or ask for scores, such as ["recall"].'
            )

    def task(self) -> Task:
        confusion, layout = self.confusion, self._layout
        questions: list[Block] = [layout.table(empty=True)] if self._asks(CELLS) else []
        if self._places:
            questions.append(grid(confusion, self._places, (), self.digits))
        if self._asks(confused.PAIR):
            questions += confused.blanks(confusion)
        task = self.task_asking(questions, self.digits)
        if self.given == "report":
            report = View("report", (report_table(confusion, self.digits),))
            return replace(task, views=(report,), samples=())
        of_samples = tuple(view for view in task.views if view.name != "matrix")
        matrix = () if self._asks(CELLS) else (View("matrix", (layout.table(),)),)
        return replace(task, views=(*matrix, *of_samples))

    def key(self) -> Key:
        report = ReportKey(self.confusion, self.digits)
        own = self._backwards_key(report) if self.given == "report" else self._forwards_key(report)
        # Chained, not merged, so that the report's other blanks are never worked out in vain.
        return ChainMap(own, cast(dict[str, Expected], report))

    def debrief(self) -> Debrief:
        if self._asks(CELLS) or all(place.measure in COUNTS for place in self._places):
            return matrix_debrief(self._layout, self._asks(confused.PAIR))
        return debrief(self.confusion, self._places, self.digits)

    def _forwards_key(self, report: ReportKey) -> dict[str, Expected]:
        from handscore.models.matrices import confusion_matrix

        confusion, layout, filled = self.confusion, self._layout, self._asks(CELLS)
        counts = confusion_matrix(confusion.matrix, self.pairs).tolist()
        key = {
            layout.blank(a, p).id: expected_cell(layout, a, p, counts[a][p])
            for a, p in (layout.cells if filled else ())
        }
        for place in self._places:
            blank = place.id(confusion)
            key[blank] = expected_reading(layout, place, report[blank], filled)
        return key | (confused.key(confusion, counts) if self._asks(confused.PAIR) else {})

    def _backwards_key(self, report: ReportKey) -> dict[str, Expected]:
        confusion, layout, key = self.confusion, self._layout, {}
        for k, role, cell in self._to_recover:
            blank, tp_blank = Place(role, k).id(confusion), Place("tp", k).id(confusion)
            expected = report[blank]
            if cell:
                blank, tp_blank = layout.blank(*cell).id, layout.blank(k, k).id
                expected = replace(expected, label=layout.blank(*cell).label)
            key[blank] = PrintedRow(confusion, k, self.digits).expected(role, expected, tp_blank)
        return key

    def _check_recoverable(self) -> None:
        confusion = self.confusion
        if (
            self._asks(confused.PAIR)
            or (self._asks(CELLS) and len(confusion.labels) > 2)
            or any(place.measure not in RECOVERABLE for place in self._places)
        ):
            raise InputError(
                "ask: from a report, ask for tp, fp and fn, or with two classes for cells."
            )
        for k, role, _ in self._to_recover:
            if not PrintedRow(confusion, k, self.digits).settles(role):
                raise InputError(
                    f"digits: the printed scores do not settle {Place(role, k).label(confusion)}. "
                    "Print more digits, or leave that blank out of ask."
                )

    @property
    def _to_recover(self) -> list[tuple[int, str, tuple[int, int] | None]]:
        """The class and role of each count, and its cell where it is asked as one."""
        cells = self._layout.cells if self._asks(CELLS) else []
        return [
            *((a, "tp" if a == p else "fn", (a, p)) for a, p in cells),
            *((place.k, place.measure, None) for place in self._places if place.k is not None),
        ]

    def _asks(self, name: str) -> bool:
        return name in map(str.casefold, self.ask)

    @property
    def _layout(self) -> Layout:
        return Layout(self.confusion, self.transpose)

    @cached_property
    def _places(self) -> Collection[Place]:
        names = tuple(name for name in self.ask if name.casefold() not in _OWN_NAMES)
        try:
            return places_named(self.confusion, names, "ask")
        except InputError as error:
            raise InputError(f"{error} A matrix also has {' and '.join(_OWN_NAMES)}.") from error
