"""From a file to its confusion matrix: find the layout, then read by it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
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
from handscore.tables.matching import match_sides
from handscore.tables.measurements import (
    MOST_ROWS_PLOTTED,
    Measurements,
    Reservoir,
    plotted_columns,
    values_in,
)
from handscore.tables.predictions import Predictions, find_predictions
from handscore.tables.samples import Samples
from handscore.tables.worksheet import Batch, Progress, Row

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
    layout: Columns | Crosstab,
    choices: Choices,
    progress: Progress,
    notes: list[str],
    predictions: Predictions | None = None,
) -> Tally:
    samples, digits, measured = list[Pair](), None, None
    with _previewing(layout):
        if isinstance(layout, Crosstab):
            if choices.feature:
                raise InputError("a matrix has no features to plot. Leave out --feature.")
            pairs, digits = layout.pairs(choices, notes), layout.report_digits
            names = merged_spellings(*sides_of(pairs), choices.case, notes)
            pairs = _regrouped(pairs, _renaming(names, names, {pair: pair for pair in pairs}))
        else:
            predictions = predictions or find_predictions(layout, choices)
            used = plotted_columns(layout, predictions, choices)
            kept = Reservoir(MOST_ROWS_PLOTTED if used else 10 * MOST_LISTED)
            pairs, pair_of = _count(layout, predictions, choices, progress, notes, kept.keep)
            rows = [(line, row, pair) for line, row in sorted(kept.rows) if (pair := pair_of(row))]
            if predictions.counts is None and pairs.total() <= MOST_LISTED:
                samples = [pair for _, _, pair in rows]
            if used:
                measured = Measurements(
                    [layout.names[k] for k in used],
                    [line for line, _, _ in rows],
                    [actual for _, _, (actual, _) in rows],
                    [called for _, _, (_, called) in rows],
                    [values_in(row, used) for _, row, _ in rows],
                    pairs.total(),
                )
    labels = in_order({label for pair in pairs for label in pair})
    if isinstance(layout, Crosstab) and not layout.is_typed:
        labels = [*dict.fromkeys(actual for actual, _ in pairs)]
    check_class_count(labels, "it has")
    if not pairs.total():
        raise InputError("every count is 0. A report needs at least one sample.")
    if pairs.total() > MOST_COUNTS:
        raise InputError(f"its counts add up to more than the limit of {MOST_COUNTS:,}.")
    if len(labels) < 2:
        raise InputError(f"every label is {quoted(labels)}. A report needs two classes or more.")
    matrix = tuple(tuple(pairs[actual, called] for called in labels) for actual in labels)
    listed = samples if len(samples) == pairs.total() else []
    return Tally(tuple(labels), matrix, tuple(listed), tuple(notes), digits, measured)


def labels_and_features(
    columns: Columns, true: int, choices: Choices, progress: Progress, notes: list[str]
) -> Measurements:
    """Any predictions are passed over."""
    measured = tally_of(columns, choices, progress, notes, Predictions(true, (true,))).measured
    assert measured
    return measured


def _count(
    columns: Columns,
    predictions: Predictions,
    choices: Choices,
    progress: Progress,
    notes: list[str],
    keep: Callable[[Batch], object],
) -> tuple[Pairs, Callable[[Row], Pair | None]]:
    """The counts by class, and a way to get the classes of the rows that `keep` was shown."""
    notes += _assumed(columns, predictions, choices)
    typed = Samples(columns, predictions, choices).count(progress, keep, notes)
    true, predicted = sides_of(typed)
    has_two = len(predictions.labelled) > 1
    names = merged_spellings(true, predicted if has_two else Counter(), choices.case, notes)
    classes = {pair: pair for pair in typed}
    classes = _renaming(names, names if predictions.are_labels else {}, classes)
    sides = sides_of(_regrouped(typed, classes))
    classes = _renaming(*match_sides(*sides, predictions, columns.names, choices, notes), classes)
    read = predictions.reader()

    def pair_of(row: Row) -> Pair | None:
        actual, called = read(row)
        return classes.get((label_in(actual), label_in(called)))

    return _regrouped(typed, classes), pair_of


def _renaming(
    true: dict[str, str], predicted: dict[str, str], so_far: dict[Pair, Pair]
) -> dict[Pair, Pair]:
    return {typed: (true.get(a, a), predicted.get(p, p)) for typed, (a, p) in so_far.items()}


def _regrouped(pairs: Pairs, classes: dict[Pair, Pair]) -> Pairs:
    result = Pairs()
    for pair, count in pairs.items():
        result[classes[pair]] += count
    return result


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
