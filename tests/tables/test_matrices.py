"""Tables that are confusion matrices."""

import pytest

from tests.support.cli import handscore
from tests.support.tables import LABELS, MATRIX, counts, refusal, report

TRUE_ROWS, PREDICTED_ROWS = "grès,4,1\nshale,2,3\n", "grès,4,2\nshale,1,3\n"


@pytest.mark.parametrize(
    "content",
    [
        "actual,grès,shale\n" + TRUE_ROWS,
        "y_pred,grès,shale\n" + PREDICTED_ROWS,
        "true\\predicted,grès,shale\n" + TRUE_ROWS,
        "Predicted / Actual,grès,shale\n" + PREDICTED_ROWS,
        "Predicted →,grès,shale\n" + TRUE_ROWS,
        "Rows are predicted\n,grès,shale\n" + PREDICTED_ROWS,
        ",Reference,\nPrediction,grès,shale\n" + PREDICTED_ROWS,
        "Predicted,grès,shale\nActual,,\n" + TRUE_ROWS,
        ",,Predicted,\n,,grès,shale\nActual,grès,4,1\n,shale,2,3\n",
        ",Pred: shale,Pred: grès\nTrue: grès,1,4\nTrue: shale,3.0,2\n",
        "actual,predicted grès,predicted shale\n" + TRUE_ROWS,
        "pred_grès,pred_shale\n4,1\n2,3\n",
        "actual,Grès,Shale\n" + TRUE_ROWS,
        "actual,grès,shale,remark\ngrès,4,1,checked\nshale,2,3,\n",
        "actual,grès,shale,Yht.\ngrès,4,1,5\nshale,2,3,5\nYht.,6,4,10\n",
        "actual,GRÈS,shale,Total\ngrès,4,1,5\nshale,2,3,5\nTotal,6,4,70%\n",
        "actual,grès,shale,All\ngrès,4,1,5\nshale,2,3,5\nAll,6,4,10\n",
        "actual;grès;shale;Total;Recall\ngrès;4;1;5;0,8\nshale;2;3;5;0,6\nPrecision;0,67;0,75\n",
        "actual,grès,shale,\ngrès,4,1,5\nshale,2,3,5\n,6,4,10\n",
    ],
)
def test_the_header_says_which_way_round_it_is(content):
    labels, matrix = counts(report(content))
    assert ([label.lower() for label in labels], matrix) == (LABELS, MATRIX)


@pytest.mark.parametrize(
    "content",
    [
        ",grès,shale\n" + TRUE_ROWS,
        "Actual vs predicted\nclass,grès,shale\n" + TRUE_ROWS,
        "grès,shale\n" + TRUE_ROWS,
        "grès,shale\n4,1\n2,3\n",
        ",0,1\n0,4,1\n1,2,3\n",
        "0,1\n4,1\n2,3\n",
        "4.000e+00 1.000e+00\n2.000e+00 3.000e+00\n",
    ],
)
def test_its_orientation_is_never_assumed(content):
    assert "--rows" in refusal(report(content))
    assert counts(report(content, "--rows", "true"))[1] == MATRIX
    assert counts(report(content, "--rows", "predicted"))[1] == [[4, 2], [1, 3]]


def test_a_class_that_is_never_predicted_may_lack_its_column():
    content = "actual,a1,b1\na1,4,\nb1,-,3\nc1,1,1\n"
    assert counts(report(content)) == (["a1", "b1", "c1"], [[4, 0, 0], [0, 3, 0], [1, 1, 0]])


def test_leukaemia_is_not_a_margin():
    assert counts(report("actual,AML,ALL\nAML,4,1\nALL,2,3\n")) == (
        ["ALL", "AML"],
        [[3, 2], [1, 4]],
    )


@pytest.mark.parametrize(("name", "last"), [("coal", "6,4,10"), ("Total", "7,4,11")])
def test_what_may_be_a_class_or_a_margin_is_asked_about(name, last):
    content = f"actual,grès,shale,{name}\ngrès,4,1,5\nshale,2,3,5\n{name},{last}\n"
    assert f'"{name}", on line 4' in refusal(report(content))
    assert counts(report(content, "--skip", name)) == (LABELS, MATRIX)
    assert name in counts(report(content, "--keep", name))[0]


def test_billions_of_counts_are_not_expanded():
    content = 'actual,a,b\na,"4,000,000,000","1,000"\nb,2,3\n'
    assert "4000001005" in handscore("report", "-", typed=content).out


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,0.8,0.2\nb,0.4,0.6", 'line 2: "0.8" is not a count'),
        ("a,80%,20%\nb,40%,60%", "percentages"),
        ("a,4,1\nb,-2,3", 'line 3: "-2"'),
        ("a,4,1\nb,two,3", 'line 3: "two"'),
        ("a,0,0\nb,0,0", "every count is 0"),
    ],
)
def test_what_is_not_counts_is_refused(rows, cause):
    assert cause in refusal(report(f"actual,a,b\n{rows}\n"))


@pytest.mark.parametrize("size", [201, 400])
def test_too_many_classes_are_refused(size):
    names = [f"c{k}" for k in range(size)]
    rows = [",".join(["actual", *names]), *(name + ",1" * size for name in names)]
    assert "limit of 200" in refusal(report("\n".join(rows)))


@pytest.mark.parametrize(
    "content", ["Actual,predicted\n1,1\npredicted,2\n", "Predicted,n,true\ntrue,1,3\n"]
)
def test_a_tiny_matrix_whose_classes_are_named_like_columns_is_not_read_as_samples(content):
    assert "--true and --pred" in refusal(report(content))
