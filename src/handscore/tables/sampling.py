"""Draws a few of a table's samples, so that a wrong method gives a wrong answer on them."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from handscore.kinds.report.matrices import Wanted, find_matrix
from handscore.question.errors import InputError
from handscore.scores.confusion import Confusion, Matrix, matrix_of
from handscore.scores.counts import Scoring
from handscore.scores.report import Report

Cell = tuple[int, int]
"""A true and a predicted class."""
_MOST_LOPSIDED = 3


@dataclass(frozen=True)
class Drawn:
    cells: list[Cell]
    total: int
    shortfall: str = ""
    """Why a wrong method may land on a right answer here, if it may."""

    def told(self, name: str) -> str:
        """For a story, of the table with this name."""
        if len(self.cells) == self.total:
            return f"All {self.total:,} samples of {name}."
        return (
            f"{len(self.cells)} of the {self.total:,} samples of {name}, picked for practice, so "
            f"their scores differ from the whole table's. {self.shortfall}".strip()
        )


def usual_sample(classes: int) -> int:
    """Up to five classes, there is room for each to have its own TP."""
    return max(20, 6 * min(classes, 5), 2 * classes)


def draw_sample(matrix: Matrix, size: int, random: Random, notes: list[str]) -> Drawn:
    """Through the filter of every report drill, or else at random, with the reason noted."""
    classes, total = len(matrix), sum(map(sum, matrix))
    if size < total and (search := _search(matrix, size)):
        order, available, wanted, spare = search
        found = find_matrix(available, wanted, random) or spare
        cells = [(order[a], order[p]) for a, p in available for _ in range(found[a][p])]
        return Drawn(random.sample(cells, len(cells)), total)
    cells = _with_every_class(matrix, size, random)
    confusion = Confusion(tuple(map(str, range(classes))), matrix_of(cells, classes))
    if size >= total or Report(Scoring(confusion)).is_distinguishable:
        return Drawn(cells, total)
    said = f"A wrong method may give a right answer here: {_obstacle(matrix, size)}."
    notes += [said] * (said not in notes)
    return Drawn(cells, total, said)


@lru_cache(maxsize=8)
def _search(matrix: Matrix, size: int) -> tuple[list[int], dict[Cell, int], Wanted, Matrix] | None:
    """The classes from the rarest, their counts, what to look for, and one such sample."""
    classes = len(matrix)
    if size < _fewest(classes) or not all(matrix[k][k] for k in range(classes)):
        return None
    order = sorted(range(classes), key=lambda k: sum(matrix[k]))
    counts = (((a, p), matrix[order[a]][order[p]]) for a in range(classes) for p in range(classes))
    available = {cell: count for cell, count in counts if count}
    lopsidedness = min(_MOST_LOPSIDED, sum(matrix[order[-1]]) / sum(matrix[order[0]]))
    for both_errors in (True, False) if len(available) > classes else ():
        labels = tuple(map(str, order))
        wanted = Wanted(labels, size, lopsidedness, "", (), frozenset(), both_errors)
        if found := find_matrix(available, wanted, Random(0)):
            return order, available, wanted, found
    return None


def _fewest(classes: int) -> int:
    """A TP of its own for each class, and errors."""
    return classes * (classes + 1) // 2 + classes


def _obstacle(matrix: Matrix, size: int) -> str:
    classes = range(len(matrix))
    if not all(matrix[k][k] for k in classes):
        return "one class is never called rightly"
    if any(sum(matrix[k]) == matrix[k][k] == sum(row[k] for row in matrix) for k in classes):
        return "the model makes no errors" + " about one class" * (len(matrix) > 2)
    if size < 2 * _fewest(len(matrix)):
        return f"{size} samples are too few for {len(matrix)} classes"
    return f"the table has too few errors, or too few hits, to pick {size} samples from"


def _with_every_class(matrix: Matrix, size: int, random: Random) -> list[Cell]:
    """An error is among them too, if there is one: without, nothing is learnt."""
    left = Counter({(a, p): n for a, row in enumerate(matrix) for p, n in enumerate(row) if n})
    drawn: list[Cell] = []

    def draw(cells: list[Cell], count: int = 1) -> None:
        if cells := [cell for cell in cells if left[cell]]:
            found = random.sample(cells, count, counts=[left[cell] for cell in cells])
            drawn.extend(found)
            left.subtract(found)

    classes = range(len(matrix))
    for k in classes:
        draw([(k, called) for called in classes])
    for k in classes:
        if not any(k in cell for cell in drawn):
            draw([(actual, k) for actual in classes])
    if len(drawn) > size:
        raise InputError(
            f"a sample that keeps every class needs {len(drawn)} samples, not {size}. Ask for "
            "more, or play the whole table from its matrix."
        )
    if len(drawn) < size and all(actual == called for actual, called in drawn):
        draw([cell for cell in left if cell[0] != cell[1]])
    draw(list(left), min(size - len(drawn), left.total()))
    random.shuffle(drawn)
    return drawn
