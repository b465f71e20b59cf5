"""scikit-learn's own scores for predicted probabilities."""

from collections.abc import Sequence
from typing import NamedTuple

from sklearn import metrics


class Cut(NamedTuple):
    threshold: float
    precision: float
    recall: float


def precision_recall_curve(positive: Sequence[bool], scores: Sequence[float]) -> list[Cut]:
    """A point for each different score, the lowest first. A score at the threshold is positive."""
    precision, recall, thresholds = metrics.precision_recall_curve(positive, scores)
    # The curve's last point, at recall 0, has no threshold.
    return [*map(Cut, thresholds.tolist(), precision.tolist(), recall.tolist())]


def log_loss(codes: Sequence[int], probabilities: Sequence[Sequence[float]]) -> float:
    """Each row has a probability for every class, in the order of the codes."""
    return float(metrics.log_loss(codes, probabilities, labels=range(len(probabilities[0]))))


class RocPoint(NamedTuple):
    threshold: float
    fpr: float
    tpr: float


def roc_curve(positive: Sequence[bool], scores: Sequence[float]) -> list[RocPoint]:
    """(0, 0) at an infinite threshold, and then a point for each different score, from the top."""
    fpr, tpr, thresholds = metrics.roc_curve(positive, scores, drop_intermediate=False)
    return [*map(RocPoint, thresholds.tolist(), fpr.tolist(), tpr.tolist())]


def roc_auc(positive: Sequence[bool], scores: Sequence[float]) -> float:
    return float(metrics.roc_auc_score(positive, scores))


def area_under(points: Sequence[tuple[float, float]]) -> float:
    """The points are joined by straight lines, from left to right."""
    return float(metrics.auc(*zip(*points, strict=True)))


def average_precision(positive: Sequence[bool], scores: Sequence[float]) -> float:
    return float(metrics.average_precision_score(positive, scores))
