"""What the matrix, baseline, costs and tuning kinds promise alike."""

import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.catalogue.checking import problems_in
from handscore.catalogue.course import bundled_course, find_exercise
from handscore.catalogue.exercise_files import load_exercise
from handscore.kinds import generate, kind_named
from handscore.kinds.shared.exposure import exposes
from handscore.kinds.shared.kind import Order
from handscore.question.errors import InputError
from tests.support.fields import exercise

KINDS = ("matrix", "baseline", "costs", "tuning")
ENTRIES = [e for lesson in bundled_course().lessons for e in lesson.entries if e.kind in KINDS]
SKILLS = [skill.id for name in KINDS for skill in kind_named(name).skills]
MISTAKES = {m.id: m for name in KINDS for m in kind_named(name).mistakes if m.skill in SKILLS}
# These need a model, a column or a remainder that a drill is sure to have only when asked to.
ON_REQUEST = ("runner-up", "chose-on-test", "unrounded-count")


def assert_code_prints_printout(found):
    debrief, out = found.debrief(), StringIO()
    with redirect_stdout(out):
        exec(debrief.code, {})
    assert out.getvalue().rstrip("\n") == debrief.printout.rstrip("\n") != ""


@pytest.mark.parametrize("name", [entry.id for entry in ENTRIES])
def test_the_debriefs_code_prints_its_printout_and_the_words_fit_the_screen(name):
    found = find_exercise(name)
    assert_code_prints_printout(found)
    assert len(found.story) <= 225
    for expected in map(found.key().__getitem__, found.task().blanks):
        said = [hint.text for hint in expected.ladder] + [m.feedback for m in expected.mistakes]
        assert max(map(len, said)) <= 210


@pytest.mark.parametrize("skill", SKILLS)
def test_variants_share_their_blanks_differ_in_numbers_and_show_the_skills_mistakes(skill):
    variants = [generate(Order(3, variant, skill=skill)) for variant in range(1, 6)]
    assert variants[0] == generate(Order(3, 1, skill=skill))
    assert len({(each.labels, tuple(each.task().blanks)) for each in variants}) == 1
    assert len({each.task().views for each in variants}) >= 4
    own = [m.id for m in MISTAKES.values() if m.skill == skill and m.id not in ON_REQUEST]
    own = own or ["fp-fn-swapped", "precision-recall-swapped", "rows-columns-swapped"]
    for each in variants:
        assert [mistake for mistake in own if not exposes(each, mistake)] == []
    assert_code_prints_printout(variants[0])


@pytest.mark.parametrize("mistake", ON_REQUEST)
def test_a_drill_can_be_made_to_show_a_rarer_mistake(mistake):
    assert exposes(generate(Order(3, skill=MISTAKES[mistake].skill, expose=mistake)), mistake)


@pytest.mark.parametrize(
    ("skill", "classes"),
    [("fill-matrix", 3), ("balanced-accuracy", 3), ("error-costs", 2), ("choosing-k", 3)],
)
def test_setting_classes_and_size_are_honoured(skill, classes):
    found = generate(Order(1, skill=skill, setting="facies", classes=classes, size=36))
    confusion = found.field.data if found.kind == "costs" else found.confusion
    assert confusion.labels == ("sandstone", "siltstone", "shale")[:classes]
    assert confusion.total == 36


@pytest.mark.parametrize(
    ("skill", "options", "said"),
    [
        ("most-confused", {"classes": 2}, "3 to 5 classes"),
        ("most-confused", {"setting": "dolomite"}, "needs 3 classes"),
        ("fill-matrix", {"size": 90}, "to 40 samples"),
        ("read-matrix", {"shape": "tags"}, "Leave shape out"),
        ("specificity", {"size": 8}, "20 to 300 samples"),
        ("specificity", {"edge": "perfect-class"}, "Leave edge out"),
        ("specificity", {"expose": "line-total"}, "cannot show in this drill"),
        ("error-costs", {"classes": 3}, "takes 2 classes"),
        ("error-costs", {"setting": "iris", "size": 40}, "validation samples in iris"),
        ("choosing-k", {"model": "forest"}, "knn or tree"),
        ("choosing-k", {"setting": "mars"}, "no setting called"),
    ],
)
def test_impossible_options_are_refused(skill, options, said):
    with pytest.raises(InputError, match=said):
        generate(replace(Order(1, skill=skill), **options))


def test_a_task_is_ready_before_scikit_learn_or_numpy_is():
    script = (
        "import sys; from handscore.catalogue.course import find_exercise\n"
        f"for name in {[entry.id for entry in ENTRIES]}: find_exercise(name).task()\n"
        "print({'sklearn', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", KINDS)
def test_the_first_format_still_opens(kind):
    found = load_exercise(Path(__file__).parents[1] / "formats" / f"{kind}-1.toml")
    assert (found.kind, problems_in(found)) == (kind, [])


NAMES = st.permutations(["[UNK]", "砂岩", "accuracy", 'a "b"', "=1+1", "{x", "7"])
COUNT = st.integers(0, 12)
SHARE = st.integers(0, 20).map(lambda twentieths: twentieths / 20)


def some(*names):
    return st.lists(st.sampled_from(names), min_size=1, max_size=2)


@st.composite
def files(draw, kind):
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
        fields["given"] = draw(st.sampled_from(["data", "report"]))
        fields["ask"] = draw(some("cells", "most-confused", "tp", "fp", "fn", "all"))
    if kind == "tuning":
        fields["scores"] = [[k, draw(SHARE), draw(SHARE)] for k in (1, 5, 9)]
        fields["diagnose"] = draw(st.lists(st.sampled_from([1, 5, 9]), max_size=1))
    return fields


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=15)
@given(data=st.data())
def test_any_file_is_refused_clearly_or_is_sound(kind, data):
    try:
        found = exercise(kind, **data.draw(files(kind)))
    except InputError as error:
        assert ":" in str(error)
        return
    assert problems_in(found) == []
    assert_code_prints_printout(found)
