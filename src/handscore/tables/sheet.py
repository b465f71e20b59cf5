"""Rows of text, whichever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from handscore.kinds.report.validation_set import MOST_CLASSES
from handscore.question.errors import InputError
from handscore.tables.cells import tidy

Row = list[str]
Numbered = tuple[int, Row]
Progress = Callable[[float], object]
"""Told what share of the file has been read. It may raise to stop the reading."""
MOST_COLUMNS = 5000
CELLS_IN_A_BATCH = 4000
HEAD_ROWS = MOST_CLASSES + 100


class Batch(NamedTuple):
    lines: Sequence[int]
    rows: list[Row]
    share: float


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a text file."""
    read: Callable[[], Iterator[Batch]]
    """Starts from the top each time."""

    def batches(self) -> Iterator[Batch]:
        """Without the empty rows."""
        for batch in self.read():
            if all(map(any, batch.rows)):
                yield batch
            else:
                kept = [index for index, row in enumerate(batch.rows) if any(row)]
                lines, rows = [batch.lines[i] for i in kept], [batch.rows[i] for i in kept]
                yield Batch(lines, rows, batch.share)

    @cached_property
    def head(self) -> list[Numbered]:
        """The first rows, tidied, with their line numbers: enough for the largest matrix."""
        numbered = chain.from_iterable(zip(b.lines, b.rows, strict=True) for b in self.batches())
        head = []
        for line, row in islice(numbered, HEAD_ROWS):
            if len(row) > MOST_COLUMNS:
                raise InputError(
                    f"line {line} has {len(row):,} columns, and the limit is {MOST_COLUMNS:,}. "
                    "Give each sample a row, and keep only the columns that matter."
                )
            cells = [tidy(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if not is_decoration(cells):
                head.append((line, cells))
        return head


def is_decoration(row: Row) -> bool:
    """An empty row, a ruled line, or the fence round a table copied from Markdown."""
    cells = [cell for cell in map(str.strip, row) if cell]
    return all(c.startswith("```") or (len(c) > 2 and not c.strip("-=:+_ ")) for c in cells)


def padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))
