"""scikit-learn's own scores for a confusion matrix whose rows are true."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from sklearn import metrics

Matrix = tuple[tuple[int, ...], ...]
_SCORES = ("precision", "recall", "f1")


class Scores:
    """Each call into scikit-learn is made when first needed, and once."""

    def __init__(self, matrix: Matrix) -> None:
        counts = np.array(matrix, dtype=np.int64)
        # One weighted sample a cell, so that millions of counts cost no more than ten.
        actual, predicted = np.nonzero(counts)
        self._data = {
            "y_true": actual,
            "y_pred": predicted,
            "sample_weight": counts[actual, predicted],
        }
        # Codes, because a class named "accuracy" would be overwritten in a report keyed by name.
        self._labels = list(range(len(matrix)))
        self._averages: dict[str | None, Any] = {}

    def of_class(self, index: int, measure: str) -> float:
        """`measure` is tp, fp, fn, tn, support, precision, recall, f1 or accuracy."""
        if measure in _SCORES:
            return float(self._scores(None)[_SCORES.index(measure)][index])
        (tn, fp), (fn, tp) = self._one_against_rest[index].tolist()
        values = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "support": tp + fn}
        return float({**values, "accuracy": (tp + tn) / (tp + fp + fn + tn)}[measure])

    def average(self, average: str, measure: str) -> float:
        """`average` is macro or weighted."""
        return float(self._scores(average)[_SCORES.index(measure)])

    @cached_property
    def accuracy(self) -> float:
        return float(metrics.accuracy_score(**self._data))

    def printout(self, names: Sequence[str], digits: int = 2) -> str:
        """What `classification_report` prints for the samples, one by one."""
        text = metrics.classification_report(
            **self._data, labels=self._labels, target_names=names, digits=digits, zero_division=0
        )
        # Weights make the support a float. Without them it is whole, unless nothing was a hit.
        if not self.accuracy:
            return str(text)
        return re.sub(r" +(\d+)\.0$", lambda found: f" {found[1]:>9}", text, flags=re.MULTILINE)

    @cached_property
    def _one_against_rest(self) -> Any:
        return metrics.multilabel_confusion_matrix(**self._data, labels=self._labels)

    def _scores(self, average: str | None) -> Any:
        if average not in self._averages:
            self._averages[average] = metrics.precision_recall_fscore_support(
                **self._data, labels=self._labels, average=average, zero_division=0
            )
        return self._averages[average]


@lru_cache(maxsize=2048)
def scores(matrix: Matrix) -> Scores:
    return Scores(matrix)
