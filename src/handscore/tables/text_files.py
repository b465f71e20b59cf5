"""CSV, TSV and their relatives, streamed."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path
from typing import TextIO

from handscore.question.errors import InputError
from handscore.tables.decoding import encoding_of
from handscore.tables.headings import names_both_sides
from handscore.tables.worksheet import CELLS_IN_A_BATCH, Batch, Row, Worksheet

LONGEST_ROW = 1_000_000
# The rarest inside a cell first: a decimal comma makes commas as regular as semicolons.
SEPARATORS = "\t;│|,"
NOT_A_TABLE = "this is not a CSV, TSV, xlsx, xls or ods file. Save it as one of those."
_SAMPLE_LINES = 60
_LINE_END = re.compile(r"\r\n|\r|\n")
_NAME_THE_ENCODING = "Save it as CSV UTF-8, or name its encoding, such as --encoding shift_jis."


def text_worksheet(path: Path, encoding: str) -> Worksheet:
    if not encoding:
        with path.open("rb") as raw:
            encoding = encoding_of(raw, _NAME_THE_ENCODING)
    try:
        with path.open(encoding=encoding, errors="replace") as file:
            top = file.read(LONGEST_ROW)
    except (LookupError, UnicodeError) as error:
        raise InputError(f'it cannot be read as "{encoding}". {_NAME_THE_ENCODING}') from error
    if top.count("\0") * 4 > len(top):
        raise InputError(f"this does not look like text. {_NAME_THE_ENCODING}")
    if len(top) == LONGEST_ROW and "\n" not in top:
        raise InputError(f"line 1 is over {LONGEST_ROW:,} characters long. Give a row per sample.")
    if re.match(r"\s*(\[\s*{|<[?!]|<html|<table|%PDF|PAR1|.NUMPY)", top):
        raise InputError(NOT_A_TABLE)
    csv.field_size_limit(LONGEST_ROW)
    separator = _separator(top)
    # Strictness catches a quote left open, which would swallow the rows below it. It would also
    # refuse the spaces that people type after a closing quote.
    strict = not re.search(rf'" +({re.escape(separator)}|$)', top, re.MULTILINE)

    def read() -> Iterator[Batch]:
        with path.open(encoding=encoding, newline="") as file:
            try:
                yield from _batches(file, separator, strict, path.stat().st_size)
            except UnicodeError as error:
                raise InputError(
                    f"part of it is not {encoding.removesuffix('_sig')} text. {_NAME_THE_ENCODING}"
                ) from error

    return Worksheet("", read, top)


def _separator(top: str) -> str:
    """The one that parts a header, or else most lines alike. `csv.Sniffer` trips over titles."""
    lines = [*filter(str.strip, top.split("\n")[: 10 * _SAMPLE_LINES])]

    def merit(separator: str) -> tuple[bool, int]:
        parsed = csv.reader(lines[:_SAMPLE_LINES], delimiter=separator, skipinitialspace=True)
        rows = [row for row in parsed if len(row) > 1]
        alike = max(Counter(map(len, rows)).values(), default=0)
        return alike > 1 and any(map(names_both_sides, rows[:20])), alike

    merits = {separator: merit(separator) for separator in SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    # Spaces are in titles and in labels, so they part cells only where little else does.
    return " " if merit(" ")[1] > 3 * merits[best][1] else best


def _batches(file: TextIO, separator: str, strict: bool, size: int) -> Iterator[Batch]:
    assert isinstance(file, io.TextIOWrapper)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    count = 20
    while True:
        first, rows = reader.line_num + 1, list[Row]()
        try:
            rows.extend(islice(reader, count))
        except csv.Error as error:
            raise InputError(
                f"line {_starts(first, rows)[-1]} has a quotation mark that is not closed at the "
                f"end of its cell, or a cell of over {LONGEST_ROW:,} characters. Mend that line."
            ) from error
        if not rows:
            return
        a_line_each = reader.line_num - first + 1 == len(rows)
        lines = range(first, first + len(rows)) if a_line_each else _starts(first, rows)[:-1]
        yield Batch(lines, rows, file.buffer.tell() / max(1, size))
        count = max(20, CELLS_IN_A_BATCH // max(1, len(rows[0]), len(rows[-1])))


def _starts(first: int, rows: list[Row]) -> list[int]:
    """The line on which each row starts, and the row after them. A quoted cell may span lines."""
    heights = (1 + len(_LINE_END.findall(" ".join(row))) for row in rows)
    return list(accumulate(heights, initial=first))
