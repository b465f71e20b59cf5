"""The four counts of a two-class matrix, for trying the scores' formulas on many matrices."""

import math
from functools import cache
from typing import NamedTuple, Self

from handscore import models
from handscore.question.formula import Formula
from handscore.question.step import Step, inputs_of
from handscore.scores.confusion import ROLES, Confusion, name_of
from handscore.scores.counts import Scoring
from handscore.scores.ratios import Row

Square = tuple[tuple[int, int], tuple[int, int]]
POSITIVE, NEGATIVE = 0, 1
SCORES = ("precision", "recall", "specificity", "fpr", "fnr", "npv", "f1", "accuracy")
_ANY_ROW = Row(Scoring(Confusion(("", ""), ((1, 1), (1, 1)))), POSITIVE)
_COUNTS = tuple(_ANY_ROW[role] for role in ROLES)


@cache
def formula_of(measure: str) -> Formula:
    """A count or a score, written with TP, FP, FN and TN alone."""
    if measure in ROLES:
        return _ANY_ROW[measure]

    def is_of_counts(route: Formula) -> bool:
        return {*inputs_of(route)} <= {*_COUNTS} and _ANY_ROW.scoring.everything not in [
            *route.leaves()
        ]

    return next(filter(is_of_counts, _ANY_ROW[measure].routes))


@cache
def roles_in(measure: str) -> tuple[str, ...]:
    """The counts that a measure is made of."""
    used: list[Step] = inputs_of(formula_of(measure))
    return tuple(role for role, count in zip(ROLES, _COUNTS, strict=True) if count in used)


class FourCounts(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def of(cls, matrix: Square) -> Self:
        """The positive class is the first."""
        (tp, fn), (fp, tn) = matrix
        return cls(tp, fp, fn, tn)

    @property
    def matrix(self) -> Square:
        return (self.tp, self.fn), (self.fp, self.tn)

    def value(self, measure: str) -> float:
        """By the formula. 0/0 counts as 0, as scikit-learn prints it."""
        value = formula_of(measure).evaluate(dict(zip(_COUNTS, self, strict=True)))
        return 0 if math.isnan(value) else value

    def judged(self, measure: str) -> float:
        """By scikit-learn."""
        return models.report.scores(self.matrix).of_class(POSITIVE, measure)

    def __str__(self) -> str:
        return ", ".join(f"{name_of(role)} {n}" for role, n in zip(ROLES, self, strict=True))
