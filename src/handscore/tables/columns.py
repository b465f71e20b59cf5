"""The layout of a table with a row for each sample: its header, and its columns by name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from handscore.question.errors import InputError, suggestion
from handscore.tables.cells import is_fraction, is_number, quoted, squashed, words_of
from handscore.tables.choices import Answer, Choices, Preview, Side, either, one_of
from handscore.tables.headings import PREDICTED, aptness, is_score_name, names_both_sides
from handscore.tables.labels import label_in, may_be_missing
from handscore.tables.worksheet import Row, Worksheet, padded

_DEEPEST_HEADER = 60


@dataclass(frozen=True)
class Columns:
    worksheet: Worksheet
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
    def preview(self) -> Preview:
        rows = ((line, row) for line, row in self.worksheet.head if line >= self.first_line)
        return Preview(self.names, [(line, padded(row, len(self.header))) for line, row in rows])

    def values(self, column: int) -> list[str]:
        """Its first cells that hold anything."""
        return [row[column] for _, row in self.preview.rows if row[column]]

    @cached_property
    def numeric(self) -> list[int]:
        return [k for k in range(len(self.header)) if _are_numbers(self.values(k))]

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
        """The columns whose names suit a side best."""
        merits = {column: aptness(self.header[column], side) for column in among}
        if side is Side.TRUE:
            # `facies_pred` predicts `facies`.
            predictions = (words_of(n) for n in self.header if aptness(n, Side.PREDICTED))
            subjects = {(*(w for w in words if w not in PREDICTED),) for words in predictions}
            for column in among:
                if words_of(self.header[column]) in subjects - {()}:
                    merits[column] = max(merits[column], 2)
        best = max(merits.values(), default=0)
        return [column for column in among if best and merits[column] == best]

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

    def which(self, option: str, holding: str, among: Sequence[int], way_out: str) -> InputError:
        filled = [column for column in among if self.values(column)]
        names = [self.names[column] for column in filled]
        if not names or len(self.header) < 2:
            return InputError(
                f"no column holds {holding}. A table needs true and predicted labels side by "
                "side, separated by commas, semicolons or tabs."
            )
        asked = one_of(option, f"Which column holds {holding}?", names, way_out)
        # Labels come again and again, but are not all the same.
        kinds = [len({*self.values(column)}) for column in filled]
        asked.likeliest = kinds.index(min(kinds, key=lambda count: (count < 2, count)))
        return asked


def _are_numbers(cells: Sequence[str]) -> bool:
    """Most of them: there may be units or totals too."""
    found = [is_number(cell) for cell in cells[:40] if not may_be_missing(cell)]
    return sum(found) * 2 > len(found)


class _Likeness(NamedTuple):
    """How far a row is like a header, and how far like the rows below it."""

    names: int
    """2 for each column that was asked for by its name, and 1 for each side that it names."""
    aptness: int
    heads_numbers: bool
    like_below: int


def columns_of(worksheet: Worksheet, choices: Choices) -> Columns:
    rows, at = [row for _, row in worksheet.head], _header_at(worksheet, choices)
    if at is None:
        return Columns(worksheet, [""] * max(map(len, rows)), 1)
    (line, header), below = worksheet.head[at], rows[at + 1 :]
    if not below:
        raise InputError(
            f"there are no rows below line {line}. Give a row for each sample, or a confusion "
            "matrix of two classes or more."
        )
    if worksheet.name:
        header = padded(header, max(map(len, below)))
    elif _has_row_names(header, below):
        header = ["", *header]
    return Columns(worksheet, header, line + 1)


def _has_row_names(header: Row, below: list[Row]) -> bool:
    """R's `write.table` and pandas's printout leave the first column out of the header."""
    longer = [row for row in below if len(row) == len(header) + 1]
    return len({row[0] for row in longer}) == len(longer) >= max(3, len(below) - 1)


def _header_at(worksheet: Worksheet, choices: Choices) -> int | None:
    """The row that names the columns best, of those down to the first that is like a sample."""
    lines, rows = [line for line, _ in worksheet.head], [row for _, row in worksheet.head]
    if choices.header:
        if choices.header not in ("none", *map(str, lines)):
            raise InputError("--header: give the number of a line that holds the names, or none.")
        return None if choices.header == "none" else lines.index(int(choices.header))
    positions = {*map(str, range(1, max(map(len, rows)) + 1))}
    given = {choices.true, *choices.pred} - {""}
    asked = {squashed(name) for name in given - positions}
    found: dict[int, _Likeness] = {}
    for at, row in enumerate(rows[:_DEEPEST_HEADER]):
        if sum(map(bool, row)) > 1:
            found[at] = _likeness(row, rows[at + 1 :], asked)
            if found[at].like_below > 1:
                break
    if not found:
        return 0

    def merit(at: int) -> tuple[int, bool, int]:
        # Below another row, one like a sample is a sample, whatever its classes are called.
        names = found[at].names * (found[at].like_below < 2 or len(found) == 1 or bool(asked))
        is_full = len(rows[at]) >= min(map(len, rows[max(found) :][:3]))
        return (names, is_full, found[at].aptness) if names > 1 else (0, is_full, 0)

    at = max(found, key=merit)
    names, _, heads_numbers, like_below = found[at]
    if asked or not given:
        # Choosing a column by its name settles this, now or when the columns are asked for.
        return at if asked or names > 1 or like_below < 2 else None
    is_like_header = heads_numbers or names > 1
    if is_like_header and not like_below:
        return at
    may_be_title = at > min(found) or any(map(names_both_sides, rows[:_DEEPEST_HEADER]))
    if like_below > bool(names) and not is_like_header and not may_be_title:
        return None
    raise either(
        f"Does line {lines[at]} name the columns, or is it a sample? It reads {quoted(rows[at])}.",
        Answer("It names the columns", "header", str(lines[at])),
        Answer("It is a sample", "header", "none", "the table has no header"),
        Preview((), worksheet.head, [lines[at]]),
    )


def _likeness(row: Row, below: list[Row], asked: set[str]) -> _Likeness:
    # The header may come again, where files were joined.
    others = [each for each in below if each != row]
    labels = {*map(label_in, {cell for each in others for cell in each[:100]})}
    like_below, heads_numbers = int(row in below), False
    for k, cell in enumerate(row[:100]):
        over_numbers = _are_numbers([each[k] for each in others[:40] if each[k:] and each[k]])
        if (cell and (label_in(cell) in labels or row.count(cell) > 1)) or (
            over_numbers and is_number(cell)
        ):
            like_below += 1
        elif over_numbers and not may_be_missing(cell) and (cell or not k):
            heads_numbers = True
    true = max(aptness(cell, Side.TRUE) for cell in row)
    predicted = max(aptness(cell, Side.PREDICTED) or is_score_name(cell) for cell in row)
    names = 2 * len(asked & {*map(squashed, row)}) + bool(true) + bool(predicted)
    return _Likeness(names, true + predicted, heads_numbers, like_below)
