"""Whose result is whose. A doubtful match is reported, never guessed."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from handscore.attempt.grading import Result, points_text
from handscore.catalogue.rosters import Student, id_key, name_words, typed_keys
from handscore.question.text import counted, listed

_MOST_NAMED = 3


@dataclass(eq=False)
class Line:
    """A row of a gradebook."""

    student: Student
    result: Result | None = None
    """None where nothing was handed in, or the score is held back."""
    on_roster: bool | None = None
    """None where there is no roster."""
    notes: list[str] = field(default_factory=list)
    """What the instructor should know before trusting the row."""
    held: list[Result] = field(default_factory=list)
    """Hand-ins that cannot all be what they claim. The instructor decides between them."""


def lines_of(
    results: Sequence[Result],
    roster: Sequence[Student] = (),
    papers: int = 0,
    copies: Iterable[Collection[str]] = (),
) -> list[Line]:
    """A line for each student.

    `papers` is how many were made. Each of `copies` names files that began as one hand-in.
    """
    claims = _claims(results, roster)
    for line, own in claims.items():
        _settle(line, own)
    by_source = {result.source: line for line, own in claims.items() for result in own}
    for sources in copies:
        _hold_copies([*dict.fromkeys(by_source[source] for source in sources)])
    lines = [*claims]
    if papers >= len(roster or lines):
        _note_shared_papers(lines)
    for line, twin in _lookalikes([line for line in lines if not line.on_roster]):
        for one, other in ((line, twin), (twin, line)):
            one.notes.append(f"May be the same student as {other.student}.")
    return lines if roster else sorted(lines, key=lambda line: line.student.name.casefold())


def _claims(results: Sequence[Result], roster: Sequence[Student]) -> dict[Line, list[Result]]:
    """Each student's line, with the results that are in that student's name."""
    register = Register(roster)
    lines: dict[Hashable, Line] = {student: Line(student, None, True) for student in roster}
    claims: dict[Line, list[Result]] = {line: [] for line in lines.values()}
    for result in results:
        claimed = result.paper.student or as_typed(result.name, result.student_id)
        student, doubt = register.find(claimed) if roster else (None, "")
        # With no ID, one name on two variants is most likely two people.
        stranger = name_words(claimed.name), id_key((claimed.ids or [result.paper.id])[0])
        line = lines.setdefault(student or stranger, Line(claimed, None, False if roster else None))
        claims.setdefault(line, []).append(result)
        if doubt and doubt not in line.notes:
            line.notes.append(doubt)
    return claims


def as_typed(name: str, student_id: str) -> Student:
    if "@" in student_id:
        return Student(name, email=student_id)
    return Student(name, number=student_id)


def _settle(line: Line, results: Sequence[Result]) -> None:
    """A hand-in's time is on trust, so it never decides between two that have answers."""
    if not results:
        return
    first, *others = sorted(results, key=lambda result: result.is_empty)
    line.result = first
    line.notes += dict.fromkeys(result.note for result in results if result.note)
    rivals = []
    for other in others:
        if (other.paper.id, other.marks) == (first.paper.id, first.marks):
            line.notes.append(f"Duplicate: {_file(other)} is a copy of {_file(first)}.")
        elif other.is_empty:
            line.notes.append(f"Also handed in {_file(other)}, which is empty and does not count.")
        else:
            rivals.append(other)
    if rivals:
        _hold(line, "the hand-ins in this name differ", rivals)


def _hold_copies(lines: Sequence[Line]) -> None:
    """Nothing in the files shows which is the original."""
    for line in lines if len(lines) > 1 else ():
        _hold(line, f"this and the hand-in of {_others(line, lines)} are copies of one file")


def _hold(line: Line, reason: str, rivals: Sequence[Result] = ()) -> None:
    line.held += filter(None, (line.result, *rivals))
    line.result = None
    scores = listed([f"{_file(each)} scores {points_text(each.score)}" for each in line.held])
    line.notes.append(f"Held back: {reason}. {scores}.")


def _note_shared_papers(lines: Sequence[Line]) -> None:
    by_paper = defaultdict(list)
    for line in lines:
        if line.result:
            by_paper[line.result.paper.id, line.result.paper.variant].append(line)
    for (_, variant), sharing in by_paper.items():
        for line in sharing if len(sharing) > 1 else ():
            line.notes.append(
                f"Sat the same paper ({variant}) as {_others(line, sharing)}, though there were "
                "enough to go round."
            )


def _others(line: Line, lines: Sequence[Line]) -> str:
    named = [str(each.student) for each in lines[: _MOST_NAMED + 1] if each is not line]
    rest = len(lines) - 1 - len(named)
    return listed([*named, counted(rest, "other")] if rest else named)


def _file(result: Result) -> str:
    return result.source or "a hand-in"


def _lookalikes(lines: Sequence[Line]) -> Iterator[tuple[Line, Line]]:
    """Each line with an earlier one that has its ID, or its name and no ID to tell them apart."""
    first: dict[Hashable, Line] = {}
    for line in lines:
        ids = line.student.ids
        namesake = first.setdefault(name_words(line.student.name), line)
        if ids and (twin := first.setdefault(id_key(ids[0]), line)) is not line:
            yield line, twin
        elif namesake is not line and not (ids and namesake.student.ids):
            yield line, namesake


class Register:
    def __init__(self, roster: Sequence[Student]) -> None:
        self._listed = set(roster)
        self._students: dict[object, set[Student]] = defaultdict(set)
        for student in roster:
            for key in filter(None, (name_words(student.name), *student.id_keys)):
                self._students[key].add(student)

    def find(self, claimed: Student) -> tuple[Student | None, str]:
        """The student, if there is just one, and any doubt about the match."""
        if claimed in self._listed:
            return claimed, ""
        words = name_words(claimed.name)
        by_name = self._students[words]
        keys = (key for each in claimed.ids for key in typed_keys(each))
        by_id = next(filter(None, (self._students[key] for key in keys)), set[Student]())
        found = by_name & by_id if by_name and by_id else by_name | by_id
        if by_name and by_id and not found:
            return None, "Not matched: the name is one student's and the ID another's."
        if len(found) != 1:
            return None, "Not matched: several students fit." if found else "Not on the roster."
        [student] = found
        if not by_name and student.name and words and not words & name_words(student.name):
            return student, f'Matched by ID alone; the name typed was "{claimed.name}".'
        return student, ""
