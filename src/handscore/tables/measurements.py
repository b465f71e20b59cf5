"""A table's labels with their features, read for a plot."""

from dataclasses import dataclass
from random import Random

from handscore.question.errors import InputError
from handscore.tables.cells import number_in, quoted, words_of
from handscore.tables.choices import Choices, Side, Undecided
from handscore.tables.columns import Columns
from handscore.tables.headings import IDENTIFIER, aptness
from handscore.tables.labels import label_in
from handscore.tables.predictions import Predictions, find_predictions
from handscore.tables.reading import count_samples
from handscore.tables.worksheet import Batch, Numbered, Progress

MOST_ROWS_PLOTTED = 4000
_MOST_CANDIDATES = 30
_LARGEST_VALUE = 1e11


@dataclass(frozen=True)
class Measurements:
    features: list[str]
    """The two that were asked for, or else all that could serve."""
    lines: list[int]
    labels: list[str]
    predicted: list[str]
    """The true labels again, for a table that has no predictions."""
    values: list[list[float | None]]


def has_predictions(columns: Columns, choices: Choices) -> bool:
    """Whether any column might hold them, whatever it is called."""
    if choices.pred or choices.threshold is not None:
        return True
    true = columns.true_column(choices)
    try:
        find_predictions(columns, choices)
    except Undecided as undecided:
        labels = set(map(label_in, columns.values(true)))
        return undecided.option != "pred" or any(
            aptness(name, Side.PREDICTED) or set() < set(map(label_in, columns.values(k))) <= labels
            for k, name in enumerate(columns.header)
            if k != true
        )
    return True


def read_measurements(
    columns: Columns,
    predictions: Predictions,
    features: tuple[str, ...],
    choices: Choices,
    progress: Progress,
    notes: list[str],
) -> Measurements:
    true = predictions.true
    used = [columns.find(name, "feature") for name in features] or feature_columns(columns, true)
    if len(set(used) - {true}) < 2 or len(features) > 2 or not set(used) <= set(columns.numeric):
        numeric = [columns.names[k] for k in columns.numeric if k != true]
        raise InputError(
            "a plot needs two columns of numbers, each named with --feature. "
            f"The table has {quoted(numeric) or 'none'}."
        )
    kept, seen, random = list[Numbered](), 0, Random(0)

    def keep(batch: Batch) -> None:
        # A reservoir: every row is as likely to be kept, however many there are.
        nonlocal seen
        for numbered in zip(batch.lines, batch.rows, strict=True):
            seen += 1
            if seen <= MOST_ROWS_PLOTTED:
                kept.append(numbered)
            elif (at := random.randrange(seen)) < MOST_ROWS_PLOTTED:
                kept[at] = numbered

    _, pair_of = count_samples(columns, predictions, choices, progress, notes, keep)
    if seen > len(kept):
        notes.append(f"Used {len(kept):,} of the {seen:,} rows, drawn at random.")
    rows = [(line, row, pair) for line, row in sorted(kept) if (pair := pair_of(row))]
    return Measurements(
        [columns.names[k] for k in used],
        [line for line, _, _ in rows],
        [actual for _, _, (actual, _) in rows],
        [called for _, _, (_, called) in rows],
        [[_value(row[k]) if row[k:] else None for k in used] for _, row, _ in rows],
    )


def _value(cell: str) -> float | None:
    value = number_in(cell)
    # Well logs write -999.25 where nothing was measured.
    return value if value not in (None, -999.25) and abs(value or 0) < _LARGEST_VALUE else None


def feature_columns(columns: Columns, true: int) -> list[int]:
    """Numeric columns that vary, without the row numbers: a sorted table's would tell its class."""

    def is_feature(k: int) -> bool:
        words = words_of(columns.header[k])
        return k != true and len(set(columns.values(k))) > 2 and not IDENTIFIER & {*words[-1:]}

    def is_serial(k: int) -> bool:
        values = columns.values(k)
        return k not in columns.fractional and len(set(values)) == len(values)

    found = [k for k in columns.numeric if columns.header[k] and is_feature(k)]
    measured = [k for k in found if not is_serial(k)]
    return (measured if len(measured) > 1 else found)[:_MOST_CANDIDATES]
