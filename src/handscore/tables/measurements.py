"""A table's labels with their features, read for a plot."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from handscore.question.errors import InputError
from handscore.tables.cells import number_in, quoted, words_of
from handscore.tables.choices import Choices
from handscore.tables.columns import Columns
from handscore.tables.headings import IDENTIFIER, is_score_name
from handscore.tables.predictions import Predictions
from handscore.tables.worksheet import Batch, Numbered, Row

MOST_ROWS_PLOTTED = 4000
_MOST_CANDIDATES = 30
_LARGEST_VALUE = 1e11


@dataclass(frozen=True, eq=False)
class Measurements:
    features: list[str]
    """The two that were asked for, or else all that could serve."""
    lines: list[int]
    labels: list[str]
    predicted: list[str]
    """The true labels again, for a table that has no predictions."""
    values: list[list[float | None]]
    total: int
    """The table's rows, of which these may be only some."""


class Reservoir:
    """Keeps so many rows, each as likely as any other, and skips the rest (Li's Algorithm L)."""

    def __init__(self, size: int) -> None:
        self.rows: list[Numbered] = []
        self.seen = 0
        self._size, self._random, self._chance, self._next = size, Random(0), 1.0, size - 1
        self._skip()

    def keep(self, batch: Batch) -> None:
        room = self._size - len(self.rows)
        self.rows += zip(batch.lines[:room], batch.rows[:room], strict=True)
        while (at := self._next - self.seen) < len(batch.rows):
            self.rows[self._random.randrange(self._size)] = batch.lines[at], batch.rows[at]
            self._skip()
        self.seen += len(batch.rows)

    def _skip(self) -> None:
        self._chance *= self._random.random() ** (1 / self._size)
        self._next += 1 + int(math.log(self._random.random()) / math.log1p(-self._chance))


def plotted_columns(columns: Columns, predictions: Predictions, choices: Choices) -> list[int]:
    """Those that were asked for, or those that could serve. Predictions take only a clear pair."""
    true, is_fitted = predictions.true, predictions.columns == (predictions.true,)
    used = [columns.find(name, "feature") for name in choices.feature]
    if not used:
        # A model's own output is no feature: a plot of it would give the classes away.
        outputs = [k for k, name in enumerate(columns.header) if is_score_name(name)]
        used = feature_columns(columns, (true, *predictions.columns, *outputs))
        if not is_fitted:
            return used if len(used) == 2 and predictions.counts is None else []
        used = used if used[1:] else feature_columns(columns, [true])
    if len({*used} - {true}) < 2 or choices.feature[2:] or not {*used} <= {*columns.numeric}:
        numeric = [columns.names[k] for k in columns.numeric if k != true]
        raise InputError(
            "a plot needs two columns of numbers, each named with --feature. "
            f"The table has {quoted(numeric) or 'none'}."
        )
    return used


def values_in(row: Row, used: list[int]) -> list[float | None]:
    return [_value(row[k]) if row[k:] else None for k in used]


def _value(cell: str) -> float | None:
    value = number_in(cell)
    # Well logs write -999.25 where nothing was measured.
    return value if value not in (None, -999.25) and abs(value or 0) < _LARGEST_VALUE else None


def feature_columns(columns: Columns, taken: Collection[int]) -> list[int]:
    """Numeric columns that vary, without the row numbers: a sorted table's would tell its class."""

    def is_feature(k: int) -> bool:
        words = words_of(columns.header[k])
        return k not in taken and len(set(columns.values(k))) > 2 and not IDENTIFIER & {*words[-1:]}

    def is_serial(k: int) -> bool:
        values = columns.values(k)
        return k not in columns.fractional and len(set(values)) == len(values)

    found = [k for k in columns.numeric if columns.header[k] and is_feature(k)]
    measured = [k for k in found if not is_serial(k)]
    return (measured if len(measured) > 1 else found)[:_MOST_CANDIDATES]
