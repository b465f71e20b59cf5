"""Who is in the class, and whose result is whose."""

from collections.abc import Sequence
from dataclasses import dataclass

from handscore.study.grading import Result


@dataclass(frozen=True)
class Student:
    name: str
    any_id: str = ""


@dataclass(frozen=True)
class Line:
    """A row of a gradebook."""

    student: Student
    result: Result | None
    note: str = ""


def lines_of(results: Sequence[Result]) -> list[Line]:
    lines = (Line(Student(result.name, result.student_id), result) for result in results)
    return sorted(lines, key=lambda line: line.student.name.casefold())
