"""Each formula, stated once. It drives the hint, the picture, the worked step and follow-through.

Answers are checked against scikit-learn's values, never against these.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from handscore.kinds.report.confusion import ROLES, Confusion

COUNTS = (*ROLES, "support")
AVERAGED = ("precision", "recall", "f1")
MEASURES = (*COUNTS, *AVERAGED, "accuracy")
AVERAGES = ("macro-avg", "weighted-avg")


def name_of(measure: str) -> str:
    """A measure as it is written: TP, F1, recall."""
    return measure.upper() if len(measure) == 2 else measure


def divided(above: Fraction | int, below: Fraction | int) -> Fraction | None:
    return Fraction(above) / below if below else None


@dataclass(frozen=True)
class Ratio:
    """A sum of roles over a sum of roles. A role given twice counts twice."""

    above: tuple[str, ...]
    below: tuple[str, ...]

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.below))

    def parts(self, counts: Mapping[str, int]) -> tuple[int, int]:
        return sum(counts[role] for role in self.above), sum(counts[role] for role in self.below)

    def of(self, counts: Mapping[str, int]) -> Fraction | None:
        return divided(*self.parts(counts))

    def from_roles(self, values: Sequence[Fraction]) -> Fraction | None:
        """The ratio for values given in the order of `roles`."""
        given = dict(zip(self.roles, values, strict=True))
        return divided(*(sum(given[role] for role in side) for side in (self.above, self.below)))

    def written(self, counts: Mapping[str, int] | None = None) -> str:
        """As "TP / (TP + FN)", or with the counts put in."""

        def side(roles: tuple[str, ...]) -> str:
            terms = [
                ("2×" if len(list(run)) == 2 else "") + str(counts[r] if counts else name_of(r))
                for r, run in groupby(roles)
            ]
            return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"

        return f"{side(self.above)} / {side(self.below)}"


RATIOS = {
    "precision": Ratio(("tp",), ("tp", "fp")),
    "recall": Ratio(("tp",), ("tp", "fn")),
    "f1": Ratio(("tp", "tp"), ("tp", "tp", "fp", "fn")),
    "accuracy": Ratio(("tp", "tn"), ROLES),
}


def harmonic_mean(pair: Sequence[Fraction]) -> Fraction:
    precision, recall = pair
    return divided(2 * precision * recall, precision + recall) or Fraction(0)


def weighted_mean(values: Sequence[Fraction], weights: Sequence[Fraction | int]) -> Fraction:
    total = sum(value * weight for value, weight in zip(values, weights, strict=True))
    return divided(total, sum(weights)) or Fraction(0)


def mean(values: Sequence[Fraction]) -> Fraction:
    return weighted_mean(values, [1] * len(values))


def class_value(confusion: Confusion, k: int, measure: str) -> Fraction:
    """A zero denominator gives 0, as scikit-learn prints it."""
    counts = confusion.counts[k]
    if measure in RATIOS:
        return RATIOS[measure].of(counts) or Fraction(0)
    return Fraction(confusion.support(k) if measure == "support" else counts[measure])


def class_values(confusion: Confusion, measure: str) -> list[Fraction]:
    return [class_value(confusion, k, measure) for k in confusion.classes]


def weights_of(confusion: Confusion, average: str) -> list[int]:
    return [confusion.support(k) if average == "weighted-avg" else 1 for k in confusion.classes]


def average_value(confusion: Confusion, average: str, measure: str) -> Fraction:
    return weighted_mean(class_values(confusion, measure), weights_of(confusion, average))


def overall_accuracy(confusion: Confusion) -> Fraction:
    return Fraction(confusion.hits, confusion.total)
