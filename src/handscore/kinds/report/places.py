"""The blanks of a report: their ids, their labels, and the skill that each one tests."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from handscore.kinds.report import formulas
from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.formulas import AVERAGED, AVERAGES, COUNTS, MEASURES, RATIOS, name_of
from handscore.kinds.shared.asking import blanks_named
from handscore.question.rounding import shown
from handscore.question.task import Name


@dataclass(frozen=True)
class Place:
    """A measure of class `k`, an average of a measure, or with neither, the overall accuracy."""

    measure: str
    k: int | None = None
    average: str = ""

    def id(self, confusion: Confusion) -> str:
        row = self.average if self.k is None else confusion.labels[self.k]
        return f"{row}.{self.measure}" if row else self.measure

    def label(self, confusion: Confusion) -> str:
        if self.k is not None:
            return f"{name_of(self.measure)} for {confusion.labels[self.k]}"
        if self.average:
            return f"{self.average.removesuffix('-avg')} average of {name_of(self.measure)}"
        return "overall accuracy"

    @property
    def group(self) -> str:
        """The name that an exercise's `ask` gives to every blank like this one."""
        if self.k is not None and self.measure == "accuracy":
            return "class-accuracy"
        return self.average or self.measure

    def value(self, confusion: Confusion) -> Fraction:
        if self.k is not None:
            return formulas.class_value(confusion, self.k, self.measure)
        if self.average:
            return formulas.average_value(confusion, self.average, self.measure)
        return formulas.overall_accuracy(confusion)

    def skill(self, confusion: Confusion) -> str:
        if self.k is None:
            return self.group
        if self.measure in COUNTS:
            return count_skill(self.measure, len(confusion.labels))
        if RATIOS[self.measure].of(confusion.counts[self.k]) is None:
            return "zero-denominator"
        return self.group if len(confusion.labels) > 2 else self.measure


def boxes_at(confusion: Confusion, place: Place) -> frozenset[tuple[int, int]]:
    if place.k is None or place.measure not in COUNTS:
        return frozenset()
    roles = ("tp", "fn") if place.measure == "support" else (place.measure,)
    return confusion.lit(place.k, *roles).pairs


def names_at(
    confusion: Confusion, place: Place, given: Collection[Place], digits: int
) -> tuple[Name, ...]:
    """The words for the other numbers in a class's row."""
    words = {name_of(m): m for m in MEASURES} | {"P": "precision", "R": "recall"}
    row = {word: Place(m, place.k) for word, m in words.items() if m != place.measure}
    return tuple(
        Name(word, at.id(confusion), shown(at.value(confusion), digits) if at in given else "")
        for word, at in row.items()
        if place.k is not None
    )


def count_skill(measure: str, classes: int) -> str:
    if measure == "support":
        return "support"
    if classes > 2 and measure != "tp":
        return "multiclass-counts"
    return "fp-fn" if measure in ("fp", "fn") else "tp-tn"


def places_of(confusion: Confusion) -> Mapping[str, Place]:
    """Every blank that the report could ask, by id, row by row."""
    return _places(confusion.labels)


def places_named(confusion: Confusion, names: tuple[str, ...], field: str) -> Collection[Place]:
    """The places that a list of groups and blank ids stands for, in the report's order."""
    return _named(confusion.labels, names, field)


# These depend on the labels alone, which all the variants of a quiz share.
@lru_cache(maxsize=64)
def _places(labels: tuple[str, ...]) -> Mapping[str, Place]:
    places = [
        *(Place(measure, k) for k in range(len(labels)) for measure in MEASURES),
        Place("accuracy"),
        *(Place(measure, average=average) for average in AVERAGES for measure in AVERAGED),
    ]
    return {place.id(Confusion(labels, ())): place for place in places}


@lru_cache(maxsize=256)
def _named(labels: tuple[str, ...], names: tuple[str, ...], field: str) -> Collection[Place]:
    places = _places(labels)
    groups = {blank: (place.group,) for blank, place in places.items()}
    return dict.fromkeys(places[blank] for blank in blanks_named(names, groups, field))
