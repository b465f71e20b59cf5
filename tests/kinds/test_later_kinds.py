"""What the kinds from thresholds to concept checks promise alike."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.catalogue.checking import problems_in
from handscore.catalogue.course import bundled_course, find_exercise
from handscore.catalogue.exercise_files import load_exercise
from handscore.kinds import generate, kind_named
from handscore.kinds.shared.exposure import exposes
from handscore.kinds.shared.kind import Difficulty, Order
from handscore.question.errors import InputError
from tests.kinds.test_judging_kinds import NAMES, SHARE, assert_code_prints_printout
from tests.support.fields import exercise

COMPUTED = ("threshold", "be-the-classifier", "cross-entropy", "regression")
KINDS = (*COMPUTED, "concepts")
ENTRIES = [e for lesson in bundled_course().lessons for e in lesson.entries if e.kind in KINDS]
SKILLS = [skill.id for name in KINDS for skill in kind_named(name).skills]
MISTAKES = {m.id: m for name in KINDS for m in kind_named(name).mistakes if m.skill in SKILLS}
ALWAYS_SHOWN = {
    "threshold-scores": ("fp-fn-swapped", "precision-recall-swapped", "threshold-excluded"),
    "threshold-choice": ("requirement-missed", "requirement-overpaid"),
    "be-the-classifier": ("baseline-from-rare-class", "unlabelled-counted"),
    "score-calls": ("fp-fn-swapped", "precision-recall-swapped", "accuracy-instead"),
    "sample-loss": ("wrong-probability", "minus-dropped", "log-base-ten", "no-logarithm"),
    "cross-entropy": ("losses-summed", "log-of-mean", "wrong-probability"),
    "mae": ("signs-cancelled", "errors-summed", "mae-mse-swapped"),
    "mse": ("mae-mse-swapped", "squared-after-mean", "root-taken"),
    "r2": ("r2-not-subtracted", "r2-from-mae", "r2-as-correlation"),
}


@pytest.mark.parametrize("name", [entry.id for entry in ENTRIES])
def test_the_debriefs_code_prints_its_printout_and_the_words_fit_the_screen(name):
    first = find_exercise(name)
    sequel = first.sequel({blank: each.answer for blank, each in first.key().items()})
    for found in filter(None, (first, sequel)):
        if found.kind in COMPUTED:
            assert_code_prints_printout(found)
        assert len(found.story) <= 225
        for expected in map(found.key().__getitem__, found.task().blanks):
            said = [hint.text for hint in expected.ladder] + [m.feedback for m in expected.mistakes]
            assert max(map(len, said)) <= 210


@pytest.mark.parametrize("skill", SKILLS)
def test_variants_share_their_scored_blanks_differ_and_show_the_skills_mistakes(skill):
    variants = [generate(Order(3, variant, skill=skill)) for variant in range(1, 5)]
    assert variants[0] == generate(Order(3, 1, skill=skill))
    assert len({tuple(each.task().blanks) for each in variants}) == 1
    assert len({(each.task().views, each.task().questions) for each in variants}) == 4
    assert any(blank.scored for blank in variants[0].task().blanks.values())
    for each in variants:
        assert [
            mistake for mistake in ALWAYS_SHOWN.get(skill, ()) if not exposes(each, mistake)
        ] == []


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_drill_can_be_made_to_show_any_mistake(mistake):
    order = Order(3, skill=MISTAKES[mistake].skill, difficulty=Difficulty.EASY, expose=mistake)
    assert exposes(generate(order), mistake)


@pytest.mark.parametrize(
    ("skill", "classes"), [("threshold-choice", 2), ("score-calls", 3), ("cross-entropy", 4)]
)
def test_setting_classes_size_and_model_are_honoured(skill, classes):
    found = generate(Order(1, skill=skill, setting="facies", classes=classes, size=8, model="lda"))
    assert found.task().classes == ("sandstone", "siltstone", "shale", "limestone")[:classes]
    assert len(found.samples) == 8
    assert "LDA" in found.story


@pytest.mark.parametrize(
    ("skill", "options", "said"),
    [
        ("threshold-scores", {"classes": 3}, "takes 2 classes"),
        ("threshold-scores", {"model": "knn"}, "graded probabilities"),
        ("threshold-choice", {"size": 4}, "8 to 20 samples"),
        ("be-the-classifier", {"model": "baseline"}, "takes part in this drill anyway"),
        ("cross-entropy", {"setting": "dolomite", "classes": 3}, "needs 3 classes"),
        ("mae", {"setting": "spam"}, "soil-moisture"),
        ("mae", {"edge": "worse-than-mean"}, "Choose the skill r2"),
        ("mse", {"classes": 2}, "Leave classes out"),
        ("leakage", {"setting": "spam"}, "Leave setting out"),
        ("leakage", {"expose": "semi-self-swapped"}, "cannot show in this drill"),
    ],
)
def test_impossible_options_are_refused(skill, options, said):
    with pytest.raises(InputError, match=said):
        generate(Order(1, skill=skill, **options))


def test_a_task_is_ready_before_scikit_learn_or_numpy_is():
    script = (
        "import sys; from handscore.catalogue.course import find_exercise\n"
        f"for name in {[entry.id for entry in ENTRIES]}: find_exercise(name).task()\n"
        "find_exercise('your-turn').sequel({'call-A': 'dolomite'}).task()\n"
        "print({'sklearn', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", KINDS)
def test_the_first_format_still_opens(kind):
    found = load_exercise(Path(__file__).parents[1] / "formats" / f"{kind}-1.toml")
    assert (found.kind, problems_in(found)) == (kind, [])


@st.composite
def files(draw, kind):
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


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=20)
@given(data=st.data())
def test_any_file_is_refused_clearly_or_is_sound(kind, data):
    try:
        found = exercise(kind, **data.draw(files(kind)))
    except InputError as error:
        assert ":" in str(error)
        return
    assert problems_in(found) == []
    if kind in COMPUTED:
        assert_code_prints_printout(found)
    if hasattr(found, "steps"):
        # The worked steps use our own formulas, so they must reach scikit-learn's values.
        ours, theirs = ({b: e.value for b, e in k.items()} for k in (found.steps(), found.key()))
        assert ours == pytest.approx(theirs, abs=1e-9)
