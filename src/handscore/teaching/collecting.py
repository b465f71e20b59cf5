"""Finds a class's hand-ins, and marks them against the instructor's own copy."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from handscore.attempt.grading import Result, grade, grade_events
from handscore.attempt.paper_files import (
    COPY_NAME,
    HAND_IN,
    HAND_IN_SUFFIX,
    STUDENTS_FOLDER,
    HandIn,
    InstructorCopy,
    kind_of_file,
    read_file,
)
from handscore.attempt.papers import Paper, expect_keys
from handscore.attempt.shared_progress import PROGRESS
from handscore.catalogue.rosters import name_words
from handscore.question.errors import InputError, naming
from handscore.question.text import counted, listed, one_line

MOST_FILES = 20_000
# The instructor's own files, unless they hold a hand-in: the quiz, a roster, gradebooks, notes.
_PASSED_OVER = (".toml", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".txt", ".md")


@dataclass
class Collection:
    results: list[Result] = field(default_factory=list)
    """The earliest hand-in first."""
    refused: list[str] = field(default_factory=list)
    """Each file that could not be graded, with the reason."""
    copies: list[list[str]] = field(default_factory=list)
    """Each group of files that began as one hand-in."""


def find_copy(paths: Sequence[Path]) -> Path:
    """In the folder named, the one above it or the current one. Never deeper, among hand-ins."""
    folder = paths[0] if paths[0].is_dir() else paths[0].parent
    near = [each / COPY_NAME for each in (folder, folder.resolve().parent)]
    found = [path for path in near if path.is_file()] or [*filter(Path.is_file, [Path(COPY_NAME)])]
    if len({path.resolve() for path in found}) > 1:
        raise InputError(
            f"There are two instructor's copies, {listed([*map(str, found)])}. Name yours with "
            "--copy."
        )
    if not found:
        raise InputError(
            f"There is no {COPY_NAME} in or above {folder.resolve()}. `handscore export terminal` "
            "wrote it. Name that export's folder, or name the file with --copy. No file of "
            "`progress --share` is there either."
        )
    return found[0]


def read_copy(path: Path) -> InstructorCopy:
    with naming(path):
        copy = read_file(path, large=True)
        if not isinstance(copy, InstructorCopy):
            raise InputError(f"this is not an instructor's copy. Look for {COPY_NAME}.")
    return copy


def files_in(paths: Sequence[Path], copy: Path) -> list[Path]:
    """Every file that may be a hand-in, at any depth, as an LMS's download has them."""
    found = [*islice(_walk(paths), MOST_FILES + 1)]
    if len(found) > MOST_FILES:
        raise InputError(f"There are over {MOST_FILES:,} files there. Name the hand-ins' folder.")
    own, by_place = copy.resolve(), {path.resolve(): path for path in sorted(found)}
    return [
        path
        for place, path in by_place.items()
        if HAND_IN_SUFFIX in path.name.lower()
        or not (
            place == own
            or place.parent == own.with_name(STUDENTS_FOLDER)
            or path.suffix.lower() in _PASSED_OVER
        )
        or kind_of_file(path) in (HAND_IN, PROGRESS)
    ]


def _walk(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        for each in path.rglob("*") if path.is_dir() else [path]:
            hidden = any(part.startswith(".") for part in each.relative_to(path).parts)
            if each.is_file() and not hidden:
                yield each


def collect(files: Iterable[Path], papers: Sequence[Paper]) -> Collection:
    by_id, collection, timed = {paper.id: paper for paper in papers}, Collection(), []
    traced: dict[Hashable, list[str]] = defaultdict(list)
    expect_keys(question for paper in papers for question in paper.questions)
    for path in files:
        source = one_line(str(path))
        try:
            with naming(source):
                hand_in = _hand_in(path)
                result = replace(_graded(hand_in, by_id), source=source)
        except InputError as error:
            collection.refused.append(one_line(str(error)))
        else:
            timed.append((hand_in.handed_in, result))
            for trace in _traces(hand_in):
                traced[trace].append(source)
    groups = dict.fromkeys(tuple(sources) for sources in traced.values() if len(sources) > 1)
    collection.copies = [*map(list, groups)]
    # Of two copies of one file, the original has the shorter name.
    timed.sort(key=lambda each: (each[0], len(each[1].source)))
    collection.results = [result for _, result in timed]
    return collection


def are_progress(files: Sequence[Path]) -> bool:
    """Whether they are shared progress, and no quiz's hand-ins."""
    kinds = {*map(kind_of_file, files)}
    return PROGRESS in kinds and HAND_IN not in kinds


def refuse_archive(path: Path) -> None:
    if path.suffix.lower() == ".zip":
        raise InputError("it is an archive. Unpack it here to have its hand-ins graded.")


def _hand_in(path: Path) -> HandIn:
    refuse_archive(path)
    found = read_file(path)
    if isinstance(found, InstructorCopy):
        raise InputError("it is another instructor's copy. Grade each quiz's folder by itself.")
    if not isinstance(found, HandIn):
        raise InputError(f"it holds questions, not answers. Ask for the {HAND_IN_SUFFIX} file.")
    return found


def _graded(hand_in: HandIn, papers: dict[str, Paper]) -> Result:
    if not one_line(hand_in.name):
        raise InputError("it is damaged: it has no name.")
    if (paper := papers.get(hand_in.paper)) is None:
        raise InputError(
            f'{hand_in.name} answered a paper that is not in this export ("{hand_in.quiz[:200]}").'
        )
    asked = [question.task.blanks.keys() for question in paper.questions]
    if len(hand_in.answers) != len(asked) or not all(
        typed.keys() <= blanks for typed, blanks in zip(hand_in.answers, asked, strict=True)
    ):
        raise InputError(f"it is damaged: {hand_in.name}'s answers do not fit the paper's blanks.")
    # Only the instructor's own copy can say that a hand-in's verdicts are a class's.
    if paper.checked and hand_in.events:
        result = grade_events(paper, hand_in.events, hand_in.name, hand_in.student_id)
    else:
        result = grade(paper, hand_in.answers, hand_in.name, hand_in.student_id)
    return replace(result, note=" ".join(_remarks(hand_in, paper)))


def _remarks(hand_in: HandIn, paper: Paper) -> Iterator[str]:
    if hand_in.restarts:
        yield f"Resit: the paper had been opened {counted(hand_in.restarts, 'time')} before."
    if hand_in.minutes not in (None, paper.minutes or 0):
        limit = hand_in.minutes and f"a limit of {counted(hand_in.minutes, 'minute')}"
        yield f"Sat with {limit or 'no time limit'}."
    owner = paper.student.name if paper.student else ""
    if owner and not name_words(hand_in.name) & name_words(owner):
        yield f'A hand-in for this paper has another name, "{one_line(hand_in.name)}".'


def _traces(hand_in: HandIn) -> Iterator[Hashable]:
    """What no two students' own hand-ins have in common. A class's hand-ins have neither."""
    if hand_in.run:
        yield hand_in.run
    typed = tuple(text for answers in hand_in.answers for text in answers.values())
    if hand_in.handed_in and any(typed):
        yield hand_in.paper, hand_in.handed_in, typed
