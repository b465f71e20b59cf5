import json
from pathlib import Path

import pytest

from handscore.attempt.events import Action
from handscore.learning.learner import Learner
from handscore.learning.quiz_choice import Terms, choose
from handscore.tui.quiz.opening import QuizOpening
from tests.support.cli import handscore
from tests.support.monkey import fumble
from tests.support.pilot import running
from tests.support.quizzes import RIGHT, SWAPPED, Room, write_quiz
from tests.support.terminal import HANDSCORE, Terminal


@pytest.fixture
def quiz(tmp_path):
    return write_quiz(tmp_path)


def sitting(name, size=(80, 24), **terms):
    return running(lambda learner: QuizOpening(choose(learner, str(name), Terms(**terms))), size)


async def test_nothing_is_given_away_before_handing_in(quiz):
    async with sitting(quiz) as user:
        await user.sees("Nothing is marked until you hand in")
        await user.answer(*RIGHT[:3])
        for key in "vvg?":
            await user.press(key)
            assert not {*"✓✗↳≈"} & {*user.text}
            assert "matrix" not in user.text and "Glossary" not in user.text
        await user.sees("No hints in a quiz.")
    assert Learner().mastery.answers == 0


async def test_from_answers_to_review_to_drill(quiz):
    async with sitting(quiz) as user:
        await user.sees("TP for cat")
        await user.answer(*SWAPPED)
        await user.sees("Hand in? 5 of 5 answered")
        await user.press("y")
        await user.sees("6 of 10 points (60%)")
        assert "You swapped FP and FN cost 4 points ✗ FP for cat: 3, wrong" in user.prose
        await user.press("v")
        await user.sees("FP = samples called cat")
        await user.press("9", "enter")
        await user.sees("6 of 10 points (60%)")
        await user.press("d")
        await user.sees("Drill 1")
        assert "you swapped FP and FN" in user.prose
    assert Learner().mastery.answers == 5


async def test_a_drill_starts_from_the_reviewed_sheet_too(quiz):
    async with sitting(quiz) as user:
        await user.sees("TP for cat")
        await user.answer(*SWAPPED)
        await user.press("y")
        await user.sees("6 of 10 points")
        await user.press("v")
        await user.sees("FP = samples called cat")
        await user.press("d")
        await user.sees("Drill 1")


async def test_moving_freely_keeps_what_was_typed(quiz):
    async with sitting(quiz, size=(60, 20)) as user:
        await user.sees("TP for cat")
        await user.press("5", ">", *"7/", "enter")
        await user.sees("Unreadable.")
        await user.answer("7/10")
        await user.sees("Question 1: 1 of 4 answered")
        await user.press("enter")
        await user.sees("1/2 Pets")
        await user.press("shift+tab", "6", "shift+tab")
        await user.sees("2/2 Rocks")
        await user.press("m", "y")
        await user.sees("4 of 10 points")


async def test_when_the_time_is_up_what_is_typed_is_handed_in(quiz):
    async with sitting(quiz) as user:
        await user.sees("TP for cat")
        sheet = user.app.screen
        await user.press("6", "escape")
        await user.sees("Switch the timer off")
        sheet._run.set_minutes(1e-9)
        await user.sees("2 of 10 points")
        assert "The time ran out." in user.prose


async def test_home_offers_a_half_done_quiz_and_then_its_review(quiz):
    async with sitting(quiz) as user:
        await user.sees("TP for cat")
        await user.press("6", "escape", "h")
        await user.sees("The course")
    async with running() as user:
        await user.press("q")
        await user.sees("Carry on: Friday")
        await user.press("enter")
        await user.sees("Carrying on: 1 of 5 answered.")
        await user.press("m", "y")
        await user.sees("2 of 10 points")
        await user.press("h")
        await user.sees("The course")
        await user.press("q")
        await user.sees("review of your last quiz")
        await user.press("v")
        await user.sees("2 of 10 points")
    assert Learner().mastery.answers == 1


async def test_an_instructors_paper_asks_who_and_ends_in_a_file(tmp_path):
    room = Room(tmp_path)
    async with sitting(room.paper(), folder=room.hand_ins) as user:
        await user.sees("Your full name")
        await user.answer("[b]砂岩")
        await user.sees("Your student ID")
        await user.answer("s1")
        await user.sees("TP for cat")
        await user.answer(*RIGHT)
        await user.press("y")
        await user.sees("Give this file to your instructor")
        assert "points" not in user.text
    [file] = room.hand_ins.glob("*.handin")
    assert json.loads(file.read_bytes())["name"] == "[b]砂岩"
    assert room.grade()[1][0]["Score"] == "10"


def test_it_carries_on_after_being_killed(quiz):
    command = [*HANDSCORE, "quiz", str(quiz)]
    with Terminal(command) as terminal:
        terminal.wait_for("TP for cat")
        terminal.type("6\r1\r3")
        # The count rises once the half-typed answer is stored.
        terminal.wait_for("3 of 4 answered")
        terminal.child.kill(9)
    assert choose(Learner(), str(quiz)).resumed().progress() == "3 of 5 answered"


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_clicks_and_resizes(quiz, seed):
    async with sitting(quiz) as user:
        await user.sees("TP for cat")
        await user.press(*"hy" * seed)
        await fumble(user, seed, 25)


async def test_home_offers_a_quiz_that_was_left_half_done(quiz):
    async with sitting(quiz) as user:
        await user.sees("TP for cat")
        await user.answer(*RIGHT[:2])
    async with running() as user:
        await user.sees("Carry on: Friday")
        await user.press("enter")
        await user.sees("Carrying on: 2 of 5")
        await user.press("m", "y")
        await user.sees("points")
    async with running() as user:
        assert "Carry on" not in user.text


async def test_the_overview_offers_no_key_of_two_digits(tmp_path):
    (quiz := tmp_path / "long.toml").write_text(
        'title = "Q"\n' + '[[question]]\nexercise = "inbox"\n' * 10
    )
    async with sitting(quiz) as user:
        await user.sees("enter keep")
        await user.press("m")
        await user.sees("Question 9: 0 of 7 answered 9")
        await user.sees("Question 10: 0 of 7 answered │")


async def test_an_idle_window_shows_and_keeps_what_another_answers(quiz):
    async with sitting(quiz) as idle:
        await idle.sees("0 of 4 answered")
        other = choose(Learner(), str(quiz)).resumed()
        other.apply(0, Action.ANSWER, "cat.tp", "6")
        await idle.sees("TP for cat › 6")
        await idle.press("tab", "1", "escape", "h")
        await idle.sees("The course")
    assert choose(Learner(), str(quiz)).resumed().sheets[0].texts == {"cat.tp": "6", "cat.fp": "1"}


async def test_a_named_paper_asks_no_name_and_shows_no_marks(tmp_path, here):
    Path("class.csv").write_text("Name,ID\nAda,s1\n")
    room = Room(tmp_path, variants=None, roster="class.csv")
    async with sitting(*room.folder.rglob("*.quiz"), folder=room.hand_ins) as user:
        await user.sees("This paper is for Ada (s1).")
        await user.answer(*SWAPPED)
        await user.press("y")
        await user.sees("ctrl+c quit")
        await user.press("ctrl+c")
    assert handscore("progress", "--json").json["mistakes"] == []
    assert room.grade()[1][0]["Score"] == "6"
