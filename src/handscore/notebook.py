"""Marking from Python, for notebooks."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real

from handscore.kinds.shared.exercise import MOST_DIGITS
from handscore.kinds.shared.validation_set import check_labels
from handscore.question import marking
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.scores.confusion import Confusion, matrix_of
from handscore.scores.counts import Scoring
from handscore.scores.report import Report


def mark(
    y_true: Iterable[object],
    y_pred: Iterable[object],
    answers: Mapping[str, object],
    *,
    digits: int = 2,
) -> dict[str, marking.Mark]:
    """Mark answers about a classification report against scikit-learn.

    `y_true` and `y_pred` are lists, arrays or series of labels, paired by position. `answers`
    maps blank ids such as "dolomite.recall" to text or numbers. Bad input raises `ValueError`.
    """
    if not isinstance(digits, Integral) or not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"digits must be a whole number from 1 to {MOST_DIGITS}, not {digits!r}.")
    if not hasattr(answers, "items"):
        raise InputError('answers must map blank ids to answers, such as {"accuracy": "0.91"}.')
    actual, predicted = _column(y_true, "y_true"), _column(y_pred, "y_pred")
    if len(actual) != len(predicted) or not actual:
        raise InputError(
            f"y_true has {len(actual)} labels and y_pred has {len(predicted)}. Give one of each "
            "for every sample."
        )
    names = {label: _name(label) for label in {*actual, *predicted}}
    labels = tuple(sorted(set(names.values())))
    check_labels(labels)
    positions = {name: k for k, name in enumerate(labels)}
    codes = {label: positions[name] for label, name in names.items()}
    pairs = zip(map(codes.__getitem__, actual), map(codes.__getitem__, predicted), strict=True)
    key = Key(Report(Scoring(Confusion(labels, matrix_of(pairs, len(labels))), digits)))
    typed = {blank: "" if answer is None else str(answer) for blank, answer in answers.items()}
    return marking.mark(key, typed)


def _column(labels: Iterable[object], name: str) -> list[object]:
    import numpy as np

    values = np.asarray(labels if hasattr(labels, "__len__") else list(labels), dtype=object)
    if values.ndim not in (1, 2) or values.size != len(values):
        raise InputError(f"{name} must be one column of labels: a list, an array or a series.")
    return list(values.ravel().tolist())


def _name(label: object) -> str:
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
