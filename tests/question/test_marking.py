from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.catalogue.course import find_exercise
from handscore.kinds.regression import RegressionExercise
from handscore.question.choices import spelt_out
from handscore.question.marking import Verdict, mark
from tests.support.fields import exercise, judged
from tests.support.marking import marks_for, report

ROCKS = [[24, 7], [1, 54]]
THREE = [[12, 4, 0], [4, 18, 0], [1, 3, 18]]


def recall_of(hits, total, answer):
    return marks_for([[hits, total - hits], [0, 1000]], {"a.recall": answer})["a.recall"]


@pytest.mark.parametrize(
    "answer",
    [
        "0.63", ".63", "0,63", "0.62", "63%", "62.5 %", "62,5%", "5/8", " 5 / 8 ",
        "５／８", "５÷８",
        "5/(5+3)", "10/16", "0.625", "=5/8", "5/8 = 0.63", "⅝", "1-3/8", "5×(1/8)", "5x0.125",
        "5(1/8)", "6.25e-1", "63/100", "+0.63", "~0.63", "0,625", "62,500%", "[5]/[5+3]",
        "63 percent", "62.5 per cent", "0.63 recall", "5/8 x 100 = 63%", "5/8 -> 0.63",
        "5/8 → 0.63", "recall: 0.63", "5:8", "0.625…", "0.62...", "0.63 (5/8)", "5/8 (0.63)",
        "0.63(5/8)",
        "63% (5/(5+3))", "62½%", "62 1/2 %", r"\frac{5}{8}", r"$\frac{5}{5+3} \approx 0.63$",
    ],
)  # fmt: skip
def test_every_way_of_typing_five_eighths_is_correct(answer):
    assert recall_of(5, 8, answer).verdict == "correct"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("abc", "not a number"), ("2**9", "Powers"), ("2^9", "Powers"), ("5²", "Powers"),
        ("5/0", "zero"), ("(5/8", "never closed"), ("5/8)", "closing bracket"), ("5/", "missing"),
        ("5 8", "side by side"), ("1" * 201, "200 characters"), ("(" * 150, "too many brackets"),
        ("__import__('os')", "not a number"), ("ln(0)", "above zero"), ("1e99", "too large"),
        ("0.6.3", "side by side"), ("=", "missing"), ("5 eighths", "not a number"),
        ("5 over eight", "not a number"), ("6o", "not a number"), ("0.63 (5/9)", "two ways"),
        ("0.63(5/9)", "two ways"), ("5/9 x 100 = 63%", "differ"),
        ("TP/(TP+FN)", "TP has no number"),
    ],
)  # fmt: skip
def test_unreadable_answers_say_why(answer, reason):
    result = recall_of(5, 8, answer)
    assert result.verdict == "unreadable"
    assert reason in result.feedback


@pytest.mark.parametrize(
    ("hits", "total", "answer", "verdict"),
    [
        (21, 40, "0.52", "correct"), (21, 40, "0.53", "correct"), (23, 40, "0.57", "correct"),
        (23, 40, "0.58", "correct"), (23, 40, "0.59", "wrong"), (7, 11, "64/100", "correct"),
        (7, 11, "12/19", "wrong"), (2, 3, "0.66", "imprecise"), (2, 3, "0.7", "imprecise"),
        (2, 3, "67", "imprecise"), (2, 3, "66%", "imprecise"), (2, 3, "2/3*100", "imprecise"),
        (2, 3, "0.70", "wrong"), (2, 3, "0.666", "correct"), (24, 25, "1", "wrong"),
        (4, 5, "0.8", "correct"), (0, 5, "0.", "correct"), (2, 3, " ", "empty"),
        (2, 3, "0.66...", "correct"), (2, 3, "0.6…", "imprecise"), (2, 3, "66⅔%", "correct"),
    ],
)  # fmt: skip
def test_precision_of_answers(hits, total, answer, verdict):
    assert recall_of(hits, total, answer).verdict == verdict


@pytest.mark.parametrize(
    ("name", "written"),
    [("how-far-off", "{}%"), ("how-far-off", "{} %"), ("close-the-road", "{} days"),
     ("close-the-road", "${}"), ("close-the-road", "{}days"), ("how-far-off", "{} per cent"),
     ("how-far-off", "{} percentage points"), ("how-far-off", "{}% moisture")],
)  # fmt: skip
def test_an_amount_may_carry_its_unit(name, written):
    found = find_exercise(name)
    key = found.key()
    amounts = [blank for blank in found.task().blanks if not key[blank].choices]
    marks = mark(key, {blank: written.format(key[blank].answer) for blank in amounts})
    assert {each.verdict for each in marks.values()} == {"correct"}


def test_percent_is_an_amounts_unit_but_a_share_of_r_squared():
    samples = ((10, 12), (20, 17), (30, 32), (40, 37))  # MAE 2.5, R² 1 − 26/500
    key = RegressionExercise(title="Test", samples=samples).key()
    assert mark(key, {"model.mae": "250%"})["model.mae"].verdict == "wrong"
    marks = mark(key, {"model.mae": "2.5 percent", "model.r2": "95%"})
    assert [each.verdict for each in marks.values()] == ["correct", "correct"]


def test_a_formula_is_worked_out_on_the_rows_own_answers():
    answers = {"a.tp": "24", "a.fp": "1", "a.fn": "12", "a.precision": "tp / (tp + fp)"}
    answers |= {"a.recall": "TP/(TP+FN)", "a.f1": "2PR/(P+R)", "b.recall": "TP/(TP+FN)"}
    verdicts = [each.verdict for each in marks_for(ROCKS, answers).values()]
    assert verdicts[3:] == ["correct", "carried", "carried", "unreadable"]
    wrong = marks_for(ROCKS, {"a.tp": "24", "a.fp": "1", "a.recall": "TP/(TP+FP)"})["a.recall"]
    assert wrong.mistakes[0] == "precision-recall-swapped"
    circle = marks_for(ROCKS, {"a.tp": "support - FN", "a.fn": "support - TP", "a.support": "31"})
    assert circle["a.tp"].verdict == "unreadable"


def test_a_formula_may_use_what_the_sheet_gives():
    key = report(ROCKS, ask=("f1",), show=("precision", "recall")).key()
    assert mark(key, {"a.f1": "2*P*R/(P+R)"})["a.f1"].verdict == "correct"


def test_a_choice_may_be_another_form_of_the_word():
    key = find_exercise("how-many-neighbours").key()
    blank = next(blank for blank in key if key[blank].answer == "overfits")
    assert mark(key, {blank: "Overfitting"})[blank].verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("B", "model B"), ("the validation set", "On the validation set"), ("fair", "fair"),
     ("quake and tremor", "tremor and quake"), ("model", "model"), ("the", "the")],
)  # fmt: skip
def test_words_stand_for_the_one_choice_that_has_them_and_does_not_deny_them(typed, meant):
    choices = ["model A", "model B", "On the validation set", "tremor and quake", "It is not fair"]
    assert spelt_out(typed, choices) == meant


def test_more_scores_can_be_marked_in_any_report():
    # Chance is (31 × 25 + 55 × 61) / 86², and MCC is (24 × 54 − 7) / √(25 × 31 × 55 × 61).
    answers = {"a.specificity": "54/55", "a.npv": "54/61", "a.fpr": "1/55", "a.fnr": "7/31"}
    answers |= {"a.f2": "120/149", "error-rate": "8/86", "balanced-accuracy": "0.88"}
    answers |= {f"micro-avg.{score}": "78/86" for score in ("precision", "recall", "f1")}
    marks = marks_for(ROCKS, answers | {"kappa": "0.79", "mcc": "0.80"})
    assert {each.verdict for each in marks.values()} == {"correct"}
    assert not marks.keys() & report(ROCKS).task().blanks


def test_a_tie_explains_what_scikit_learn_prints():
    assert "prints 0.62" in recall_of(5, 8, "0.63").feedback


def test_large_counts_may_be_grouped():
    for answer in ("1,620", "1 620", "1620", "1000+620", "1620.0"):
        assert marks_for([[1620, 1], [2, 3]], {"a.tp": answer})["a.tp"].verdict == "correct"


def test_f1_from_rounded_precision_and_recall_is_always_correct():
    def rounded(value):
        return value.quantize(Decimal("0.01"), ROUND_HALF_UP)

    for tp, fp, fn in Random(0).sample([*product(range(1, 16), range(9), range(9))], 200):
        p, r = rounded(Decimal(tp) / (tp + fp)), rounded(Decimal(tp) / (tp + fn))
        key = report([[tp, fn], [fp, 5]]).key()
        for answer in (str(rounded(2 * p * r / (p + r))), f"2*{p}*{r}/({p}+{r})"):
            assert mark(key, {"a.f1": answer})["a.f1"].verdict == "correct", (tp, fp, fn)


def test_an_average_may_build_on_f1_scores_that_built_on_rounded_ones():
    # F1 is 0.857 and 0.931, but 0.85 and 0.93 from rounded precision and recall.
    answers = {"weighted-avg.f1": "(0.85*31+0.93*55)/86", "macro-avg.precision": "0.93"}
    assert {m.verdict for m in marks_for(ROCKS, answers).values()} == {"correct"}


@pytest.mark.parametrize(
    "answer", ["undefined", "NaN", "n/a", "0/0", "0", "0/(0+0)", "Undefined.", "0 (undefined)"]
)
def test_a_zero_denominator_takes_undefined_or_zero(answer):
    marks = marks_for([[0, 3], [0, 17]], {"a.precision": answer, "a.f1": answer})
    assert [m.verdict for m in marks.values()] == ["correct", "correct"]
    assert "undefined" in marks["a.precision"].feedback
    assert "prints 0" in marks["a.precision"].feedback


def test_undefined_is_wrong_for_a_true_zero():
    result = marks_for([[0, 3], [0, 17]], {"a.recall": "0/0"})["a.recall"]
    assert (result.verdict, result.mistakes) == ("wrong", ("precision-recall-swapped",))


def test_a_slip_is_carried_and_points_at_where_it_began():
    marks = marks_for(
        ROCKS,
        {"a.tp": "24", "a.fn": "12", "a.recall": "0.67", "a.f1": "0.79", "b.fp": "12"}
        | {"macro-avg.recall": "0.83"},
    )
    assert [m.verdict for m in marks.values()] == ["correct", "wrong"] + ["carried"] * 4
    assert "FN for a" in marks["a.f1"].feedback


def test_a_swap_repeated_in_the_second_row_is_named_again():
    marks = marks_for(ROCKS, {"a.fp": "7", "a.fn": "1", "b.fp": "1", "b.fn": "7"})
    assert {m.mistakes[0] for m in marks.values()} == {"fp-fn-swapped"}


def test_a_sheet_of_zeros_earns_nothing():
    marks = marks_for(THREE, dict.fromkeys(report(THREE).task().blanks, "0"))
    assert [blank for blank, m in marks.items() if m.verdict != "wrong"] == ["c.fp"]


@pytest.mark.parametrize(
    ("matrix", "blank", "answer", "mistake"),
    [
        (ROCKS, "a.recall", "24/25", "precision-recall-swapped"),
        (ROCKS, "a.recall", "96", "precision-recall-swapped"),
        (ROCKS, "a.fn", "1", "fp-fn-swapped"),
        (ROCKS, "a.tp", "54", "wrong-class"),
        (ROCKS, "a.recall", "54/61", "wrong-class"),
        (THREE, "c.fp", "8", "other-errors-counted"),
        (THREE, "c.tn", "30", "tn-only-diagonal"),
        (ROCKS, "a.support", "25", "predicted-as-support"),
        (ROCKS, "b.tp", "53", "miscount"),
        (ROCKS, "a.f1", "78/86", "accuracy-instead"),
        (ROCKS, "a.precision", "24/86", "over-all-samples"),
        (ROCKS, "a.precision", "24/78", "tn-in-denominator"),
        (ROCKS, "accuracy", "8/86", "error-rate"),
        (ROCKS, "a.recall", "31/24", "inverted"),
        (ROCKS, "a.f1", "0.87", "arithmetic-mean"),
        ([[2, 8], [0, 9]], "a.f1", "0.45", "geometric-mean"),
        (ROCKS, "a.f1", "0.74", "product"),
        (ROCKS, "a.f1", "0.43", "missing-factor-two"),
        (ROCKS, "a.f1", "24/32", "jaccard"),
        (THREE, "accuracy", "0.87", "one-vs-rest-average"),
        (ROCKS, "accuracy", "0.88", "mean-recall"),
        (THREE, "c.accuracy", "0.80", "overall-for-class"),
        (ROCKS, "macro-avg.recall", "0.91", "macro-weighted-swapped"),
        ([[2, 8], [1, 30]], "macro-avg.f1", "32/41", "micro-instead"),
        ([[0, 3], [0, 17]], "macro-avg.precision", "0.85", "class-left-out"),
        ([[0, 3], [0, 17]], "a.precision", "1", "undefined-as-perfect"),
        (ROCKS, "error-rate", "16/86", "errors-counted-twice"),
        (ROCKS, "a.npv", "54/55", "specificity-for-npv"),
        (ROCKS, "a.fpr", "1/25", "rate-over-calls"),
        (ROCKS, "a.fnr", "7/86", "rate-over-all"),
        (ROCKS, "a.fnr", "1/55", "fp-fn-swapped"),
        (ROCKS, "micro-avg.recall", "0.88", "scores-not-pooled"),
        (ROCKS, "a.f2", "72/87", "beta-not-squared"),
        (ROCKS, "a.f2", "48/56", "f1-instead"),
        (ROCKS, "a.f2", "120/131", "precision-recall-swapped"),
        (ROCKS, "kappa", "70/86", "chance-as-even"),
        (ROCKS, "kappa", "0.35", "not-rescaled"),
        ([[2, 1], [0, 2]], "mcc", "4/36", "root-left-out"),
        (ROCKS, "a.fp", "25", "hits-included"),
        (ROCKS, "a.tp", "31", "errors-included"),
        (ROCKS, "a.support", "24", "hits-as-support"),
        ([[9, 2, 5], [1, 8, 0], [0, 0, 7]], "a.fn", "5", "one-cell-only"),
        (THREE, "c.accuracy", "18/22", "recall-as-accuracy"),
        (ROCKS, "weighted-avg.recall", "(25*24/31+61*54/55)/86", "weighted-by-predictions"),
        ([[2, 8], [1, 30]], "macro-avg.f1", "0.65", "f1-of-averages"),
    ],
)
def test_each_mistake_is_named(matrix, blank, answer, mistake):
    result = marks_for(matrix, {blank: answer})[blank]
    assert result.verdict == "wrong"
    assert mistake in result.mistakes


@pytest.mark.parametrize(
    ("tag", "mistake"), [("FP", "fp-fn-swapped"), ("TP", "right-wrong-swapped")]
)
def test_a_wrong_tag_for_a_miss_is_named(tag, mistake):
    found = exercise("report", samples=[["a", "b"], ["b", "b"]], tag="a", ask=[])
    assert judged(found, {"tag-1": tag}) == [mistake]


@settings(max_examples=400)
@given(st.text(max_size=220) | st.text("0123456789.,+-*/()%eln= ½٣", max_size=40))
def test_any_text_gets_a_verdict(text):
    marks = marks_for(ROCKS, {"a.tp": text, "a.recall": text, "a.f1": text, "macro-avg.f1": text})
    assert all(m.verdict is Verdict.CORRECT or m.feedback for m in marks.values())


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("up", ["increases", "It goes up.", "rises", "higher", "↑"]),
        ("down", ["decrease", "goes down", "falls", "Lower", "it drops"]),
        ("same", ["stays the same", "no change", "unchanged", "does not change", "="]),
        ("cannot tell", ["can't tell", "it depends", "can not say"]),
    ],
)
def test_a_direction_may_be_given_in_everyday_words(meant, typed):
    choices = ["up", "down", "same", "cannot tell"]
    assert {spelt_out(each, choices) for each in typed} == {meant}
    assert spelt_out("does not go up", choices) == "does not go up"


def test_a_worked_step_that_ends_on_a_tie_allows_what_scikit_learn_prints():
    key = exercise("report", labels=["a", "b"], matrix=[[5, 3], [1, 9]]).key()
    assert (key["a.recall"].answer, key["a.recall"].worked_step.lines[-1].right) == (
        "0.62",
        "5/8 ≈ 0.63",
    )
    assert key["a.recall"].worked_step.text.endswith("It is exactly halfway, so 0.62 is right too.")
    assert "halfway" not in key["a.precision"].worked_step.text


def test_a_score_is_asked_with_its_decimals_unless_they_are_the_usual_two():
    def prompts(digits):
        task = exercise("report", labels=["a", "b"], matrix=[[5, 3], [1, 9]], digits=digits).task()
        return [task.prompt_for(task.blanks[blank]) for blank in ("a.tp", "a.recall")]

    assert prompts(3) == ["TP for a", "Recall for a, to 3 decimals"]
    assert prompts(2) == ["TP for a", "Recall for a"]


@pytest.mark.parametrize(
    "answer",
    ["70% of 50", "70 per cent of 50", "0.7 of 50", "0,7 of 50", "7/10 of 50",
     "70% of 5% of 1,000", "70% of 50 = 35"],
)  # fmt: skip
def test_a_share_of_a_number_multiplies(answer):
    assert judged(find_exercise("a-thousand-wells"), {"tp": answer}) == ["correct"]


@pytest.mark.parametrize("answer", ["30 of 40", "30 out of 40", "7.5 of 10", "10.5 of 14"])
def test_a_count_of_a_number_divides(answer):
    assert recall_of(3, 4, answer).verdict == "correct"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("10/sqrt(600)", "correct"), ("10/√600", "correct"), ("(12−2)/√(5×4×6×5)", "correct"),
     ("1/(2√1.5)", "correct"), ("sqrt(-4)", "unreadable"),
     ("√(1e99" + "*1e99" * 3 + ")", "unreadable")],
)  # fmt: skip
def test_a_square_root_is_read_since_mcc_needs_one(answer, verdict):
    assert judged(find_exercise("two-geologists"), {"mcc": answer}) == [verdict]


@pytest.mark.parametrize("answer", ["9½/12", "9 ½ / 12", "19 in 24"])
def test_half_a_pair_and_odds_in_words_are_read(answer):
    assert judged(find_exercise("count-the-pairs"), {"auc": answer}) == ["correct"]


@pytest.mark.parametrize("answer", ["35 of 50", "35 out of 1,000", "35 in 50 wells"])
def test_a_count_with_its_group_is_asked_again_and_not_called_wrong(answer):
    assert judged(find_exercise("a-thousand-wells"), {"tp": answer}) == ["unreadable"]


@pytest.mark.parametrize(("typed", "meant"), [("Yes", "true"), ("no", "false"), ("2.", "false")])
def test_a_claim_may_be_answered_with_yes_or_no(typed, meant):
    assert spelt_out(typed, ["true", "false"]) == meant
