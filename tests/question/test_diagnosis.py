"""Naming the mistake behind an answer. Learners here use plain arithmetic, not the trees."""

import math
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from statistics import fmean

import pytest

from handscore.catalogue.course import find_exercise
from handscore.kinds.cross_entropy import CrossEntropyExercise, Forecast
from handscore.kinds.regression import RegressionExercise
from handscore.question.marking import mark, mark_one
from handscore.question.task import Form
from tests.support.cli import handscore
from tests.support.course import ENTRIES
from tests.support.marking import marks_for, report

ROCKS = [[24, 7], [1, 54]]


def two_places(value):
    return float(Decimal(f"{value:.10f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def worked_report(matrix, habit, write):
    """Every blank, by someone with the habit who `write`s each score down and works on from it."""
    classes, total = range(len(matrix)), sum(map(sum, matrix))
    hits, sheet = sum(matrix[k][k] for k in classes), {}
    for k, label in zip(classes, "abcde", strict=False):
        tp = matrix[k][k]
        fp, fn = sum(row[k] for row in matrix) - tp, sum(matrix[k]) - tp
        tn = total - tp - fp - fn
        tp, fp, fn, tn = {
            "fp-fn-swapped": (tp, fn, fp, tn),
            "hits-included": (tp, fp + tp, fn + tp, tn),
            "errors-included": (tp + fn, fp, fn, tn + fp),
            "other-errors-counted": (tp, total - hits - fn, total - hits - fp, tn),
            "tn-only-diagonal": (tp, fp, fn, hits - tp),
        }.get(habit, (tp, fp, fn, tn))
        p, r = tp / (tp + fp), tp / (tp + fn)
        p, r = {
            "precision-recall-swapped": (r, p),
            "over-all-samples": (tp / total,) * 2,
            "tn-in-denominator": (tp / (tp + tn),) * 2,
            "accuracy-instead": (hits / total,) * 2,
            "jaccard": (tp / (tp + fp + fn),) * 2,
        }.get(habit, (p, r))
        p, r = write(p), write(r)
        f1 = {
            "arithmetic-mean": (p + r) / 2,
            "geometric-mean": math.sqrt(p * r),
            "product": p * r,
            "missing-factor-two": p * r / (p + r),
        }.get(habit, 2 * p * r / (p + r))
        support = {"predicted-as-support": tp + fp, "hits-as-support": tp}.get(habit, tp + fn)
        row = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "support": support, "f1": write(f1)}
        row |= {"precision": p, "recall": r, "accuracy": (tp + tn) / total}
        sheet |= {f"{label}.{measure}": value for measure, value in row.items()}

    def column(measure):
        return [sheet[f"{label}.{measure}"] for label in "abcde"[: len(matrix)]]

    for measure in ("precision", "recall", "f1"):
        both = fmean(column(measure)), fmean(column(measure), column("support"))
        macro, weighted = both[::-1] if habit == "macro-weighted-swapped" else both
        sheet |= {f"macro-avg.{measure}": macro, f"weighted-avg.{measure}": weighted}
    for average in ("macro-avg", "weighted-avg") if habit == "f1-of-averages" else ():
        p, r = write(sheet[f"{average}.precision"]), write(sheet[f"{average}.recall"])
        sheet[f"{average}.f1"] = 2 * p * r / (p + r)
    sheet["accuracy"] = {
        "mean-recall": fmean(column("recall")),
        "one-vs-rest-average": fmean(map(write, column("accuracy"))),
    }.get(habit, sum(column("tp")) / total)
    return sheet


def worked_regression(samples, habit, write):
    n, mean = len(samples), fmean(measured for measured, _ in samples)
    centre = write(fmean(p for _, p in samples) if habit == "mean-of-predictions" else mean)
    sheet = {"baseline.mean": centre}
    for who, errors in (
        ("model", [measured - predicted for measured, predicted in samples]),
        ("baseline", [measured - centre for measured, _ in samples]),
    ):
        mae, mse = fmean(map(abs, errors)), fmean(error**2 for error in errors)
        sheet[f"{who}.mse"] = write(
            {
                "root-taken": math.sqrt(mse),
                "squared-after-mean": mae**2,
                "doubled-not-squared": 2 * mae,
                "mae-mse-swapped": mae,
                "errors-summed": mse * n,
                "divided-by-one-less": mse * n / (n - 1),
            }.get(habit, mse)
        )
    return sheet | {"model.r2": 1 - sheet["model.mse"] / sheet["baseline.mse"]}


def worked_losses(truths, habit, write):
    loss = {
        "minus-dropped": math.log,
        "log-base-ten": lambda p: -math.log10(p),
        "log-base-two": lambda p: -math.log2(p),
        "no-logarithm": lambda p: 1 - p,
        "loss-times-p": lambda p: -p * math.log(p),
    }.get(habit, lambda p: -math.log(p))
    losses = {f"{n}.loss": write(loss(p)) for n, p in enumerate(truths, 1)}
    return losses | {"cross-entropy": (sum if habit == "losses-summed" else fmean)(losses.values())}


def random_report(random):
    classes = range(random.randint(2, 5))
    matrix = [[random.randint(*(3, 25) if a == p else (0, 6)) for p in classes] for a in classes]
    return report(matrix), matrix


def random_regression(random):
    samples = tuple((m, m + random.randint(-5, 5)) for m in random.sample(range(10, 40), 5))
    return RegressionExercise(title="", samples=samples), samples


def random_losses(random):
    truths = [random.randint(5, 95) / 100 for _ in range(4)]
    samples = tuple(Forecast("a", p) for p in truths)
    return CrossEntropyExercise(title="", labels=("a", "b"), samples=samples), truths


HABITS = {
    (random_report, worked_report): "fp-fn-swapped hits-included errors-included tn-only-diagonal "
    "other-errors-counted precision-recall-swapped over-all-samples tn-in-denominator jaccard "
    "accuracy-instead arithmetic-mean geometric-mean product missing-factor-two mean-recall "
    "predicted-as-support hits-as-support macro-weighted-swapped f1-of-averages "
    "one-vs-rest-average",
    (random_regression, worked_regression): "mean-of-predictions root-taken squared-after-mean "
    "doubled-not-squared mae-mse-swapped errors-summed divided-by-one-less",
    (random_losses, worked_losses): "minus-dropped log-base-ten log-base-two no-logarithm "
    "loss-times-p losses-summed",
}


@pytest.mark.parametrize(("make", "work"), HABITS, ids=lambda each: each.__name__)
def test_a_habit_is_named_from_exact_or_rounded_inputs_and_downstream(make, work):
    random, named = Random(0), {habit: [] for habit in HABITS[make, work].split()}
    for _ in range(12):
        exercise, data = make(random)
        key = exercise.key()
        for habit, write in ((habit, write) for habit in named for write in (float, two_places)):
            right = work(data, "", write)
            for blank, value in work(data, habit, write).items():
                typed = str(value) if isinstance(value, int) else f"{two_places(value):.2f}"
                if value != right[blank]:
                    result = mark_one(key, {blank: typed}, blank)
                    named[habit] += [habit in result.mistakes] * (result.verdict != "correct")
    assert fmean(each for outcomes in named.values() for each in outcomes) >= 0.95
    assert [habit for habit, outcomes in named.items() if fmean(outcomes) < 0.85] == []


def share_of_random_answers_named(exercises, form):
    random, named = Random(0), []
    for exercise in exercises:
        key = exercise.key()
        for blank in (blank for blank in exercise.task().blanks if key[blank].form is form):
            step = key.steps[blank]
            most = min(step.most, 100) if form is Form.COUNT else 1 if form is Form.SCORE else 0
            for _ in range(4):
                typed = f"{random.uniform(0, most or 3 * abs(step.exact) + 3):.{step.places}f}"
                result = mark_one(key, {blank: typed}, blank)
                named += [bool(result.mistakes)] * (result.verdict == "wrong")
    return fmean(named)


@pytest.mark.parametrize("form", [Form.COUNT, Form.SCORE])
def test_few_random_answers_in_a_report_are_given_a_name(form):
    random = Random(0)
    exercises = [random_report(random)[0] for _ in range(30)]
    assert 0 < share_of_random_answers_named(exercises, form) < 0.15


@pytest.mark.parametrize("form", [Form.SCORE, Form.NUMBER])
def test_few_random_answers_in_the_course_are_given_a_name(form):
    exercises = [find_exercise(entry.id) for entry in ENTRIES]
    assert 0 < share_of_random_answers_named(exercises, form) < 0.15


def test_the_plain_mean_of_the_rounded_scores_on_the_sheet_is_named():
    key = report([[4, 2], [0, 5]], ask=("f1",), show=("precision", "recall")).key()
    # (1.00 + 0.67) / 2 is 0.835, where the exact scores give 0.833.
    assert mark(key, {"a.f1": "0.84"})["a.f1"].mistakes[0] == "arithmetic-mean"


def test_plain_means_inside_macro_f1_are_named_unless_the_f1_scores_are_right():
    # The plain means are 0.60 and 0.765, and the F1 scores 0.33 and 0.69.
    matrix, answer = [[2, 8], [0, 9]], {"macro-avg.f1": "0.68"}
    assert "arithmetic-mean" in marks_for(matrix, answer)["macro-avg.f1"].mistakes
    with_f1 = marks_for(matrix, {"a.f1": "0.33", "b.f1": "0.69"} | answer)
    assert (with_f1["macro-avg.f1"].verdict, with_f1["macro-avg.f1"].mistakes) == ("wrong", ())


def test_the_plain_mean_of_the_learners_own_scores_is_named():
    marks = marks_for(ROCKS, {"a.precision": "0.50", "a.recall": "0.70", "a.f1": "0.60"})
    assert marks["a.f1"].mistakes == ("arithmetic-mean",)


def test_other_answers_decide_between_mistakes_and_then_the_record():
    # FP is 2 and FN is 3, so an FP of 3 is a swap or a miscount.
    key = report([[9, 3], [2, 20]]).key()

    def diagnosis(others, habits=()):
        result = mark_one(key, {"a.fp": "3"} | others, "a.fp", habits)
        return result.mistakes[0], result.unsure

    assert diagnosis({}) == ("fp-fn-swapped", True)
    assert diagnosis({"a.fn": "3", "a.tp": "9"}) == ("miscount", False)
    assert diagnosis({}, ["miscount", "fp-fn-swapped"]) == ("miscount", False)
    assert diagnosis({"a.fn": "2"}, ["miscount"])[0] == "fp-fn-swapped"


def test_a_rough_answer_is_rough_unless_other_answers_bear_a_mistake_out():
    # Recall is 14/21 and precision is 14/20.
    matrix = [[14, 7], [6, 50]]
    assert marks_for(matrix, {"a.recall": "0.7"})["a.recall"].verdict == "imprecise"
    swapped = marks_for(matrix, {"a.precision": "14/21", "a.recall": "0.7"})["a.recall"]
    assert swapped.mistakes[0] == "precision-recall-swapped"
    assert "imprecise" in handscore("mark", "counts-to-scores", "dolomite.recall=0.7").out


@pytest.mark.parametrize(("answer", "said"), [("0.55", "too low"), ("0.99", "too high")])
def test_an_answer_without_a_name_is_told_which_way_it_errs_and_where_to_look(answer, said):
    result = marks_for(ROCKS, {"a.recall": answer})["a.recall"]
    assert (result.mistakes, result.spotlight.pairs) == ((), {(0, 0), (0, 1)})
    assert said in result.feedback and "hint" not in result.feedback


def test_one_digit_that_is_no_rounding_is_the_mistake_that_gives_it():
    # Recall is 9/14 and precision 9/15, so 0.6 is a rounding; for 9/13 it is not.
    assert marks_for([[9, 5], [6, 50]], {"a.recall": "0.6"})["a.recall"].verdict == "imprecise"
    result = marks_for([[9, 4], [6, 50]], {"a.recall": "0.6"})["a.recall"]
    assert result.mistakes[0] == "precision-recall-swapped"
