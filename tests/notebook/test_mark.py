import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report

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


def test_scikit_learns_own_report_is_a_sheet_of_right_answers():
    true, predicted = [0, 0, 0, 1, 1, 2.0], [0, 0, 1, 1, 2, 2]
    theirs = classification_report([*map(int, true)], predicted, output_dict=True)
    marks = handscore.mark(true, predicted, theirs)
    assert len(marks) == 3 * 4 + 1 + 2 * 3
    assert {each.verdict for each in marks.values()} == {"correct"}
    flat = handscore.mark(true, predicted, {"macro avg.f1-score": "0.1", "0.f1-score": "4/5"})
    assert {blank: m.verdict for blank, m in flat.items()} == {
        "macro-avg.f1": "wrong",
        "0.f1": "correct",
    }


def test_marks_show_as_a_table_in_which_text_stays_text():
    table = handscore.mark(["<b>", "x"], ["<b>", "x"], {"<b>.tp": "<i>"})._repr_html_()
    assert "&lt;b&gt;.tp" in table and "unreadable" in table
    assert "<b>" not in table and "<i>" not in table
