"""Scored samples of two classes, and what a threshold makes of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from handscore.kinds.report.confusion import Confusion, matrix_of
from handscore.kinds.report.formulas import class_value
from handscore.question.key import Spotlight

POSITIVE, NEGATIVE = 0, 1


@dataclass(frozen=True)
class Ranking:
    labels: tuple[str, ...]
    noun: str
    plural: str
    actual: tuple[int, ...]
    scores: tuple[float, ...]

    @cached_property
    def cuts(self) -> list[float]:
        """The different scores, from the top."""
        return sorted(set(self.scores), reverse=True)

    def calls(self, threshold: float) -> list[int]:
        """A score at the threshold is positive, as in scikit-learn's precision-recall curve."""
        return [POSITIVE if score >= threshold else NEGATIVE for score in self.scores]

    def confusion_of(self, calls: Iterable[int]) -> Confusion:
        matrix = matrix_of(zip(self.actual, calls, strict=True), 2)
        return Confusion(self.labels, matrix, self.noun, self.plural)

    def at(self, threshold: float) -> Confusion:
        return self.confusion_of(self.calls(threshold))

    def value(self, threshold: float, measure: str) -> Fraction:
        return class_value(self.at(threshold), POSITIVE, measure)

    def meeting(self, measure: str, least: float) -> list[float]:
        """The listed scores that, as thresholds, give a measure of `least` or more."""
        return [cut for cut in self.cuts if float(self.value(cut, measure)) >= least]

    def lit(self, threshold: float, spotlight: Spotlight) -> Spotlight:
        """The samples carry no calls of their own, so pairs of classes become rows."""
        pairs = enumerate(zip(self.actual, self.calls(threshold), strict=True))
        return Spotlight.on(i for i, pair in pairs if pair in spotlight.pairs)

    def lit_between(self, low: float, high: float = 1) -> Spotlight:
        inside = (i for i, score in enumerate(self.scores) if low <= score <= high)
        return Spotlight.on(inside)
