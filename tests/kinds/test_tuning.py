from random import Random

import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.splits import split_for
from handscore.models.candidate_models import tuned
from handscore.question.errors import InputError
from tests.support.fields import exercise, judged

SCORES = [[1, 1.0, 0.74], [9, 0.90, 0.86], [25, 0.85, 0.82], [99, 0.62, 0.61]]
PEEKED = [[*row, test] for row, test in zip(SCORES, (0.72, 0.80, 0.84, 0.60), strict=True)]


def tuning(**fields):
    fields = {"labels": ["a", "b"], "matrix": [[18, 7], [3, 22]], "scores": SCORES, **fields}
    return exercise("tuning", **fields)


@pytest.mark.parametrize(
    ("blank", "typed", "said"),
    [
        ("fit-1", "overfits", "correct"),
        ("fit-1", "underfits", "over-under-swapped"),
        ("fit-1", "fits well", "judged-on-training"),
        ("fit-2", "fits well", "correct"),
        ("fit-2", "overfits", "good-fit-faulted"),
        ("fit-3", "underfits", "correct"),
        ("fit-3", "fits well", "judged-on-gap"),
        ("best", "9", "correct"),
        ("best", "k = 9", "correct"),
        ("best", "1", "judged-on-training"),
        ("best", "99", "judged-on-gap"),
        ("best", "25", "chose-on-test"),
        ("best", "0.86", "not-the-best"),
        ("test", "40/50", "correct"),
        ("test", "0.86", "validation-reported"),
        ("test", "0.84", "chose-on-test"),
        ("test", "0.9", "judged-on-training"),
    ],
)
def test_answers_are_judged_and_mistakes_named(blank, typed, said):
    assert judged(tuning(scores=PEEKED, diagnose=[1, 9, 99]), {blank: typed}) == [said]


def test_the_test_score_follows_from_the_learners_own_choice():
    marks = judged(tuning(scores=PEEKED), {"best": "1", "test": "0.72"})
    assert marks == ["judged-on-training", "carried"]


@pytest.mark.parametrize(("parameter", "simplest"), [("k", "9"), ("depth", "3")])
def test_a_tie_goes_to_the_simplest_model_and_the_blank_says_so(parameter, simplest):
    found = tuning(parameter=parameter, scores=[[3, 0.9, 0.801], [9, 0.88, 0.799], [20, 0.8, 0.7]])
    assert "the simplest model" in found.task().blanks["best"].label
    assert judged(found, {"best": simplest}) == ["correct"]


def test_a_deep_tree_overfits_as_a_small_k_does():
    scores = [[1, 0.6, 0.58], [4, 0.85, 0.82], [12, 1.0, 0.7]]
    found = tuning(parameter="depth", scores=scores, diagnose=[1, 12])
    assert judged(found, {"fit-1": "underfits", "fit-2": "overfits"}) == ["correct"] * 2


def test_a_split_is_60_20_20_and_its_scores_are_those_of_a_fit_on_the_training_set_alone():
    random = Random(1)
    split = split_for(DrillSpec(1, setting="dolomite"), 2, 50, random)
    validation, test = split.halves(random)
    assert (split.trained_on, len(validation), len(test)) == (150, 50, 50)
    assert sorted(validation + test) == list(range(100))
    features = StandardScaler().fit(split.features[:150]).transform(split.features)
    model = KNeighborsClassifier(9).fit(features[:150], split.codes[:150])
    fit = split.fit(tuned("k", 9, 0))
    assert fit.training_accuracy == model.score(features[:150], split.codes[:150])
    assert fit.pairs == list(zip(split.codes[150:], model.predict(features[150:]), strict=True))


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"diagnose": [25]}, "no clear verdict at k = 25. Choose from 1, 9 and 99"),
        ({"scores": [SCORES[0], SCORES[0]]}, "there twice"),
        ({"scores": [SCORES[0], PEEKED[1]]}, "in every row, or in none"),
        ({"scores": PEEKED, "matrix": [[5, 5], [5, 5]]}, "not the test score at k = 9"),
        ({"scores": [[1, 100, 74], [9, 90, 86]]}, "scores, item 1"),
        ({"ask": []}, "nothing is asked"),
    ],
)
def test_a_bad_file_is_refused_with_the_way_out(fields, said):
    with pytest.raises(InputError, match=said):
        tuning(**fields)
