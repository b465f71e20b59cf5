"""The bundled course as a teacher would check it, and written follow-up questions."""

import pytest
from msgspec import structs

from handscore.attempt.events import Action
from handscore.catalogue.course import bundled_course, find_exercise
from handscore.catalogue.missions import missions
from handscore.learning.learner import Learner
from handscore.question.errors import InputError
from handscore.question.marking import mark
from tests.support.cli import handscore
from tests.support.fields import exercise
from tests.support.pilot import running

LESSONS = bundled_course().lessons
OPTIONS = [
    {"text": "Misses", "why": "Recall is the lower.", "right": True},
    {"text": "False alarms", "why": "Those lower precision.", "mistake": "fp-fn-swapped"},
    {"text": "Neither", "why": "Both scores are below 1."},
]


def with_follow_up(options=OPTIONS):
    question = {"skill": "recall", "text": "Which error is commoner?", "options": options}
    data = {"labels": ["a", "b"], "matrix": [[6, 3], [1, 10]], "ask": ["a.recall"]}
    return exercise("matrix", **data, follow_up=[question])


def test_a_follow_up_is_asked_last_and_answers_each_option_with_its_reason():
    found = with_follow_up()
    assert [*found.task().blanks] == ["a.recall", "follow-up-1"]
    right, named, other = (mark(found.key(), {"follow-up-1": n})["follow-up-1"] for n in "123")
    assert (right.verdict, right.feedback) == ("correct", "Recall is the lower.")
    assert (named.mistakes, named.feedback) == (("fp-fn-swapped",), "Those lower precision.")
    assert other.mistakes == ("misread-number",)


def test_a_follow_up_without_a_right_option_is_refused():
    with pytest.raises(InputError, match="follow_up, item 1: Mark exactly one"):
        with_follow_up(OPTIONS[1:])


def test_lesson_two_speaks_of_a_tie_once_to_someone_who_rounds_as_usual():
    told = [
        name
        for name in LESSONS[1].files
        for found in [find_exercise(name)]
        for result in mark(found.key(), {s.id: s.answer for s in found.asked_steps()}).values()
        if "halfway, so" in result.feedback
    ]
    assert told == ["halfway"]


def test_a_lessons_mission_is_checked(tmp_path):
    (tmp_path / "lesson.toml").write_text('title = "T"\nmission = "find-them-al"')
    assert 'Did you mean "find-them-all"' in handscore("check", tmp_path).out


async def test_a_lesson_opens_its_mission_in_the_lab():
    async with running() as user:
        await user.press("enter")
        await user.sees("see it in the lab")
        await user.press("l")
        await user.sees(missions()["no-false-alarms"].title)


@pytest.mark.parametrize("lesson", LESSONS[1:-1], ids=lambda lesson: lesson.folder.name)
def test_each_lesson_after_the_first_asks_what_a_number_means(lesson):
    found = [*map(find_exercise, lesson.files)]
    in_words = ("meaning", "concepts", "direction")
    assert any(each.follow_up or each.kind in in_words for each in found)


def test_a_word_problem_comes_before_the_whole_report():
    assert "word-problem" in [entry.kind for lesson in LESSONS[:3] for entry in lesson.entries]


def test_half_done_work_survives_the_rewording_of_its_exercise():
    earlier = structs.replace(find_exercise("clinic"), story="As it once read.", follow_up=())
    Learner().open(earlier, "course").apply(Action.ANSWER, "ill.tp", "2")
    assert Learner().open(find_exercise("clinic"), "course").sheet.texts == {"ill.tp": "2"}
    assert not Learner().open(find_exercise("clinic"), "course", restart=True).sheet.texts
    assert Learner().latest_unfinished("course") is None
