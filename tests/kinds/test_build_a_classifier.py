from itertools import permutations, product

import pytest

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Action
from handscore.attempt.grading import grade
from handscore.attempt.papers import Paper, Question
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.cli import handscore
from tests.support.exporting import toml_file
from tests.support.fields import exercise, judged

BOXES = ("tp", "fp", "fn", "tn")


def build(**fields):
    usual = {"total": 100, "conditions": [["accuracy", "=", 0.9], ["recall", "=", 0]]}
    return exercise("build-a-classifier", **{"labels": ["a", "b"], **usual, **fields})


def small():
    return build(total=5, conditions=[["accuracy", ">=", 0.6], ["precision", "<=", 0.5]])


def meets_small(tp, fp, fn, tn):
    return tp + fp + fn + tn == 5 and 0 < tp + fn < 5 and tp + tn >= 3 and tp <= fp


def score(found, *counts):
    paper = Paper("test", "Test", 1, (Question(found, 1),))
    return grade(paper, [dict(zip(BOXES, map(str, counts), strict=False))]).score


def test_a_matrix_earns_everything_if_it_meets_the_conditions_and_else_nothing():
    found = small()
    for counts in product(range(3), range(3), range(3), range(5)):
        assert score(found, *counts) == meets_small(*counts), counts


@pytest.mark.parametrize(
    ("counts", "points"),
    [((0, 0, 10, 90), 1), ((0, 7, 3, 90), 1), ((0, 10, 0, 90), 0), ((0,), 0), ((0, 0, 0, 0), 0)],
)
def test_ninety_percent_accurate_with_no_recall(counts, points):
    assert score(build(), *counts) == points


@pytest.mark.parametrize("order", [*permutations(BOXES)][::5])
def test_whatever_is_tried_in_any_order_ends_in_a_right_matrix(order):
    attempt = Attempt(small())
    # Wrong counts are left standing while the other boxes are tried.
    for count, box in product((2, 5, 1, 4, 0, 3) * 3, order):
        if not attempt.sheet.finished:
            attempt.apply(Action.ANSWER, box, str(count))
    assert attempt.sheet.solved
    assert meets_small(*(int(attempt.sheet.texts[box]) for box in BOXES))


@pytest.mark.parametrize(
    ("answers", "results"),
    [
        ({"tp": "80"}, ["percent-as-count"]),
        ({"tp": "15"}, ["condition-missed"]),
        ({"fp": "4"}, ["fp-fn-swapped"]),
        ({"tn": "99"}, ["wrong-total"]),
        ({"tp": "2.5"}, ["wrong"]),
        ({"tp": "0.8*20", "fn": "20-16"}, ["correct", "correct"]),
        ({"tp": "3", "fp": "16"}, ["condition-missed", "correct"]),
    ],
)
def test_mistakes(answers, results):
    found = build(positives=20, conditions=[["recall", "=", 0.8], ["precision", "=", 0.5]])
    assert judged(found, answers) == results


def test_feedback_gives_the_score_that_the_counts_make():
    found = build(positives=6, conditions=[["accuracy", ">=", 0.9], ["recall", "=", 0]])
    assert mark(found.key(), {"tp": "0", "fp": "9"})["fp"].feedback == (
        "That makes accuracy 85%, and it must be at least 90%. With TP 0, FP must be lower."
    )


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_a_platform_that_marks_each_box_alone_refuses(platform, tmp_path):
    quiz = toml_file(tmp_path / "q.toml", title="Q", question=[{"skill": "build-a-classifier"}])
    outcome = handscore("export", platform, quiz, "--out", tmp_path / "out")
    assert outcome.status and "mark each box alone" in outcome.err
    assert [path.name for path in tmp_path.iterdir() if "out" in path.name] == []


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"positives": 20}, "no matrix of whole numbers"),
        ({"positives": 100}, "fewer than the total"),
        ({"total": 500}, "at most 100"),
        ({"conditions": [["recal", "=", 1]]}, 'Did you mean "?recall'),
    ],
)
def test_bad_files_are_refused(fields, said):
    with pytest.raises(InputError, match=said):
        build(**fields)
