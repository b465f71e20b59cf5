import pytest

from handscore.catalogue.course import find_exercise
from handscore.question.errors import InputError
from tests.support.fields import exercise, judged

SLOPES = {"labels": ["unstable", "stable"], "matrix": [[14, 6], [20, 160]]}


def test_ninety_nine_per_cent_accurate_and_no_patient_found():
    answers = {"baseline.accuracy": "99%", "baseline.recall": "0", "model.accuracy": "0.99"}
    answers |= {"baseline.balanced-accuracy": "0.5", "baseline.specificity": "1", "verdict": "no"}
    assert set(judged(find_exercise("ninety-nine-percent"), answers)) == {"correct"}


@pytest.mark.parametrize(
    ("blank", "typed", "said"),
    [
        ("baseline.accuracy", "0.5", "baseline-as-guessing"),
        ("baseline.accuracy", "174/200", "other-classifier"),
        ("baseline.recall", "undefined", "zero-as-undefined"),
        ("model.specificity", "160/180", "correct"),
        ("model.specificity", "14/20", "recall-for-specificity"),
        ("model.specificity", "160/166", "over-negative-calls"),
        ("model.specificity", "160/200", "tn-over-all-samples"),
        ("model.specificity", "20/180", "error-rate"),
        ("model.balanced-accuracy", "(0.70+0.89)/2", "correct"),
        ("model.balanced-accuracy", "0.87", "accuracy-instead"),
        ("model.balanced-accuracy", "1.59", "sum-for-mean"),
        ("model.balanced-accuracy", "(14/34+14/20)/2", "wrong-scores-balanced"),
        ("verdict", "2", "correct"),
        ("verdict", "3", "trusted-accuracy"),
        ("verdict", "1", "miscompared"),
    ],
)
def test_answers_are_judged_and_mistakes_named(blank, typed, said):
    assert judged(exercise("baseline", **SLOPES), {blank: typed}) == [said]


def test_balanced_accuracy_follows_from_the_learners_own_scores():
    answers = {"model.recall": "0.7", "model.specificity": "0.96", "model.balanced-accuracy": ".83"}
    assert judged(exercise("baseline", **SLOPES), answers)[-1] == "carried"


def test_with_three_classes_the_baseline_gets_a_third_and_the_shortcut_fails():
    answers = {"baseline.balanced-accuracy": "1/3", "model.balanced-accuracy": "(3/12+186/188)/2"}
    marks = judged(find_exercise("three-kinds-of-ground"), answers)
    assert marks == ["correct", "wrong-scores-balanced"]


def test_a_lead_that_rounding_hides_may_be_read_either_way():
    found = exercise("baseline", labels=["ill", "well"], matrix=[[6, 4], [5, 985]])
    assert [judged(found, {"verdict": n})[0] for n in "123"] == [
        "correct",
        "correct",
        "trusted-accuracy",
    ]


def test_the_rarest_class_is_the_one_to_find_wherever_it_is_listed():
    found = exercise("baseline", labels=["stable", "unstable"], matrix=[[160, 20], [6, 14]])
    assert judged(found, {"model.recall": "14/20", "baseline.accuracy": "0.9"}) == ["correct"] * 2


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"matrix": [[4, 1], [2, 3]]}, "one class needs more than any"),
        ({"matrix": [[0, 0], [2, 3]]}, "every class needs a true member"),
        ({"positive": "stable"}, "Name a rarer one"),
        ({"ask": ["specifity"]}, 'Did you mean "specificity"'),
        ({"ask": []}, "nothing is asked"),
    ],
)
def test_a_bad_file_is_refused_with_the_way_out(fields, said):
    with pytest.raises(InputError, match=said):
        exercise("baseline", **{**SLOPES, **fields})
