"""scikit-learn's own scores for a confusion matrix whose rows are true."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

import numpy as np
from sklearn import metrics

from handscore.question.lazy import lazy

# These would be printed among the verdicts. Set once: `catch_warnings` is not thread-safe.
warnings.filterwarnings("ignore", "y_pred contains classes not in y_true|A single label was found")
warnings.filterwarnings("ignore", ".*cohen_kappa_score. is undefined")

Matrix = tuple[tuple[int, ...], ...]

_SCORES = ("precision", "recall", "f1")


def _share(normalize: str, actual: int, predicted: int) -> Callable[..., Any]:
    """scikit-learn has no function for some scores, but each is a cell of its normalised matrix."""
    matrix = partial(metrics.confusion_matrix, normalize=normalize)
    return lambda *sides, **weights: matrix(*sides, **weights)[actual, predicted]


_AGAINST_THE_REST = {
    "accuracy": metrics.accuracy_score,
    "specificity": _share("true", 0, 0),
    "npv": _share("pred", 0, 0),
    "fpr": _share("true", 0, 1),
    "fnr": _share("true", 1, 0),
    "f2": partial(metrics.fbeta_score, beta=2, zero_division=0),
}
_OVERALL = {
    "accuracy": metrics.accuracy_score,
    "error-rate": metrics.zero_one_loss,
    "balanced-accuracy": metrics.balanced_accuracy_score,
    "kappa": metrics.cohen_kappa_score,
    "mcc": metrics.matthews_corrcoef,
}
# Up to here, floats hold the sum of a batch's counts exactly.
_MOST_IN_A_BATCH = 2**53


def weighted_samples(*matrices: Matrix) -> dict[str, Any]:
    """One weighted sample a cell, so that millions of counts cost no more than ten.

    Classes are codes, because one named "accuracy" would be overwritten in a report keyed by
    name. Each matrix's codes carry on from the last one's.
    """
    cells = (
        (first + actual, first + predicted, count)
        for matrix, first in zip(matrices, _first_codes(matrices), strict=False)
        for actual, row in enumerate(matrix)
        for predicted, count in enumerate(row)
        if count
    )
    columns = map(np.array, zip(*cells, strict=True))
    return dict(zip(("y_true", "y_pred", "sample_weight"), columns, strict=True))


def _first_codes(matrices: Sequence[Matrix]) -> Iterable[int]:
    return accumulate(map(len, matrices), initial=0)


class _Batch:
    """Matrices that share no class, scored as one. Each call is made when first needed."""

    def __init__(self, *matrices: Matrix) -> None:
        labels = np.arange(sum(map(len, matrices)))
        self.data = weighted_samples(*matrices) | {"labels": labels}
        self.total = sum(sum(map(sum, matrix)) for matrix in matrices)

    @lazy
    def counts(self) -> Any:
        return metrics.multilabel_confusion_matrix(**self.data).tolist()

    @lazy
    def scores(self) -> Any:
        return metrics.precision_recall_fscore_support(**self.data, average=None, zero_division=0)


class Scores:
    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self._total = sum(map(sum, matrix))
        self._overall: dict[str, float] = {}
        self._averages: dict[str, Any] = {}
        self.shared: tuple[_Batch, int] | None = None
        """A batch that holds this matrix, and the code of its first class there."""

    def of_class(self, index: int, measure: str) -> float:
        """A count, or a score with that class as the positive one."""
        batch, first = self.shared or (self._alone, 0)
        if measure in _SCORES:
            return float(batch.scores[_SCORES.index(measure)][first + index])
        (tn, fp), (fn, tp) = batch.counts[first + index]
        # The batch's TN takes in the other matrices' samples.
        tn -= batch.total - self._total
        if score := _AGAINST_THE_REST.get(measure):
            return float(score([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=[tn, fp, fn, tp]))
        return float({"tp": tp, "fp": fp, "fn": fn, "tn": tn, "support": tp + fn}[measure])

    @lazy
    def matrix(self) -> Any:
        return metrics.confusion_matrix(**self._alone.data)

    def overall(self, measure: str) -> float:
        if measure not in self._overall:
            true, predicted, weights = weighted_samples(self._matrix).values()
            # Kappa is 0/0 for one class alone. Like every other such score, it counts as 0.
            with np.errstate(invalid="ignore"):
                value = _OVERALL[measure](true, predicted, sample_weight=weights.astype(float))
            self._overall[measure] = float(np.nan_to_num(value))
        return self._overall[measure]

    def average(self, average: str, measure: str) -> float:
        """`average` is macro, weighted or micro."""
        if average not in self._averages:
            self._averages[average] = metrics.precision_recall_fscore_support(
                **self._alone.data, average=average, zero_division=0
            )
        return float(self._averages[average][_SCORES.index(measure)])

    @lazy
    def _alone(self) -> _Batch:
        return _Batch(self._matrix)


@lru_cache(maxsize=4096)
def scores(matrix: Matrix) -> Scores:
    return Scores(matrix)


def score_together(matrices: Iterable[Matrix]) -> None:
    """A call into scikit-learn takes as long for a thousand small matrices as for a few."""
    distinct = [*dict.fromkeys(matrices)]
    if 0 < sum(sum(map(sum, matrix)) for matrix in distinct) < _MOST_IN_A_BATCH:
        batch = _Batch(*distinct)
        for matrix, first in zip(distinct, _first_codes(distinct), strict=False):
            scores(matrix).shared = batch, first


@lru_cache(maxsize=1024)
def printed_report(matrix: Matrix, names: tuple[str, ...], digits: int) -> str:
    """What `classification_report` prints for the samples, one by one."""
    text = metrics.classification_report(
        **_Batch(matrix).data, target_names=names, digits=digits, zero_division=0
    )
    # Weights make the support a float. Without them it is whole, unless nothing was a hit.
    if not any(row[k] for k, row in enumerate(matrix)):
        return str(text)
    return re.sub(r" +(\d+)\.0$", lambda found: f" {found[1]:>9}", text, flags=re.MULTILINE)
