import numpy as np
import pandas as pd
import pytest

import handscore

TRUE, PREDICTED = ["a", "a", "a", "b", "b"], ["a", "a", "b", "b", "c"]


@pytest.mark.parametrize(
    "column",
    [
        list,
        tuple,
        iter,
        np.array,
        pd.Series,
        pd.Categorical,
        pd.DataFrame,
        lambda v: pd.Series(v, index=[9, 7, 5, 3, 1]),
    ],
)
def test_labels_come_in_any_container(column):
    answers = {
        "a.recall": "2/3",
        "a.tp": 2,
        "c.precision": 0.0,
        "c.recall": float("nan"),
        "a.fp": 1,
    }
    marks = handscore.mark(column(TRUE), column(PREDICTED), answers)
    assert [mark.verdict for mark in marks.values()] == ["correct"] * 4 + ["wrong"]
    assert marks["a.fp"].mistakes[0] == "fp-fn-swapped"


def test_numbers_are_one_class_however_they_are_stored():
    marks = handscore.mark(np.array([3, 3, 10]), np.array([3.0, 10.0, 10.0]), {"3.recall": "50%"})
    assert marks["3.recall"].verdict == "correct"


def test_a_class_may_be_called_accuracy():
    marks = handscore.mark(
        ["accuracy", "x", "x"],
        ["accuracy", "accuracy", "x"],
        {"accuracy.precision": ".5", "accuracy": "2/3"},
    )
    assert {mark.verdict for mark in marks.values()} == {"correct"}


def test_one_class_alone_can_be_marked():
    marks = handscore.mark(
        ["a", "a"], ["a", "a"], {"a.recall": "1", "macro-avg.f1": "1", "a.tn": "0"}
    )
    assert {mark.verdict for mark in marks.values()} == {"correct"}


@pytest.mark.parametrize(
    ("true", "predicted", "answers", "message"),
    [
        (TRUE, PREDICTED[1:], {}, "y_pred has 4"),
        ([], [], {}, "0 labels"),
        ([0, 1], [0.2, 0.9], {}, "threshold"),
        (["a", None], ["a", "b"], {}, "missing"),
        ([[0, 1], [1, 0]], [0, 1], {}, "one column"),
        (TRUE, PREDICTED, {"a.recal": "1"}, 'Did you mean "a.recall"'),
    ],
)
def test_bad_input_names_its_cause(true, predicted, answers, message):
    with pytest.raises(ValueError, match=message):
        handscore.mark(true, predicted, answers)


@pytest.mark.parametrize("digits", [-1, 0, 400, 2.5, "2", None])
def test_digits_outside_one_to_six_are_refused(digits):
    with pytest.raises(ValueError, match="from 1 to 6"):
        handscore.mark(["a", "b"], ["a", "b"], {"accuracy": "1"}, digits=digits)
