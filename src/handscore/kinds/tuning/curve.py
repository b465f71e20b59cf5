"""Training and validation scores along one setting of a model, and what they say of each fit."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from handscore.question.key import Spotlight
from handscore.question.rounding import shown

OVERFITS, FITS_WELL, UNDERFITS = FITS = ("overfits", "fits well", "underfits")
# A diagnosis is asked only where any reader of the plot would give the same one.
_NEAR, _CLEARLY, _WIDE_GAP = Fraction(2, 100), Fraction(5, 100), Fraction(10, 100)


@dataclass(frozen=True)
class Dial:
    name: str
    axis: str
    towards_flexible: int
    """+1 where a larger value lets the model follow its training set more closely, else -1."""
    explained: str


DIALS = {
    "k": Dial(
        "k",
        "k, neighbours",
        -1,
        "A small k follows every training sample, noise and all. A large k blurs the classes.",
    ),
    "depth": Dial(
        "depth",
        "tree depth",
        1,
        "A deep tree follows every training sample, noise and all. A shallow one asks too little.",
    ),
}


@dataclass(frozen=True)
class Point:
    """The scores are rounded as the learner sees them, so that what looks like a tie is one."""

    value: int
    training: Fraction
    validation: Fraction
    test: Fraction | None = None

    @property
    def gap(self) -> Fraction:
        return self.training - self.validation


@dataclass(frozen=True)
class Curve:
    dial: Dial
    points: tuple[Point, ...]
    digits: int

    def top(self, score: Callable[[Point], Fraction]) -> list[Point]:
        """The points that score highest, the simplest model first."""
        highest = max(map(score, self.points))
        return sorted((p for p in self.points if score(p) == highest), key=self.flexibility)

    @cached_property
    def tied(self) -> list[Point]:
        return self.top(lambda point: point.validation)

    @property
    def best(self) -> Point:
        return self.tied[0]

    @property
    def best_on_test(self) -> list[Point]:
        """Empty unless the test set was scored at every setting."""
        return [] if self.best.test is None else self.top(lambda point: point.test or Fraction(0))

    def flexibility(self, point: Point) -> int:
        return self.dial.towards_flexible * point.value

    def diagnosis(self, point: Point) -> str | None:
        """None where the scores leave room for argument."""
        best = self.best
        shortfall = best.validation - point.validation
        if shortfall <= _NEAR and point.gap < _WIDE_GAP:
            return FITS_WELL
        if shortfall < _CLEARLY:
            return None
        if self.flexibility(point) > self.flexibility(best):
            return OVERFITS if point.training > best.training and point.gap >= _WIDE_GAP else None
        return UNDERFITS if best.training - point.training >= _WIDE_GAP else None

    def at(self, value: int) -> Point:
        return next(point for point in self.points if point.value == value)

    def named(self, point: Point) -> str:
        return f"{self.dial.name} = {point.value}"

    def shown(self, score: Fraction) -> str:
        return shown(score, self.digits)

    def lit(self, *points: Point) -> Spotlight:
        """Rows of the table of scores."""
        return Spotlight.on(map(self.points.index, points))


def rounded(score: float, digits: int) -> Fraction:
    return Fraction(shown(score, digits))
