"""From a file to its confusion matrix: find the layout, then read by it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from handscore.kinds.shared.validation_set import MOST_COUNTS
from handscore.question.errors import InputError
from handscore.scores.confusion import Matrix
from handscore.tables.cells import quoted
from handscore.tables.choices import Choices, Side, Undecided
from handscore.tables.columns import Columns
from handscore.tables.crosstabs import Crosstab
from handscore.tables.headings import aptness
from handscore.tables.labels import (
    Pair,
    Pairs,
    check_class_count,
    in_order,
    label_in,
    merged_spellings,
    sides_of,
)
from handscore.tables.layout import find_layout
from handscore.tables.matching import Names, match_sides
from handscore.tables.measurements import (
    MOST_ROWS_PLOTTED,
    Measurements,
    Reservoir,
    plotted_columns,
    values_in,
)
from handscore.tables.predictions import Predictions, find_predictions
from handscore.tables.samples import Samples
from handscore.tables.text_files import SEPARATORS
from handscore.tables.worksheet import Progress

MOST_LISTED = 40
"""The most samples that anyone should count by hand."""


@dataclass(frozen=True)
class Tally:
    labels: tuple[str, ...]
    matrix: Matrix
    samples: tuple[Pair, ...]
    """In the file's order. Empty unless the file lists them, and they are few."""
    notes: tuple[str, ...]
    """Whatever was left out, merged or assumed. The user must see these."""
    report_digits: int | None = None
    """The decimals of the printed report that the matrix was worked out from."""
    measured: Measurements | None = None
    """Where the table has features to plot."""

    @property
    def total(self) -> int:
        return sum(map(sum, self.matrix))


def read_table(path: Path, choices: Choices, progress: Progress) -> Tally:
    notes: list[str] = []
    return tally_of(find_layout(path, choices, notes), choices, progress, notes)


def tally_of(
    layout: Columns | Crosstab, choices: Choices, progress: Progress, notes: list[str]
) -> Tally:
    with _previewing(layout):
        if isinstance(layout, Columns):
            return _of_samples(layout, find_predictions(layout, choices), choices, progress, notes)
        if choices.feature:
            raise InputError("a matrix has no features to plot. Leave out --feature.")
        pairs = layout.pairs(choices, notes)
        names = merged_spellings(*sides_of(pairs), choices.case, notes)
    pairs = _renamed(pairs, names, names)
    labels = in_order({*chain(*pairs)}) if layout.is_typed else [*sides_of(pairs)[0]]
    return Tally(tuple(labels), _matrix(pairs, labels), (), tuple(notes), layout.report_digits)


def labels_and_features(
    columns: Columns, true: int, choices: Choices, progress: Progress, notes: list[str]
) -> Measurements:
    """Any predictions are passed over."""
    with _previewing(columns):
        tally = _of_samples(columns, Predictions(true, (true,)), choices, progress, notes)
    assert tally.measured
    return tally.measured


def _of_samples(
    columns: Columns,
    predictions: Predictions,
    choices: Choices,
    progress: Progress,
    notes: list[str],
) -> Tally:
    used = plotted_columns(columns, predictions, choices)
    notes += _assumed(columns, predictions, choices)
    kept = Reservoir(MOST_ROWS_PLOTTED if used else 10 * MOST_LISTED)
    typed = Samples(columns, predictions, choices).count(progress, kept.keep, notes)
    is_bare_text = not any(columns.header) and not columns.worksheet.name
    for separator in SEPARATORS:
        if is_bare_text and all(separator in actual + called for actual, called in typed):
            raise InputError(
                f'every row has "{separator}" in a label, so that may be what parts its cells. '
                "Add a first line that names the columns, such as true and predicted."
            )
    true, predicted = _classes_of(typed, columns, predictions, choices, notes)
    pairs, read = _renamed(typed, true, predicted), predictions.reader()
    rows = [(line, row, (*map(label_in, read(row)),)) for line, row in sorted(kept.rows)]
    rows = [(line, row, pair) for line, row, pair in rows if pair in typed]
    measured = Measurements(
        [columns.names[k] for k in used],
        [line for line, _, _ in rows],
        [true[actual] for _, _, (actual, _) in rows],
        [predicted[called] for _, _, (_, called) in rows],
        [values_in(row, used) for _, row, _ in rows],
        pairs.total(),
    )
    is_listed = predictions.counts is None and len(rows) == pairs.total() <= MOST_LISTED
    samples = tuple(zip(measured.labels, measured.predicted, strict=True)) if is_listed else ()
    labels = in_order({*chain(*pairs)})
    matrix = _matrix(pairs, labels)
    return Tally(tuple(labels), matrix, samples, tuple(notes), measured=measured if used else None)


def _classes_of(
    typed: Pairs, columns: Columns, predictions: Predictions, choices: Choices, notes: list[str]
) -> tuple[Names, Names]:
    """The class of each true label as it was typed, and of each predicted one."""
    true, predicted = sides_of(typed)
    has_two = len(predictions.labelled) > 1
    merged = merged_spellings(true, predicted if has_two else Counter(), choices.case, notes)
    merged_calls = merged if predictions.are_labels else {}
    sides = sides_of(_renamed(typed, merged, merged_calls))
    matched, matched_calls = match_sides(*sides, predictions, columns.names, choices, notes)
    return _chained(true, merged, matched), _chained(predicted, merged_calls, matched_calls)


def _chained(labels: Iterable[str], first: Names, then: Names) -> Names:
    return {label: then.get(name := first.get(label, label), name) for label in labels}


def _renamed(pairs: Pairs, true: Names, predicted: Names) -> Pairs:
    renamed = Pairs()
    for (actual, called), count in pairs.items():
        renamed[true.get(actual, actual), predicted.get(called, called)] += count
    return renamed


def _matrix(pairs: Pairs, labels: list[str]) -> Matrix:
    check_class_count(labels, "it has")
    if not pairs.total():
        raise InputError("every count is 0. A report needs at least one sample.")
    if pairs.total() > MOST_COUNTS:
        raise InputError(f"its counts add up to more than the limit of {MOST_COUNTS:,}.")
    if len(labels) < 2:
        raise InputError(f"every label is {quoted(labels)}. A report needs two classes or more.")
    return tuple(tuple(pairs[actual, called] for called in labels) for actual in labels)


def _assumed(columns: Columns, predictions: Predictions, choices: Choices) -> Iterator[str]:
    used, names = [predictions.true, *predictions.columns], columns.names
    others = (name for k, name in enumerate(columns.header) if k not in used)
    has_rival = any(aptness(name, side) > 1 for name in others for side in Side)
    if not any(columns.header):
        yield "There is no header, so the first row is a sample."
    elif has_rival and len(predictions.labelled) > 1 and not (choices.true and choices.pred):
        true, predicted = (names[k] for k in used)
        yield f'Compared "{true}" with "{predicted}"; --true and --pred choose others.'
    if predictions.counts is not None:
        yield f'Each row stands for as many samples as "{names[predictions.counts]}" says.'


@contextmanager
def _previewing(layout: Columns | Crosstab) -> Iterator[None]:
    try:
        yield
    except Undecided as undecided:
        undecided.preview = undecided.preview or layout.preview
        raise
