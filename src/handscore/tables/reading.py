"""From a file to its confusion matrix."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from handscore.kinds.report.confusion import Matrix
from handscore.kinds.report.validation_set import MOST_COUNTS
from handscore.question.errors import InputError
from handscore.tables.cells import quoted
from handscore.tables.choices import Choices, Side, Undecided
from handscore.tables.columns import Columns, columns_of
from handscore.tables.counting import Count
from handscore.tables.files import sheets_in
from handscore.tables.labels import (
    Pairs,
    check_class_count,
    in_order,
    label_in,
    may_be_missing,
    merged_spellings,
    renamed,
    sides_of,
)
from handscore.tables.matching import match_sides
from handscore.tables.matrices import Grid
from handscore.tables.matrix_search import bare_grid, labelled_grid
from handscore.tables.names import fit
from handscore.tables.predictions import Pair, find_counts, find_predictions
from handscore.tables.sheet import Progress, Row, Sheet

MOST_LISTED = 40
"""The most samples that anyone should count by hand."""
_PREVIEW_ROWS = 30


@dataclass(frozen=True)
class Tally:
    labels: tuple[str, ...]
    matrix: Matrix
    samples: tuple[Pair, ...]
    """In the file's order. Empty unless the file lists them, and they are few."""
    notes: tuple[str, ...]
    """Whatever was left out, merged or assumed. The user must see these."""

    @property
    def total(self) -> int:
        return sum(map(sum, self.matrix))


def read_table(path: Path, choices: Choices, progress: Progress) -> Tally:
    notes: list[str] = []
    sheet = choose_sheet(path, choices, notes)
    layout, samples = layout_of(sheet, choices), list[Pair]()
    if isinstance(layout, Grid):
        with previewing(layout.preview):
            pairs = layout.pairs(choices.rows, notes)
            names = merged_spellings(*sides_of(pairs), choices.case, notes)
        pairs = renamed(pairs, names, names)
    else:
        with previewing([layout.names, *layout.top]):
            pairs, samples = _count(layout, choices, progress, notes)
    labels = in_order({label for pair in pairs for label in pair})
    check_class_count(labels, "it has")
    if not pairs.total():
        raise InputError("every count is 0. A report needs at least one sample.")
    if pairs.total() > MOST_COUNTS:
        raise InputError(f"its counts add up to more than the limit of {MOST_COUNTS:,}.")
    if len(labels) < 2:
        raise InputError(f"every label is {quoted(labels)}. A report needs two classes or more.")
    matrix = tuple(tuple(pairs[actual, called] for called in labels) for actual in labels)
    return Tally(tuple(labels), matrix, tuple(samples), tuple(notes))


@contextmanager
def previewing(rows: list[Row]) -> Iterator[None]:
    try:
        yield
    except Undecided as undecided:
        undecided.preview = rows[:_PREVIEW_ROWS]
        raise


def layout_of(sheet: Sheet, choices: Choices) -> Grid | Columns:
    if choices.true or choices.pred:
        return columns_of(sheet, choices)
    if grid := labelled_grid(sheet):
        return grid
    columns = columns_of(sheet, choices)
    is_named = any(fit(name, Side.TRUE) for name in columns.header)
    return columns if is_named else bare_grid(sheet) or columns


def choose_sheet(path: Path, choices: Choices, notes: list[str]) -> Sheet:
    sheets = sheets_in(path, choices)
    if len(sheets) == 1:
        return sheets[0]
    promise = [_promise(sheet, choices) for sheet in sheets]
    best = [sheet for sheet, each in zip(sheets, promise, strict=True) if each == max(promise)]
    if len(best) > 1:
        names = [sheet.name for sheet in sheets]
        way_out = f"There is {quoted(names)}. Name it with --sheet."
        raise Undecided("sheet", "Which sheet holds the table?", names, way_out)
    notes.append(f"Read the sheet {quoted([best[0].name])}; --sheet chooses another.")
    return best[0]


def _promise(sheet: Sheet, choices: Choices) -> int:
    """Predictions, then a matrix, then true labels alone, then any table at all."""
    promise = 0
    with suppress(InputError):
        layout = layout_of(sheet, choices)
        if isinstance(layout, Grid):
            return 3
        promise = int(len(layout.header) > 1)
        layout.true_column(choices)
        promise = 2
        try:
            find_predictions(layout, choices)
        except Undecided as undecided:
            several = layout.named_for(Side.PREDICTED, range(len(layout.header)))
            return 4 if undecided.option == "threshold" or several else 2
        return 4
    return promise


def _count(
    columns: Columns, choices: Choices, progress: Progress, notes: list[str]
) -> tuple[Pairs, list[Pair]]:
    predictions = find_predictions(columns, choices)
    weights = find_counts(columns, predictions, choices)
    used = [predictions.true, *predictions.columns]
    if not any(columns.header):
        notes.append(f"There is no header, so line {columns.first_line} is the first sample.")
    elif predictions.are_labels and not (choices.true and choices.pred):
        rivals = (name for k, name in enumerate(columns.header) if k not in used)
        if any(fit(name, side) > 1 for name in rivals for side in Side):
            true_name, name = (columns.names[k] for k in used)
            notes.append(f'Compared "{true_name}" with "{name}"; --true and --pred choose others.')
    if weights is not None:
        notes.append(f'Each row stands for as many samples as "{columns.names[weights]}" says.')
    first: list[Pair] = []
    first_lines: dict[str, int] = {}

    def remember(line: int, _: Row, pair: Pair) -> None:
        if len(first) <= MOST_LISTED:
            first.append((label_in(pair[0]), label_in(pair[1])))
        for label in map(label_in, pair):
            if line < first_lines.setdefault(label, line):
                first_lines[label] = line

    pairs = Count(columns, predictions, choices.missing, remember, weights).run(progress, notes)
    samples = first if weights is None and pairs.total() <= MOST_LISTED else []

    def rename(true: dict[str, str], predicted: dict[str, str]) -> None:
        nonlocal pairs, samples
        pairs = renamed(pairs, true, predicted)
        samples = [(true.get(a, a), predicted.get(p, p)) for a, p in samples]

    true, predicted = sides_of(pairs)
    names = merged_spellings(
        true, predicted if predictions.are_labels else Counter(), choices.case, notes
    )
    rename(names, names if predictions.are_labels else {})
    rename(*match_sides(*sides_of(pairs), predictions, columns.names, choices, notes))
    notes += (
        f'Counted "{label}" as a class, first on line {line}; --missing "{label}" leaves it out.'
        for label, line in first_lines.items()
        if may_be_missing(label)
    )
    return pairs, samples
