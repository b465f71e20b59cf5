"""The files that pass between instructor and student: papers, the instructor's copy, hand-ins.

Each is JSON that says what it is, so it is recognised whatever an LMS renames it to.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from handscore.attempt.events import Event
from handscore.attempt.papers import KeylessPaper, KeylessQuestion, Paper, Question
from handscore.attempt.task_fields import task_fields, task_from_fields
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.catalogue.quizzes import MOST_MINUTES, MOST_QUESTIONS, Minutes, Points
from handscore.catalogue.rosters import Student
from handscore.catalogue.schemas import converted, without_format
from handscore.question.errors import InputError
from handscore.question.text import one_line

FILE_FORMAT = 2
PAPER_SUFFIX, HAND_IN_SUFFIX, COPY_NAME = ".quiz", ".handin", "instructor-copy.json"
HAND_IN = "hand-in"
STUDENTS_FOLDER = "students"
LONGEST_NAME = 100
_LARGEST_FILE, _LARGEST_COPY = 5_000_000, 200_000_000
_CHECKSUM = "checksum"
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class HandIn(msgspec.Struct, frozen=True):
    """A student's answers as typed. It is marked afresh, against the instructor's copy."""

    paper: str
    """The paper's id."""
    name: _Name
    answers: Annotated[tuple[dict[str, str], ...], Meta(max_length=MOST_QUESTIONS)]
    """For each question, the text in each blank."""
    student_id: _Name = ""
    """Whatever the LMS knows the student by: a number, a login or an email address."""
    quiz: str = ""
    """The title, to say where a stray hand-in belongs."""
    handed_in: str = ""
    """ISO 8601 in UTC, by the student's own clock."""
    minutes: Annotated[float, Meta(ge=0, le=MOST_MINUTES)] | None = None
    """The time limit that it was sat with. 0 is no limit, and None the paper's own."""
    run: _Name = ""
    """A random id, which only copies of one hand-in share."""
    restarts: Annotated[int, Meta(ge=0)] = 0
    """How often the student had started the paper before, as far as their computer knows."""
    events: tuple[tuple[Event, ...], ...] = ()
    """For each question, what happened in a class. Read only if the paper is `checked`."""


@dataclass(frozen=True)
class InstructorCopy:
    """Every paper that was handed out. Generated data is stored, never made again."""

    papers: tuple[Paper, ...]

    @property
    def roster(self) -> list[Student]:
        return [*dict.fromkeys(paper.student for paper in self.papers if paper.student)]


class _StoredQuestion(msgspec.Struct):
    points: Points
    exercise: dict[str, Any] = {}
    task: dict[str, Any] = {}
    """In place of the exercise, on a paper that has no key."""
    number: Annotated[int, Meta(ge=0)] = 0


class _StoredPaper(msgspec.Struct):
    id: str
    quiz_id: str
    title: str
    questions: Annotated[list[_StoredQuestion], Meta(min_length=1, max_length=MOST_QUESTIONS)]
    variant: Annotated[int, Meta(ge=1)] = 1
    minutes: Minutes | None = None
    review: bool = False
    student: Student | None = None
    checked: bool = False

    def __post_init__(self) -> None:
        self.quiz_id, self.title = one_line(self.quiz_id), one_line(self.title)
        if self.student:
            self.student = Student(**{k: one_line(v) for k, v in asdict(self.student).items()})
            if not (self.student.name or self.student.ids):
                raise InputError("it is damaged: its student has no name.")


class _StoredCopy(msgspec.Struct):
    papers: Annotated[list[dict[str, Any]], Meta(min_length=1)]


def paper_fields(paper: Paper | KeylessPaper) -> dict[str, Any]:
    """Plain data that `paper_from_fields`, or `any_paper_from_fields`, turns back into it."""
    fields = {**vars(paper), "student": paper.student and asdict(paper.student)}
    if isinstance(paper, Paper):
        fields["questions"] = [
            {"points": q.points, "exercise": fields_of(q.exercise), "number": q.number}
            for q in paper.questions
        ]
        return fields
    fields["questions"] = [
        {"points": q.points, "task": task_fields(q.task)} for q in paper.questions
    ]
    return fields | {_CHECKSUM: _checksum(fields["questions"])}


def paper_from_fields(fields: Mapping[str, Any]) -> Paper:
    stored = converted(fields, _StoredPaper)
    questions = tuple(
        Question(exercise_from_fields(q.exercise), q.points, q.number) for q in stored.questions
    )
    parts: dict[str, Any] = {**msgspec.structs.asdict(stored), "questions": questions}
    return Paper(**parts)


def any_paper_from_fields(fields: Mapping[str, Any]) -> Paper | KeylessPaper:
    if _CHECKSUM not in fields:
        return paper_from_fields(fields)
    stored = converted(fields, _StoredPaper)
    if fields[_CHECKSUM] != _checksum(fields["questions"]):
        raise InputError("it has been changed or damaged. Ask your instructor for it again.")
    try:
        tasks = [KeylessQuestion(task_from_fields(q.task), q.points) for q in stored.questions]
    except ValueError as error:
        raise InputError("it was written by a newer handscore. Upgrade handscore.") from error
    return KeylessPaper(
        stored.quiz_id, stored.title, tuple(tasks), stored.minutes, stored.id, stored.student
    )


def _checksum(questions: object) -> str:
    """An exercise checks its own data. A task cannot, and a damaged one would not draw."""
    return hashlib.sha256(json.dumps(questions, sort_keys=True).encode()).hexdigest()[:16]


def paper_bytes(paper: Paper) -> bytes:
    """The file that a student is given."""
    return _encoded("paper", paper_fields(paper.for_student()))


def copy_bytes(papers: Iterable[Paper]) -> bytes:
    return _encoded("instructor's copy", {"papers": [*map(paper_fields, papers)]})


def hand_in_bytes(hand_in: HandIn) -> bytes:
    return msgspec.json.format(_encoded(HAND_IN, msgspec.to_builtins(hand_in))) + b"\n"


def _encoded(what: str, fields: Mapping[str, Any]) -> bytes:
    return msgspec.json.encode({"handscore": what, "format": FILE_FORMAT, **fields})


def kind_of_file(path: Path) -> str:
    """What its first bytes say it is, so that a large file of another kind is not read."""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(200).replace(b"\0", b"")
        if found := re.search(rb'"handscore"\s*:\s*"([ -~]+?)"', start):
            return found[1].decode()
    return ""


def file_fields(path: Path, large: bool = False) -> dict[str, Any]:
    limit = _LARGEST_COPY if large else _LARGEST_FILE
    if path.stat().st_size > limit:
        raise InputError(f"it is larger than the limit of {limit // 10**6} MB.")
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError("it is damaged, or was not written by handscore.") from error


def read_file(path: Path, large: bool = False) -> Paper | KeylessPaper | InstructorCopy | HandIn:
    """Whichever of the three the file is. Errors leave it to the caller to name the file."""
    fields = file_fields(path, large)
    match fields.get("handscore"):
        case "paper":
            return any_paper_from_fields(without_format(fields, FILE_FORMAT))
        case "instructor's copy":
            stored = converted(without_format(fields, FILE_FORMAT), _StoredCopy)
            return InstructorCopy(tuple(map(paper_from_fields, stored.papers)))
        case "hand-in":
            return converted(without_format(fields, FILE_FORMAT), HandIn)
        case "progress":
            raise InputError("it is a learner's progress. Name skills with --skill to grade those.")
    raise InputError("it was not written by handscore.")
