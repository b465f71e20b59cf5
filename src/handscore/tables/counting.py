"""Counts pairs of labels while streaming, so that memory does not grow with the rows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import itemgetter

from handscore.kinds.report.validation_set import MOST_CLASSES
from handscore.question.errors import InputError
from handscore.question.text import counted, listed
from handscore.tables.cells import is_number, number_in, quoted, tidy
from handscore.tables.columns import Columns
from handscore.tables.labels import Pairs, label_in, may_be_missing, renamed
from handscore.tables.predictions import Pair, Predictions
from handscore.tables.sheet import Numbered, Progress, Row, is_decoration, padded
from handscore.tables.strays import Strays, lead_of

_FIRST_ROWS, _LAST_ROWS = 2, 60
_MOST_LINES_NAMED = 5
_MOST_SPELLINGS = 5 * MOST_CLASSES
_SUBTOTALS = frozenset(
    spelled + end
    for word in ("total", "totals", "subtotal", "sum", "mean", "average")
    for spelled in (word, word.title(), word.upper())
    for end in ("", ":")
)


@dataclass
class Lines:
    """How many rows something happened to, and where the first few are."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, line: int) -> None:
        self.count += 1
        self.first = sorted([*self.first, line])[:_MOST_LINES_NAMED]

    def __str__(self) -> str:
        more = self.count - len(self.first)
        named = listed([*map(str, self.first), *[f"{more:,} more"] * bool(more)])
        return f"line{'s' * (self.count > 1)} {named}"

    def left_out(self, why: str) -> list[str]:
        return [f"Left out {counted(self.count, 'row')} {why}: {self}."] * bool(self.count)


class Count:
    """`each` is shown every sample, except in batches with nothing new, unless `sees_all`."""

    def __init__(
        self,
        columns: Columns,
        predictions: Predictions,
        missing: tuple[str, ...],
        each: Callable[[int, Row, Pair], object],
        weights: int | None = None,
        sees_all: bool = False,
    ) -> None:
        self._columns, self._predictions, self._read = columns, predictions, predictions.reader()
        self._each, self._weights = each, weights
        self._may_skim = weights is None and not sees_all
        self._missing = {"", *map(label_in, missing)}
        self._labelled = sorted({predictions.true, *predictions.columns[: predictions.are_labels]})
        self._strays = Strays(columns, self._labelled)
        # Among numbered classes, NA cannot be a name.
        self._coded = all(
            is_number(value) or may_be_missing(value)
            for value in columns.values(predictions.true)[_FIRST_ROWS:-1] or ["text"]
        ) and any(map(is_number, columns.values(predictions.true)))
        self._typed, self._spellings = Pairs(), set[str]()
        self._unlabelled, self._stray_lines, self._stray_leads = Lines(), Lines(), list[str]()

    def run(self, progress: Progress, notes: list[str]) -> Pairs:
        """Stops early at far too many labels, which the caller then refuses."""
        first_line = self._columns.first_line
        top: list[Numbered] = []
        lines: list[int] = []
        rows: list[Row] = []
        for batch in self._columns.sheet.batches():
            lines += batch.lines
            rows += batch.rows
            while rows and len(top) < _FIRST_ROWS:
                line, row = lines.pop(0), rows.pop(0)
                if line >= first_line and not is_decoration(row):
                    top.append((line, row))
            self._take_all(lines[:-_LAST_ROWS], rows[:-_LAST_ROWS])
            del lines[:-_LAST_ROWS], rows[:-_LAST_ROWS]
            progress(batch.share)
            if len(self._spellings) > _MOST_SPELLINGS:
                return self._pairs()
        self._take_edges([*top, *zip(lines, rows, strict=True)])
        leads = quoted(list(dict.fromkeys(self._stray_leads)))
        notes += self._stray_lines.left_out(f"of totals, units or notes ({leads})")
        lacking = "a label" if self._predictions.are_labels else "a label or a score"
        notes += self._unlabelled.left_out(f"without {lacking}")
        if not self._typed:
            raise InputError(f"no row has both a true label and a prediction. {' '.join(notes)}")
        return self._pairs()

    def _pairs(self) -> Pairs:
        labels = {spelling: label_in(spelling) for spelling in self._spellings}
        return renamed(self._typed, labels, labels)

    def _take_all(self, lines: list[int], rows: list[Row]) -> None:
        # The usual batch holds nothing new, and is counted without a line of Python per row.
        if self._may_skim and rows and self._is_regular(rows):
            found = Counter(map(self._read, rows))
            if found.keys() <= self._typed.keys():
                self._typed.update(found)
                return
        for line, row in zip(lines, rows, strict=True):
            self._take(line, row)

    def _is_regular(self, rows: list[Row]) -> bool:
        width, lengths = len(self._columns.header), set(map(len, rows))
        return (
            min(lengths) > max(self._predictions.true, *self._predictions.columns)
            and (
                max(lengths) <= width
                or not any(map(any, map(itemgetter(slice(width, None)), rows)))
            )
            and _SUBTOTALS.isdisjoint(map(itemgetter(0), rows))
        )

    def _take_edges(self, edges: list[Numbered]) -> None:
        width = len(self._columns.header)
        rows = [(line, padded(row, width)) for line, row in edges if not is_decoration(row)]
        uses = Counter[str]()
        for pair, count in self._pairs().items():
            uses.update(dict.fromkeys(pair[: len(self._labelled)], count))
        strays = self._strays.at_edges(rows, uses, self._typed.total())
        for line, row in rows:
            if line in strays:
                self._leave_out(line, row)
            else:
                self._take(line, row)

    def _take(self, line: int, row: Row) -> None:
        width = len(self._columns.header)
        row = padded(row, width)
        if self._strays.is_anywhere(row):
            self._leave_out(line, row)
            return
        if not self._columns.sheet.name and any(map(str.strip, row[width:])):
            raise InputError(
                f"line {line} has more cells than the header's {width}, so its labels may have "
                "shifted. Put quotes round any cell that holds the separator, or name every column."
            )
        pair = self._read(row)
        if pair not in self._typed:
            if is_decoration(row):
                return
            if any(map(self._is_missing, pair)):
                self._unlabelled.add(line)
                return
            self._spellings.update(pair)
        self._typed[pair] += self._weight(line, row)
        self._each(line, row, pair)

    def _is_missing(self, cell: str) -> bool:
        label = label_in(cell)
        return label in self._missing or (self._coded and may_be_missing(label))

    def _weight(self, line: int, row: Row) -> int:
        if self._weights is None:
            return 1
        count = number_in(row[self._weights])
        if count is None or count < 0 or not count.is_integer():
            raise InputError(
                f"line {line}: {quoted([tidy(row[self._weights])])} is not a count. Give whole "
                "numbers, or --counts none to count each row once."
            )
        return int(count)

    def _leave_out(self, line: int, row: Row) -> None:
        self._stray_lines.add(line)
        if len(self._stray_leads) < 3:
            self._stray_leads.append(tidy(lead_of(row)))
