"""scikit-learn's confusion matrix, and the scores that its report leaves out."""

from collections.abc import Sequence
from typing import Any

from sklearn import metrics

from handscore.models.report import Matrix, weighted_samples


def confusion_matrix(matrix: Matrix, pairs: Sequence[tuple[int, int]] = ()) -> Any:
    """Counted from the samples' (true, predicted) `pairs`, where they are known."""
    labels = range(len(matrix))
    if pairs:
        return metrics.confusion_matrix(*zip(*pairs, strict=True), labels=labels)
    return metrics.confusion_matrix(**weighted_samples(matrix), labels=labels)


def balanced_accuracy(matrix: Matrix) -> float:
    return float(metrics.balanced_accuracy_score(**weighted_samples(matrix)))


def specificity(matrix: Matrix, positive: int) -> float:
    """scikit-learn has no function of this name: it is the recall of "anything else"."""
    data = weighted_samples(matrix)
    is_other, called_other = data["y_true"] != positive, data["y_pred"] != positive
    return float(metrics.recall_score(is_other, called_other, sample_weight=data["sample_weight"]))
