"""What a name on the command line stands for: an exercise, a table or a folder of lessons."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from handscore.catalogue.course import bundled_course, is_toml
from handscore.question.errors import InputError, naming
from handscore.question.text import one_line

STANDARD_INPUT, PASTED = "-", ""
_NAMELESS = {STANDARD_INPUT: "the piped table", PASTED: "the pasted table"}
TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A line of Python may say `matrix = [[31, 4], [9, 16]]` too, but gives it no labels or title.
_EXERCISE_FIELD = re.compile(rb"^((labels|samples) *= *\[|title *= *\S)", re.MULTILINE)


def is_folder(name: str) -> bool:
    return name not in bundled_course().lesson_of and bool(name) and Path(name).is_dir()


def is_table(name: str) -> bool:
    path = Path(name)
    if name in bundled_course().lesson_of or is_toml(path) or path.is_dir():
        return False
    if path.suffix.lower() == ".quiz":
        raise InputError(f"{name} is a quiz paper. Sit it with: handscore quiz {name}")
    if path.is_file():
        # An editor may have saved an exercise as .txt.
        with path.open("rb") as file:
            return not _EXERCISE_FIELD.search(file.read(4000))
    return name == STANDARD_INPUT or path.exists() or path.suffix.lower() in TABLE_ENDINGS


def is_pasted_table(text: str) -> bool:
    """Whether text that was pasted or typed is data, rather than the name of a file."""
    is_counts = len(re.findall(r"\d+", text)) > 2 and bool(re.search(r"(?i)[\[(,=]|tp\b", text))
    is_path = bool(re.search(r"[/\\]|\.[a-z]\w+\W*$", text)) or os.path.exists(text.strip())
    return len(text.strip().splitlines()) > 1 or (is_counts and not is_path)


@dataclass(frozen=True)
class TableFile:
    source: Path | str
    """A file that can be read again and again, or the text itself."""
    typed: str

    @property
    def name(self) -> str:
        return _NAMELESS.get(self.typed) or one_line(Path(self.typed).name)

    @property
    def id(self) -> str:
        stem = "" if self.typed in _NAMELESS else Path(self.typed).stem
        return "-".join(re.findall(r"\w+", stem))[:80] or "table"

    @contextmanager
    def opened(self) -> Iterator[Path]:
        """Whatever goes wrong meanwhile is said with the table's name."""
        with naming("standard input" if self.typed == STANDARD_INPUT else self.typed or self.name):
            if isinstance(self.source, Path):
                yield self.source
                return
            with TemporaryDirectory() as folder:
                (path := Path(folder) / "table").write_bytes(self.source.encode(errors="replace"))
                yield path


@contextmanager
def opened_table(name: str) -> Iterator[TableFile]:
    from handscore.tables.files import rereadable

    with rereadable(None if name == STANDARD_INPUT else Path(name)) as path:
        yield TableFile(path, name)
