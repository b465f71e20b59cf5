import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_score, recall_score

from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.fields import exercise, judged
from tests.support.pilot import playing

SCORES = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.1]
SAMPLES = [[label, score] for label, score in zip("aababbab", SCORES, strict=True)]


def scored(**fields):
    return exercise("threshold", **{"labels": ["a", "b"], "samples": SAMPLES, **fields})


@settings(max_examples=15)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 10)), min_size=3, max_size=9))
def test_values_agree_with_scikit_learn_even_where_scores_tie(pairs):
    truth, scores = [hit for hit, _ in pairs], [tenths / 10 for _, tenths in pairs]
    assume(len(set(truth)) == 2)
    samples = [["a" if hit else "b", score] for hit, score in zip(truth, scores, strict=True)]
    found = scored(samples=samples, thresholds=[scores[0]], requirements=[["recall", 0.6]])
    key = found.key()

    def calls(threshold):
        return [score >= threshold for score in scores]

    best = max(score for score in scores if recall_score(truth, calls(score)) >= 0.6)
    assert key["t1.precision"].value == pytest.approx(precision_score(truth, calls(scores[0])))
    assert key["t1.recall"].value == pytest.approx(recall_score(truth, calls(scores[0])))
    assert key["r1.threshold"].value == best
    assert key["r1.precision"].value == pytest.approx(precision_score(truth, calls(best)))


@pytest.mark.parametrize(
    ("blank", "answer", "mistake"),
    [
        ("t1.precision", "3/6", "threshold-excluded"),
        ("t1.tp", "3", "threshold-excluded"),
        ("t1.precision", "3/5", "threshold-ignored"),
        ("t1.recall", "0", "threshold-reversed"),
        ("t1.fn", "3", "fp-fn-swapped"),
        ("r1.threshold", "0.8", "requirement-missed"),
        ("r1.threshold", "0.3", "requirement-overpaid"),
        ("r1.threshold", "0.55", "between-scores"),
        ("r2.threshold", "0.8", "stopped-at-dip"),
    ],
)
def test_mistakes_are_named(blank, answer, mistake):
    key = scored(thresholds=[0.3], requirements=[["recall", 0.75], ["precision", 0.7]]).key()
    assert mistake in mark(key, {blank: answer})[blank].mistakes


def test_a_score_follows_from_the_learners_own_counts_or_threshold():
    key = scored(thresholds=[0.6], requirements=[["recall", 0.75]]).key()
    answers = {"t1.tp": "2", "t1.precision": "2/3", "r1.threshold": "0.3", "r1.precision": "4/7"}
    verdicts = [each.verdict for each in mark(key, answers).values()]
    assert verdicts == ["wrong", "carried", "wrong", "carried"]


def test_hints_light_the_rows_that_the_threshold_calls():
    key = scored(thresholds=[0.6]).key()
    assert key["t1.precision"].hints[-1].spotlight.samples == {0, 1, 2, 3}
    assert key["t1.fn"].hints[-1].spotlight.samples == {6}


async def test_the_threshold_moves_on_the_results():
    async with playing("four-in-five") as user:
        await user.answer("0.43", "4/7")
        await user.sees("At 0.43: TP 4, FP 3, FN 1, TN 2")
        await user.press("right")
        await user.sees("At 0.52: TP 3, FP 3, FN 2, TN 2. Precision 0.50, recall 0.60")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "nothing is asked"),
        ({"thresholds": [0.95]}, "no score is above 0.9"),
        ({"thresholds": [0.555]}, "two decimals"),
        ({"thresholds": [0.5], "ask": ["auc"]}, '"auc" is not a blank'),
        ({"thresholds": [0.1], "samples": [["a", 0.2], ["a", 0.3]]}, "some of each"),
        ({"thresholds": [0.1], "samples": [["a", 0.2], ["c", 0.3]]}, "not one of the labels"),
        ({"requirements": [["precision", 0.9]], "samples": [["a", 0.2], ["b", 0.3]]}, "for less"),
    ],
)
def test_bad_files_are_refused(fields, said):
    with pytest.raises(InputError, match=said):
        scored(**fields)


def test_no_formula_shows_the_threshold_that_is_to_be_found():
    key = scored(requirements=[["recall", 0.75]]).key()
    assert key["r1.threshold"].answer == "0.60"
    assert [hint for each in key.values() for hint in each.hints if "0.60" in repr(hint)] == []


def test_f1_and_accuracy_are_asked_by_name_and_the_cut_can_be_drawn():
    samples = [["b", 0.2], ["a", 0.9], ["b", 0.7], ["a", 0.5], ["b", 0.1]]
    fields = {"labels": ["a", "b"], "samples": samples, "thresholds": [0.5]}
    assert "t1.f1" not in exercise("threshold", **fields, ask=["all"]).task().blanks
    found = exercise("threshold", **fields, ask=["f1", "accuracy"], draw_cut=True)
    assert judged(found, {"t1.f1": "4/5", "t1.accuracy": "4/5"}) == ["correct"] * 2
    rows = found.task().views[0].blocks[0].rows
    assert [row[0] for row in rows] == ["0.90", "0.70", "0.50", "cut: 0.50", "0.20", "0.10"]
    assert [row[2].predicted for row in rows[:3] + rows[4:]] == [0, 0, 0, 1, 1]
