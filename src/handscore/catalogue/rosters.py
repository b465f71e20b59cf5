"""A class list, as an LMS exports it or as an instructor types it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice
from pathlib import Path

from handscore.question.errors import InputError, naming
from handscore.question.text import one_line
from handscore.tables.cells import squashed, tidy
from handscore.tables.choices import Choices
from handscore.tables.files import sheets_in
from handscore.tables.sheet import is_decoration

MOST_STUDENTS = 10_000
_LARGEST_FILE = 20_000_000
_MOST_TITLE_ROWS = 20
# Headings, in lower case and without spaces or signs. Canvas's and Moodle's are among them.
_HEADINGS = {
    "name": "name student studentname fullname learner participant",
    "given": "firstname first givenname givennames forename",
    "family": "lastname last surname familyname",
    "number": "sisuserid idnumber studentid studentnumber studentno matriculationnumber id",
    "login": "sisloginid username login loginid userid netid",
    "email": "emailaddress email mail studentemail",
    "section": "section",
}
# Rows of a gradebook that are nobody.
_NOT_STUDENTS = ("points possible", "student, test", "total", "average")


@dataclass(frozen=True)
class Student:
    name: str
    number: str = ""
    """The institution's: Moodle's "ID number" and Canvas's "SIS User ID"."""
    login: str = ""
    email: str = ""
    canvas_id: str = ""
    section: str = ""

    @property
    def ids(self) -> list[str]:
        return [each for each in (self.number, self.email, self.login, self.canvas_id) if each]

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.ids[0]})" if self.name and self.ids else self.name or self.ids[0]
        )


def read_roster(path: Path) -> list[Student]:
    with naming(path):
        rows = _rows(path)
        # A title above the headings may hold a word such as "Student" too.
        headed = [_columns(row) for row in rows[:_MOST_TITLE_ROWS]]
        columns = max(headed, key=len, default={})
        if not columns.keys() - {"section"}:
            raise InputError(
                "no row of headings was found. Head a column Name (or First name and Last name), "
                "Email or ID. A gradebook exported from Moodle or Canvas will do."
            )
        body = rows[headed.index(columns) + 1 :]
        found = (_student(row, columns) for row in body if _columns(row) != columns)
        students = [*dict.fromkeys(filter(None, found))]
        if not 0 < len(students) <= MOST_STUDENTS:
            raise InputError(
                f"it lists {len(students)} students, and a roster takes 1 to {MOST_STUDENTS:,}."
            )
        return students


def _rows(path: Path) -> list[list[str]]:
    """Of a workbook, the first sheet that holds anything."""
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError(
            f"it is larger than the limit of {_LARGEST_FILE // 10**6} MB for a roster."
        )
    if not path.read_bytes().strip():
        raise InputError("it is empty. Give a list of the class, or leave --roster out.")
    sheet = sheets_in(path, Choices())[0]
    rows = ([*map(tidy, row)] for batch in sheet.batches() for row in batch.rows)
    return [*islice(filterfalse(is_decoration, rows), 2 * MOST_STUDENTS)]


def _columns(row: Sequence[str]) -> dict[str, int]:
    headings = [*map(squashed, row)]
    columns = {}
    for field, names in _HEADINGS.items():
        if present := [name for name in names.split() if name in headings]:
            columns[field] = headings.index(present[0])
    # Only in Canvas's own gradebook is "ID" Canvas's number for a student.
    is_canvas = {"sisuserid", "sisloginid"} & {*headings} or {"student", "section"} <= {*headings}
    if is_canvas and "id" in headings:
        columns["canvas_id"] = headings.index("id")
        if columns["number"] == columns["canvas_id"]:
            del columns["number"]
    return columns


def _student(row: Sequence[str], columns: dict[str, int]) -> Student | None:
    cells = {field: row[at] if at < len(row) else "" for field, at in columns.items()}
    # A dash stands for nothing, and a spreadsheet may save the ID 123 as 123.0.
    cells = {field: re.sub(r"^-$|^(\d+)\.0$", r"\1", cell) for field, cell in cells.items()}
    given, family = cells.pop("given", ""), cells.pop("family", "")
    name = cells.pop("name", "")
    if given or family:
        # "Name" beside just one of the two stands for the other.
        name = one_line(f"{given or name} {family or name}")
    student = Student(name, **cells)
    return student if (name or student.ids) and name.casefold() not in _NOT_STUDENTS else None


def name_words(name: str) -> frozenset[str]:
    """The same for "Núñez, José" and "jose nunez"."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = re.sub("[\u0300-\u036f'’]", "", letters)
    return frozenset(re.split(r"[\s,.\-]+", plain)) - {""}


def id_key(typed: str) -> str:
    """A spreadsheet drops an ID's leading zeros."""
    return unicodedata.normalize("NFKC", typed).casefold().replace(" ", "").lstrip("0")
