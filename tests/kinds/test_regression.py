import pytest

from handscore.kinds import generate
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.fields import exercise

SAMPLES = [[14, 15], [20, 18], [26, 31]]
WORSE = [[19, 15], [20, 18], [21, 19]]


def fields(samples=SAMPLES):
    return exercise("regression", samples=samples, ask=["all"])


def test_scores_match_the_example_in_scikit_learns_documentation():
    key = fields([[3, 2.5], [-0.5, 0], [2, 2], [7, 8]]).key()
    scores = [key[f"model.{name}"].value for name in ("mae", "mse", "r2")]
    assert scores == pytest.approx([0.5, 0.375, 0.9486], abs=1e-4)
    assert key["baseline.r2"].answer == "0.00"


@pytest.mark.parametrize(
    ("samples", "blank", "answer", "mistake"),
    [
        (SAMPLES, "1.error", "1", "error-reversed"),
        (SAMPLES, "3.squared", "-25", "negative-square"),
        (SAMPLES, "3.squared", "10", "doubled-not-squared"),
        (SAMPLES, "model.mae", "-4/3", "signs-cancelled"),
        (SAMPLES, "model.mae", "8", "errors-summed"),
        (SAMPLES, "model.mae", "10", "mae-mse-swapped"),
        (SAMPLES, "model.mse", "64/9", "squared-after-mean"),
        (SAMPLES, "model.mse", "3.16", "root-taken"),
        (SAMPLES, "baseline.mse", "36", "divided-by-one-less"),
        (SAMPLES, "baseline.mean", "64/3", "mean-of-predictions"),
        (SAMPLES, "model.r2", "10/24", "r2-not-subtracted"),
        (SAMPLES, "model.r2", "1-24/10", "model-baseline-swapped"),
        (SAMPLES, "model.r2", "1/3", "r2-from-mae"),
        (SAMPLES, "model.r2", "0.88", "r2-as-correlation"),
        (WORSE, "model.r2", "11", "r2-never-negative"),
    ],
)
def test_mistakes_are_named(samples, blank, answer, mistake):
    assert mistake in mark(fields(samples).key(), {blank: answer})[blank].mistakes


def test_a_wrong_error_and_a_wrong_mean_each_cost_once():
    slips = {"3.error": "-4", "baseline.mean": "21"}
    built = {"3.squared": "16", "model.mse": "7", "baseline.mse": "25", "model.r2": "0.72"}
    marks = mark(fields().key(), slips | built)
    assert {marks[blank].verdict for blank in built} == {"carried"}


def test_r2_from_rounded_mses_is_right():
    answers = {"model.mse": "8", "baseline.mse": "0.67", "model.r2": "1-8/0.67"}
    assert {each.verdict for each in mark(fields(WORSE).key(), answers).values()} == {"correct"}


def test_a_drill_is_worse_than_the_mean_only_on_request():
    orders = [DrillSpec(1, skill="r2", edge=edge) for edge in ("", "worse-than-mean")]
    assert [generate(order).key()["model.r2"].value > 0 for order in orders] == [True, False]


@pytest.mark.parametrize(
    ("samples", "said"),
    [
        ([[5, 4], [5, 6]], "values that differ"),
        ([[0.23, 0.2], [0.3, 0.3]], "one decimal"),
        ([[float("nan"), 1], [2, 2]], "samples, item 1"),
    ],
)
def test_bad_files_are_refused(samples, said):
    with pytest.raises(InputError, match=said):
        fields(samples)
