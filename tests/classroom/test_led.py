"""A led class: what students may send and see at each stage."""

import asyncio

import pytest

from handscore.teaching.room.led import LedRoom
from tests.support.classroom import RIGHT, hosting, written
from tests.support.course import ONE_OF_EACH_KIND


def bars(hall, blank):
    spread = hall.room.spread(hall.room.rounds[-1], blank)
    return {bar.answer: (bar.before, bar.after) for bar in spread}


async def told(student):
    """The blanks about which the student is told anything but their own text."""
    blanks = (await student.state())["sheet"]["blanks"]
    return [blank["id"] for blank in blanks if set(blank) != {"id", "text"}]


async def test_answer_discuss_answer_again_and_reveal(tmp_path):
    async with hosting(written(tmp_path), LedRoom) as hall:
        room, ada, bo = hall.room, await hall.join("Ada"), await hall.join("Bo")
        waiting = await ada.state()
        assert (waiting["stage"], waiting["sheet"]) == ("waiting", None)
        news = asyncio.create_task(ada.get("news", after=waiting["revision"]))
        assert not (await asyncio.wait([news], timeout=0.1))[0]
        hall.ask()
        assert (await news).json()["revision"] > waiting["revision"]

        for blank, text in RIGHT.items():
            assert await ada.answer(blank, text) == {"id": blank, "text": text}
        await bo.answer("dolomite.recall", "6/7")
        assert (await bo.post("hint", blank="dolomite.fp")).status_code == 409
        assert (await bo.post("finish")).status_code == 409
        assert not room.may_show_mistakes

        room.advance()
        assert (await bo.post("answer", blank="dolomite.fp", text="1")).status_code == 409
        assert bars(hall, "dolomite.recall") == {"0.67": (1, 0), "0.86": (1, 0)}
        room.advance()
        await bo.answer("dolomite.recall", "2/3")
        await (await hall.join("Late")).answer("dolomite.recall", "67%")
        room.advance()
        assert bars(hall, "dolomite.recall") == {"0.67": (1, 3), "0.86": (1, 0)}
        assert await told(ada) == []

        for steps in range(1, 5):
            assert not (await ada.state())["sheet"]["debrief"]
            room.advance()
            assert await told(ada) == list(RIGHT)[:steps]
        assert (await ada.state())["sheet"]["outcome"] == "4 of 4 right."

        hall.ask(fresh=True)
        fresh = (await bo.state())["sheet"]
        assert (fresh["id"], fresh["open"], await bo.texts()) == ("2", True, {})
        assert "recall" in {room.rounds[1].question.key[b["id"]].skill for b in fresh["blanks"]}
        assert (await bo.post("answer", blank="dolomite.fp", text="1")).status_code == 409
        room.end()
        # Nobody answered the fresh question, so it is left out.
        assert [room.result(seat).score for seat in room.seats] == [4, 1, 1]
        assert (await bo.state())["score"] == "1 of 4"


async def test_what_a_student_types_is_not_projected(tmp_path):
    async with hosting(written(tmp_path), LedRoom) as hall:
        hall.ask()
        for text in ("rude words", "0/0", "12/18", "0.67"):
            blank = await (await hall.join()).answer("dolomite.recall", text)
            assert ("mark" in blank) == (text == "rude words")
        hall.room.advance()
        assert bars(hall, "dolomite.recall") == {
            "0.67": (2, 0),
            "undefined": (1, 0),
            "unreadable": (1, 0),
        }


async def test_it_resumes_in_the_middle_of_a_round():
    async with hosting("basics", LedRoom) as hall:
        student = await hall.join()
        hall.ask()
        await student.answer("quake.fp", "91")
        hall.room.advance()
        hall.room.advance()
        await student.answer("quake.fn", "92")
        before = await student.state()
    async with hosting("basics", LedRoom) as hall:
        student.client = hall.client
        assert await student.state() == before
        assert await student.texts() == {"quake.fp": "91", "quake.fn": "92"}
        hall.ask(fresh=True)
        fresh = (await student.state())["sheet"]
        assert fresh["questions"] == before["sheet"]["questions"]
        assert fresh["views"] != before["sheet"]["views"]
        assert hall.room.next_item == 1


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
async def test_every_kind_can_be_led_and_followed_by_a_fresh_question(name):
    async with hosting(name, LedRoom) as hall:
        student = await hall.join()
        for number in (1, 2):
            hall.ask(fresh=number == 2)
            latest = hall.room.rounds[-1]
            for blank in latest.blanks:
                await student.answer(blank, latest.question.key[blank].answer, sheet=str(number))
            assert await told(student) == []
            hall.room.reveal(len(latest.blanks))
            assert await told(student) == latest.blanks
        assert hall.room.result(hall.room.seats[0]).share == 1


async def test_a_similar_question_counts_by_its_blanks_and_only_once_closed():
    async with hosting("dolomite-sandstone", LedRoom) as hall:
        room, student = hall.room, await hall.join()
        hall.ask()
        await student.answer("dolomite.recall", "0.1")
        assert room.result(room.seats[0]).paper.points == 25
        room.advance()
        hall.ask(fresh=True)
        similar = room.rounds[-1].question
        await student.answer(similar.scored[0], "1", sheet="2")
        assert room.result(room.seats[0]).paper.points == 25
        room.advance()
        assert room.result(room.seats[0]).paper.points == 25 + len(similar.scored) < 50
