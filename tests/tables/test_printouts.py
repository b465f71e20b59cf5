"""Matrices and reports as programs print them."""

import json
import tomllib
import warnings
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report

from tests.support.cli import handscore
from tests.support.tables import counts, refusal, report

MATRIX, NAMES = [[31, 4], [9, 16]], ["fine sand", "shale"]
WEKA = """=== Detailed Accuracy By Class ===

 TP Rate  FP Rate  Precision  Recall   F-Measure  Class
 0.886    0.360    0.775      0.886    0.827      fine sand

=== Confusion Matrix ===

  a  b   <-- classified as
 31  4 |  a = fine sand
  9 16 |  b = shale
"""


def samples_of(matrix, names):
    cells = ((a, p, n) for a, row in enumerate(matrix) for p, n in enumerate(row))
    return [*zip(*((names[a], names[p]) for a, p, n in cells for _ in range(n)), strict=True)]


def printed(matrix=MATRIX, names=NAMES, **options):
    with warnings.catch_warnings(action="ignore"):
        return classification_report(*samples_of(matrix, names), **options)


def crosstab(**options):
    true, predicted = map(pd.Series, samples_of(MATRIX, NAMES))
    return pd.crosstab(true, predicted, **options)


@pytest.mark.parametrize(
    "content",
    [
        str(np.array(MATRIX)),
        repr(np.array(MATRIX, dtype=np.int32)),
        repr(np.array(MATRIX, dtype=float)),
        repr([*map(list, np.array(MATRIX))]),
        repr([*np.array(MATRIX)]),
        str(MATRIX),
        json.dumps({"model": "knn", "confusion_matrix": MATRIX}),
        json.dumps(MATRIX, indent=2),
        "((31, 4), (9, 16))",
        "matrix = [\n  [31, 4],  # sand\n  [9, 16],  # shale\n]",
        "[31, 4]\n[9, 16]",
        "cm = [31 4; 9 16];",
        "[[3.1e+01 4.0e+00]\n [9.0e+00 1.6e+01]]",
        "tensor([[31,  4],\n        [ 9, 16]], device='cuda:0')",
        "tf.Tensor(\n[[31  4]\n [ 9 16]], shape=(2, 2), dtype=int32)",
        "In [5]: cm\nOut[5]:\narray([[31,  4],\n       [ 9, 16]])",
        "Accuracy: 0.78, n = 60\nConfusion matrix: [[31  4]\r\n [ 9 16]]\r\nDone",
        "[[31  4]\n [ 9 16]]\nNormalised:\n[[0.89 0.11]\n [0.36 0.64]]",
        "```\n[[31\xa0 4]\n\xa0[ 9 16]]\n```",
        "cm =\n\n    31     4\n     9    16\n",
        str(pd.DataFrame(MATRIX)),
    ],
)
def test_a_bare_printout_is_read_once_its_side_is_given(content):
    assert "--rows" in refusal(report(content))
    assert counts(report(content, "--rows", "true")) == (["0", "1"], MATRIX)


@pytest.mark.parametrize(
    "content",
    [
        WEKA,
        WEKA.replace("\n", "\r\n"),
        str(crosstab(rownames=["Actual"], colnames=["Predicted"])),
        str(crosstab(rownames=["rock"], colnames=["Predicted"], margins=True)),
        str(crosstab(rownames=["y_test"], colnames=["y_pred"]).T),
        str(crosstab().rename(index="true {}".format, columns="pred {}".format)),
        "           Reference\nPrediction  fine sand shale\n  fine sand        31     9\n"
        "  shale             4    16\n\n  Accuracy : 0.7833\n    95% CI : (0.658, 0.8793)\n",
        "##            pred\n## actual      fine sand shale\n##   fine sand        31     4\n"
        "##   shale             9    16\n",
        "actual\nknn         fine sand shale\n  fine sand        31     9\n  shale  4    16\n",
        "┌───────────┬───────────┬───────┐\n│ actual    │ fine sand │ shale │\n"
        "│ fine sand │ 31 │ 4 │\n├───────────┼───────────┼───────┤\n│ shale │ 9 │ 16 │\n",
        str(pd.DataFrame(MATRIX, [["Actual"] * 2, NAMES], [["Predicted"] * 2, NAMES])),
        f"{np.array(MATRIX)}\n{printed()}",
        f"{printed()}\nConfusion matrix:\n{np.array(MATRIX).T}",
    ],
)
def test_a_printout_that_names_its_side_needs_no_option(content):
    assert counts(report(content)) == (NAMES, MATRIX)


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        (str(crosstab()), NAMES),
        (str(crosstab().rename_axis(index=None, columns="Predicted")), NAMES),
        (str(pd.DataFrame(MATRIX, ["bed 1", "bed 2"], ["bed 1", "bed 2"])), ["bed 1", "bed 2"]),
        ("   \n     0  1\n  0 31  4\n  1  9 16\n", ["0", "1"]),
        ("     [,1] [,2]\n[1,]   31    4\n[2,]    9   16\n", ["1", "2"]),
    ],
)
def test_lined_up_columns_keep_their_names(content, labels):
    assert "--rows" in refusal(report(content))
    assert counts(report(content, "--rows", "true")) == (labels, MATRIX)


def test_wekas_classes_keep_their_order():
    assert counts(report(WEKA.replace("fine sand", "silt"))) == (["silt", "shale"], MATRIX)


def test_numpy_wraps_long_rows():
    matrix = np.arange(400).reshape(20, 20) * 1000
    assert counts(report(str(matrix), "--rows", "true"))[1] == matrix.tolist()


@pytest.mark.parametrize(
    "content",
    [
        "TP,FP,FN,TN\n16,4,9,31\n",
        "model;tn;fp;fn;tp;accuracy\nknn 5;31;4;9;16;0,78\n",
        "   TP  FP  FN  TN\n0  16   4   9  31\n",
        "| TP | FP | FN | TN |\n|---|---|---|---|\n| 16 | 4 | 9 | 31 |\n",
        "measure,count\nTP,16\nFP,4\nFN,9\nTN,31\n",
        "TP=16 FP=4 FN=9 TN=31",
        "TP=16 (27%), FP=4 (7%), FN=9 (15%), TN=31 (52%).",
        "1. TP: 16\n2. FP: 4\n3. FN: 9\n4. TN: 31.",
        "TP=16/FP=4/FN=9/TN=31",
        "Fold 2: 16 TP + 4 FP, 9 FN, 31 TN",
        "Fold 2 TP: 16, FP: 4, FN: 9, TN: 31",
        "TP (hits) - 16\nFP - 4\nFN - 9\nTN - 31\nprecision = TP/(TP+FP) = 0.8",
        "TN 31  FP 4\nFN 9  TP 16",
        "16 TP, 4 FP, 9 FN and 31 TN",
        "True Positives (TP): 16\nFalse positives (FP): 4\nFalse Negatives: 9\ntrue_negatives: 31",
        '{"tp": 16, "fp": 4, "fn": 9, "tn": 31}',
        "{'TP': np.int64(16), 'FP': np.int64(4), 'FN': np.int64(9), 'TN': np.int64(31)}",
        "tn, fp, fn, tp = 31, 4, 9, 16",
        ">>> tn, fp, fn, tp\n(np.int64(31), np.int64(4), np.int64(9), np.int64(16))",
        "TP: 16\nFP: 4\nFN: 9\nTN: 31\nTrue positive rate: 0.64",
        ",Predicted yes,Predicted no\nActual yes,TP = 16,FN = 9\nActual no,FP = 4,TN = 31\n",
    ],
)
def test_the_four_counts(content):
    assert counts(report(content)) == (["negative", "positive"], MATRIX)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (str(np.eye(40, dtype=int)), "cut short"),
        (repr(np.eye(40, dtype=int)), "cut short"),
        (str(np.array([MATRIX, MATRIX])), "stack of matrices"),
        ("[[31  4]\n [ 9 16]]\n[[30  5]\n [ 9 16]]", "lines 1 and 3"),
        (WEKA * 2, "more than one"),
        (WEKA.replace("  9 16 |  b = shale\n", ""), "Copy all of it"),
        ("[[31 4 1]\n [ 9 16 2]]", "line 1 has 3 numbers"),
        ("[[0.89 0.11]\n [0.36 0.64]]", "not a count"),
        ("array([31,  4,  9, 16])", "one list of numbers"),
        ("TP=16 FP=4 FN=9", "Add TN"),
        ("TP=27 % FP=7 % FN=15 % TN=52 %", "not a count"),
        ("TP = 16\nFP = 4\nFN = 9\nTN = 60 - 29 = 31", "one count for each"),
        ("10+6 TP, 4 FP, 9 FN and 31 TN", "one count for each"),
        ("TP=16/25 FP=4/35 FN=9/25 TN=31/35", "one count for each"),
        ("TP 16 31\nFP 4 9\nFN 9 4\nTN 31 16", "one count for each"),
        ("TP 160 310\nFP 4\nFN 9\nTN 31", "one count for each"),
        ("TP = 16,5\nFP = 4\nFN = 9\nTN = 31", "one count for each"),
        ("TP = 1,00,000\nFP = 4\nFN = 9\nTN = 31", "one count for each"),
        ("TP = 1 024\nFP = 4\nFN = 9\nTN = 31", "one count for each"),
        ("TP = 1'024\nFP = 4\nFN = 9\nTN = 31", "one count for each"),
        ("TP=1_024 FP=4 FN=9 TN=31", "one count for each"),
        ("16 TP, 4 FP, 9 FN, 1\u202f031 TN", "one count for each"),
        ("TP=16 FP=4 FN=9 TN=31k", "one count for each"),
        ("TP=16 FP=4 FN=9 TN=31 million", "one count for each"),
        ("TP,FP,FN,TN\n,4,9,31", "one count for each"),
        ("TP=0.27 FP=0.07 FN=0.15 TN=0.52", "not a count"),
        ("class,TP,FP,FN,TN\nsand,16,4,9,31\nshale,31,9,4,16\n", "one count for each"),
        ("  p\nt a b\n a 1 2\n b 3 4\n c 5 6\n  p\nt c\n a 1\n b 2\n c 3\n", "in pieces"),
        (
            printed([[9, 2, 1], [1, 8, 2], [2, 1, 7]], "abc"),
            "classification report, and it does not fix",
        ),
        (printed([[3100, 400], [900, 1600]]), "classification report, and it does not fix"),
        (printed().replace("0.80", "0.95"), "classification report, but no counts"),
        (printed([[9, 0, 0], [0, 8, 0], [0, 0, 7]], "abc", labels=["a"]), "classification report"),
        (str(pd.DataFrame(printed(output_dict=True))), "classification report"),
    ],
    ids=lambda value: value[:24],
)
def test_what_does_not_fix_one_matrix_is_refused_by_name(content, cause):
    assert cause in refusal(report(content, "--rows", "true"))


def test_brackets_and_tags_in_a_table_are_only_cells():
    boxes = "".join(
        f'{a},{p},"[[1, 2], [3, {n}]]"\n' for n, (a, p) in enumerate(["aa", "ab", "bb"])
    )
    assert "Which column" in refusal(report("core,model,box\n" + boxes))
    assert sum(map(sum, counts(report("true,pred\nTP,FP\nFN,TN\n1,1\n2,2\n"))[1])) == 4


@pytest.mark.parametrize(
    "content",
    [
        printed(),
        printed(digits=4),
        repr(printed()),
        printed().replace("shale", "\x1b[1mshale\x1b[0m").replace("25\n", "25\x1b[0m\n"),
        printed().strip().partition("\n\n    accuracy")[0],
        repr(printed(output_dict=True)),
        json.dumps(printed(output_dict=True), indent=2),
        pd.DataFrame(printed(output_dict=True)).T.to_csv(),
        pd.DataFrame(printed(output_dict=True)).T.to_csv(sep=";", decimal=","),
        str(pd.DataFrame(printed(output_dict=True)).T),
    ],
    ids=range(10),
)
def test_a_report_that_fixes_its_matrix_is_read(content):
    assert counts(report(content)) == (NAMES, MATRIX)


def test_a_rare_class_fixes_the_counts_of_a_common_one():
    matrix = [[5686, 6], [9, 31]]
    assert counts(report(printed(matrix))) == (NAMES, matrix)


def test_a_report_is_played_backwards(tmp_path):
    outcome = handscore("new", "-", "--out", tmp_path, typed=printed())
    file = tomllib.loads(Path(outcome.out.strip()).read_text(encoding="utf-8"))
    assert (file["kind"], file["given"], file["matrix"]) == ("matrix", "report", MATRIX)
    assert handscore("mark", "-", "shale.called.fine sand=9", typed=printed()).status == 0
    assert handscore("report", "-", typed=printed()).out == printed() + "\n"


def test_a_report_is_read_exactly_when_no_other_matrix_prints_it():
    """Against a search of every matrix with the same supports, scored in plain arithmetic."""

    def scores(matrix):
        parts = [(row[k], sum(row), sum(r[k] for r in matrix)) for k, row in enumerate(matrix)]
        return [(tp, called if tp else 0) for tp, _, called in parts]

    random, seen = Random(1), set()
    for _ in range(25):
        matrix = [[random.choice([0, 0, 1, 2]) + (a == p) for p in range(3)] for a in range(3)]
        rows = [[r for r in product(range(8), repeat=3) if sum(r) == sum(row)] for row in matrix]
        is_fixed = sum(scores(other) == scores(matrix) for other in product(*rows)) == 1
        outcome = report(printed(matrix, "abc"))
        assert counts(outcome)[1] == matrix if is_fixed else "does not fix" in refusal(outcome)
        seen.add(is_fixed)
    assert seen == {True, False}
