"""A class list, as an LMS exports it or as an instructor types it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

from handscore.question.errors import InputError, naming
from handscore.question.text import one_line
from handscore.tables.cells import squashed, tidy
from handscore.tables.files import worksheets_in
from handscore.tables.text_files import SEPARATORS
from handscore.tables.worksheet import is_decoration

MOST_STUDENTS = 10_000
_LARGEST_FILE = 20_000_000
_MOST_TITLE_ROWS = 20
# Headings, in lower case and without accents, spaces or signs. Moodle translates its own, and
# Canvas does not. In any other language the columns are found by what they hold.
_HEADINGS = {
    "name": "name student studentname fullname learner participant nom nombre nome naam",
    "given": "firstname first givenname givennames forename vorname prenom voornaam",
    "family": "lastname last surname familyname nachname nomdefamille apellido apellidos cognome "
    "sobrenome apelido achternaam",
    "number": "sisuserid idnumber studentid studentnumber studentno matriculationnumber id "
    "idnummer matrikelnummer numerodidentification numerodeid",
    "login": "sisloginid username login loginid userid netid",
    "email": "emailaddress email mail studentemail",
    "section": "section",
}
_NAMES = {"name", "given", "family"}
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_GROUPED = re.compile(r"\d{1,3}([,. ]\d{3})+")
_CODE = re.compile(rf"(?=.*\d)[\w/-]{{3,}}|{_GROUPED.pattern}")
# Moodle's gradebook starts: first name, last name, ID number, institution, department, email.
_MOODLES_EMAIL_COLUMN = 5
# Rows of a gradebook that are nobody.
_NOT_STUDENTS = ("points possible", "student, test", "test student", "total", "average")
# Canvas translates its test student's name, but the login is always a hash.
_TEST_STUDENTS_LOGIN = re.compile("[0-9a-f]{40}")
Columns = dict[str, int]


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

    @property
    def id_keys(self) -> list[str]:
        """Where no email address is known, any that starts with the login will do."""
        keys = [*map(id_key, self.ids)]
        if self.login and not any("@" in key for key in keys):
            keys.append(f"{id_key(self.login)}@")
        return keys

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.ids[0]})" if self.name and self.ids else self.name or self.ids[0]
        )


def read_roster(path: Path) -> list[Student]:
    with naming(path):
        rows = _rows(path)
        start, columns = _layout(rows)
        if not columns.keys() - {"section"}:
            raise InputError(
                "no row of headings was found, and no column of email addresses. Head a column "
                "Name (or First name and Last name), Email or ID."
            )
        # Lists joined end to end repeat their headings.
        headings = [[*map(squashed, row)] for row in rows[:start][-1:]]
        body = [row for row in rows[start:] if [*map(squashed, row)] not in headings]
        for heading in headings:
            _require_whole_names([row for row in body if len(row) > len(heading)], columns)
        students = _each_once(filter(None, (_student(row, columns) for row in body)))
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
    # The table reader's own word on an empty file would be about predictions.
    if not path.read_bytes().strip() or not (sheets := worksheets_in(path)):
        raise InputError("it is empty. Give a list of the class, or leave --roster out.")
    rows = _one_column(sheets[0].text) or (row for _, row in sheets[0].tidy_rows())
    return [*islice(rows, 2 * MOST_STUDENTS)]


def _one_column(text: str) -> list[list[str]]:
    """Under a lone heading, spaces and commas are parts of names. Empty for any other text."""
    lines = [line for line in text.splitlines() if not is_decoration([line])]
    cells = [re.split(f"[{SEPARATORS}]", line) for line in lines]
    top = range(min(len(lines), _MOST_TITLE_ROWS))
    start = next((at for at in top if len(cells[at]) == 1 and _by_heading(cells[at])), len(lines))
    parted = [line for line, row in zip(lines[start:], cells[start:], strict=True) if row[1:]]
    of_several = [line for line in parted if not _is_words(line) or line.count(",") != 1]
    is_title = any(len(_by_heading(row)) > 1 for row in cells[start:_MOST_TITLE_ROWS])
    is_one = not is_title and 2 * len(of_several) < len(lines) - start - 1
    return [[tidy(line).strip('"')] for line in lines[start:]] if is_one else []


def _require_whole_names(long_rows: Sequence[Sequence[str]], columns: Columns) -> None:
    """A name with a separator in it pushes its second half under the next heading."""
    ids = {columns.get(field) for field in ("number", "login", "email")}
    for row in long_rows if (at := columns.get("name", -2)) + 1 in ids else ():
        if _is_words(_cell(row, at + 1)):
            raise InputError(
                f'the name "{row[at]}" seems to go on in the next column, as "{row[at + 1]}". Put '
                "each name in quotation marks, or save the list from a spreadsheet."
            )


def _each_once(students: Iterable[Student]) -> list[Student]:
    """Seats, papers and marks go by a student's first ID, or else by name."""
    known: dict[str, Student] = {}
    for student in students:
        key = id_key(student.ids[0]) if student.ids else student.name
        if (first := known.setdefault(key, student)) is student:
            continue
        if not student.ids:
            raise InputError(
                f'"{student.name}" is listed twice. Remove one, or if they are two students, add '
                "a column headed ID."
            )
        if name_words(first.name) != name_words(student.name):
            raise InputError(
                f'"{first.name}" and "{student.name}" have the same ID, {student.ids[0]}. Give '
                "each their own, or leave it empty."
            )
    return [*known.values()]


def _layout(rows: Sequence[Sequence[str]]) -> tuple[int, Columns]:
    """The row where the students start, and the column of each field."""
    # A title above the headings may hold a word such as "Student" too.
    headed = [_by_heading(row) for row in rows[:_MOST_TITLE_ROWS]]
    columns = max(headed, key=len, default={})
    start = headed.index(columns) + 1 if columns else 0
    emails = Counter(
        at for row in rows[start:] for at, cell in enumerate(row) if _EMAIL.fullmatch(cell)
    )
    if not emails or "canvas_id" in columns:
        return start, columns
    email = columns.get("email", emails.most_common(1)[0][0])
    if not columns:
        cells = [_cell(row, email) for row in rows]
        first = next(at for at, cell in enumerate(cells) if _EMAIL.fullmatch(cell))
        start = max((at + 1 for at in range(first) if cells[at]), default=0)
    if email not in columns.values():
        columns["email"] = email
    return start, _by_content([row for row in rows[start:] if _cell(row, email)], email, columns)


def _by_content(body: Sequence[Sequence[str]], email: int, known: Columns) -> Columns:
    """The first words in a row are a name, and a code before the email address is an ID."""
    from_moodle, named = email == _MOODLES_EMAIL_COLUMN, known.keys() & _NAMES
    if not body or (named and not from_moodle):
        return known
    taken = [at for field, at in known.items() if field not in _NAMES]
    free = {
        at: cells
        for at in range(3 if from_moodle else max(map(len, body)))
        if at not in taken and (cells := [cell for row in body if (cell := _cell(row, at))])
    }
    codes = [at for at, cells in free.items() if at < email and all(map(_CODE.fullmatch, cells))]
    found = {"number": codes[0]} if codes and len({*free[codes[0]]}) == len(free[codes[0]]) else {}
    words = [
        at
        for at, cells in free.items()
        # A group or an institution, unlike a name, is one of a few.
        if median(map(_is_words, cells)) and (from_moodle or len({*cells}) ** 2 >= len(cells))
    ]
    # Under a heading such as "Nom" may stand a whole name or a part of one.
    if words and len(named) < 2 and known.get("name", words[0]) == words[0]:
        first = words[0]
        whole = first + 1 not in words or all(" " in cell for cell in free[first])
        found |= {"name": first} if whole else {"given": first, "family": first + 1}
        known = {field: at for field, at in known.items() if field not in _NAMES}
    return found | known


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _cell(row: Sequence[str], at: int) -> str:
    """A dash stands for nothing, and a spreadsheet may save the ID 123 as 123.0."""
    return re.sub(r"^-$|^(\d+)\.0$", r"\1", row[at]) if at < len(row) else ""


def _by_heading(row: Sequence[str]) -> Columns:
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


def _student(row: Sequence[str], columns: Columns) -> Student | None:
    cells = {field: _cell(row, at) for field, at in columns.items()}
    given, family = cells.pop("given", ""), cells.pop("family", "")
    name = cells.pop("name", "")
    if given or family:
        # "Name" beside just one of the two stands for the other.
        name = one_line(f"{given or name} {family or name}")
    student = Student(name, **cells)
    is_test = student.canvas_id and _TEST_STUDENTS_LOGIN.fullmatch(student.login)
    is_nobody = name.casefold() in _NOT_STUDENTS or (is_test and not student.number)
    return student if (name or student.ids) and not is_nobody else None


def name_words(name: str) -> frozenset[str]:
    """The same for "Núñez, José" and "jose nunez"."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = re.sub("[\u0300-\u036f'’]", "", letters)
    return frozenset(re.split(r"[\s,.\-]+", plain)) - {""}


def id_key(typed: str) -> str:
    """A spreadsheet drops an ID's leading zeros, and may group its digits."""
    key = unicodedata.normalize("NFKC", typed).casefold()
    return re.sub("[,. ]" if _GROUPED.fullmatch(key) else " ", "", key).lstrip("0")


def typed_keys(typed: str) -> list[str]:
    """What to seek among students' `id_keys` for an ID that one typed. The first found counts."""
    login, at, _ = (key := id_key(typed)).partition("@")
    return [key, login + at] if at else [key]
