"""Tables of scores instead of predicted labels."""

import pytest

from tests.support.tables import LABELS, MATRIX, PAIRS, counts, refusal, report, table

CODE = {"grès": 0, "shale": 1}


def scored(header, high, low, codes=False, separator=","):
    pairs = [(CODE[a] if codes else a, high if p == "shale" else low) for a, p in PAIRS]
    return table(header, f"{{a}}{separator}{{p}}", pairs)


@pytest.mark.parametrize(
    ("high", "low"), [("0.57", "0.2"), ("0,9", "0,569"), ("57%", "3 %"), ("1.0", "1e-3")]
)
def test_one_column_needs_a_threshold_which_is_itself_positive(high, low):
    content = scored("target;prediction", high, low, codes=True, separator=";")
    assert "--threshold" in refusal(report(content))
    assert counts(report(content, "--threshold", "0.57")) == (["0", "1"], MATRIX)


@pytest.mark.parametrize(
    "scores", [[0, 1] * 400 + [0.4], [0, 1] * 400 + [n / 5000 for n in range(5000)], range(100)]
)
def test_scores_are_never_taken_for_classes(scores):
    pairs = [(n % 2, score) for n, score in enumerate(scores)]
    assert "--threshold" in refusal(report(table(pairs=pairs)))


def test_classes_called_correct_and_wrong_are_no_summary():
    pairs = [("correct", 0.2), ("correct", 0.7), ("correct", 0.1), ("wrong", 0.9)]
    outcome = report(table("y,p_wrong", "{a},{p}", pairs), "--threshold", "0.5")
    assert counts(outcome) == (["correct", "wrong"], [[2, 1], [0, 1]])


def test_half_stars_are_classes():
    pairs = [(0.5, 0.5), (1.5, 0.5), (1.5, 1.5), (2, 1.5)]
    assert counts(report(table(pairs=pairs)))[0] == ["0.5", "1.5", "2"]


def test_the_positive_class_is_named_or_asked_for():
    content, threshold = scored("actual,score", 0.9, 0.1), ("--threshold", "0.5")
    assert "--positive" in refusal(report(content, *threshold))
    assert counts(report(content, *threshold, "--positive", "Shale")) == (LABELS, MATRIX)
    assert counts(report(scored("actual,P(grès)", 0.1, 0.9), *threshold)) == (LABELS, MATRIX)
    assert counts(report(scored("y,prob0", 0.1, 0.9, codes=True), *threshold))[1] == MATRIX
    assert "two classes" in refusal(report(content + "salt,0.5\n", *threshold))


def test_a_row_without_a_score_or_of_averages_is_named():
    content = scored("actual,p_shale", 0.9, 0.1) + "shale,NaN\nMean,0.45\n"
    outcome = report(content, "--threshold", "0.5")
    assert counts(outcome) == (LABELS, MATRIX)
    assert "score: line 12" in outcome.err
    assert '("Mean"): line 13' in outcome.err


@pytest.mark.parametrize(
    "content",
    [
        scored("actual,prob_shale,prob_gres", "0.8,0.2", "0.3,0.7"),
        scored("truth,.pred_shale,.pred_grès", "0.8,0.2", "0.3,0.7"),
        scored("label,Shale,Grès", "0.8,0.2", "0.3,0.7"),
        scored("label,shale score,grès score", "2.5,-1.5", "-3.5,0.1"),
        scored("target,prediction_grès,prediction_shale", "0.2,0.8", "0.7,0.3", codes=True),
    ],
)
def test_with_a_column_per_class_the_largest_wins(content):
    assert counts(report(content)) == (LABELS, MATRIX)


def test_the_columns_of_the_classes_can_be_named():
    content = scored("rock,shale,grès", "8,2", "3,7")
    named = ("--true", "rock", "--pred", "shale", "--pred", "grès")
    assert counts(report(content, *named)) == (LABELS, MATRIX)


def test_codes_are_not_matched_to_columns_in_a_doubtful_order():
    content = scored("target,p_shale,p_grès", "0.8,0.2", "0.3,0.7", codes=True)
    assert "--pred" in refusal(report(content))
    assert counts(report(content, "--pred", "p_grès", "--pred", "p_shale")) == (LABELS, MATRIX)


def test_two_models_scores_are_not_two_classes():
    content = scored("y,prob_knn,prob_svm", "0.8,0.9", "0.1,0.2", codes=True)
    assert "--pred" in refusal(report(content))
