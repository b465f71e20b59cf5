"""Marks that count: an exam's clock, and a roster's personal codes."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from pypdf import PdfReader

from handscore.catalogue.rosters import Student
from handscore.question.errors import InputError
from handscore.teaching.room.exam import ExamRoom
from tests.support.classroom import (
    RIGHT,
    Command,
    Hall,
    client_for,
    hosting,
    open_room,
    rows_of,
    written,
)
from tests.support.cli import handscore

SAMPLE = Path(__file__).parents[1] / "formats" / "class-exam-2.sql"
ROSTER = [Student("Ada Lovelace", "17"), Student("Sam Lee", "18"), Student("Sam Lee", "19")]


def timed(folder, minutes=10):
    written(folder)
    text = (
        f'title = "Friday"\nminutes = {minutes}\n[[question]]\nexercise = "rocks.toml"\npoints = 4'
    )
    (path := folder / "friday.toml").write_text(text, "utf-8")
    return str(path)


@pytest.fixture
def minutes_pass(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("handscore.teaching.room.exam.monotonic", lambda: now[0])
    return lambda minutes: now.__setitem__(0, now[0] + 60 * minutes)


async def status(student, call="answer"):
    return (await student.post(call, blank="dolomite.fn", text="3")).status_code


async def test_an_exam_tells_nothing_until_it_has_ended(tmp_path, minutes_pass):
    async with hosting(timed(tmp_path), ExamRoom) as hall:
        ada = await hall.join()
        assert ((await ada.state())["sheet"], await status(ada)) == (None, 404)
        hall.room.start()
        assert await ada.answer("dolomite.fp", "3") == {"id": "dolomite.fp", "text": "3"}
        await ada.answer("dolomite.fp", "1")
        assert [await status(ada, call) for call in ("hint", "worked", "finish")] == [409] * 3
        minutes_pass(11)
        state = await ada.state()
        assert (state["score"], state["sheet"]["open"], state["sheet"]["debrief"]) == (
            None,
            False,
            "",
        )
        assert all(set(blank) == {"id", "text"} for blank in state["sheet"]["blanks"])
        hall.room.end()
        state = await ada.state()
        assert state["score"] == "1 of 4"
        assert all("worked" in blank for blank in state["sheet"]["blanks"])


async def test_the_server_keeps_each_students_time(tmp_path, minutes_pass):
    async with hosting(timed(tmp_path), ExamRoom) as hall:
        hall.room.extend("lovelace, ada", 5)
        ada, bo = await hall.join("Ada Lovelace"), await hall.join("Bo")
        minutes_pass(30)
        hall.room.start()
        minutes_pass(2)
        late = await hall.join("Late")
        minutes_pass(8.01)
        assert [await status(each) for each in (ada, bo, late)] == [200, 409, 200]
        assert await status(bo, "draft") == 200
        minutes_pass(2.99)
        assert [await status(each, "draft") for each in (ada, bo, late)] == [200, 409, 409]
        hall.room.keep_time()
    minutes_pass(60)
    async with hosting(timed(tmp_path), ExamRoom) as hall:
        ada.client = bo.client = hall.client
        assert (await ada.state())["seconds_left"] == pytest.approx(120)
        assert not hall.room.is_out_of_time
        hall.room.extend(hall.room.seats[1], 4)
        assert await status(bo) == 200


async def test_a_personal_code_is_one_seat_wherever_it_is_typed(tmp_path):
    async with hosting(written(tmp_path), roster=ROSTER) as hall:
        for shared in (hall.code, hall.room.opened.key):
            assert (await hall.knock(code=shared))[1].status_code == 403
        code = next(iter(hall.room.roster))
        first = await hall.join("Somebody Else", code=code.lower())
        await first.answer("dolomite.fp", "3")
    async with hosting(written(tmp_path), roster=[*ROSTER, Student("New")]) as hall:
        first.client, second = hall.client, await hall.join("", code=code)
        assert (await second.state())["name"] == "Ada Lovelace"
        assert await second.texts() == {"dolomite.fp": "3"}
        assert (await first.get("state")).status_code == 401
        assert (len(hall.room.seats), len(hall.room.roster)) == (1, 4)
        with pytest.raises(InputError, match="--new"):
            hall.room.enrol([Student("Another Group")])


@pytest.mark.parametrize(("who", "complaint"), [("Ada Lovelce", "Did you mean"), ("Sam Lee", "ID")])
async def test_extra_time_for_nobody_or_for_two_is_refused(who, complaint, tmp_path):
    async with hosting(timed(tmp_path), ExamRoom, roster=ROSTER) as hall:
        with pytest.raises(InputError, match=complaint):
            hall.room.extend(who, 5)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
async def test_a_headless_exam_from_the_roster_to_the_lms(tmp_path):
    roster = tmp_path / "moodle.csv"
    people = "Sam,Lee,a@example.org\nSam,Lee,b@example.org\nAda,Absent,c@example.org\n"
    roster.write_text(f"First name,Last name,Email address\n{people}", "utf-8")
    options = ["--exam", "--roster", roster, "--extra", "b@example.org=0.02"]
    with Command(timed(tmp_path, 0.01), tmp_path, *options) as exam:
        [folder] = tmp_path.glob("*-codes")
        code = rows_of(folder / "codes.csv")["Sam Lee"]["Code"]
        async with client_for(exam.port) as client:
            sam = await Hall(client, code).join("")
            await asyncio.gather(*(sam.post("draft", blank=b, text=t) for b, t in RIGHT.items()))
            assert code in PdfReader(folder / "slips.pdf").pages[0].extract_text()
            exam.wait_for("time is up")
            assert (await sam.state())["score"] == "4 of 4"
        exam.stop()
    results = tmp_path / folder.name.removesuffix("-codes")
    said = handscore("grade", results, "--format", "moodle").out
    [_, row] = (results / "gradebook-moodle.csv").read_text("utf-8").splitlines()
    assert row.startswith("b@example.org,Sam Lee,100,")
    assert "Ada Absent" in said
    assert "To check" not in said


async def test_a_stored_exam_resumes(tmp_path, minutes_pass):
    (room := open_room(timed(tmp_path), ExamRoom)).journal.close()
    room.journal.path.unlink()
    with closing(sqlite3.connect(room.journal.path)) as connection:
        connection.executescript(SAMPLE.read_text("utf-8"))
    async with hosting(timed(tmp_path), ExamRoom) as hall:
        ada = await hall.join("", code=next(iter(hall.room.roster)))
        assert await ada.texts() == {"dolomite.fp": "1"}
        assert (await ada.state())["seconds_left"] == (10 + 5 - 1) * 60
