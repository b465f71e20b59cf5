"""Random classes, held to a record of what each student typed that shares no code with them.

In this quiz no blank follows from another, and every text has a verdict that is known here.
"""

import asyncio
import re
import secrets
from contextlib import AsyncExitStack, suppress
from random import Random

import httpx
import pytest
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import expect

from handscore.classroom.app import Classroom
from handscore.export.gradebook import gradebook
from handscore.teaching.room.exam import ExamRoom
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.results import save_results
from handscore.teaching.room.self_paced import SelfPacedRoom
from tests.support.browser import LAPTOP, opened
from tests.support.classroom import hosting, open_room, rows_of, written
from tests.support.cli import handscore

QUIZ = """
title = "Apart"
labels = ["a", "b", "c"]
matrix = [[6, 2, 1], [1, 7, 0], [0, 4, 9]]
ask = ["a.tp", "a.fp", "b.fn", "c.tp"]
"""
RIGHT = {"a.tp": "6", "a.fp": "1", "b.fn": "1", "c.tp": "9"}
UNREADABLE = "3/"


class Record:
    """One student's boxes, and what counts in each, by the manual's rules."""

    def __init__(self, first_counts):
        self.first_counts, self.boxes, self.fixed, self.right = first_counts, {}, {}, set()
        self.unread = False

    def take(self, call, blank, text):
        if blank in self.right or call == "hint":
            return
        if call == "worked":
            self.fixed.setdefault(blank, self.boxes.get(blank, ""))
            return
        self.boxes[blank] = text
        checked = call == "answer" and self.first_counts and blank not in self.fixed
        self.unread |= checked and text == UNREADABLE
        if call == "answer" and self.first_counts and text not in ("", UNREADABLE):
            self.fixed.setdefault(blank, text)
            self.right |= {blank} if text == RIGHT[blank] else set()

    @property
    def score(self):
        return sum((self.boxes | self.fixed).get(blank) == RIGHT[blank] for blank in RIGHT)

    @property
    def has_answered(self):
        return bool(self.unread or any((self.boxes | self.fixed).values()))


def some_text(random, blank):
    return random.choice([RIGHT[blank], RIGHT[blank], str(random.randint(20, 99)), UNREADABLE, ""])


class Browser:
    """Keeps to what the manual asks of a client: in order, and the same id for the same call."""

    def __init__(self, name, first_counts):
        self.name, self.record = name, Record(first_counts)
        self.token, self.outbox, self.sent = secrets.token_hex(16), [], []


class Lesson:
    def __init__(self, quiz, kind, random):
        self.quiz, self.kind, self.random, self.room = quiz, kind, random, None
        self.restart()

    def restart(self):
        if self.room:
            self.room.journal.close()
        self.room = open_room(self.quiz, self.kind)
        transport = httpx.ASGITransport(Classroom(self.room).app)
        self.client = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1/api/")

    async def call(self, token, path, body=None):
        method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {token}"}
        return await self.client.request(method, path, json=body, headers=headers)

    async def join(self, who, code):
        for _ in range(self.random.randint(1, 2)):
            reply = await self.call(who.token, "join", {"code": code, "name": who.name})
            assert reply.json() == {"name": who.name}
        who.seat = (await self.call(who.token, "state")).json()["seat"]

    def act(self, who):
        blank = self.random.choice(list(RIGHT))
        calls = ["draft"] * 4 + ["answer"] * 3 + ["hint", "hint", "worked"] * self.room.policy.hints
        call, text = self.random.choice(calls), some_text(self.random, blank)
        body = {"sheet": "1", "blank": blank, "text": text, "seat": who.seat}
        who.outbox.append((call, body | {"request": secrets.token_hex(8)}))
        who.record.take(call, blank, text)

    async def send(self, who, reply_arrives=True):
        if who.outbox:
            reply = await self.call(who.token, *who.outbox[0])
            assert reply.status_code == 200 or len(who.record.right) == len(RIGHT), reply.text
            if reply_arrives:
                who.sent.append(who.outbox.pop(0))

    async def drain(self, who):
        while who.outbox:
            await self.send(who)

    async def resend(self, who):
        """A second tab, or a copy that was held up on the way."""
        if who.sent:
            await self.call(who.token, *self.random.choice(who.sent))

    async def move(self, who, others):
        """The old browser goes to a newcomer, with a letter of its last owner still in it."""
        await self.drain(who)
        stale = {"request": "stale", "sheet": "1", "blank": "c.tp", "text": "9", "seat": who.seat}
        code = self.room.return_code(self.room.seat_of(who.token))
        if self.random.random() < 0.3:
            self.restart()
        newcomer = Browser(f"Student {len(others)}", who.record.first_counts)
        newcomer.token, who.token = who.token, secrets.token_hex(16)
        await self.join(who, code)
        await self.join(newcomer, self.room.opened.code)
        assert (await self.call(newcomer.token, "answer", stale)).status_code == 401
        others.append(newcomer)

    async def look(self, who):
        await self.drain(who)
        blanks = (await self.call(who.token, "state")).json()["sheet"]["blanks"]
        assert filled({b["id"]: b["text"] for b in blanks}) == filled(who.record.boxes)


def filled(boxes):
    return {blank: text for blank, text in boxes.items() if text}


def assert_all_agree(room, records, folder):
    saved = save_results(room, folder / "results", gradebook)
    assert handscore("grade", folder / "results", "--out", folder / "again.csv").status == 0
    rows = rows_of(saved.gradebook)
    assert rows == rows_of(folder / "again.csv")
    assert {name: int(row["Score"]) for name, row in rows.items()} == {
        name: record.score for name, record in records.items()
    }
    sat, average = re.match(r"(\d+) students?, with an average of (\S+)", saved.summary[0]).groups()
    total = sum(record.score for record in records.values())
    assert float(average) == pytest.approx(total / int(sat), abs=0.006)
    assert int(sat) == sum(record.has_answered for record in records.values())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", [SelfPacedRoom, LedRoom, ExamRoom])
async def test_nothing_is_lost_doubled_or_given_to_another_seat(kind, seed, tmp_path):
    random = Random(f"{kind.mode} {seed}")
    lesson = Lesson(written(tmp_path, QUIZ), kind, random)
    if kind is LedRoom:
        lesson.room.ask(0, False, lesson.room.maker(0, False)())
    elif kind is ExamRoom:
        lesson.room.start()
    students = [Browser(f"Student {n}", kind is SelfPacedRoom) for n in range(4)]
    for who in students:
        await lesson.join(who, lesson.room.opened.code)
    for step in range(220):
        who, roll = random.choice(students), random.random()
        if roll < 0.45:
            lesson.act(who)
        elif roll < 0.75:
            await lesson.send(who, reply_arrives=roll < 0.67)
        elif roll < 0.88:
            await lesson.resend(who)
        elif roll < 0.95:
            await lesson.look(who)
        elif roll < 0.98:
            lesson.restart()
        else:
            await lesson.move(who, students)
        if kind is LedRoom and step == 110:
            lesson.room.advance()
            lesson.room.advance()
    for who in students:
        await lesson.look(who)
    lesson.room.end()
    lesson.restart()
    for who in students:
        state = (await lesson.call(who.token, "state")).json()
        assert state["score"] == f"{who.record.score} of 4"
    assert_all_agree(lesson.room, {who.name: who.record for who in students}, tmp_path)
    lesson.room.journal.close()


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("kind", [SelfPacedRoom, LedRoom])
async def test_nor_through_the_real_page(browser, kind, tmp_path):
    random, network, quiz = Random(kind.mode), Random(1), written(tmp_path, QUIZ)
    record = Record(kind is SelfPacedRoom)

    async def unreliable(route):
        fate = network.choice(["lost", "reply lost", "slow", *["fine"] * 5])
        with suppress(PlaywrightError):
            await asyncio.sleep(0.15 * (fate == "slow"))
            if fate == "reply lost":
                await route.fetch()
            await (route.abort() if "lost" in fate else route.continue_())

    async def work(page, steps):
        for _ in range(steps):
            # One box is left alone, so that the question does not finish by itself.
            blank = random.choice(
                [each for each in RIGHT if each not in {"c.tp", *record.right}] or ["c.tp"]
            )
            box, text = page.locator(f'[data-blank="{blank}"] input'), some_text(random, blank)
            await box.fill(text)
            record.take("draft", blank, text)
            if random.random() < 0.3 and blank != "c.tp":
                await box.press("Enter")
                for each, standing in record.boxes.items():
                    record.take("answer", each, standing)

    async with AsyncExitStack() as stack:
        async with hosting(quiz, kind) as hall:
            if kind is LedRoom:
                hall.ask()
            page = await stack.enter_async_context(opened(browser, hall, LAPTOP))
            await page.context.route(re.compile("api/(draft|answer)"), unreliable)
            await work(page, 5)
            await page.reload()
            await work(page, 4)
            other = await page.context.new_page()
            await other.goto(hall.link)
            await expect(other.locator("#who")).to_have_text("Ada")
        await work(page, 3)
        await page.close()
        await work(other, 3)
        async with hosting(quiz, kind, port=hall.client.base_url.port) as hall:
            await work(other, 3)
            while await other.evaluate("localStorage.length") > 1:
                await asyncio.sleep(0.05)
            assert filled(hall.room.sheet(hall.room.seats[0], "1").texts) == filled(record.boxes)
            for blank, text in record.boxes.items():
                await expect(other.locator(f'[data-blank="{blank}"] input')).to_have_value(text)
            hall.room.end()
            await expect(other.locator("#stage")).to_contain_text(f"scored {record.score} of 4")
            assert_all_agree(hall.room, {"Ada": record}, tmp_path)
