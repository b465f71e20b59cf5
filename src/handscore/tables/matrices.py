"""A confusion matrix as people type it, and the counts in it."""

import re
from dataclasses import dataclass

from handscore.question.errors import InputError
from handscore.tables.cells import is_number, number_in, quoted
from handscore.tables.choices import Side, Undecided
from handscore.tables.labels import Pairs, check_class_count
from handscore.tables.names import SUMMARY, TOTAL
from handscore.tables.sheet import Row

_NOUGHTS = ("", "-", "–", "—", ".")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*")


@dataclass(frozen=True)
class Grid:
    """A matrix as it is typed, with any totals."""

    down: list[str]
    across: list[str]
    cells: list[Row]
    lines: list[int]
    sides: set[Side]
    """What the sheet says that the rows are. Two is as little help as none."""
    preview: list[Row]
    has_more_below: bool = False

    def pairs(self, rows: Side | None, notes: list[str]) -> Pairs:
        check_class_count(dict.fromkeys(self.down[:-1]), "the matrix has")
        down = _classes(self.down, self.across, self.cells)
        across = _classes(self.across, self.down, [*map(list, zip(*self.cells, strict=True))])
        extra = [
            *(name for k, name in enumerate(self.down) if k not in down),
            *(name for k, name in enumerate(self.across) if k not in across),
        ]
        # 1,000 is a thousand beside 12, and one beside 0,500.
        cells = [self.cells[r][c] for r in down for c in across]
        grouped = any(re.fullmatch(r"\d+|.*\d\D\d{3}\D\d{3}", cell) for cell in cells)
        counts = {(r, c): self._count(r, c, grouped) for r in down for c in across}
        side = self._side(rows, notes)
        if extra:
            notes.append(f"Left out the matrix's margins: {quoted(list(dict.fromkeys(extra)))}.")
        if self.has_more_below:
            notes.append(f"Read the matrix that ends on line {self.lines[-1]}, and nothing below.")
        if "" in cells:
            notes.append("Counted the matrix's empty cells as 0.")
        rows_named = {self.down[r].casefold() for r in down}
        columns_named = {self.across[c].casefold() for c in across}
        if lone := sorted(rows_named ^ columns_named):
            notes.append(f"Only one side of the matrix has {quoted(lone)}; check the spelling.")
        pairs = Pairs()
        for (r, c), count in counts.items():
            row, column = self.down[r], self.across[c]
            pairs[(row, column) if side is Side.TRUE else (column, row)] += count
        return pairs

    def _side(self, given: Side | None, notes: list[str]) -> Side:
        stated = next(iter(self.sides)) if len(self.sides) == 1 else None
        if given and stated and given is not stated:
            notes.append(f"Took the rows as {given}, although the header says {stated}.")
        if side := given or stated:
            return side
        raise Undecided(
            "rows",
            "This is a confusion matrix. Are its rows the true or the predicted classes?",
            list(Side),
            "Give --rows true (as scikit-learn writes it) or --rows predicted (as R's caret does).",
        )

    def _count(self, row: int, column: int, grouped: bool) -> int:
        cell = self.cells[row][column]
        count = count_in(cell, grouped)
        if count is None or count < 0 or not count.is_integer() or cell.endswith("%"):
            raise InputError(
                f"line {self.lines[row]}: {quoted([cell])} is not a count. A confusion matrix "
                "needs whole numbers of samples, not shares or percentages."
            )
        return int(count)


def count_in(cell: str, grouped: bool = True) -> float | None:
    if _GROUPED.fullmatch(cell) and (grouped or not is_number(cell)):
        cell = re.sub(r"\D", "", cell)
    return 0.0 if cell in _NOUGHTS else number_in(cell)


def _classes(names: list[str], opposite: list[str], cells: list[Row]) -> list[int]:
    """The rows that are classes, and not totals, scores or remarks."""
    counts = [[count_in(cell) for cell in row] for row in cells]
    kept: list[int] = []
    for k, name in enumerate(names):
        is_remark = any(cells[k]) and not any(map(is_number, cells[k]))
        if not name or (name not in opposite and (is_remark or SUMMARY.fullmatch(name))):
            continue
        # "ALL" is also a leukaemia, and a total may be named in any language: both must add up.
        if TOTAL.fullmatch(name) and name.lower() != "all":
            continue
        if len(kept) > 1 and (k == len(names) - 1 or TOTAL.fullmatch(name)):
            columns = [c for c, each in enumerate(opposite) if each in names and each != name]
            if all(sum(counts[r][c] or 0 for r in kept) == counts[k][c] for c in columns):
                continue
        kept.append(k)
    return kept
