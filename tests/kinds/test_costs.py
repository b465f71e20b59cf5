import pytest

from handscore.catalogue.course import find_exercise
from handscore.question.errors import InputError
from handscore.question.marking import mark_one
from tests.support.fields import exercise, judged

MODELS = [
    {"name": "keen", "matrix": [[39, 1], [27, 13]]},
    {"name": "fair", "matrix": [[37, 3], [15, 25]]},
    {"name": "exact", "matrix": [[34, 6], [10, 30]]},
]


def costs(miss=3, false_alarm=1, **fields):
    fields = {"labels": ["ore", "waste"], "model": MODELS, **fields}
    return exercise("costs", miss_cost=miss, false_alarm_cost=false_alarm, **fields)


@pytest.mark.parametrize(
    ("miss", "false_alarm", "score", "winner"),
    [
        (3, 1, "recall", "fair"),
        (9, 1, "recall", "keen"),
        (1, 4, "precision", "exact"),
        (2, 2, "accuracy", "exact"),
    ],
)
def test_the_prices_decide_the_score_and_the_winner(miss, false_alarm, score, winner):
    marks = judged(costs(miss, false_alarm), {"score": score, "winner": winner})
    assert marks == ["correct", "correct"]


@pytest.mark.parametrize(
    ("blank", "typed", "said"),
    [
        ("fair.cost", "3*3+15", "correct"),
        ("fair.cost", "48", "costs-swapped"),
        ("fair.cost", "18", "costs-ignored"),
        ("fair.cost", "9", "one-error-only"),
        ("fair.recall", "37/52", "precision-recall-swapped"),
        ("score", "precision", "cheaper-error-watched"),
        ("score", "accuracy", "costs-ignored"),
        ("winner", "exact", "costs-ignored"),
        ("winner", "keen", "one-error-only"),
    ],
)
def test_answers_are_judged_and_mistakes_named(blank, typed, said):
    assert judged(costs(), {blank: typed}) == [said]


def test_the_winner_follows_from_the_learners_own_costs():
    answers = {"keen.cost": "30", "fair.cost": "48", "exact.cost": "28", "winner": "exact"}
    assert judged(costs(), answers) == ["correct", "costs-swapped", "correct", "carried"]


def test_either_of_two_equally_cheap_models_is_right():
    assert [judged(costs(6, 1), {"winner": n})[0] for n in ("keen", "fair")] == ["correct"] * 2


def test_the_course_gives_the_same_models_another_winner_at_other_prices():
    night, archive = map(find_exercise, ("wake-the-seismologist", "the-same-three-models"))
    assert night.model == archive.model
    assert night.key()["winner"].value != archive.key()["winner"].value


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"model": MODELS[:1]}, "model"),
        ({"model": [MODELS[0], MODELS[0]]}, "its own name"),
        ({"model": [MODELS[0], {"name": "x", "matrix": [[1, 2], [3, 4]]}]}, "one validation set"),
        ({"model": [MODELS[0], {"name": "x", "matrix": [[1, 2]]}]}, 'model "x": matrix'),
        ({"miss": 0}, "miss_cost"),
        ({"ask": ["prize"]}, "is not a blank"),
    ],
)
def test_a_bad_file_is_refused_with_the_way_out(fields, said):
    with pytest.raises(InputError, match=said):
        costs(**fields)


def test_a_model_that_leads_on_nothing_is_only_a_runner_up():
    # Misses and false alarms: 1 and 2, 0 and 9, 2 and 3. They cost 7, 9 and 13.
    matrices = ([[9, 1], [2, 18]], [[10, 0], [9, 11]], [[8, 2], [3, 17]])
    models = [{"name": name, "matrix": each} for name, each in zip("ABC", matrices, strict=True)]
    found = exercise("costs", labels=["a", "b"], miss_cost=5, false_alarm_cost=1, model=models)
    assert judged(found, {"winner": "C"}) == ["runner-up"]


@pytest.mark.parametrize(
    ("blank", "typed", "found"),
    [
        ("best-precision", "A", "correct"),
        ("best-recall", "B", "correct"),
        ("best-accuracy", "C", "correct"),
        ("best-precision", "B", "precision-recall-swapped"),
        ("best-recall", "C", "accuracy-instead"),
        ("best-accuracy", "A", "runner-up"),
    ],
)
def test_each_score_has_its_own_leader(blank, typed, found):
    # Precision 1, 0.5 and 0.8; recall 0.2, 1 and 0.8; accuracy 22, 20 and 26 of 30.
    matrices = {"A": [[2, 8], [0, 20]], "B": [[10, 0], [10, 10]], "C": [[8, 2], [2, 18]]}
    models = [{"name": name, "matrix": matrix} for name, matrix in matrices.items()]
    prices = {"miss_cost": 1, "false_alarm_cost": 1}
    key = exercise("costs", labels=["a", "b"], model=models, ask=["best"], **prices).key()
    result = mark_one(key, {blank: typed}, blank)
    assert found in (result.verdict, *result.mistakes)
