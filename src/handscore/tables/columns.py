"""Finds a table's header, and its columns by name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from handscore.question.errors import InputError, suggestion
from handscore.tables.cells import is_fraction, is_number, quoted, squashed, words_of
from handscore.tables.choices import Choices, Side, Undecided
from handscore.tables.names import fit, is_score_name, subject_of
from handscore.tables.sheet import Row, Sheet, padded

_DEEPEST_HEADER = 60


@dataclass(frozen=True)
class Columns:
    sheet: Sheet
    header: Row
    """Empty cells for a table that has no header."""
    first_line: int
    """The line from which the samples start."""

    @cached_property
    def names(self) -> list[str]:
        """One of its own for each column."""
        uses = Counter(self.header)
        return [
            name if name and uses[name] == 1 else f"{name} column {index + 1}".strip()
            for index, name in enumerate(self.header)
        ]

    @cached_property
    def top(self) -> list[Row]:
        """The first samples."""
        width = len(self.header)
        return [padded(row, width) for line, row in self.sheet.head if line >= self.first_line]

    def values(self, column: int) -> list[str]:
        return [row[column] for row in self.top if row[column]]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that hold numbers, allowing for a row of units or totals."""
        samples = (self.values(column)[:40] for column in range(len(self.header)))
        return [k for k, cells in enumerate(samples) if sum(map(is_number, cells)) * 2 > len(cells)]

    @cached_property
    def fractional(self) -> list[int]:
        """The columns of scores or measurements. A row of averages does not make one."""
        samples = ((column, self.values(column)[:100]) for column in self.numeric)
        return [k for k, cells in samples if sum(map(is_fraction, cells)) * 3 > len(cells)]

    def find(self, typed: str, option: str) -> int:
        """The column with this name, however it is spelled, or with this number from 1."""
        if typed in self.names:
            return self.names.index(typed)
        alike = [k for k, name in enumerate(self.header) if squashed(name) == squashed(typed)]
        if len(alike) == 1:
            return alike[0]
        if typed in map(str, range(1, len(self.header) + 1)):
            return int(typed) - 1
        raise InputError(
            f'--{option}: {"several columns are" if alike else "no column is"} called "{typed}".'
            f"{suggestion(typed, self.names)} Choose from {quoted(self.names)}, by name or number."
        )

    def named_for(self, side: Side, among: Sequence[int]) -> list[int]:
        """The columns whose names fit a side best."""
        fits = {column: fit(self.header[column], side) for column in among}
        if side is Side.TRUE:
            subjects = [subject_of(name) for name in self.header if fit(name, Side.PREDICTED)]
            for column in among:
                if self.header[column] and words_of(self.header[column]) in subjects:
                    fits[column] = max(fits[column], 2)
        best = max(fits.values(), default=0)
        return [column for column in among if best and fits[column] == best]

    def true_column(self, choices: Choices) -> int:
        if choices.true:
            return self.find(choices.true, "true")
        taken = [self.find(name, "pred") for name in choices.pred]
        free = [column for column in range(len(self.header)) if column not in taken]
        found = self.named_for(Side.TRUE, [k for k in free if k not in self.fractional])
        if len(found := found or self.named_for(Side.TRUE, free)) == 1:
            return found[0]
        raise self.which(
            "true", "the true labels", free, "Name it with --true, and the predictions with --pred."
        )

    def which(self, option: str, holding: str, among: Sequence[int], way_out: str) -> Undecided:
        filled = [column for column in among if self.values(column)]
        names = [self.names[column] for column in filled]
        if not names:
            raise InputError(
                f"no column holds {holding}. A table needs true and predicted labels side by "
                "side, separated by commas, semicolons or tabs."
            )
        question = f"Which column holds {holding}?"
        undecided = Undecided(option, question, names, f"There is {quoted(names)}. {way_out}")
        undecided.likeliest = filled.index(self._likeliest_labels(filled))
        return undecided

    def _likeliest_labels(self, among: Sequence[int]) -> int:
        """Labels are what two columns have in common, and more often words than numbers."""
        cells = [set(self.values(column)) for column in range(len(self.header))]
        columns_with, numeric = Counter(chain(*cells)), set(self.numeric)

        def merit(k: int) -> tuple[float, bool]:
            return sum(columns_with[cell] > 1 for cell in cells[k]) / len(
                cells[k]
            ), k not in numeric

        return max(among, key=merit)


def columns_of(sheet: Sheet, choices: Choices) -> Columns:
    """The header is the row that names the columns best, so a title above it does no harm."""
    rows = [row for _, row in sheet.head]
    width = max(Counter(map(len, rows)).items(), key=lambda use: (use[1] * use[0], use[0]))[0]
    asked = {squashed(name) for name in (choices.true, *choices.pred) if name}

    def merit(at: int) -> tuple[int, bool, int]:
        row = rows[at]
        # A class may be called "true" or "target", but then it is further down its column too.
        texts = (
            (k, cell) for k, cell in enumerate(row) if cell in asked or any(map(str.isalpha, cell))
        )
        names = [cell for k, cell in texts if not _recurs(rows, at, k)]
        true = max((fit(name, Side.TRUE) for name in names), default=0)
        predicted = max((fit(n, Side.PREDICTED) or is_score_name(n) for n in names), default=0)
        named = 2 * len(asked & set(map(squashed, names))) + bool(true) + bool(predicted)
        is_full = sum(map(bool, row)) >= max(2, width - 1)
        is_header = len(names) > 1 and (named > 1 or (is_full and not any(map(is_number, row))))
        return (named, is_full, true + predicted) if is_header else (0, is_full, 0)

    at = max(range(min(len(rows), _DEEPEST_HEADER)), key=merit)
    line, header, below = sheet.head[at][0], rows[at], rows[at + 1 :]
    if not merit(at)[0] and _is_sample(header, below):
        return Columns(sheet, [""] * max(map(len, rows[at:])), line)
    if not below:
        raise InputError(f"there are no rows below line {line}. Give a row for each sample.")
    if _has_row_names(header, below) and not sheet.name:
        header = ["", *header]
    return Columns(sheet, padded(header, width if sheet.name else 0), line + 1)


def _recurs(rows: list[Row], at: int, column: int) -> bool:
    cell = rows[at][column : column + 1]
    return any(row[column : column + 1] == cell and row != rows[at] for row in rows[at + 1 :])


def _is_sample(first: Row, below: list[Row]) -> bool:
    if not below or not first[0] or [*map(is_number, first)] != [*map(is_number, below[0])]:
        return False
    return any(set(first) & set(row) - {""} for row in below)


def _has_row_names(header: Row, below: list[Row]) -> bool:
    """R's `write.table` leaves the first column out of the header."""
    one_longer = all(len(row) == len(header) + 1 for row in below)
    return one_longer and len({row[0] for row in below}) == len(below) > 2
