"""scikit-learn's own scores for a confusion matrix whose rows are true."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from sklearn import metrics

Matrix = tuple[tuple[int, ...], ...]

_SCORES = ("precision", "recall", "f1")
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

    @cached_property
    def counts(self) -> Any:
        return metrics.multilabel_confusion_matrix(**self.data).tolist()

    @cached_property
    def scores(self) -> Any:
        return metrics.precision_recall_fscore_support(**self.data, average=None, zero_division=0)


class Scores:
    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self._total = sum(map(sum, matrix))
        self._averages: dict[str, Any] = {}
        self.shared: tuple[_Batch, int] | None = None
        """A batch that holds this matrix, and the code of its first class there."""

    def of_class(self, index: int, measure: str) -> float:
        """`measure` is tp, fp, fn, tn, support, precision, recall, f1 or accuracy."""
        batch, first = self.shared or (self._alone, 0)
        if measure in _SCORES:
            return float(batch.scores[_SCORES.index(measure)][first + index])
        # The batch's own TN takes in the other matrices' samples.
        (_, fp), (fn, tp) = batch.counts[first + index]
        tn = self._total - tp - fp - fn
        values = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "support": tp + fn}
        return float({**values, "accuracy": (tp + tn) / self._total}[measure])

    def average(self, average: str, measure: str) -> float:
        """`average` is macro or weighted."""
        if average not in self._averages:
            self._averages[average] = metrics.precision_recall_fscore_support(
                **self._alone.data, average=average, zero_division=0
            )
        return float(self._averages[average][_SCORES.index(measure)])

    @property
    def accuracy(self) -> float:
        """As the report has it: every class's TP, over all the samples."""
        return sum(self.of_class(k, "tp") for k in range(len(self._matrix))) / self._total

    @cached_property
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
