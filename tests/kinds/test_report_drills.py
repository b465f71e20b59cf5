from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.kinds import generate, kind_named
from handscore.kinds.shared.setting_files import bundled_settings
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import exposes
from handscore.models.classifiers import MODELS
from handscore.question.errors import InputError
from handscore.scores.skills import SKILLS
from handscore.tui.drawing.placement import place

ORDINARY_SKILLS = [
    skill.id for skill in kind_named("report").skills if skill.id != "zero-denominator"
]


def assert_can_tell(exercise):
    key, labels = exercise.key(), exercise.confusion.labels
    precision, recall, f1, tp = (
        [key[f"{label}.{measure}"].value for label in labels]
        for measure in ("precision", "recall", "f1", "tp")
    )
    assert all(abs(p - r) >= 0.02 for p, r in zip(precision, recall, strict=True))
    assert any((p + r) / 2 - f > 0.01 for p, r, f in zip(precision, recall, f1, strict=True))
    assert len(set(tp)) == len(tp)
    assert 8 <= len(exercise.samples) <= 40


@settings(max_examples=60)
@given(st.integers(0, 10**9), st.sampled_from(["", *ORDINARY_SKILLS]), st.sampled_from(Difficulty))
def test_every_drill_can_tell_a_wrong_method_from_the_right_one(seed, skill, difficulty):
    exercise = generate(DrillSpec(seed, skill=skill, difficulty=difficulty))
    assert_can_tell(exercise)
    key, blanks = exercise.key(), exercise.task().blanks
    assert not skill or skill in {key[blank].skill for blank in blanks}
    possible = {mistake.type.id for blank in blanks for mistake in key[blank].mistakes}
    for mistake in possible.intersection(SKILLS[skill].shows.split() if skill else ()):
        assert exposes(exercise, mistake), mistake


@pytest.mark.parametrize("name", bundled_settings())
def test_each_setting_gives_its_largest_drill_and_fits_a_small_terminal(name):
    classes = len(bundled_settings()[name].labels)
    exercise = generate(DrillSpec(1, setting=name, classes=classes, size=40))
    assert_can_tell(exercise)
    assert (len(exercise.samples), len(exercise.labels)) == (40, classes)
    assert exercise.credit.startswith(
        "Real data" if bundled_settings()[name].dataset else "Synthetic"
    )
    assert place(exercise.task().views[0].blocks[0], 49, 7)


@pytest.mark.parametrize("name", MODELS)
def test_the_story_names_the_model(name):
    assert MODELS[name].name.lower() in generate(DrillSpec(2, model=name)).story.lower()


@pytest.mark.parametrize(
    ("edge", "zeros"),
    [
        ("never-predicted", ("tp", "fp")),
        ("perfect-class", ("fp", "fn")),
        ("absent-class", ("tp", "fn")),
    ],
)
def test_edge_cases_come_on_purpose(edge, zeros):
    counts = generate(DrillSpec(3, edge=edge)).confusion.counts
    assert any(not any(each[role] for role in zeros) for each in counts)


def test_variants_share_their_shape_and_not_their_samples():
    order = DrillSpec(4, difficulty=Difficulty.HARD)
    variants = [generate(replace(order, variant=n)) for n in range(5)]
    assert len({(len(e.samples), len(e.labels), len(e.task().blanks)) for e in variants}) == 1
    assert len({each.samples for each in variants}) == 5
    assert generate(order) == variants[0]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"classes": 5, "size": 8}, "20 to 40"),
        ({"setting": "spam", "classes": 3}, "lithologies"),
        ({"setting": "landslide"}, 'Did you mean "landslides"'),
        ({"skill": "multiclass-counts", "classes": 2}, "3 to 5 classes"),
    ],
)
def test_impossible_options_say_what_is_possible(options, advice):
    with pytest.raises(InputError, match=advice):
        generate(DrillSpec(1, **options))
