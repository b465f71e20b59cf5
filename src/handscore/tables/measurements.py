"""A table of labels and features, read to fit a classifier on."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from handscore.question.errors import InputError
from handscore.tables.cells import number_in, quoted, words_of
from handscore.tables.choices import Choices, Side, Undecided
from handscore.tables.columns import Columns, columns_of
from handscore.tables.counting import Count
from handscore.tables.labels import (
    check_class_count,
    label_in,
    merged_spellings,
    sides_of,
)
from handscore.tables.names import IDENTIFIER, fit
from handscore.tables.predictions import Pair, Predictions, find_predictions
from handscore.tables.reading import choose_sheet, layout_of
from handscore.tables.sheet import Progress, Row

MOST_ROWS_FITTED = 4000
_MOST_CANDIDATES = 30
_LARGEST_VALUE = 1e11


@dataclass(frozen=True)
class Measurements:
    features: list[str]
    """The two that were asked for, or else all that could serve."""
    lines: list[int]
    labels: list[str]
    values: list[list[float | None]]


def has_only_features(path: Path, choices: Choices) -> bool:
    """True labels and measurements, and no column that might hold predictions."""
    columns = layout_of(choose_sheet(path, choices, []), choices)
    if not isinstance(columns, Columns) or choices.pred or choices.threshold is not None:
        return False
    try:
        find_predictions(columns, choices)
    except Undecided as undecided:
        if undecided.option == "pred":
            true = columns.true_column(choices)
            labels = set(map(label_in, columns.values(true)))
            return len(_candidates(columns, true)) > 1 and not any(
                fit(name, Side.PREDICTED) or (cells and set(map(label_in, cells)) <= labels)
                for k, name in enumerate(columns.header)
                for cells in [columns.values(k)]
                if k != true
            )
    return False


def read_measurements(
    path: Path, choices: Choices, features: tuple[str, ...], progress: Progress, notes: list[str]
) -> Measurements:
    columns = columns_of(choose_sheet(path, choices, notes), choices)
    true = columns.true_column(choices)
    used = [columns.find(name, "feature") for name in features] or _candidates(columns, true)
    if len(set(used) - {true}) < 2 or len(features) > 2 or not set(used) <= set(columns.numeric):
        numeric = [columns.names[k] for k in columns.numeric if k != true]
        raise InputError(
            "a plot needs two columns of numbers, each named with --feature. "
            f"The table has {quoted(numeric) or 'none'}."
        )
    kept: list[tuple[int, str, list[float | None]]] = []
    seen, random = 0, Random(0)

    def keep(line: int, row: Row, pair: Pair) -> None:
        # A reservoir: every row is as likely to be kept, however many there are.
        nonlocal seen
        seen += 1
        if (
            at := len(kept) if seen <= MOST_ROWS_FITTED else random.randrange(seen)
        ) < MOST_ROWS_FITTED:
            kept[at : at + 1] = [(line, label_in(pair[0]), [_value(row[k]) for k in used])]

    count = Count(columns, Predictions(true, (true,)), choices.missing, keep, sees_all=True)
    uses, _ = sides_of(count.run(progress, notes))
    check_class_count(uses, f'"{columns.names[true]}" holds')
    names = merged_spellings(uses, uses - uses, choices.case, notes)
    if seen > len(kept):
        notes.append(f"Used {len(kept):,} of the {seen:,} rows, drawn at random.")
    kept.sort()
    return Measurements(
        [columns.names[k] for k in used],
        [line for line, _, _ in kept],
        [names.get(label, label) for _, label, _ in kept],
        [values for _, _, values in kept],
    )


def _value(cell: str) -> float | None:
    value = number_in(cell)
    # Well logs write -999.25 where nothing was measured.
    return value if value not in (None, -999.25) and abs(value or 0) < _LARGEST_VALUE else None


def _candidates(columns: Columns, true: int) -> list[int]:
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
