"""What a fit gives on one set of samples, at one threshold, rarity and pair of costs."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from handscore.catalogue.missions import Condition, Measure, Point, SampleSets
from handscore.lab.fitting import Fit
from handscore.models import probabilities, report
from handscore.question.lazy import lazy
from handscore.question.rounding import shown
from handscore.question.task import Sample, Scatter

THRESHOLDS = tuple(hundredths / 100 for hundredths in range(101))
COUNTS: tuple[Measure, ...] = ("TP", "FN", "FP", "TN")
SCORES: tuple[Measure, ...] = ("precision", "recall", "F1", "accuracy")
_WHOLE = (*COUNTS, "cost", "cost above the cheapest")
Curve = tuple[tuple[float, float], ...]


class Curves(NamedTuple):
    roc: Curve
    precision_recall: Curve
    auc: float


@lru_cache(maxsize=64)
def _curves(is_positive: tuple[bool, ...], scores: tuple[float, ...], rarity: int) -> Curves:
    times = np.where(is_positive, 1, rarity)
    samples = np.repeat(is_positive, times).tolist(), np.repeat(scores, times).tolist()
    roc = tuple((point.fpr, point.tpr) for point in probabilities.roc_curve(*samples))
    cuts = reversed(probabilities.precision_recall_curve(*samples))
    return Curves(roc, tuple((c.recall, c.precision) for c in cuts), probabilities.area_under(roc))


def written(measure: Measure, value: float) -> str:
    return f"{value:.0f}" if measure in _WHOLE else shown(value, 2)


@dataclass(frozen=True)
class Reading:
    fit: Fit
    of: str
    """Which set: training or validation."""
    threshold: float
    rarity: int
    miss: int
    alarm: int

    @property
    def samples(self) -> SampleSets:
        return self.fit.recipe.samples

    @property
    def positive(self) -> int:
        return self.fit.recipe.positive

    @property
    def negative(self) -> int:
        """The other class, or with several, the one that stands for them all."""
        return int(not self.positive)

    @property
    def labels(self) -> tuple[str, str]:
        """What the positive and the negative samples are called."""
        labels = self.samples.labels
        return labels[self.positive], labels[self.negative] if len(labels) == 2 else "other"

    @property
    def points(self) -> tuple[Point, ...]:
        validation = self.samples.validation_set
        return validation if validation and self.of == "validation" else self.samples.training_set

    @property
    def scores(self) -> tuple[float, ...]:
        return self.fit.scores[self.of]

    @lazy
    def is_positive(self) -> tuple[bool, ...]:
        return tuple(point.actual == self.positive for point in self.points)

    @lazy
    def calls(self) -> tuple[bool, ...]:
        return tuple(score >= self.threshold for score in self.scores)

    @lazy
    def sides(self) -> "dict[str, Reading]":
        """The same reading of both sets, by their headings."""
        held_out = "validation" if self.samples.validation_set else "cross-val"
        sets = {held_out: "validation", "training": "training"}
        return {name: self if of == self.of else replace(self, of=of) for name, of in sets.items()}

    @lazy
    def counts(self) -> dict[str, int]:
        pairs = [*zip(self.is_positive, self.calls, strict=True)]
        return {
            "TP": pairs.count((True, True)),
            "FN": pairs.count((True, False)),
            "FP": pairs.count((False, True)) * self.rarity,
            "TN": pairs.count((False, False)) * self.rarity,
        }

    @lazy
    def curves(self) -> Curves:
        return _curves(self.is_positive, self.scores, self.rarity)

    @lazy
    def plot(self) -> Scatter:
        sides = (self.negative, self.positive)
        digits = np.where(self.fit.ground >= self.threshold, *(ord(str(k)) for k in sides[::-1]))
        samples = (
            Sample(point.actual, sides[called], point.x, point.y)
            for point, called in zip(self.points, self.calls, strict=True)
        )
        regions = (row.tobytes().decode() for row in digits.astype(np.uint8))
        return Scatter(self.samples.x, self.samples.y, tuple(samples), tuple(regions))

    def value(self, measure: Measure) -> float:
        tp, fn, fp, tn = self.counts.values()
        judge = report.scores(((tp, fn), (fp, tn)))
        match measure:
            case "precision" | "recall" | "F1":
                return judge.of_class(0, measure.lower())
            case "accuracy":
                return judge.overall(measure)
            case "training accuracy":
                return self.sides["training"].value("accuracy")
            case "mean":
                return (self.value("precision") + self.value("recall")) / 2
            case "mean − F1":
                return self.value("mean") - self.value("F1")
            case "FPR":
                return 1 - judge.of_class(1, "recall")
            case "AUC":
                return self.curves.auc
            case "cost":
                return fn * self.miss + fp * self.alarm
            case "cost above the cheapest":
                return self.value("cost") - self._least_cost
        return self.counts[measure]

    @lazy
    def _least_cost(self) -> int:
        called = np.array(self.scores) >= np.array(THRESHOLDS)[:, None]
        positive = np.array(self.is_positive)
        costs = (positive & ~called) * self.miss + (~positive & called) * self.rarity * self.alarm
        return int(costs.sum(axis=1).min())

    def text(self, measure: Measure) -> str:
        return written(measure, self.value(measure))

    def meets(self, condition: Condition) -> bool:
        """As it is shown: a recall that reads 0.90 is not short of 0.90."""
        measure, sign, wanted = condition
        value = float(self.text(measure))
        return {"≥": value >= wanted, "≤": value <= wanted, "=": value == wanted}[sign]
