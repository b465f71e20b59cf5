"""Arbitrary data in the fields of every kind. The report's is in test_report.py."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.catalogue.checking import problems_in
from handscore.kinds.direction.changes import CHANGES
from handscore.question.errors import InputError
from handscore.scores.four_counts import SCORES
from tests.support.debriefs import assert_code_prints_printout
from tests.support.fields import exercise

NAMES = st.permutations(["[UNK]", "砂岩", "accuracy", 'a "b"', "=1+1", "{x", "7"])
COUNT = st.integers(0, 12)
SHARE = st.integers(0, 20).map(lambda twentieths: twentieths / 20)


def some(*names):
    return st.lists(st.sampled_from(names), min_size=1, max_size=2)


@st.composite
def with_a_matrix(draw, kind):
    classes, names = 2 if kind == "costs" else draw(st.integers(2, 3)), draw(NAMES)
    matrix = [[draw(COUNT) for _ in range(classes)] for _ in range(classes)]
    fields = {"labels": names[:classes], "digits": draw(st.integers(1, 3))}
    if kind == "costs":
        mirrored = [row[::-1] for row in matrix]
        models = [{"name": names[2], "matrix": matrix}, {"name": names[3], "matrix": mirrored}]
        prices = {"miss_cost": draw(COUNT) + 1, "false_alarm_cost": draw(COUNT) + 1}
        return {**fields, **prices, "model": models, "ask": ["all"]}
    fields["matrix"] = matrix
    if kind == "matrix":
        rows = [
            [names[a], names[p]] for a, row in enumerate(matrix) for p, n in enumerate(row)
            for _ in range(n)
        ]  # fmt: skip
        fields |= {"samples": rows, "transpose": draw(st.booleans())}
        fields["given"] = draw(st.sampled_from(["data", "report", "array"]))
        fields["ask"] = draw(
            some("cells", "most-confused", "tp", "fp", "fn", "all", f"{names[0]}.true-share")
        )
        if draw(st.booleans()):
            fields |= {"training": matrix[::-1], "ask": draw(some("recall", "accuracy", "kappa"))}
    if kind == "tuning":
        fields["scores"] = [[k, draw(SHARE), draw(SHARE)] for k in (1, 5, 9)]
        fields["diagnose"] = draw(st.lists(st.sampled_from([1, 5, 9]), max_size=1))
    return fields


@st.composite
def with_rows(draw, kind):
    names = draw(NAMES)
    label, value = st.sampled_from(names[:2]), st.integers(-30, 30).map(lambda tenths: tenths / 10)

    def rows(*cells, least=2):
        return draw(st.lists(st.tuples(*cells), min_size=least, max_size=5))

    if kind == "regression":
        return {"samples": rows(value, value), "ask": ["all"]}
    if kind == "concepts":
        options = [{"text": n, "why": n, "right": draw(st.booleans())} for n in names[:2]]
        return {"checks": [{"skill": "splits", "text": names[2], "options": options}]}
    fields = {"labels": names[:2]}
    if kind == "be-the-classifier":
        samples = rows(label, label, value, value, least=1)
        calls = [draw(st.sampled_from(["", *names[:2]])) for _ in samples]
        fields |= {"samples": samples, "calls": draw(st.sampled_from([calls, []]))}
        training = [(name, 0, at) for at, name in enumerate(names[:2])] + rows(label, value, value)
        return fields | {"training": training, "caller": names[2], "plot": {"x": "x", "y": "y"}}
    if kind == "threshold":
        wanted = draw(st.tuples(st.sampled_from(["precision", "recall"]), SHARE))
        fields |= {"thresholds": [draw(SHARE) // 0.2 / 10], "requirements": [wanted]}
    return fields | {"samples": rows(label, SHARE), "ask": ["all"]}


FILES = {kind: with_a_matrix(kind) for kind in ("matrix", "baseline", "costs", "tuning")} | {
    kind: with_rows(kind)
    for kind in ("threshold", "be-the-classifier", "cross-entropy", "regression", "concepts")
}


@st.composite
def in_words(draw, kind):
    fields = {"labels": draw(NAMES)[:2], "digits": draw(st.integers(1, 3))}
    if kind == "meaning":
        asked = draw(some("precision", "recall", "f1", "accuracy", "npv", "fpr", "error-rate"))
        questions = [{form: name} for name in asked for form in ("sentence", "score")]
        matrix = [[draw(COUNT) for _ in range(2)] for _ in range(2)]
        return fields | {"matrix": matrix, "questions": questions}
    tp, fp, fn, tn = (draw(COUNT) for _ in range(4))
    facts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "positive": tp + fn, "wrong": fp + fn}
    facts |= {"predicted-positive": tp + fp, "right": tp + tn, "total": tp + fp + fn + tn}
    facts = dict(draw(st.permutations([*facts.items()]))[: draw(st.integers(3, 6))])
    if kind == "base-rates":
        facts = {name: draw(SHARE) for name in ("prevalence", "sensitivity", "fpr")}
    text = " ".join(f"{{{name}: <{name}> is {value};}}" for name, value in facts.items())
    return fields | {"text": text, "ask": ["all"]}


FILES |= {kind: in_words(kind) for kind in ("word-problem", "meaning", "base-rates")}


def with_two_classes(**fields):
    return st.fixed_dictionaries({"labels": NAMES.map(lambda names: names[:2]), **fields})


def pair_of(part):
    return st.tuples(part, part)


FILES |= {
    "ranking": with_rows("ranking"),
    "direction": with_two_classes(
        change=st.sampled_from([*CHANGES]),
        matrix=pair_of(pair_of(st.integers(1, 12))),
        ask=st.just(["all"]),
    ),
    "build-a-classifier": with_two_classes(
        total=COUNT,
        conditions=st.lists(
            st.tuples(st.sampled_from(SCORES), st.sampled_from(["=", ">=", "<="]), SHARE),
            min_size=1,
            max_size=2,
        ),
    ),
    "roc-curve": with_two_classes(
        points=pair_of(pair_of(SHARE)),
        sizes=pair_of(st.sampled_from([1, 20, 400])),
        ask=some("strictest", "rates", "precision", "auc"),
    ),
}


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=20)
@given(data=st.data())
def test_any_file_is_refused_clearly_or_is_sound(kind, data):
    try:
        found = exercise(kind, **data.draw(FILES[kind]))
    except InputError as error:
        assert ":" in str(error)
        return
    assert problems_in(found) == []
    assert_code_prints_printout(found)
    # Worked steps use our own formulas, so those must reach scikit-learn's values.
    ours = {blank: step.exact for blank, step in found.steps.items()}
    assert ours == pytest.approx({b: each.number for b, each in found.key().items()}, abs=1e-9)
