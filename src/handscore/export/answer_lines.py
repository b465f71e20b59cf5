"""A key to mark by hand from: a line for each variant, and what each question's ticks are worth."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handscore.attempt.papers import Paper, Question
from handscore.export.answers import right_answers
from handscore.export.contents import text_in
from handscore.export.print_blocks import Data, blank_letters, letter, wording
from handscore.question.credit import slips_forgiven, sources_of
from handscore.question.task import Blank, Table, Task
from handscore.question.text import counted, listed

# In characters, across a page that lies on its side.
_PAGE_WIDTH = 190
_LONGEST_HEADING = 10


class _Place(NamedTuple):
    """Where a blank is on the sheet: by name, and by number for where variants' names differ."""

    row: tuple[str, ...]
    column: tuple[str, ...]


class _Shape(NamedTuple):
    """What the variants of a question must share to stand under the same headings."""

    number: int
    points: float
    sources: tuple[bool, ...]
    """For each blank, whether a wrong answer there is a slip."""
    has_half_ticks: bool
    is_open: bool
    """Many sets of answers are right."""


class _Line(NamedTuple):
    places: tuple[_Place, ...]
    answers: tuple[tuple[str, ...], ...]


class AnswerLines:
    def __init__(self) -> None:
        self._lines: dict[_Shape, dict[int, _Line]] = {}
        self._variants = 0

    def add(self, paper: Paper) -> None:
        self._variants += 1
        for number, question in enumerate(paper.questions, 1):
            if question.scored:
                shape, line = _read(number, question)
                self._lines.setdefault(shape, {})[paper.variant] = line

    def printed(self) -> Data:
        shapes = sorted(self._lines, key=lambda shape: shape.number)
        schemes: dict[tuple[float, int, bool, int], list[str]] = {}
        tables: dict[tuple[str, ...], list[list[Data]]] = {}
        for shape in shapes:
            sources = sum(shape.sources)
            slips = slips_forgiven(sources) if sources else 0
            scheme = shape.points, len(shape.sources), shape.has_half_ticks, slips
            if str(shape.number) not in (numbers := schemes.setdefault(scheme, [])):
                numbers.append(str(shape.number))
            lines = {str(variant): line for variant, line in self._lines[shape].items()}
            if len(lines) == self._variants > 1 and len({*lines.values()}) == 1:
                lines = {"all": lines.popitem()[1]}
            _add_columns(tables.setdefault(tuple(lines), []), shape, [*lines.values()])
        return {
            "schemes": [
                {
                    "questions": "Question" + "s" * (len(numbers) > 1) + f" {listed(numbers)}",
                    "boxes": counted(boxes, "answer"),
                    "slips": counted(slips, "slip") if slips else "",
                    "scale": [[*map(_halves, step)] for step in scale(points, boxes, halves)],
                }
                for (points, boxes, halves, slips), numbers in schemes.items()
            ],
            "open": sorted({shape.number for shape in shapes if shape.is_open}),
            "tables": [
                {"variants": variants, "columns": columns}
                for variants, parts in tables.items()
                for columns in parts
            ],
        }


def scale(points: float, blanks: int, half_ticks: bool) -> list[tuple[float, float]]:
    """The fewest ticks that earn each score: handscore's own, to the nearest half point."""
    fewest: dict[float, float] = {}
    for ticks in (halves / 2 for halves in range(0, 2 * blanks + 1, 1 if half_ticks else 2)):
        nearest = min(math.floor(2 * points * ticks / blanks + 0.5) / 2, points)
        fewest.setdefault(points if ticks == blanks else nearest, ticks)
    return [(ticks, score) for score, ticks in fewest.items()]


def _halves(number: float) -> str:
    return f"{int(number) or ''}½" if number % 1 == 0.5 else f"{number:g}"


def _read(number: int, question: Question) -> tuple[_Shape, _Line]:
    key, letters = question.key, blank_letters(question.task)
    sources = sources_of(key, question.scored)
    halves = any(key[blank].is_rounded for blank in question.scored)
    # Slips need no counting where nothing follows on and nothing is rounded.
    if not halves and len(sources) == len(question.scored):
        sources = []
    places = dict(_places(question.task, letters))
    answers = []
    for blank in question.scored:
        right, choices = right_answers(key[blank]), key[blank].choices
        if choices and blank in letters:
            right = [letter(choices.index(each)).upper() for each in right]
        answers.append(tuple(map(wording, right)))
    is_open = any(key.steps[blank].joint for blank in question.scored)
    slips = tuple(blank in sources for blank in question.scored)
    line = _Line(tuple(places[blank] for blank in question.scored), tuple(answers))
    return _Shape(number, question.points, slips, halves, is_open), line


def _places(task: Task, letters: dict[str, str]) -> Iterator[tuple[str, _Place]]:
    for blank, name in letters.items():
        yield blank, _Place(("", ""), (f"({name})", ""))
    for table in (block for block in task.questions if isinstance(block, Table)):
        for y, row in enumerate(table.rows, 1):
            for x, (heading, cell) in enumerate(zip(table.header, row, strict=True)):
                if isinstance(cell, Blank):
                    yield (
                        cell.id,
                        _Place((text_in(row[0]), f"row {y}"), (text_in(heading), f"col. {x}")),
                    )


def _shared(names: Iterable[tuple[str, ...]], otherwise: str) -> str:
    """The first way of naming that holds for every variant."""
    alike = (way[0] for way in zip(*names, strict=True) if len(set(way)) == 1)
    return wording(next(alike, otherwise))


def _add_columns(tables: list[list[Data]], shape: _Shape, lines: list[_Line]) -> None:
    """Beside the last table's columns if there is room, and else in new tables."""
    columns = []
    for index, is_source in enumerate(shape.sources):
        places = [line.places[index] for line in lines]
        heading = _shared((place.column for place in places), "") or f"no. {index + 1}"
        answers = [line.answers[index] for line in lines]
        longest_word = min(max(map(len, heading.split()), default=0), _LONGEST_HEADING)
        columns.append(
            {
                "question": shape.number,
                "row": _shared((place.row for place in places), ""),
                "heading": heading,
                "source": is_source,
                "answers": answers,
                "width": 2 + max(3, longest_word, *(len(" ".join(each)) for each in answers)),
            }
        )

    def fits(more: list[Data]) -> bool:
        return bool(tables) and sum(each["width"] for each in tables[-1] + more) <= _PAGE_WIDTH

    if not fits(columns):
        tables.append([])
    for column in columns:
        if tables[-1] and not fits([column]):
            tables.append([])
        tables[-1].append(column)
