"""`handscore class` itself: stopping, resuming, and what it refuses."""

import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from handscore.catalogue.quizzes import find_quiz
from handscore.classroom.address import listen
from handscore.question.errors import InputError
from handscore.teaching.room.opening import open_room, put_away
from tests.support.classroom import HOST, Command, Hall, Student, client_for, hosting, written
from tests.support.cli import handscore

FORMATS = Path(__file__).parents[1] / "formats"


def refused(*arguments):
    outcome = handscore("class", "--host", HOST, *arguments)
    assert outcome.status == 2
    return outcome.err


def journal_of(quiz, led=False):
    room = open_room(find_quiz(quiz), led)
    room.journal.close()
    return room.journal.path


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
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
        second.process.send_signal(signal.SIGINT)
        said = second.process.stdout.read()
        assert second.process.wait() == 0
    assert "2 students, with an average of 0 out of 10" in said
    [book] = tmp_path.glob("basics-*/gradebook.csv")
    assert "Sam,,2," in book.read_text("utf-8")


def test_a_busy_port_is_named():
    with listen(HOST, 0) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} on {HOST} is busy" in refused("basics", "--port", port)


def test_what_cannot_work_is_refused_before_the_class(tmp_path):
    assert "--headless" in refused("basics", "--led", "--headless")
    assert 'Did you mean "basics"' in refused("basic")
    with pytest.raises(InputError, match="--host takes an address"):
        listen("my laptop", 0)
    assert "--out" in refused("basics", "--out", written(tmp_path))


async def test_one_class_cannot_run_twice():
    async with hosting("ten-rocks"):
        assert "running already" in refused("ten-rocks", "--port", 0)


def test_a_class_resumes_until_it_is_put_away_or_another_is_asked_for():
    def code(new=False, end=False):
        room = open_room(find_quiz("ten-rocks"), led=False, new=new)
        room.journal.close()
        if end:
            put_away(room)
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
        open_room(find_quiz("ten-rocks"), led=False)
    assert path.read_bytes() == before


@pytest.mark.parametrize("mode", ["self-paced", "led"])
async def test_a_journal_of_the_first_format_resumes(mode, tmp_path):
    quiz, led = written(tmp_path), mode == "led"
    path = journal_of(quiz, led)
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FORMATS / f"class-{mode}-1.sql").read_text("utf-8"))
    async with hosting(quiz, led) as hall:
        student = Student(hall.client)
        student.token = "0" * 32
        assert (await student.state())["name"] == "Ada"
        assert await student.texts() == {"dolomite.fp": "3", "dolomite.recall": "6/9"}
        assert [each.type.id for each in hall.room.tally().mistakes] == ["fp-fn-swapped"]
