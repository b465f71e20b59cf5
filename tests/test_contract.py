"""Every kind through the terminal's front ends, with no front end knowing which it is."""

import pytest

from handscore.catalogue.checking import problems_in
from handscore.catalogue.course import find_exercise
from handscore.catalogue.exercise_files import load_exercise, save_exercises
from handscore.kinds import all_skills, generate
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from tests.support.cli import handscore
from tests.support.course import ENTRIES, ONE_OF_EACH_KIND
from tests.support.marking import report
from tests.support.pilot import playing

LABELS = [["[UNK]", "[0, 5)", "<b>", "=1+1"], ["grès", "砂岩", "accuracy", "[/x]"]]
MATRIX = [[5, 1, 0, 2], [0, 6, 1, 0], [3, 0, 7, 1], [0, 0, 2, 8]]


@pytest.mark.parametrize("name", [entry.id for entry in ENTRIES])
def test_plain_mode_accepts_the_keys_answers(name):
    exercise = find_exercise(name)
    key, blanks = exercise.key(), exercise.task().blanks
    out = handscore("play", name, typed="".join(f"{key[b].answer}\n" for b in blanks)).out
    assert out.count("✓ correct") == sum(blank.scored for blank in blanks.values())


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
async def test_the_app_accepts_the_keys_answers(name):
    exercise = find_exercise(name)
    async with playing(name) as user:
        attempt = user.app.screen.attempt
        for blank in exercise.task().blanks:
            expected = exercise.key()[blank]
            chosen = expected.choices and ["space"] * (expected.choices.index(expected.answer) + 1)
            await user.press(*(chosen or expected.answer), "enter")
        await user.sees(
            "results" if exercise.sequel(attempt.sheet.texts) is None else "enter check"
        )
        assert attempt.sheet.solved


@pytest.mark.parametrize("skill", all_skills())
def test_each_skills_drills_are_sound_and_survive_being_saved(skill, tmp_path):
    for seed, difficulty in enumerate(Difficulty):
        exercise = generate(DrillSpec(seed, skill=skill, difficulty=difficulty))
        assert problems_in(exercise) == []
        assert skill in {exercise.key()[blank].skill for blank in exercise.task().blanks}
        [path] = save_exercises([exercise], tmp_path / difficulty)
        assert load_exercise(path) == exercise


@pytest.mark.parametrize("labels", LABELS)
async def test_awkward_labels_come_through_as_typed(labels, tmp_path):
    [path] = save_exercises([report(MATRIX, labels, id="awkward", title=labels[0])], tmp_path)
    plain = handscore("play", path, typed="skip\n" * 50).out
    async with playing(path) as user:
        await user.answer("5", "99")
        await user.sees("Wrong")
        sheet = user.text
        await user.press("escape", "f")
        await user.sees("scikit-learn prints")
        for shown in (plain, sheet, user.text):
            assert all(label in shown for label in labels)
