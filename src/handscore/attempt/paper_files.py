"""The files that pass between instructor and student: papers, the instructor's copy, hand-ins.

Each is JSON that says what it is, so it is recognised whatever an LMS renames it to.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from handscore.attempt.papers import Paper, Question
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.catalogue.quizzes import MOST_MINUTES, MOST_QUESTIONS, Minutes, Points
from handscore.catalogue.schemas import converted, without_format
from handscore.question.errors import InputError
from handscore.question.text import one_line

FILE_FORMAT = 1
PAPER_SUFFIX, HAND_IN_SUFFIX, COPY_NAME = ".quiz", ".handin", "instructor-copy.json"
STUDENTS_FOLDER = "students"
LONGEST_NAME = 100
_LARGEST_FILE, _LARGEST_COPY = 5_000_000, 200_000_000
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class HandIn(msgspec.Struct, frozen=True):
    """A student's answers as typed. It holds no marks and no data, so none can be forged."""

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
    """The time limit, if it was not the paper's own. 0 is no limit."""


@dataclass(frozen=True)
class InstructorCopy:
    """Every paper that was handed out. Generated data is stored, never made again."""

    papers: tuple[Paper, ...]


class _StoredQuestion(msgspec.Struct):
    exercise: dict[str, Any]
    points: Points


class _StoredPaper(msgspec.Struct):
    id: str
    quiz_id: str
    title: str
    variant: Annotated[int, Meta(ge=1)]
    questions: Annotated[list[_StoredQuestion], Meta(min_length=1, max_length=MOST_QUESTIONS)]
    minutes: Minutes | None = None
    review: bool = False


class _StoredCopy(msgspec.Struct):
    papers: Annotated[list[dict[str, Any]], Meta(min_length=1)]


def paper_fields(paper: Paper) -> dict[str, Any]:
    """Plain data that `paper_from_fields` turns back into the same paper."""
    questions = [{"points": q.points, "exercise": fields_of(q.exercise)} for q in paper.questions]
    return {**vars(paper), "questions": questions}


def paper_from_fields(fields: Mapping[str, Any]) -> Paper:
    stored = converted(fields, _StoredPaper)
    questions = (Question(exercise_from_fields(q.exercise), q.points) for q in stored.questions)
    return Paper(
        one_line(stored.quiz_id), one_line(stored.title), stored.variant, tuple(questions),
        stored.minutes, stored.review, stored.id,
    )  # fmt: skip


def paper_bytes(paper: Paper) -> bytes:
    return _encoded("paper", paper_fields(paper))


def copy_bytes(papers: Iterable[Paper]) -> bytes:
    return _encoded("instructor's copy", {"papers": [*map(paper_fields, papers)]})


def hand_in_bytes(hand_in: HandIn) -> bytes:
    return msgspec.json.format(_encoded("hand-in", msgspec.to_builtins(hand_in))) + b"\n"


def _encoded(what: str, fields: Mapping[str, Any]) -> bytes:
    return msgspec.json.encode({"handscore": what, "format": FILE_FORMAT, **fields})


def read_file(path: Path, large: bool = False) -> Paper | InstructorCopy | HandIn:
    """Whichever of the three the file is. Errors leave it to the caller to name the file."""
    limit = _LARGEST_COPY if large else _LARGEST_FILE
    if path.stat().st_size > limit:
        raise InputError(f"it is larger than the limit of {limit // 10**6} MB.")
    try:
        fields = msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError("it is damaged, or was not written by handscore.") from error
    match fields.get("handscore"):
        case "paper":
            return paper_from_fields(without_format(fields, FILE_FORMAT))
        case "instructor's copy":
            stored = converted(without_format(fields, FILE_FORMAT), _StoredCopy)
            return InstructorCopy(tuple(map(paper_from_fields, stored.papers)))
        case "hand-in":
            return converted(without_format(fields, FILE_FORMAT), HandIn)
    raise InputError("it was not written by handscore.")
