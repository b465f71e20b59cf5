"""Finds how a file is laid out, once, before anything in it is counted."""

import re
from contextlib import suppress
from pathlib import Path

from handscore.question.errors import InputError
from handscore.tables import printouts
from handscore.tables.cells import is_fraction, is_number, quoted
from handscore.tables.choices import Choices, Side, one_of
from handscore.tables.columns import Columns, columns_of
from handscore.tables.crosstabs import Crosstab, bare_crosstab, named_crosstab
from handscore.tables.files import worksheets_in
from handscore.tables.headings import aptness, names_both_sides
from handscore.tables.predictions import has_predictions
from handscore.tables.printed_reports import reported_matrix
from handscore.tables.text_files import NOT_A_TABLE, SEPARATORS
from handscore.tables.worksheet import Worksheet

_LONGEST_PRINTOUT = 400_000
_JSON = re.compile(r'\s*\{\s*"')
_EMPTY = "it is empty. Give a table with a column of true and one of predicted labels."


def find_layout(path: Path, choices: Choices, notes: list[str]) -> Columns | Crosstab:
    worksheets = worksheets_in(path, choices.sheet, choices.encoding)
    if not worksheets:
        raise InputError(_EMPTY)
    if len(worksheets) > 1:
        promise = [_promise(each, choices) for each in worksheets]
        if promise.count(max(promise)) > 1:
            names = [each.name for each in worksheets]
            raise one_of("sheet", "Which sheet holds the table?", names)
        worksheets = [worksheets[promise.index(max(promise))]]
        notes.append(f"Read the sheet {quoted([worksheets[0].name])}; --sheet chooses another.")
    return _layout_of(worksheets[0], choices)


def find_columns(path: Path, choices: Choices, notes: list[str]) -> Columns:
    if isinstance(layout := find_layout(path, choices, notes), Crosstab):
        raise InputError("this is a matrix, with no features to plot. Give a row for each sample.")
    return layout


def _layout_of(worksheet: Worksheet, choices: Choices) -> Columns | Crosstab:
    # Naming a column says that there are columns.
    may_be_matrix = not (choices.true or choices.pred or choices.header)
    if may_be_matrix and (crosstab := _matrix_in(worksheet, choices)):
        return crosstab
    if _JSON.match(worksheet.text):
        raise InputError(NOT_A_TABLE)
    if not worksheet.head:
        raise InputError(_EMPTY)
    columns = columns_of(worksheet, choices)
    if may_be_matrix and _is_like_a_matrix(columns):
        raise InputError(
            "this may be part of a confusion matrix, or a few samples. Give a matrix a row and a "
            "column for each class; name the columns of samples with --true and --pred."
        )
    return columns


def _matrix_in(worksheet: Worksheet, choices: Choices) -> Crosstab | None:
    """The most particular shape is tried first."""
    text = _printed_text(worksheet)
    for read in (printouts.weka_matrix, printouts.bracketed_matrix, printouts.four_counts):
        if crosstab := read(text):
            return crosstab
    if _JSON.match(worksheet.text) or not (head := worksheet.head):
        return reported_matrix(text)
    if crosstab := printouts.aligned_matrix(text) or named_crosstab(head) or reported_matrix(text):
        return crosstab
    crosstab = bare_crosstab(head)
    # Two samples of numbered classes make a square too, but their header says what they are.
    above = [cell for _, row in head[: -len(crosstab.rows)] for cell in row] if crosstab else []
    return crosstab if choices.rows or not any(aptness(cell, Side.TRUE) for cell in above) else None


def _is_like_a_matrix(columns: Columns) -> bool:
    """Each row is a name of its own and numbers, and one of those names heads a column too."""
    rows = [row for _, row in columns.preview.rows]
    names, cells = {row[0] for row in rows}, [cell for row in rows for cell in row[1:]]
    are_counts = all(is_number(cell) and not is_fraction(cell) for cell in cells)
    return len(names) == len(rows) and are_counts and any(names & {*columns.header[1:]})


def _printed_text(worksheet: Worksheet) -> str:
    """Nothing for a long file, or for one whose header shows that it lists samples."""
    text = worksheet.text
    if not text:
        rows = dict(worksheet.head)
        text = "\n".join("\t".join(rows.get(line + 1, ())) for line in range(min(max(rows), 999)))
    top = (re.split(f"[{SEPARATORS}]", line) for line in text.split("\n", 20)[:20])
    lists_samples = any(map(names_both_sides, top))
    return "" if lists_samples or len(text) > _LONGEST_PRINTOUT else printouts.without_prompts(text)


def _promise(worksheet: Worksheet, choices: Choices) -> int:
    """Predictions, then a matrix, then true labels alone."""
    with suppress(InputError):
        layout = _layout_of(worksheet, choices)
        if isinstance(layout, Crosstab):
            return 2
        return 3 if has_predictions(layout, choices) else 1
    return 0
