"""The instructor's screens, with students acting on the room directly."""

from contextlib import asynccontextmanager, closing
from random import Random

import pytest

from handscore.attempt.events import Action
from handscore.export.gradebook import gradebook
from handscore.teaching.room.admission import KEY_LENGTH, new_code, spaced
from handscore.teaching.room.exam import ExamRoom
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.results import save_results
from handscore.teaching.room.self_paced import SelfPacedRoom
from handscore.tui.drawing.palette import DARK
from handscore.tui.room.exam import ExamScreen
from handscore.tui.room.invitation import Invitation
from handscore.tui.room.led import LedScreen
from handscore.tui.room.screen import RoomScreen
from tests.support.classroom import HOST, open_room, written
from tests.support.course import ONE_OF_EACH_KIND
from tests.support.monkey import fumble
from tests.support.pilot import running
from tests.support.terminal import HANDSCORE, Terminal

LINK = "http://192.168.100.100:8000/"
NAMES = ["[/x] Ada", "[UNK] 砂岩", "Cleo"]
SCREENS = {SelfPacedRoom: RoomScreen, LedRoom: LedScreen, ExamRoom: ExamScreen}
KEYS = [
    *"jwuenxykzafv",
    "ctrl+l",
    "space",
    "backspace",
    "escape",
    "up",
    "down",
    "left",
    "right",
    "pagedown",
    *["enter"] * 9,
]


@asynccontextmanager
async def projecting(quiz, tmp_path, kind=SelfPacedRoom):
    room = open_room(quiz, kind)
    invitation = Invitation(LINK, room.opened.code, room.opened.key, "192.168.100.100:8000")
    for name in NAMES:
        room.join(name, room.opened.code, name)

    def screen(_):
        return SCREENS[kind](room, invitation, summary)

    def summary():
        saved = save_results(room, tmp_path / "results", gradebook)
        return saved.summary if saved else []

    with closing(room.journal):
        async with running(screen) as user:
            yield user, room


def open_sheets(room, seat):
    return [sheet_id for sheet_id, sheet in room.look(seat).items() if sheet.takes_answers]


def all_answer(room, blank, *texts):
    for seat, text in zip(room.seats, texts, strict=False):
        room.act(seat, new_code(8), open_sheets(room, seat)[0], Action.ANSWER, blank, text)


async def test_a_self_paced_class_from_the_door_to_the_gradebook(tmp_path):
    async with projecting(written(tmp_path), tmp_path) as (user, room):
        for text in (
            LINK.rstrip("/"),
            spaced(room.opened.code),
            "3 students joined",
            "Listening on 192.168",
        ):
            assert text in user.text
        await user.press("enter")
        all_answer(room, "dolomite.fp", "3", "3", "1")
        await user.sees("2 swapped FP and FN")
        assert "3 started" in user.text
        assert "each student ▂▂▂" in user.text
        assert "2/3 Q1 FP for dolomite" in user.prose
        assert spaced(room.opened.code) in user.lines[0]
        await user.press("e", "enter")
        assert not room.ended
        await user.press("e", "y")
        await user.sees("To reteach 2 swapped FP and FN")
        assert "ctrl+c quit" in user.text
        assert "Cleo" not in user.text
        assert "Cleo" in (tmp_path / "results" / "gradebook.csv").read_text("utf-8")


async def test_names_show_only_when_asked_for_and_a_student_can_be_removed(tmp_path):
    async with projecting(written(tmp_path), tmp_path) as (user, room):
        await user.press("u")
        await user.sees("Student 3")
        assert not any(name in user.text for name in NAMES)
        await user.press("space")
        assert all(name in user.text for name in NAMES)
        await user.press("down", "k")
        await user.sees(spaced(room.return_code(room.seats[1])))
        await user.press("escape", "x", "y")
        await user.sees("2 students")
        assert [seat.name for seat in room.seats] == [NAMES[0], NAMES[2]]
        await user.press("escape", "ctrl+l", "u")
        await user.sees("Student 3")
        assert room.locked
        assert "Cleo" not in user.text


async def test_a_led_question_gives_nothing_away_before_its_reveal(tmp_path):
    async with projecting(written(tmp_path), tmp_path, LedRoom) as (user, room):
        await user.press("enter")
        await user.sees("0 of 3 have answered")
        all_answer(room, "dolomite.fn", "1", "1", "3")
        await user.press("enter")
        await user.sees("FN for dolomite 2 of 4")
        assert "1 ▆" in user.text
        await user.press("enter")
        all_answer(room, "dolomite.fn", "3")
        await user.sees("1 student changed an answer")
        await user.press("enter")
        await user.sees("after talking")
        assert "✓" not in user.text
        assert "swapped" not in user.text
        await user.press("enter", "enter")
        await user.sees("swapped FP and FN")
        assert "3 ✓" in user.text
        await user.press("f", "enter")
        await user.sees("Answer on your own")
        assert [each.fresh for each in room.rounds] == [False, True]
        await user.press("e")
        await user.sees("the open question is not graded")


async def test_a_disk_that_refuses_does_not_end_the_class(tmp_path):
    async with projecting(written(tmp_path), tmp_path) as (user, room):
        room.journal._connection.execute("PRAGMA query_only = ON")
        await user.press("e", "y")
        await user.sees("That cannot be done")
        await user.press("escape")
        await user.sees("Nothing can be saved")
        assert not room.ended


@pytest.mark.parametrize("size", [(78, 22), (198, 70)])
def test_the_qr_code_is_drawn_module_for_module(size):
    invitation = Invitation(LINK, "CDFGHJ", new_code(KEY_LENGTH), "")
    rows = []
    for line in invitation.draw(DARK, [], *size):
        cells = [span.text for span in line if span.style and span.style.bgcolor]
        rows += [[cell in " ▄" for cell in cells], [cell in " ▀" for cell in cells]]
    rows = [row for row in rows if any(row)]
    margin, scale = rows[0].index(True), len(rows) // len(invitation.qr.matrix)
    assert margin >= 2 * scale
    drawn = [row[margin:-margin:scale] for row in rows[::scale]]
    assert drawn == [list(map(bool, row)) for row in invitation.qr.matrix]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("basics", SelfPacedRoom), ("basics", ExamRoom), *((n, LedRoom) for n in ONE_OF_EACH_KIND)],
)
async def test_random_keys_clicks_and_resizes(name, kind, tmp_path):
    random = Random(name)
    async with projecting(name, tmp_path, kind) as (user, room):
        await user.press("enter")
        await user.sees("Answer on your own" if kind is LedRoom else "How far")
        for _ in range(12):
            for seat in room.seats:
                for sheet_id in open_sheets(room, seat)[:1]:
                    attempt = room.attempt(seat, sheet_id)
                    blank = random.choice(attempt.asked)
                    text = random.choice(["1", "0.5", "?", attempt.key[blank].answer])
                    room.act(seat, new_code(8), sheet_id, Action.ANSWER, blank, text)
            await fumble(user, random.random(), 1, KEYS)


def test_the_real_command_in_a_terminal(tmp_path):
    options = ["--host", HOST, "--port", "0", "--out", str(tmp_path)]
    with Terminal([*HANDSCORE, "class", "ten-rocks", "--led", *options]) as terminal:
        terminal.wait_for(f"Listening on {HOST}")
        terminal.type("\r")
        terminal.wait_for("Answer on your own")
        terminal.type("\x03")
        terminal.wait_for("The same command resumes this class")


async def test_the_whole_code_shows_in_a_small_terminal(tmp_path):
    async with projecting("inbox", tmp_path) as (user, room):
        await user.pilot.resize_terminal(60, 20)
        await user.sees(spaced(room.opened.code))


async def test_the_summary_says_when_two_seats_may_be_one_student(tmp_path):
    async with projecting(written(tmp_path), tmp_path) as (user, room):
        for name in ("Ada Lovelace", "Ada L"):
            room.join(name, room.opened.code, name, "1001")
        await user.press("e", "y")
        await user.sees("To check: 2 rows with a note in gradebook.csv.")


async def test_enter_pressed_twice_can_be_taken_back(tmp_path):
    async with projecting(written(tmp_path), tmp_path, LedRoom) as (user, room):
        await user.press("enter")
        await user.sees("Answer on your own")
        all_answer(room, "dolomite.fn", "1")
        await user.press("enter", "enter", "backspace")
        await user.sees("Convince someone")
        assert not open_sheets(room, room.seats[0])
        await user.press("z", "backspace")
        assert room.stage == "revealing"


async def test_a_small_projector_shows_every_row_and_each_mistake_in_full(tmp_path):
    async with projecting("ten-rocks", tmp_path, LedRoom) as (user, room):
        await user.press("enter")
        await user.sees("Answer on your own")
        question = room.rounds[0].question
        expected = question.key[blank := question.scored[0]]
        mistakes = list({each.answer: each for each in reversed(expected.mistakes)}.values())[:3]
        all_answer(room, blank, *(each.answer for each in mistakes))
        await user.press("enter", "enter", "enter", "enter")
        await user.sees("The solution")
        assert all(each.type.name in user.prose for each in mistakes)
        for _ in question.task.views:
            assert "more lines" not in user.text
            await user.press("v")


async def test_a_led_reveal_says_what_each_rock_is(tmp_path):
    async with projecting("your-turn", tmp_path, LedRoom) as (user, room):
        await user.press("enter")
        await user.sees("Answer on your own")
        await user.press("enter", "z")
        await user.sees(f"It really is {room.rounds[0].question.key['call-A'].value}.")


async def test_an_exam_is_started_timed_and_gives_no_mistake_away(tmp_path):
    async with projecting("basics", tmp_path, ExamRoom) as (user, room):
        assert not open_sheets(room, room.seats[0])
        await user.press("enter")
        await user.sees(f"{room.quiz.minutes:g} min left")
        all_answer(room, "quake.fp", room.attempt(room.seats[0], "1").key["quake.fn"].answer)
        await user.press("u", "plus")
        await user.sees(f"{room.quiz.minutes + 5:g} min left")
        await user.press("escape", "e")
        await user.sees("time left for 3 students")
        assert "swapped" not in user.text
        await user.press("y")
        await user.sees("swapped FP and FN")


async def test_extra_time_that_reaches_nobody_is_pointed_out_without_the_name(tmp_path):
    async with projecting("basics", tmp_path, ExamRoom) as (user, room):
        room.extend(NAMES[0], 5)
        room.extend("Kate Roy", 5)
        await user.sees("1 name with extra time")
        await user.press("enter")
        await user.sees("1 name with extra time")
        assert "Kate" not in user.text
        room.join("late", room.opened.code, "roy, kate")
        await user.sees("4 joined")
        assert "extra time" not in user.text
