"""Whose result is whose. A doubtful match is reported, never guessed."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from handscore.attempt.grading import Result, points_text
from handscore.catalogue.rosters import Student, id_key, name_words


@dataclass(eq=False)
class Line:
    """A row of a gradebook."""

    student: Student
    result: Result | None = None
    """None for a student on the roster who handed nothing in."""
    on_roster: bool | None = None
    """None where there is no roster."""
    notes: list[str] = field(default_factory=list)
    """What the instructor should know before trusting the row."""


def lines_of(results: Sequence[Result], roster: Sequence[Student] = ()) -> list[Line]:
    """A line for each student. Of two results for one, the first with any answer counts."""
    register = _Register(roster)
    lines: dict[Hashable, Line] = {student: Line(student, None, True) for student in roster}
    for result in sorted(results, key=lambda result: result.is_empty):
        student, doubt = register.find(result) if roster else (None, "")
        # With no ID, one name on two variants is most likely two people.
        typed = (name_words(result.name), id_key(result.student_id) or result.paper.id)
        stranger = Line(_as_typed(result), None, False if roster else None)
        line = lines.setdefault(student or typed, stranger)
        if line.result:
            line.notes.append(
                f"Duplicate: {line.result.source or 'the first hand-in'} counts, and "
                f"{result.source or 'a later one'} (score {points_text(result.score)}) does not."
            )
        else:
            line.result = result
            line.notes += filter(None, (doubt, result.note))
    found = [*lines.values()]
    for line, twin in _lookalikes([line for line in found if not line.on_roster]):
        for one, other in ((line, twin), (twin, line)):
            one.notes.append(f"May be the same student as {other.student}; both are graded.")
    return found if roster else sorted(found, key=lambda line: line.student.name.casefold())


def _as_typed(result: Result) -> Student:
    if "@" in result.student_id:
        return Student(result.name, email=result.student_id)
    return Student(result.name, number=result.student_id)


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


class _Register:
    def __init__(self, roster: Sequence[Student]) -> None:
        self._students: dict[object, set[Student]] = defaultdict(set)
        for student in roster:
            for key in filter(None, (name_words(student.name), *map(id_key, student.ids))):
                self._students[key].add(student)

    def find(self, result: Result) -> tuple[Student | None, str]:
        """The student, if there is just one, and any doubt about the match."""
        words = name_words(result.name)
        by_name, by_id = self._students[words], self._students[id_key(result.student_id)]
        found = by_name & by_id if by_name and by_id else by_name | by_id
        if by_name and by_id and not found:
            return None, "Not matched: the name is one student's and the ID another's."
        if len(found) != 1:
            return None, "Not matched: several students fit." if found else "Not on the roster."
        [student] = found
        if not by_name and student.name and not words & name_words(student.name):
            return student, f'Matched by ID alone; the name typed was "{result.name}".'
        return student, ""
