"""Results as a CSV file, for a spreadsheet or for an LMS to import."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from handscore.attempt.grading import points_text
from handscore.attempt.papers import Paper
from handscore.catalogue.rosters import Student, id_key, name_words
from handscore.catalogue.saving import save_as_new, save_files
from handscore.question.errors import InputError
from handscore.question.step import MistakeType
from handscore.question.text import listed, one_line
from handscore.teaching.class_progress import ClassProgress, ProgressLine
from handscore.teaching.roster import Line

# Canvas takes a heading with these words for one of its own totals, and imports nothing from it.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Grade|Points)")
_MOODLE_IDS = {"Email address": "email", "ID number": "number", "Username": "login"}
Row = Sequence[str]
_AnyLine = Line | ProgressLine


class GradebookFormat(StrEnum):
    PLAIN = "plain"
    MOODLE = "moodle"
    CANVAS = "canvas"


class _Scored(Protocol):
    @property
    def score(self) -> float: ...
    @property
    def mistakes(self) -> list[MistakeType]: ...


class _Assessment(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def points(self) -> float: ...


def gradebook(
    lines: Sequence[Line], paper: Paper, form: GradebookFormat = GradebookFormat.PLAIN
) -> bytes:
    """`paper` is any of the variants, for the title and the points."""
    is_plain = form is GradebookFormat.PLAIN
    return csv_bytes(_plain(lines, paper)) if is_plain else _for_lms(lines, paper, form)


def progress_gradebook(progress: ClassProgress, form: GradebookFormat) -> bytes:
    if form is GradebookFormat.PLAIN:
        return csv_bytes(_plain_progress(progress))
    return _for_lms(progress.lines, progress, form)


def _for_lms(lines: Sequence[_AnyLine], paper: _Assessment, form: GradebookFormat) -> bytes:
    if form is GradebookFormat.MOODLE and not _for_moodle(lines)[1]:
        raise InputError(_why_not_for_moodle(lines))
    # Excel needs the byte order mark to read UTF-8; an LMS is told the encoding, or assumes it.
    return csv_bytes(
        (_moodle if form is GradebookFormat.MOODLE else _canvas)(lines, paper), "utf-8"
    )


def csv_bytes(rows: Iterable[Row], encoding: str = "utf-8-sig") -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode(encoding)


def save_gradebook(
    content: bytes, form: GradebookFormat, place: Path, overwrite: bool, roster: Path | None
) -> Path:
    """In a folder it takes a name of its own, so that grading again never replaces one unasked."""
    if place.is_dir():
        place /= "gradebook.csv" if form is GradebookFormat.PLAIN else f"gradebook-{form}.csv"
        if not overwrite:
            return save_as_new(place, content)
    if roster and place.exists() and place.samefile(roster):
        raise InputError(f"{place} is your roster, and would be lost. Choose another --out.")
    save_files({place: content}, overwrite, "Choose another --out, or add --force to replace it.")
    return place


def _why_not_for_moodle(lines: Sequence[_AnyLine]) -> str:
    has_roster = any(line.on_roster for line in lines)
    if has_roster and not any(line.on_roster and line.result for line in lines):
        return (
            "No hand-in matches anyone on the roster, by name or by ID. Check that it is this "
            "class's roster, or leave out --format for a gradebook to enter by hand."
        )
    return "Moodle finds students by email address, ID number or username, and " + (
        "the roster has none for these students. Give it a column of email addresses."
        if has_roster
        else "none is known. Add --roster with a gradebook exported from Moodle."
    )


def import_advice(lines: Sequence[_AnyLine], form: GradebookFormat) -> Iterator[str]:
    if form is GradebookFormat.PLAIN:
        return
    heading, known = _for_moodle(lines)
    kept = set(known.values() if form is GradebookFormat.MOODLE else _vouched_for(lines))
    left = [
        f"{line.student} scored {points_text(line.result.score)}"
        for line in lines
        if line.result and line not in kept
    ]
    if left:
        yield f"Left out as unmatched or sharing an ID, to enter by hand: {'; '.join(left)}."
    if form is GradebookFormat.MOODLE:
        yield (
            f"In Moodle's grade import, identify users by the column {heading}. For a new grade "
            'item, map the column "out of 100"; for one that exists, the column with its maximum.'
        )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@＝＋－＠")) else cell


def _plain(lines: Sequence[Line], paper: Paper) -> Iterator[Row]:
    questions = [f"Question {number}" for number in paper.numbers]
    yield ["Name", "ID", "Variant", "Score", "Out of", "Percent", *questions, "Mistakes", "Note"]
    for line in lines:
        cells = [""] * (5 + len(questions))
        note = " ".join(line.notes) or ("" if line.result else "Nothing handed in.")
        if result := line.result:
            numbers = (result.score, paper.points, 100 * result.share, *result.scores)
            mistakes = "; ".join(mistake.name for mistake in result.mistakes)
            cells = [str(result.paper.variant), *map(points_text, numbers), mistakes]
        yield [line.student.name, (line.student.ids or [""])[0], *cells, note]


def _plain_progress(progress: ClassProgress) -> Iterator[Row]:
    skills = progress.skills
    yield ["Name", "ID", "Mastered", "Out of", "Percent", *skills, "Habits", "Saved", "Note"]
    for line in progress.lines:
        cells = [""] * (5 + len(skills))
        note = " ".join(line.notes) or ("" if line.result else "Nothing handed in.")
        if standing := line.result:
            shared, score = standing.shared, standing.score
            states = (
                "mastered" if shared.has_mastered(each) else shared.skills.get(each, "not tried")
                for each in skills
            )
            cells = [*map(points_text, (score, len(skills), 100 * score / len(skills)))]
            cells += [*map(one_line, states), "; ".join(each.name for each in standing.mistakes)]
            cells += [shared.saved.isoformat(" ", "minutes")]
        yield [line.student.name, (line.student.ids or [""])[0], *cells, note]


def _vouched_for(lines: Sequence[_AnyLine]) -> list[_AnyLine]:
    """An LMS would give a doubtful row's grade to the wrong student, or refuse the whole file."""
    graded = [line for line in lines if line.result and line.on_roster is not False]
    typed = Counter(_sought_by(line.student) for line in graded if not line.on_roster)
    return [line for line in graded if line.on_roster or typed[_sought_by(line.student)] == 1]


def _sought_by(student: Student) -> object:
    return id_key(student.ids[0]) if student.ids else name_words(student.name)


def _for_moodle(lines: Sequence[_AnyLine]) -> tuple[str, dict[str, _AnyLine]]:
    """The kind of ID that the most students have, and their lines by it."""
    graded = _vouched_for(lines)
    options = {
        heading: {user: line for line in graded if (user := getattr(line.student, field))}
        for heading, field in _MOODLE_IDS.items()
    }
    return max(options.items(), key=lambda option: len(option[1]))


def _moodle(lines: Sequence[_AnyLine], paper: _Assessment) -> Iterator[Row]:
    heading, known = _for_moodle(lines)
    # Moodle makes every new grade item out of 100, and no file can say otherwise.
    maxima = dict.fromkeys((100, paper.points))
    titles = (f"{paper.title} (out of {points_text(most)})" for most in maxima)
    yield [heading, "Name", *titles, "Feedback"]
    for user, line in known.items():
        assert line.result
        scores = (points_text(line.result.score * (most / paper.points)) for most in maxima)
        yield [user, line.student.name, *scores, _feedback(line.result)]


def _canvas(lines: Sequence[_AnyLine], paper: _Assessment) -> Iterator[Row]:
    title = _CANVAS_TOTAL.sub(r"\1-\2", paper.title)
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    yield ["Points Possible", "", "", "", "", points_text(paper.points)]
    for line in _vouched_for(lines):
        assert line.result
        who, score = line.student, points_text(line.result.score)
        yield [who.name, who.canvas_id, who.number, who.login or who.email, who.section, score]


def _feedback(result: _Scored) -> str:
    names = [mistake.name for mistake in result.mistakes]
    return f"It looks as if you {listed(names)}." if names else ""
