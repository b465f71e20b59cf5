"""Opens a table by its content, whatever its name ends in."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from handscore.question.errors import InputError
from handscore.tables.text_files import text_worksheet
from handscore.tables.worksheet import Worksheet

LARGEST_TABLE = 2_000_000_000
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PACKED_STARTS = (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


@contextmanager
def rereadable(path: Path | None) -> Iterator[Path]:
    """The file itself, or a temporary copy of a pipe. None is standard input."""
    if path and (path.is_file() or not path.exists()):
        yield path
        return
    if not path and sys.stdin.isatty():
        raise InputError("Nothing is piped in. Pipe a table in, or give a file's name.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "table"
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as pipe:
            _copy(pipe, copy)
        yield copy


def _copy(pipe: BinaryIO, path: Path) -> None:
    with path.open("wb") as file:
        while block := pipe.read(1 << 20):
            file.write(block)
            _check_size(file.tell())


def _check_size(size: int) -> None:
    if size > LARGEST_TABLE:
        raise InputError(
            f"the table is larger than the limit of {LARGEST_TABLE // 10**9} GB. Keep only its "
            "two columns of labels, or give its confusion matrix."
        )


def worksheets_in(path: Path, name: str = "", encoding: str = "") -> list[Worksheet]:
    """Those that hold anything."""
    _check_size(path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(8)
    if start.startswith(_PACKED_STARTS):
        raise InputError("the file is compressed. Unpack it, or pipe it in and give - as the file.")
    if start.startswith(_WORKBOOK_STARTS):
        from handscore.tables.workbooks import workbook_sheets

        return [each for each in workbook_sheets(path, name) if each.head]
    worksheet = text_worksheet(path, encoding)
    return [worksheet] if worksheet.text.strip() else []
