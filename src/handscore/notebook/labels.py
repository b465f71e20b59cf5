"""Labels as Python holds them, turned into classes."""

from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

from handscore.kinds.shared.validation_set import check_labels
from handscore.question.errors import InputError
from handscore.scores.confusion import Confusion, matrix_of


class Calls(NamedTuple):
    labels: tuple[str, ...]
    actual: list[int]
    predicted: list[int]

    @property
    def confusion(self) -> Confusion:
        pairs = zip(self.actual, self.predicted, strict=True)
        return Confusion(self.labels, matrix_of(pairs, len(self.labels)))


def calls_of(y_true: Iterable[object], y_pred: Iterable[object]) -> Calls:
    actual, predicted = _column(y_true, "y_true"), _column(y_pred, "y_pred")
    if len(actual) != len(predicted) or not actual:
        raise InputError(
            f"y_true has {len(actual)} labels and y_pred has {len(predicted)}. Give one of each "
            "for every sample."
        )
    names = {label: name_of_class(label) for label in {*actual, *predicted}}
    labels = tuple(sorted(set(names.values())))
    check_labels(labels)
    positions = {name: k for k, name in enumerate(labels)}
    codes = {label: positions[name] for label, name in names.items()}
    return Calls(labels, [*map(codes.__getitem__, actual)], [*map(codes.__getitem__, predicted)])


def _column(labels: Iterable[object], name: str) -> list[object]:
    import numpy as np

    values = np.asarray(labels if hasattr(labels, "__len__") else list(labels), dtype=object)
    if values.ndim not in (1, 2) or values.size != len(values):
        raise InputError(f"{name} must be one column of labels: a list, an array or a series.")
    return list(values.ravel().tolist())


def name_of_class(label: object) -> str:
    if not isinstance(label, str) and str(label) in ("None", "nan", "<NA>", "NaT"):
        raise InputError("A label is missing (None or NaN). Drop those samples, or fill them in.")
    if isinstance(label, Real) and not isinstance(label, bool):
        if not float(label).is_integer():
            raise InputError(
                f"{label} looks like a score, not a class. Apply a threshold, or use predict() "
                "instead of predict_proba()."
            )
        return str(int(float(label)))
    return str(label)
