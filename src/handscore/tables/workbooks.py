"""The sheets of an xlsx, xls or ods file."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from handscore.question.errors import InputError, require_known
from handscore.tables.worksheet import CELLS_IN_A_BATCH, Batch, Worksheet

LARGEST_UNPACKED = 300_000_000
MOST_CELLS = 20_000_000
_AS_CSV = "Save the sheet as CSV, which may be far larger."


def workbook_sheets(path: Path, wanted: str) -> list[Worksheet]:
    """The sheet with this name, or else all that are visible."""
    with _explaining(), path.open("rb") as file:
        _check_size(path)
        # From the open file, so that its content tells the format and not its name.
        book = CalamineWorkbook.from_filelike(file)
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        if wanted:
            names = [e.name for e in sheets if e.name.strip().lower() == wanted.strip().lower()]
            if not names:
                require_known("sheet", wanted, [each.name for each in sheets])
        loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        return [Worksheet(each.name, partial(_batches, each)) for each in loaded]


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InputError("the workbook has a password. Save a copy without one.") from error
    except BaseException as error:
        damaged = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
        # A panic in calamine's Rust is a BaseException of a class that cannot be imported.
        if not isinstance(error, damaged) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            "it is damaged, or is not an xlsx, xls or ods workbook. Open it in a spreadsheet and "
            "save it again; unpack a zip archive first."
        ) from error


def _check_size(path: Path) -> None:
    """calamine holds a sheet as one full rectangle, so its size has to be known beforehand."""
    size, corners = path.stat().st_size, []
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            for name in archive.namelist():
                if name.startswith("xl/worksheets/"):
                    with archive.open(name) as member:
                        top = member.read(2000).decode("latin-1")
                    corners += re.findall(r'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', top)
    if size > LARGEST_UNPACKED:
        raise InputError(
            f"unpacked, the workbook is {size // 10**6:,} MB, and the limit is "
            f"{LARGEST_UNPACKED // 10**6} MB. {_AS_CSV}"
        )
    for letters, rows in corners:
        columns = sum(26**place * (ord(c) - 64) for place, c in enumerate(reversed(letters)))
        if columns * int(rows) > MOST_CELLS:
            raise InputError(
                f"a sheet reaches to cell {letters}{rows}, and the limit is {MOST_CELLS:,} cells. "
                f"Delete any stray cells out there. Or: {_AS_CSV}"
            )


def _batches(sheet: CalamineSheet) -> Iterator[Batch]:
    if not sheet.end:
        return
    # The empty rows at the top are among them, so that line numbers are the spreadsheet's own.
    cells, line = sheet.iter_rows(), 1
    count = max(20, CELLS_IN_A_BATCH // sheet.width)
    while True:
        with _explaining():
            rows = [[_text(cell) for cell in row] for row in islice(cells, count)]
        if not rows:
            return
        yield Batch(range(line, line + len(rows)), rows, line / (sheet.end[0] + 1))
        line += len(rows)


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
