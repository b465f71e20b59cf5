"""A full disk and Ctrl+C: a plain word, no half-written file, and nothing lost."""

import signal
import sys
from pathlib import Path

import pytest

from tests.support.classroom import HOST
from tests.support.cli import handscore
from tests.support.disk import disk_full, files_in
from tests.support.quizzes import RIGHT, Room, lines
from tests.support.terminal import HANDSCORE, Terminal

pytestmark = pytest.mark.usefixtures("here")
FORMATS = ["pdf", "moodle", "canvas", "terminal"]
WRITERS = [*(f"export {form} inbox" for form in FORMATS), "new --count 2 --seed 1 --out drills"]


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_nothing_and_the_same_command_works_later(here, command):
    with disk_full():
        outcome = handscore(*command.split())
    assert outcome.status == 2
    assert "too large" in outcome.err
    assert files_in(here) == {}
    assert handscore(*command.split()).status == 0


@pytest.mark.parametrize("form", FORMATS)
def test_a_full_disk_spares_the_files_that_were_to_be_replaced(here, form):
    handscore("export", form, "inbox")
    before = files_in(here)
    with disk_full():
        assert handscore("export", form, "basics", "--force", "--out", "inbox").status == 2
        assert handscore("export", form, "inbox", "--force").status == 2
    assert files_in(here) == before


def test_a_full_disk_spares_the_gradebook_and_the_hand_ins(here):
    room = Room(here)
    room.sit("Ada")
    room.grade()
    room.sit("Ben")
    before = files_in(here)
    with disk_full():
        outcome, _ = room.grade()
    assert (outcome.status, files_in(here)) == (2, before)
    assert "out.csv" in outcome.err


def test_a_hand_in_that_cannot_be_written_can_be_written_later(here):
    room = Room(here)
    sit = ["quiz", room.paper(), "--out", room.hand_ins]
    handscore(*sit, typed=lines("Ada", "", *RIGHT))
    with disk_full():
        refused = handscore(*sit, typed=lines("yes", "yes"))
    assert "too large" in refused.out + refused.err
    assert [path.name for path in files_in(room.hand_ins)] == ["README.txt"]
    handscore(*sit, typed=lines("yes", "yes"))
    assert [row["Score"] for row in room.grade()[1]] == ["10"]


def test_a_class_that_could_keep_no_answers_does_not_open():
    with disk_full():
        outcome = handscore("class", "inbox", "--headless", "--host", HOST, "--port", 0)
    assert outcome.status == 2
    assert "Listening" not in outcome.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    "command",
    [
        *(f"export {form} basics --variants 1000" for form in FORMATS),
        "new --count 5000 --out drills",
        pytest.param("check" + " three-lithologies" * 2000, id="check"),
        "report ../long.csv",
    ],
)
def test_ctrl_c_ends_a_long_command_quietly(here, command):
    if "long.csv" in command:
        Path("../long.csv").write_text("true,predicted\n" + "a,b\n" * 30_000_000, encoding="utf-8")
    with Terminal([*HANDSCORE, *command.split()]) as terminal:
        # The bar tells the time left once the imports, in which Python can lose a Ctrl+C, are over.
        terminal.wait_for("% 0:")
        terminal.type("\x03")
        assert b"Traceback" not in terminal.child.read()
        terminal.child.wait()
    # A shell reports an end by the signal itself as 130 too.
    assert terminal.child.exitstatus == 130 or terminal.child.signalstatus == signal.SIGINT
    assert files_in(here) == {}


@pytest.mark.parametrize("command", [*WRITERS, "grade export"])
def test_ctrl_c_in_the_middle_of_a_write_leaves_nothing(here, monkeypatch, command):
    Room(here).sit("Ada")
    before, write = files_in(here), Path.write_bytes

    def half(path, content):
        write(path, content[: len(content) // 2])
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", half)
    assert handscore(*command.split()).status == 130
    assert files_in(here) == before
