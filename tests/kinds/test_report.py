import contextlib
import io
from pathlib import Path
from textwrap import indent

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import classification_report, multilabel_confusion_matrix

from handscore.catalogue.checking import problems_in
from handscore.catalogue.course import find_exercise
from handscore.kinds import generate
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.variants import exposes
from handscore.models.report import Scores, score_together, scores
from handscore.question.marking import mark
from handscore.question.step import exact
from handscore.question.task import Swatch
from handscore.scores.confusion import matrix_of
from tests.support.marking import report


@st.composite
def label_pairs(draw):
    """Few samples and up to five classes, so that zero denominators are common."""
    classes = draw(st.integers(2, 5))
    label = st.integers(0, classes - 1)
    return classes, draw(st.lists(st.tuples(label, label), min_size=1, max_size=30))


@settings(max_examples=25)
@given(label_pairs())
def test_formulas_and_keys_agree_with_scikit_learn_on_the_samples_themselves(drawn):
    classes, pairs = drawn
    true, predicted = zip(*pairs, strict=True)
    options = {
        "labels": range(classes),
        "target_names": list("abcde"[:classes]),
        "zero_division": 0,
    }
    theirs = classification_report(true, predicted, output_dict=True, **options)
    values = {"accuracy": np.mean(np.equal(true, predicted))}
    for row in (*options["target_names"], "macro avg", "weighted avg"):
        for ours, name in (("precision", "precision"), ("recall", "recall"), ("f1", "f1-score")):
            values[f"{row.replace(' ', '-')}.{ours}"] = theirs[row][name]
    blocks = multilabel_confusion_matrix(true, predicted, labels=range(classes))
    for row, ((tn, fp), (fn, tp)) in zip("abcde", blocks, strict=False):
        counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "support": theirs[row]["support"]}
        values |= {
            f"{row}.{n}": v for n, v in {**counts, "accuracy": (tp + tn) / len(pairs)}.items()
        }

    exercise = report(matrix_of(pairs, classes))
    assert {id_: exercise.steps[id_].exact for id_ in values} == pytest.approx(values)
    assert {id_: exercise.key()[id_].value for id_ in values} == pytest.approx(values)
    for step in exercise.steps.values():
        assert step.exact == pytest.approx(exercise.key()[step.id].number, abs=1e-9), step.id
        routes = [exact(route) for route in step.also]
        assert all(v is None or np.isnan(v) or v == pytest.approx(step.exact) for v in routes)
    assert problems_in(exercise) == []

    debrief, printed = exercise.debrief(), io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(debrief.code, {})
    assert debrief.printout + "\n" == printed.getvalue()


@pytest.mark.parametrize(
    ("name", "matrix", "answers"),
    [
        (
            "dolomite-sandstone",
            ((24, 7), (1, 54)),
            {"dolomite.precision": "0.96", "dolomite.recall": "0.77", "dolomite.f1": "0.86"}
            | {"sandstone.precision": "0.89", "sandstone.f1": "0.93", "accuracy": "0.91"},
        ),
        ("three-lithologies", ((12, 4, 0), (4, 18, 0), (1, 3, 18)), {"accuracy": "0.80"}),
    ],
)
def test_the_fixed_exercises_keep_their_published_counts(name, matrix, answers):
    exercise = find_exercise(name)
    assert exercise.confusion.matrix == matrix
    assert {blank: exercise.key()[blank].answer for blank in answers} == answers


def test_the_closing_sentence_names_the_weak_spot():
    assert "finds 24 of the 31 that are a" in report([[24, 7], [1, 54]]).debrief().meaning
    # The lowest F1 is b's, 0.38 against 0.40, but the lowest score is a's recall.
    lowest = report([[2, 6, 0], [0, 5, 8], [0, 2, 30]]).debrief().meaning
    assert lowest.endswith("it finds 2 of the 8 that are a, a recall of 0.25.")
    assert "recall" not in report([[2, 6], [1, 9]], ask=("fn",)).debrief().meaning
    assert "no better than calling them all b" in report([[0, 3], [0, 17]]).debrief().meaning


@settings(max_examples=20)
@given(st.lists(label_pairs(), min_size=2, max_size=4))
def test_matrices_scored_in_one_call_get_what_each_gets_alone(drawn):
    matrices = [matrix_of(pairs, classes) for classes, pairs in drawn]
    score_together(matrices)
    for matrix in matrices:
        together, alone = scores(matrix), Scores(matrix)
        assert together.shared
        for k in range(len(matrix)):
            for measure in ("tp", "fp", "fn", "tn", "precision", "recall", "f1", "accuracy"):
                assert together.of_class(k, measure) == alone.of_class(k, measure)


def test_the_score_on_the_architecture_page_is_real_and_gets_all_that_the_page_promises():
    root = Path(__file__).parents[2]
    page = (root / "docs/architecture.md").read_text(encoding="utf-8")
    snippet = page.partition("```python\n")[2].partition("```")[0]
    assert indent(snippet, "    ") in (root / "src/handscore/scores/ratios.py").read_text("utf-8")
    assert 5 < len(snippet.splitlines()) <= 12

    key = report([[24, 7], [1, 54]], ask=("tn", "fn", "npv")).key()
    _, formula, pointer, worked = key["a.npv"].ladder
    assert formula.text == "NPV = TN / (TN + FN)."
    assert formula.picture.below == (Swatch("", 1, 1), " + ", Swatch("", 0, 1))
    assert pointer.spotlight.pairs == {(1, 1), (0, 1)}
    assert str(worked) == "NPV = TN / (TN + FN)\n    = 54 / (54 + 7)\n    = 54/61 ≈ 0.89"
    assert worked.shows == ("a.tn", "a.fn")
    assert mark(key, {"a.fn": "12", "a.npv": "54/66"})["a.npv"].verdict == "carried"
    assert exposes(generate(DrillSpec(1, skill="npv")), "specificity-for-npv")
