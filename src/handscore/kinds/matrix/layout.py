"""A matrix as it is shown, with true or with predicted classes for its rows."""

from dataclasses import dataclass, replace
from itertools import product

from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.sheet import matrix_table
from handscore.question.task import Blank, Swatch, Table


@dataclass(frozen=True)
class Layout:
    confusion: Confusion
    transposed: bool

    @property
    def true_line(self) -> str:
        """What holds all that really are one class."""
        return "column" if self.transposed else "row"

    @property
    def called_line(self) -> str:
        return "row" if self.transposed else "column"

    @property
    def named(self) -> str:
        if self.transposed:
            return "Here the rows are predicted and the columns true."
        return "Here the rows are true and the columns predicted."

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Each cell's true and predicted class, in reading order."""
        places = product(self.confusion.classes, repeat=2)
        return [(column, row) if self.transposed else (row, column) for row, column in places]

    def blank(self, actual: int, predicted: int) -> Blank:
        confusion = self.confusion
        true, called = confusion.labels[actual], confusion.labels[predicted]
        return Blank(
            f"{true}.called.{called}",
            f"{confusion.plural} that are {true}, called {called}",
            size=max(2, len(str(confusion.total))),
        )

    def table(self, empty: bool = False) -> Table:
        table = matrix_table(self.confusion)
        if empty:
            rows = (
                (row[0], *(self.blank(actual, predicted) for predicted in self.confusion.classes))
                for actual, row in enumerate(table.rows)
            )
            table = replace(table, rows=tuple(rows))
        if not self.transposed:
            return table
        names, *columns = zip(table.header, *table.rows, strict=True)
        header = [name for name in names if isinstance(name, Swatch)]
        return Table((table.across, *header), tuple(columns), across=str(table.header[0]))
