"""Ranked lists and drawn curves, with figures worked by hand."""

import pytest

from handscore.catalogue.checking import problems_in
from handscore.kinds import generate
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from tests.support.debriefs import assert_code_prints_printout
from tests.support.fields import exercise, judged

# Of 12 pairs, 4 + 3 + 2 are won and one is tied. Precision at the positives is 1, 2/3 and 3/5.
SAMPLES = [*map(list, zip("abaabbb", (0.9, 0.8, 0.7, 0.4, 0.4, 0.3, 0.1), strict=True))]


def ranking(**fields):
    return exercise(
        "ranking", **{"labels": ["a", "b"], "samples": SAMPLES, "ask": ["all"], **fields}
    )


def curve(**fields):
    usual = {"labels": ["a", "b"], "points": [[0.5, 0.9], [0.1, 0.6]], "sizes": [20, 400]}
    return exercise("roc-curve", **{**usual, "at": "B", **fields})


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        ({"t4.fpr": "2/4"}, "correct"),
        ({"t4.fpr": "1/4"}, "tie-split"),
        ({"t3.tpr": "1/4"}, "axes-swapped"),
        ({"pairs": "7"}, "pairs-miscounted"),
        ({"pairs": "21"}, "pairs-miscounted"),
        ({"won": "2"}, "order-reversed"),
        ({"auc": "9.5/12"}, "correct"),
        ({"auc": "10/12"}, "tie-as-win"),
        ({"auc": "9/12"}, "tie-dropped"),
        ({"auc": "0.21"}, "order-reversed"),
        ({"won": "6", "auc": "6.5/12"}, "carried"),
        ({"average-precision": "0.76"}, "correct"),
        ({"average-precision": "0.32"}, "averaged-over-all"),
        ({"average-precision": "2.27"}, "sum-not-averaged"),
        ({"average-precision": "0.6"}, "last-precision-only"),
    ],
)
def test_a_ranked_list(answers, result):
    assert judged(ranking(), answers)[-1] == result


def test_the_curve_grows_a_point_at_a_time():
    frames = ranking().debrief().slider.frames
    assert [frame.blocks[0].series[0].points[-1] for frame in frames[:5]] == [
        (0, 0), (0, 1 / 3), (0.25, 1 / 3), (0.25, 2 / 3), (0.5, 1),
    ]  # fmt: skip
    assert "1 up and 1 right, in one slope" in frames[4].caption


def test_two_models_are_compared():
    found = ranking(ask=["pairs", "auc"], rival=[0.9, 0.1, 0.8, 0.5, 0.6, 0.3, 0.2])
    assert judged(found, {"B.won": "11", "B.auc": "11/12", "better": "B"}) == ["correct"] * 3
    assert problems_in(found) == []
    assert_code_prints_printout(found)


@pytest.mark.parametrize(
    ("ask", "answers", "result"),
    [
        ("strictest", {"strictest": "B"}, "correct"),
        ("strictest", {"strictest": "A"}, "curve-read-backwards"),
        ("precision", {"precision": "12/52"}, "correct"),
        ("precision", {"precision": "0.86"}, "sizes-ignored"),
        ("precision", {"fp": "42"}, "rate-of-wrong-group"),
        ("precision", {"fp": "30", "precision": "12/42"}, "carried"),
        ("rates", {"fpr": "40/400"}, "correct"),
        ("rates", {"fpr": "40/52"}, "rate-over-calls"),
        ("rates", {"point": "A"}, "point-misplaced"),
        # 0.1 × 0.3 + 0.4 × 0.75 + 0.5 × 0.95
        ("auc", {"auc": "0.805"}, "correct"),
        ("auc", {"auc": "0.69"}, "strips-as-rectangles"),
    ],
)
def test_a_drawn_curve(ask, answers, result):
    assert judged(curve(ask=[ask]), answers)[-1] == result


@pytest.mark.parametrize("shape", ["matrix", "precision", "area"])
def test_each_shape_of_drill_is_sound(shape):
    assert problems_in(generate(DrillSpec(1, skill="roc-curve", shape=shape))) == []


@pytest.mark.parametrize(
    ("make", "fields", "said"),
    [
        (ranking, {"ask": []}, "nothing is asked"),
        (ranking, {"rival": [0.5]}, "each of the 7"),
        (ranking, {"ask": ["auc"], "rival": [s for _, s in SAMPLES]}, "same AUC"),
        (ranking, {"ask": ["auc"], "thresholds": [0.5]}, "Add that to ask"),
        (curve, {"points": [[0.1, 0.6], [0.5, 0.4]]}, "never goes down"),
        (curve, {"at": "C"}, "A, B"),
        (curve, {"sizes": [7, 400]}, "whole numbers"),
        (curve, {"ask": ["rates", "auc"]}, "ask rates without them"),
    ],
)
def test_bad_files_are_refused(make, fields, said):
    with pytest.raises(InputError, match=said):
        make(**fields)
