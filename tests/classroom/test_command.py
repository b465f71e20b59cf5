"""`handscore class` itself: stopping, resuming, and what it refuses."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from handscore.attempt.grading import common_mistakes
from handscore.classroom.address import listen
from handscore.question.errors import InputError
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.opening import put_away
from handscore.teaching.room.self_paced import SelfPacedRoom
from tests.support.classroom import (
    HOST,
    Command,
    Hall,
    Student,
    client_for,
    hosting,
    open_room,
    written,
)
from tests.support.cli import handscore

FORMATS = Path(__file__).parents[1] / "formats"
stopped_by_a_signal = pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")


def refused(*arguments):
    outcome = handscore("class", "--host", HOST, *arguments)
    assert outcome.status == 2
    return outcome.err


def journal_of(quiz, kind=SelfPacedRoom):
    room = open_room(quiz, kind)
    room.journal.close()
    return room.journal.path


@stopped_by_a_signal
async def test_after_a_kill_the_same_command_resumes_and_ctrl_c_grades(tmp_path):
    with Command("basics", tmp_path, "--students", 1) as first:
        async with client_for(first.port) as client:
            hall = Hall(client, first.code)
            students = [await hall.join("Sam"), await hall.join("Sam")]
            await students[1].answer("quake.fp", "77", request="sent twice")
            await students[1].answer("quake.fp", "78")
            before = [await student.state() for student in students]
    with Command("basics", tmp_path, "--students", 1, port=first.port) as second:
        assert second.code == first.code
        assert "Resumed, with 2 students" in second.said
        async with client_for(second.port) as client:
            for student in students:
                student.client = client
            await students[1].answer("quake.fp", "77", request="sent twice")
            assert [await student.state() for student in students] == before
            late = await (await Hall(client, first.code).join("Late")).state()
            assert late["sheet"]["views"] not in [state["sheet"]["views"] for state in before]
        said = second.stop()
    assert "1 student, with an average of 0 out of 10" in said
    [book] = tmp_path.glob("basics-*/gradebook.csv")
    assert "Sam,,2," in book.read_text("utf-8")


def test_a_busy_port_is_named():
    with listen(HOST, 0) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} on {HOST} is busy" in refused("basics", "--port", port)


def test_what_cannot_work_is_refused_before_the_class(tmp_path):
    assert "--headless" in refused("basics", "--led", "--headless")
    assert "--exam" in refused("basics", "--extra", "Ada=5")
    assert "Ada Lovelace=10" in refused("basics", "--exam", "--extra", "Ada")
    assert "no time limit" in refused("inbox", "--exam", "--extra", "Ada=5", "--port", 0)
    assert 'Did you mean "basics"' in refused("basic")
    with pytest.raises(InputError, match="--host takes an address"):
        listen("my laptop", 0)
    assert "--out" in refused("basics", "--out", written(tmp_path))


async def test_one_class_cannot_run_twice():
    async with hosting("ten-rocks"):
        assert "running already" in refused("ten-rocks", "--port", 0)


def test_a_class_resumes_until_it_is_put_away_or_another_is_asked_for():
    def code(new=False, end=False):
        room = open_room("ten-rocks", new=new)
        if end:
            room.end()
        put_away(room)
        room.journal.close()
        return room.opened.key

    first = code()
    assert code() == first
    second = code(new=True)
    assert code(end=True) == second != first
    assert code() not in (first, second)


def test_a_newer_journal_is_left_alone():
    path = journal_of("ten-rocks")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer handscore" in refused("ten-rocks", "--port", 0)


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_journal_is_named_and_left_alone(seed):
    random, path = Random(seed), journal_of("ten-rocks")
    if seed % 2:
        path.write_bytes(random.randbytes(random.randint(200, 9000)))
    else:
        entries = ["{", '{"what": "dance"}', '{"what": "removed", "student": 4}', "[]"]
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("INSERT INTO entries VALUES (NULL, 0, ?)", [entries[seed // 2]])
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"is damaged.*--new"):
        open_room("ten-rocks")
    assert path.read_bytes() == before


def stored_in_format_1(quiz, kind, more=()):
    """Under a fingerprint that this release would not give the quiz."""
    folder = journal_of(quiz, kind).parent
    shutil.rmtree(folder)
    (folder := folder.with_name(f"rocks-{kind.mode}-0123abcd")).mkdir()
    with closing(sqlite3.connect(folder / "1.sqlite")) as connection, connection:
        connection.executescript((FORMATS / f"class-{kind.mode}-1.sql").read_text("utf-8"))
        rows = ([json.dumps(entry)] for entry in more)
        connection.executemany("INSERT INTO entries VALUES (NULL, 0, ?)", rows)


def worked(sheet, action, blank, text, verdict=""):
    event = {"action": action, "blank": f"dolomite.{blank}", "text": text, "verdict": verdict}
    return {"what": "worked", "student": 0, "sheet": sheet, "request": text, "events": [event]}


@pytest.mark.parametrize("kind", [SelfPacedRoom, LedRoom])
async def test_a_journal_of_the_first_format_resumes(kind, tmp_path):
    stored_in_format_1(quiz := written(tmp_path), kind)
    async with hosting(quiz, kind) as hall:
        student = Student(hall.client)
        student.token = "0" * 32
        assert (await student.state())["name"] == "Ada"
        assert await student.texts() == {"dolomite.fp": "3", "dolomite.recall": "6/9"}
        assert [each.type.id for each in common_mistakes(hall.room.results())] == ["fp-fn-swapped"]


@pytest.mark.parametrize(
    ("kind", "more", "graded", "score"),
    [
        (
            SelfPacedRoom,
            [
                worked("1", "answer", "fp", "2", "wrong"),
                worked("1", "answer", "precision", "6/8", "carried"),
                worked("1 drafts", "draft", "fn", "3"),
            ],
            ["3", "3", "6/8", "6/9"],
            3,
        ),
        (
            LedRoom,
            [
                {"what": "staged", "stage": "again"},
                worked("1b", "draft", "fp", "1"),
                worked("1b", "draft", "recall", ""),
            ],
            ["1", "", "", "6/9"],
            2,
        ),
    ],
)
def test_the_first_format_keeps_its_drafts_and_verdicts(kind, more, graded, score, tmp_path):
    stored_in_format_1(quiz := written(tmp_path), kind, more)
    for _ in range(2):
        with closing((room := open_room(quiz, kind)).journal):
            [result] = room.results()
        assert ([each.text for each in result.answers[0].values()], result.score) == (graded, score)


@stopped_by_a_signal
async def test_a_stopped_headless_class_is_not_joined_by_the_next_group(tmp_path):
    quiz = written(tmp_path)
    with Command(quiz, tmp_path) as first:
        async with client_for(first.port) as client:
            await (await Hall(client, first.code).join()).answer("dolomite.fp", "1")
        assert "--resume" in first.stop()
    with closing((room := open_room(quiz)).journal):
        room.lock(True)
        put_away(room)
    with Command(quiz, tmp_path, "--resume") as again:
        assert again.code == first.code
        assert "The door was locked" in again.said
        async with client_for(again.port) as client:
            await Hall(client, again.code).join("Late")
        again.stop()
    with Command(quiz, tmp_path) as second:
        assert second.code != first.code
