"""Finds counts on which a wrong method gives a wrong answer, so that the learner finds out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from handscore.question.distinguishable import clearest, indistinguishable
from handscore.scores.confusion import Confusion, Matrix
from handscore.scores.counts import Scoring
from handscore.scores.report import Report

EDGES = ("never-predicted", "perfect-class", "absent-class")
_DRAWS = 1500


@dataclass(frozen=True)
class Wanted:
    labels: tuple[str, ...]
    size: int
    lopsidedness: float
    """How many times as common the last class is as the first."""
    edge: str
    blanks: tuple[str, ...]
    mistakes: frozenset[str]
    """Each must give an answer of its own on at least one of `blanks`."""
    both_errors: bool = False
    """Some class must have false alarms and misses, so that there are two things to tell apart."""


def find_matrix(
    available: Mapping[tuple[int, int], int], wanted: Wanted, random: Random
) -> Matrix | None:
    """One that the available samples can fill."""
    drawn = filter(None, (_draw(available, wanted, random) for _ in range(_DRAWS)))
    return clearest((_indistinguishable(matrix, wanted), matrix) for matrix in drawn)


@lru_cache(maxsize=4096)
def _indistinguishable(matrix: Matrix, wanted: Wanted) -> float:
    confusion = Confusion(wanted.labels, matrix)
    if wanted.both_errors and not any(c["fp"] and c["fn"] for c in confusion.counts):
        return math.inf
    report = Report(Scoring(confusion))
    if not (_shows_edge(confusion, wanted.edge) if wanted.edge else report.is_distinguishable):
        return math.inf
    return indistinguishable(map(report.__getitem__, wanted.blanks), wanted.mistakes)


def _shows_edge(confusion: Confusion, edge: str) -> bool:
    if not 0 < confusion.hits < confusion.total and edge != "perfect-class":
        return False
    if confusion.has_unseen_class:
        return False
    return any(
        {
            "never-predicted": c["fn"] and not c["tp"] + c["fp"],
            "perfect-class": c["tp"] and not c["fp"] + c["fn"],
            "absent-class": c["fp"] and not c["tp"] + c["fn"],
        }[edge]
        for c in confusion.counts
    )


def _draw(
    available: Mapping[tuple[int, int], int], wanted: Wanted, random: Random
) -> Matrix | None:
    classes = len(wanted.labels)
    # The odd class out is one that the model never predicts, where there is such a class.
    unpredicted = [k for k in range(classes) if (k, k) not in available]
    odd = unpredicted[0] if unpredicted else 0
    error_rate = random.uniform(0.15, 0.4)
    cells, weights = [], []
    for actual, predicted in available:
        barred = {
            "never-predicted": predicted == odd,
            "absent-class": actual == odd,
            "perfect-class": (actual == odd) != (predicted == odd),
        }
        if barred.get(wanted.edge):
            continue
        common = wanted.lopsidedness ** (actual / (classes - 1))
        share = 1 - error_rate if actual == predicted else error_rate / (classes - 1)
        cells.append((actual, predicted))
        weights.append(common * share * random.uniform(0.3, 1.7))
    if not cells:
        return None
    counts = [[0] * classes for _ in range(classes)]
    left = wanted.size
    for actual, predicted in random.choices(cells, weights, k=2 * wanted.size):
        if left and counts[actual][predicted] < available[actual, predicted]:
            counts[actual][predicted] += 1
            left -= 1
    hits = sum(counts[k][k] for k in range(classes))
    # A model that is mostly wrong would not be worth scoring.
    if left or (hits * 2 <= wanted.size and not wanted.edge):
        return None
    return tuple(map(tuple, counts))
