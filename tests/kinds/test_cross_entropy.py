import pytest

from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.fields import exercise

SAMPLES = [["wet", 0.8], ["dry", 0.1], ["dry", 0.7]]


def forecasts(samples=SAMPLES, labels=("wet", "dry")):
    return exercise("cross-entropy", labels=labels, samples=samples, ask=["all"])


@pytest.mark.parametrize(
    ("blank", "answer"),
    [
        ("2.probability", "1-0.1"),
        ("1.loss", "-ln(0.8)"),
        ("1.loss", "ln(5/4)"),
        ("3.loss", "1.20"),
        ("cross-entropy", "-(ln(0.8)+ln(0.9)+ln(0.3))/3"),
        ("cross-entropy", "(0.22+0.11+1.20)/3"),
        ("guessing", "ln 2"),
    ],
)
def test_right_answers_may_use_ln(blank, answer):
    assert mark(forecasts().key(), {blank: answer})[blank].verdict == "correct"


@pytest.mark.parametrize(
    ("blank", "answer", "mistake"),
    [
        ("3.probability", "0.7", "wrong-probability"),
        ("3.loss", "-ln(0.7)", "wrong-probability"),
        ("3.loss", "ln(0.3)", "minus-dropped"),
        ("3.loss", "0.52", "log-base-ten"),
        ("3.loss", "1.74", "log-base-two"),
        ("3.loss", "0.7", "no-logarithm"),
        ("1.loss", "-0.8*ln(0.8)", "loss-times-p"),
        ("cross-entropy", "1.53", "losses-summed"),
        ("cross-entropy", "-ln(2/3)", "log-of-mean"),
        ("cross-entropy", "-(ln(0.8)+ln(0.1)+ln(0.7))/3", "wrong-probability"),
    ],
)
def test_mistakes_are_named(blank, answer, mistake):
    assert mistake in mark(forecasts().key(), {blank: answer})[blank].mistakes


def test_a_wrong_probability_costs_once():
    answers = {"3.probability": "0.7", "3.loss": "0.36", "cross-entropy": "(0.22+0.11+0.36)/3"}
    verdicts = [each.verdict for each in mark(forecasts().key(), answers).values()]
    assert verdicts == ["wrong", "carried", "carried"]


def test_nothing_follows_from_a_probability_of_zero():
    assert (
        mark(forecasts().key(), {"1.probability": "0", "1.loss": "9"})["1.loss"].verdict == "wrong"
    )


def test_columns_follow_the_labels_and_not_the_alphabet():
    key = forecasts([["z", [0.5, 0.25, 0.25]], ["a", [0, 1, 0]]], ["z", "a", "m"]).key()
    assert [key[blank].answer for blank in ("1.loss", "2.loss", "guessing")] == [
        "0.69",
        "0.00",
        "1.10",
    ]


@pytest.mark.parametrize(
    ("sample", "said"),
    [
        (["wet", [0.5, 0.4]], "add up to 0.90"),
        (["wet", [0.5, 0.25, 0.25]], "list of 2 probabilities"),
        (["dry", 1], "infinite loss"),
        (["wet", 0.555], "two decimals"),
        (["snow", 0.5], "not one of the labels"),
    ],
)
def test_bad_files_are_refused(sample, said):
    with pytest.raises(InputError, match=said):
        forecasts([sample])
