"""Rows of text, whichever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

from handscore.kinds.shared.validation_set import MOST_CLASSES
from handscore.question.errors import InputError
from handscore.tables.cells import tidy

Row = list[str]
Numbered = tuple[int, Row]
Progress = Callable[[float], object]
"""Told what share of the file has been read. It may raise to stop the reading."""
MOST_COLUMNS = 5000
CELLS_IN_A_BATCH = 4000
_RULES = "-=:+_ ─━═╌┌┐└┘├┤┬┴┼╞╡╪╒╕╘╛╤╧╭╮╰╯"


class Batch(NamedTuple):
    lines: Sequence[int]
    rows: list[Row]
    share: float


@dataclass(frozen=True)
class Worksheet:
    """One sheet of a workbook, or a whole text file."""

    name: str
    """Empty for a text file."""
    read: Callable[[], Iterator[Batch]]
    """Starts from the top each time."""
    text: str = ""
    """The top of a text file, as it is."""

    def batches(self) -> Iterator[Batch]:
        """Without the empty rows."""
        for lines, rows, share in self.read():
            if not all(map(any, rows)):
                lines, rows = [*compress(lines, map(any, rows))], [*filter(any, rows)]
            if rows:
                yield Batch(lines, rows, share)

    def tidy_rows(self) -> Iterator[Numbered]:
        for batch in self.batches():
            for line, row in zip(batch.lines, batch.rows, strict=True):
                if len(row) > MOST_COLUMNS:
                    raise InputError(
                        f"line {line} has {len(row):,} columns, and the limit is {MOST_COLUMNS:,}. "
                        "Give each sample a row, and keep only the columns that matter."
                    )
                if not is_decoration(cells := [*map(tidy, row)]):
                    while not cells[-1]:
                        cells.pop()
                    yield line, cells

    @cached_property
    def head(self) -> list[Numbered]:
        """The first rows, from which the layout is found: enough for the largest matrix."""
        return [*islice(self.tidy_rows(), MOST_CLASSES + 100)]


def is_decoration(row: Row) -> bool:
    """An empty row, a ruled line, or the fence round a table copied from Markdown."""
    cells = [cell for cell in map(str.strip, row) if cell]
    return all(c.startswith("```") or (len(c) > 2 and not c.strip(_RULES)) for c in cells)


def padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))
