"""Who gets in, and what is refused."""

import asyncio
import json
from contextlib import suppress
from random import Random

import pytest

from handscore.classroom import limits
from handscore.teaching.room import room as room_module
from tests.support.classroom import HOST, Student, hosting, written


@pytest.fixture
async def hall(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        yield hall


def refusal(reply):
    return reply.status_code, reply.json()["error"]


async def test_joining_needs_the_code_however_it_is_typed(hall):
    assert refusal((await hall.knock(code="AAAAAA"))[1]) == (403, "wrong-code")
    assert refusal((await hall.knock(code=""))[1]) == (403, "wrong-code")
    await hall.join(code=f" {hall.code[:3]}-{hall.code[3:]}".lower())
    await hall.join(code=hall.room.opened.key)
    assert len(hall.room.seats) == 2


async def test_without_a_token_there_is_only_the_empty_page(hall):
    await hall.join()
    stranger = Student(hall.client)
    assert refusal(await stranger.get("state")) == (401, "unknown")
    assert refusal(await stranger.get("news")) == (401, "unknown")
    assert refusal(await stranger.post("answer", blank="dolomite.fp", text="1")) == (401, "unknown")
    stranger.token = "short"
    assert refusal(await stranger.post("join", code=hall.code, name="Bo")) == (401, "unknown")
    page = await hall.client.get("/")
    assert hall.code not in page.text
    assert "Rocks" not in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]


async def test_the_instructors_controls_are_not_served(hall):
    student = await hall.join()
    for control in ("end", "advance", "reveal", "remove", "lock", "students", "tally"):
        assert (await student.post(control)).status_code == 404


async def test_guessing_is_slowed_but_a_room_at_one_address_still_gets_in(hall, monkeypatch):
    monkeypatch.setattr(limits, "GUESS_WAIT_SECONDS", 0.3)
    monkeypatch.setattr(limits, "MOST_WAITING", 3)
    # The allowance would refill in the time that this takes on a slow machine.
    now = limits.monotonic()
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    for _ in range(limits.GUESS_BURST):
        assert (await hall.knock(code="AAAAAA"))[1].status_code == 403
    assert refusal((await hall.knock(code="AAAAAA"))[1]) == (429, "too-fast")
    await hall.join("Typed it")

    monkeypatch.setattr(limits, "MOST_WAITING", 0)
    # With every place to wait in taken, not even the right code is looked at.
    assert refusal((await hall.knock())[1]) == (429, "too-fast")
    await hall.join("Scanned it", code=hall.room.opened.key)


async def test_only_so_many_guesses_wait_at_once(monkeypatch):
    monkeypatch.setattr(limits, "GUESS_BURST", 0)
    monkeypatch.setattr(limits, "GUESS_WAIT_SECONDS", 0.01)
    guesses, looked_at = limits.Guesses(), []
    tries = (guesses.check(lambda: looked_at.append(1), "No.") for _ in range(500))
    await asyncio.gather(*tries, return_exceptions=True)
    assert len(looked_at) == limits.MOST_WAITING


async def test_one_students_flood_does_not_hold_up_another(hall, monkeypatch):
    monkeypatch.setattr(limits, "STUDENT_BURST", 3)
    monkeypatch.setattr(limits, "STUDENT_PER_SECOND", 0)
    noisy, quiet = await hall.join(), await hall.join()
    assert [(await noisy.get("state")).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert (await quiet.get("state")).status_code == 200


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 61])
async def test_a_name_that_cannot_be_used_is_refused(hall, name):
    _, reply = await hall.knock(name)
    assert refusal(reply) == (400, "bad-request")
    assert "name" in reply.json()["text"]


async def test_a_name_cannot_steer_a_terminal(hall):
    student = await hall.join("\x1b[2J Zoe\u0308\n\u202e砂岩")
    assert (await student.state())["name"] == "\ufffd[2J Zoë \ufffd砂岩"


async def test_limits_of_size(hall, monkeypatch):
    student = await hall.join()
    for length in (201, 5000):
        reply = await student.post("answer", blank="dolomite.fp", text="1" * length)
        assert refusal(reply) == (413, "too-large")
    monkeypatch.setattr(room_module, "MOST_STUDENTS", 1)
    assert "full" in (await hall.knock())[1].json()["text"]
    monkeypatch.setattr(room_module, "MOST_REQUESTS", 1)
    await student.answer("dolomite.fp", "7")
    assert refusal(await student.post("hint", blank="dolomite.fp")) == (409, "closed")


async def test_blanks_and_sheets_that_were_not_asked_are_refused(hall):
    student = await hall.join()
    # The key knows this blank, and its hints would give the asked ones away.
    assert refusal(await student.post("hint", blank="sandstone.fn")) == (404, "not-found")
    assert refusal(await student.post("finish", sheet="2")) == (404, "not-found")


async def test_arbitrary_bodies_are_refused_and_change_nothing(hall):
    random, student = Random(1), await hall.join()
    before = hall.room.changes
    odd = [None, 7, [], {}, "\ud800", "砂"]
    fields = ("code", "name", "request", "sheet", "blank", "text")
    bodies = [b"", b'{"x":' + b"[" * 4000, b'{"code": "\xff"}', random.randbytes(300)]
    bodies += [json.dumps({f: random.choice(odd) for f in fields}).encode() for _ in range(15)]
    for body in bodies:
        for path in ("answer", "hint", "finish", "join"):
            sender = Student(hall.client) if path == "join" else student
            reply = await hall.client.post(f"/api/{path}", content=body, headers=sender.headers)
            assert reply.status_code in (400, 403, 404)
    assert hall.room.changes == before


async def test_a_removed_student_and_a_locked_door(hall):
    student, other = await hall.join("Rude"), await hall.join("Bo")
    hall.room.remove(hall.room.seat_of(student.token))
    assert refusal(await student.get("state")) == (403, "removed")
    assert refusal(await student.post("join", code=hall.code, name="Rude")) == (403, "removed")
    hall.room.lock(True)
    assert refusal((await hall.knock())[1]) == (403, "shut")
    assert (await other.state())["name"] == "Bo"


async def test_a_return_code_moves_a_student_to_another_browser_once(hall):
    old = await hall.join("Ada")
    await old.answer("dolomite.fp", "1")
    hall.room.lock(True)
    code = hall.room.return_code(hall.room.seats[0])
    new = await hall.join("", code=code)
    assert await new.texts() == {"dolomite.fp": "1"}
    assert refusal(await old.get("state")) == (401, "unknown")
    assert refusal((await hall.knock(code=code))[1]) == (403, "wrong-code")


async def test_an_answer_that_cannot_be_saved_is_not_acknowledged(hall):
    student, connection = await hall.join(), hall.room.journal._connection
    connection.execute("PRAGMA query_only = ON")
    reply = await student.post("answer", blank="dolomite.fp", text="1", request="same")
    assert refusal(reply) == (503, "not-saved")
    assert await student.texts() == {}
    assert "Free some space" in hall.room.journal.warning
    connection.execute("PRAGMA query_only = OFF")
    assert (await student.answer("dolomite.fp", "1", request="same"))["text"] == "1"
    assert hall.room.journal.warning == ""


async def test_headers_without_end_are_cut_off(hall):
    reader, writer = await asyncio.open_connection(HOST, hall.client.base_url.port)
    writer.write(b"GET / HTTP/1.1\r\nCookie: " + b"x" * (limits.LARGEST_HEAD + 1))
    with suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 20) == b""
    writer.close()
