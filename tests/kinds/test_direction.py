from fractions import Fraction
from itertools import product

import pytest

from handscore.catalogue.checking import problems_in
from handscore.kinds import generate
from handscore.kinds.direction.changes import CHANGES
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.fields import exercise, judged

AMOUNT = 3


def direction(**fields):
    return exercise("direction", **{"labels": ["a", "b"], "ask": ["all"], **fields})


def measures(tp, fp, fn, tn):
    shares = {
        "precision": (tp, tp + fp), "recall": (tp, tp + fn), "specificity": (tn, tn + fp),
        "fpr": (fp, fp + tn), "fnr": (fn, fn + tp), "npv": (tn, tn + fn),
        "f1": (2 * tp, 2 * tp + fp + fn), "accuracy": (tp + tn, tp + fp + fn + tn),
    }  # fmt: skip
    scores = {name: Fraction(*share) for name, share in shares.items() if share[1]}
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, **scores}


def every_outcome(change, tp, fp, fn, tn):
    n = AMOUNT
    if change == "raise-threshold":
        return [(tp - a, fp - b, fn + a, tn + b) for a in range(tp + 1) for b in range(fp + 1)]
    if change in ("lower-threshold", "weight-up"):
        return [(tp + a, fp + b, fn - a, tn - b) for a in range(fn + 1) for b in range(tn + 1)]
    return [{
        "add-tp": (tp + n, fp, fn, tn), "add-fp": (tp, fp + n, fn, tn),
        "add-fn": (tp, fp, fn + n, tn), "add-tn": (tp, fp, fn, tn + n),
        "rarer": (tp, fp * n, fn, tn * n), "commoner": (tp * n, fp, fn * n, tn),
        "copy-all": (tp * n, fp * n, fn * n, tn * n),
        "swap-classes": (tn, fn, fp, tp), "flip-calls": (fn, tn, tp, fp),
    }[change]]  # fmt: skip


def by_brute_force(change, starts):
    signs = {}
    for counts in starts:
        old = measures(*counts)
        for outcome in every_outcome(change, *counts):
            for name, new in measures(*outcome).items():
                signs.setdefault(name, set()).add((new > old[name]) - (new < old[name]))
    words = {(1,): "up", (-1,): "down", (0,): "same", (0, 1): "up or same", (-1, 0): "down or same"}
    return {name: words.get(tuple(sorted(seen)), "cannot tell") for name, seen in signs.items()}


@pytest.mark.parametrize("change", CHANGES)
def test_every_direction_agrees_with_brute_force(change):
    fields = {"change": change, **({"amount": AMOUNT} if CHANGES[change].amount else {})}
    anything = direction(**fields)
    expected = by_brute_force(change, product((1, 2, 4), repeat=4))
    assert {blank: each.answer for blank, each in anything.key().items()} == expected
    assert problems_in(anything) == []
    for tp, fp, fn, tn in [*product((1, 3), repeat=4), (2, 3, 4, 6), (7, 2, 1, 5)]:
        found = direction(**fields, matrix=[[tp, fn], [fp, tn]])
        answers = {blank: step.answer for blank, step in found.steps.items()}
        assert answers == by_brute_force(change, [(tp, fp, fn, tn)]), (tp, fp, fn, tn)


@pytest.mark.parametrize(
    ("blank", "typed", "result"),
    [
        ("recall", "down", "correct"),
        ("recall", "up", "direction-reversed"),
        ("tp", "same", "move-missed"),
        ("fp", "cannot tell", "sure-as-unsure"),
        ("precision", "up", "unsure-as-sure"),
        ("usual-precision", "up", "correct"),
        ("auc", "same", "correct"),
        ("auc", "down", "move-imagined"),
    ],
)
def test_a_raised_threshold(blank, typed, result):
    found = direction(change="raise-threshold", ask=["all", "usual-precision", "auc"])
    assert judged(found, {blank: typed}) == [result]


def test_a_false_certainty_is_answered_with_an_example_each_way():
    found = direction(change="raise-threshold", matrix=[[3, 1], [2, 4]])
    assert mark(found.key(), {"precision": "up"})["precision"].feedback == (
        "If 1 FP becomes TN, precision rises from 0.60 to 0.75. "
        "If 1 TP becomes FN, precision falls from 0.60 to 0.50."
    )


@pytest.mark.parametrize(
    ("after", "right", "opposite", "precision"),
    [
        ([[5, 5], [1, 19]], "raised", "lowered", "up"),
        ([[9, 1], [9, 11]], "lowered", "raised", "down"),
        ([[8, 2], [12, 48]], "3", "4", "down"),
        ([[16, 4], [4, 16]], "4", "3", "up"),
    ],
)
def test_the_change_is_found_from_two_matrices(after, right, opposite, precision):
    found = direction(matrix=[[8, 2], [4, 16]], after=after)
    assert judged(found, {"change": right, "precision": precision}) == ["correct"] * 2
    assert judged(found, {"change": opposite}) == ["direction-reversed"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "give either a change"),
        ({"change": "raise"}, "raise-threshold"),
        ({"change": "swap-classes", "amount": 5}, "takes none"),
        ({"change": "add-tn", "ask": ["auc"]}, "cannot be asked"),
        ({"change": "add-tn", "matrix": [[1, 0], [1, 1]]}, "matrix"),
        ({"matrix": [[2, 2], [2, 2]], "after": [[3, 1], [1, 3]]}, "Mend the counts"),
        ({"matrix": [[2, 2], [2, 2]], "after": [[2, 2], [2, 2]]}, "Mend the counts"),
    ],
)
def test_bad_files_are_refused(fields, said):
    with pytest.raises(InputError, match=said):
        direction(**fields)


def test_a_drill_takes_a_shape():
    assert generate(DrillSpec(1, skill="direction", shape="backwards")).after
    with pytest.raises(InputError, match="threshold, data, backwards"):
        generate(DrillSpec(1, skill="direction", shape="tags"))


def test_a_worked_step_gives_the_formula_and_the_move():
    found = direction(change="add-tn", amount=10, matrix=[[3, 1], [2, 4]], ask=["accuracy"])
    assert found.key()["accuracy"].worked_step.text == (
        "Accuracy = (TP + TN) / (TP + TN + FP + FN). It rises from 0.70 to 0.85. So: up."
    )
