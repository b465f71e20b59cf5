"""The instructor's screens, with students acting on the room directly."""

from contextlib import asynccontextmanager, closing
from random import Random

import pytest

from handscore.catalogue.quizzes import find_quiz
from handscore.export.gradebook import gradebook
from handscore.teaching.room.door import KEY_LENGTH, new_code, spaced
from handscore.teaching.room.opening import open_room
from handscore.teaching.room.results import save_results
from handscore.tui.drawing.palette import DARK
from handscore.tui.room.invitation import Invitation
from handscore.tui.room.led import LedScreen
from handscore.tui.room.screen import RoomScreen
from tests.support.classroom import HOST, written
from tests.support.course import ONE_OF_EACH_KIND
from tests.support.monkey import fumble
from tests.support.pilot import running
from tests.support.terminal import HANDSCORE, Terminal

LINK = "http://192.168.100.100:8000/"
NAMES = ["[/x] Ada", "[UNK] 砂岩", "Cleo"]
KEYS = [*"jmselnxycrafv", "escape", "up", "down", "left", "right", "pagedown", *["enter"] * 9]


@asynccontextmanager
async def projecting(quiz, tmp_path, led=False):
    room = open_room(find_quiz(quiz), led)
    invitation = Invitation(LINK, room.opened.code, room.opened.key, "192.168.100.100:8000")
    for name in NAMES:
        room.join(name, room.opened.code, name)

    def screen(_):
        kind = LedScreen if led else RoomScreen
        return kind(room, invitation, lambda: save_results(room, tmp_path / "results", gradebook))

    with closing(room.journal):
        async with running(screen) as user:
            yield user, room


def all_answer(room, blank, *texts):
    for member, text in zip(room.students, texts, strict=False):
        room.answer(member, new_code(8), room.current(member).id, blank, text)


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
        assert "ctrl+q quit" in user.text
        assert "Cleo" not in user.text
        assert "Cleo" in (tmp_path / "results" / "gradebook.csv").read_text("utf-8")


async def test_names_show_only_when_asked_for_and_a_student_can_be_removed(tmp_path):
    async with projecting(written(tmp_path), tmp_path) as (user, room):
        await user.press("s")
        await user.sees("Student 3")
        assert not any(name in user.text for name in NAMES)
        await user.press("n")
        assert all(name in user.text for name in NAMES)
        await user.press("down", "c")
        await user.sees(spaced(room.return_code(room.students[1])))
        await user.press("escape", "x", "y")
        await user.sees("2 students")
        assert [member.name for member in room.students] == [NAMES[0], NAMES[2]]
        await user.press("escape", "l", "s")
        await user.sees("Student 3")
        assert room.locked
        assert "Cleo" not in user.text


async def test_a_led_question_gives_nothing_away_before_its_reveal(tmp_path):
    async with projecting(written(tmp_path), tmp_path, led=True) as (user, room):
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
        await user.press("a", "enter")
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
    ("name", "led"), [("basics", False), *((n, True) for n in ONE_OF_EACH_KIND)]
)
async def test_random_keys_clicks_and_resizes(name, led, tmp_path):
    random = Random(name)
    async with projecting(name, tmp_path, led) as (user, room):
        await user.press("enter")
        await user.sees("Answer on your own" if led else "How far")
        for _ in range(12):
            for member in room.students:
                if sheet := room.current(member):
                    blank = random.choice(list(sheet.question.task.blanks))
                    text = random.choice(["1", "0.5", "?", sheet.question.key[blank].answer])
                    room.answer(member, new_code(8), sheet.id, blank, text)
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
