"""A matrix as it is shown, either way round: counting samples into it, and reading it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product

from handscore.kinds.shared.report_tables import matrix_table
from handscore.question.formula import Formula, Named, total
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong
from handscore.question.task import Block, Form, Swatch, Table
from handscore.scores.counts import Scoring, miscounts
from handscore.scores.mistakes import wrong
from handscore.scores.report import AVERAGES

CELLS = "cells"
# Reading a matrix the wrong way round gives the same numbers as these.
_LIKE_TRANSPOSING = ("precision-recall-swapped", "fp-fn-swapped", "predicted-as-support")


@dataclass(frozen=True)
class ShownMatrix(Scoring):
    transposed: bool = False
    filled: bool = False
    """The learner fills the cells in, so a slip in one carries."""
    of_set: str = ""
    """Where there are two matrices, "training" or "validation"."""

    @property
    def true_line(self) -> str:
        """What holds all that really are one class."""
        return "column" if self.transposed else "row"

    @property
    def called_line(self) -> str:
        return "row" if self.transposed else "column"

    @property
    def orientation(self) -> str:
        if self.transposed:
            return "Here the rows are predicted and the columns true."
        return "Here the rows are true and the columns predicted."

    @lazy
    def cells(self) -> dict[tuple[int, int], Step]:
        """By true and predicted class, in reading order."""
        places = product(self.confusion.classes, repeat=2)
        pairs = [(column, row) if self.transposed else (row, column) for row, column in places]
        cells = {pair: self._cell(*pair) for pair in pairs}
        *others, last = cells.values()
        last.also = [self.everything - total(others)]
        return cells

    def table(self, cells: Mapping[tuple[int, int], Step] | None = None) -> Table:
        """With blanks for the `cells`, if any are given."""
        table = matrix_table(self.confusion)
        if cells:
            rows = (
                (row[0], *(cells[actual, predicted].blank for predicted in self.confusion.classes))
                for actual, row in enumerate(table.rows)
            )
            table = replace(table, rows=tuple(rows))
        if not self.transposed:
            return table
        names, *columns = zip(table.header, *table.rows, strict=True)
        header = [name for name in names if isinstance(name, Swatch)]
        return Table((table.across, *header), tuple(columns), across=str(table.header[0]))

    def blocks(self) -> list[Block]:
        table = self.table()
        across = f"{self.of_set}: {table.across.removesuffix(' class')}"
        return [replace(table, across=across) if self.of_set else table]

    def finished(self, step: Step, measure: str, k: int | None = None) -> Step:
        step = super().finished(step, measure, k)
        if self.of_set:
            step.id = "training." * (self.of_set == "training") + step.id
            step.label, step.skill = f"{self.of_set} {step.label}", "training-gap"
            step.idea = f"Use the {self.of_set} matrix. {step.idea}"
        return step

    def box(self, actual: int, predicted: int) -> Formula:
        return self.cells[actual, predicted] if self.filled else super().box(actual, predicted)

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        if step.id.startswith(AVERAGES) or not (where := self._where(measure, k)):
            return step
        return replace(
            step,
            skill="turned-matrix" if self.transposed else "read-matrix",
            pointer=f"{self.orientation} {where}",
            worked=where,
            wrong=lambda: self._with_transposing(step.wrong()),
        )

    def _where(self, measure: str, k: int | None) -> str:
        if k is None:
            diagonal = "The hits lie on the diagonal. Divide their sum by the whole matrix."
            return diagonal if measure == "accuracy" else ""
        label = self.confusion.labels[k]
        true, called = f"the {label} {self.true_line}", f"the {label} {self.called_line}"
        return {
            "tp": f"TP is where {true} meets {called}, on the diagonal.",
            "fp": f"FP is the rest of {called}, without its cell on the diagonal.",
            "fn": f"FN is the rest of {true}, without its cell on the diagonal.",
            "tn": f"TN is every cell outside {true} and {called}.",
            "support": f"Support is the sum of {true}.",
            "precision": f"Precision divides the hits by the sum of {called}.",
            "recall": f"Recall divides the hits by the sum of {true}.",
            "f1": f"F1 is twice the hits, over the sums of {true} and {called} together.",
            "accuracy": f"Right calls are the hits, and each cell outside {true} and {called}.",
        }.get(measure, "")

    def _with_transposing(self, wrongs: Iterable[Wrong]) -> Iterator[Wrong]:
        """With predicted rows, the layout is the likelier cause of a swap; else the formula is."""
        for swap in wrongs:
            if swap.type.id in _LIKE_TRANSPOSING:
                said = f"That reads the matrix the wrong way round. {self.orientation}"
                turned = wrong("rows-columns-swapped", swap.way, said)
                yield from (turned, swap) if self.transposed else (swap, turned)
            else:
                yield swap

    def _cell(self, actual: int, predicted: int) -> Step:
        confusion, matrix = self.confusion, self.confusion.matrix
        true, called = confusion.labels[actual], confusion.labels[predicted]
        which = f"{confusion.plural} that are {true} and were called {called}"

        def mistakes() -> Iterator[Wrong]:
            if actual != predicted:
                said = f"That counts {called} called {true}. {self.orientation}"
                yield wrong("rows-columns-swapped", matrix[predicted][actual], said)
            said = f"That counts all that is {true}, the whole {self.true_line}."
            yield wrong("line-total", confusion.support(actual), said)
            said = f"That counts all that was called {called}, the whole {self.called_line}."
            yield wrong("line-total", sum(row[predicted] for row in matrix), said)
            yield from miscounts(cell)

        cell = Step(
            id=f"{true}.called.{called}",
            name="this cell",
            label=f"{confusion.plural} that are {true}, called {called}",
            skill="fill-matrix",
            formula=Named(which, super().box(actual, predicted)),
            judge=lambda: self.judge.matrix[actual][predicted],
            wrong=mistakes,
            idea=f"Each {confusion.noun} goes in one cell, by what it is and what it was called. "
            + self.orientation,
            pointer=f"The {which} are lit, if there are any. Count them.",
            reminder=f"This cell is for the {which}.",
            lit=Spotlight(frozenset({(actual, predicted)})),
            symbol=self.symbol(actual, predicted),
            form=Form.COUNT,
            most=confusion.total,
            size=max(2, len(str(confusion.total))),
        )
        return cell
