from textual import events

from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.drilling import Driller
from handscore.learning.learner import Learner
from handscore.tui.practice.drill import DrillOpening
from tests.support.cli import handscore
from tests.support.habits import swap_twice
from tests.support.marking import report
from tests.support.pilot import playing, running


async def test_a_newcomer_reaches_a_verdict_with_enter_alone_and_home_remembers():
    async with running() as user:
        assert "Start: Ten rocks" in user.text
        await user.press("enter")
        await user.sees("a hit")
        await user.press("enter")
        await user.sees("Rock 1 is")
        await user.answer("fp")
        await user.sees("Correct")
        await user.press("escape", "h")
        await user.sees("Carry on: Ten rocks")


async def test_the_course_shows_what_is_done_and_opens_by_keys_or_mouse():
    handscore("play", "count-the-tags", typed="3\n1\n2\n4\n")
    async with running() as user:
        assert "✓ Count the tags" in user.text
        await user.press("down", "down", "right", "down", "enter")
        await user.sees("Lesson 2 · 1 of")
        await user.press("escape", "h")
        await user.sees("The course")
        await user.click("The whole report")
        await user.click("Dolomite or sandstone?")
        await user.sees("TP for dolomite")


async def test_progress_shows_a_trend_and_drills_a_mistake_with_one_key():
    handscore(
        "play", "dolomite-sandstone", typed="24\n7\n1\n1\n7\n54\n31\n.96\n.77\n.86\n.91\n54\n7\n1\n"
    )
    async with running() as user:
        await user.press("p")
        await user.sees("You swapped FP and FN")
        assert "% right" in user.text
        await user.press("1")
        await user.sees("earlier you swapped FP and FN")


async def test_a_quiz_date_is_set_from_the_progress_screen():
    async with running() as user:
        await user.press("p")
        await user.sees("Three right")
        await user.press("t")
        await user.sees("When is your next quiz")
        await user.answer("soon")
        await user.sees("is not a day")
        await user.press("ctrl+u")
        await user.answer("tomorrow")
        await user.sees("Quiz tomorrow")


async def test_drills_follow_one_another():
    async with running(lambda learner: DrillOpening(Driller(learner, DrillSpec(1)))) as user:
        for number in (1, 2, 3):
            await user.sees(f"Drill {number}")
            attempt = user.app.screen.attempt
            await user.answer(*(attempt.key[blank].answer for blank in attempt.asked))
            await user.sees("next drill")
            await user.press("enter")


async def test_home_says_when_progress_cannot_be_saved(home):
    home.mkdir()
    (home / "progress.sqlite").write_text("not a database" * 99)
    async with running() as user:
        assert "Progress is not being saved" in user.prose


async def test_a_table_that_is_pasted_at_home_is_opened():
    async with running() as user:
        user.app.post_message(events.Paste("true,predicted\ncat,cat\ncat,dog\ndog,dog\n"))
        await user.sees("TP for cat")


async def test_lessons_are_grouped_into_parts_at_home_and_in_the_list(tmp_path):
    async with running() as user:
        order = [
            "core: about an hour",
            "Three classes",
            "Questions that exams ask",
            "Awkward reports",
        ]
        assert sorted(order, key=user.text.index) == order
    for name, part in (("1-first", ""), ("2-second", "Week [b]2"), ("3-third", "")):
        (folder := tmp_path / "own" / name).mkdir(parents=True)
        (folder / "lesson.toml").write_text(f'title = "{name}"\npart = "{part}"')
        (folder / f"{name}.toml").write_text('title = "T"')
    lines = handscore("list", tmp_path / "own").out.splitlines()
    headings = [line for line in lines if line and not line.startswith(" ")]
    assert headings[:4] == ["1. 1-first", "== Week [b]2 ==", "2. 2-second", "3. 3-third"]


async def test_a_first_start_offers_a_test_that_shows_no_verdicts():
    async with running() as user:
        await user.sees("Press i for a five-minute test")
        await user.press("i")
        await user.sees("At most 12 short questions")
        await user.press("enter")
        await user.sees("1 of at most 12")
        await user.answer("99", "99")
        await user.sees("2 of at most 12")
        assert "✗" not in user.text
        await user.press(*["enter"] * 8)
        await user.sees("Lesson 1")


async def test_a_habit_is_shown_repaired_and_summed_up():
    learner = Learner()
    swap_twice(learner)
    async with running(learner=learner) as user:
        await user.sees("Break a habit")
        await user.press("enter")
        await user.sees("✗ FP for a: you put 7, and it is 1.")
        await user.press("enter")
        await user.answer("fp", "fn")
        await user.sees("2 of 2 done")
        await user.press("enter")
        await user.sees("The habit gives FN")
        await user.press("enter")
        await user.sees("They are all right")
        await user.press("escape", "e")
        await user.sees("2 of 2 right first time, in 1 minute.")
        await user.press("enter", "p")
        await user.sees("Telling FP from FN ○○○ shaky")


async def test_the_results_open_with_their_own_message():
    tie = report([[5, 1], [3, 9]], ask=("a.precision",))
    async with playing(tie) as user:
        await user.answer("0.63")
        await user.sees("results")
        assert user.lines[1].strip() == "✓ Right first time."
        assert "Your last answer, 0.63: The value is exactly halfway" in user.prose
