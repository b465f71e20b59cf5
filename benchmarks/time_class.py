"""A full lecture hall on loopback, with the server killed in the middle of the class."""

import asyncio
import gc
import json
import re
import secrets
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from random import Random

import psutil

from benchmarks.timing import Figure, duration, percentile_95, under
from handscore.attempt.database import data_folder
from handscore.attempt.papers import papers_of
from handscore.catalogue.quizzes import find_quiz, with_secret
from handscore.question.marking import Verdict, mark_one
from handscore.teaching.room.self_paced import USUAL_PAPERS
from handscore.teaching.secret import instructor_secret
from tests.support.classroom import HOST, Command

QUIZ, STUDENTS, ANSWERS, PAUSE = "basics", 1000, 30, 2
HESITATION = 3
"""The page sends a draft if the typist pauses before Enter. Here, one answer in so many does."""
MOST_SECONDS = 300
LOST = (OSError, asyncio.IncompleteReadError)


class Connection:
    """Just enough HTTP: a full client would take more of the machine than the server does."""

    def __init__(self, port, token):
        self.port, self.token, self.streams = port, token, None

    async def once(self, path, body=None):
        self.streams = self.streams or await asyncio.open_connection(HOST, self.port)
        reader, writer = self.streams
        data = json.dumps(body).encode() if body else b""
        writer.write(
            f"{'POST' if body else 'GET'} /{path} HTTP/1.1\r\nHost: {HOST}\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        reply = await reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        if head.split()[1] != "200":
            raise RuntimeError(f"{path}: {reply.decode()}")
        return reply

    async def insist(self, path, body=None):
        """The reply, and whether it came at the first try."""
        first = True
        while True:
            try:
                return json.loads(await self.once(f"api/{path}", body)), first
            except LOST:
                self.close()
                first = False
                await asyncio.sleep(0.5 + 1.5 * secrets.randbelow(100) / 100)

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Student:
    """Does what the page does: holds a poll open, sends drafts, and fetches a changed sheet."""

    def __init__(self, port, number):
        token = secrets.token_hex(16)
        self.number = number
        self.line, self.poll = Connection(port, token), Connection(port, token)
        self.acknowledged, self.texts, self.waits = [], {}, []

    async def join(self, code):
        await self.line.insist("join", {"code": code, "name": f"Student {self.number}"})
        self.state, _ = await self.line.insist("state")

    async def listen(self):
        while True:
            await self.poll.insist(f"news?after={self.state['revision']}")

    async def next_turn(self):
        """Turns are spread evenly, and stay so: an outage would otherwise put all in step."""
        own = PAUSE * self.number / STUDENTS
        await asyncio.sleep((own - time.perf_counter()) % PAUSE)

    async def work(self, scripts):
        while (sheet := self.state["sheet"])["open"]:
            layout = sheet["layout"]
            for blank, text in scripts[sheet["id"], str(sheet["samples"])]:
                body = {"request": secrets.token_hex(8), "sheet": sheet["id"], "blank": blank}
                if len(self.acknowledged) % HESITATION == self.number % HESITATION:
                    draft = {**body, "request": secrets.token_hex(8), "text": text}
                    await self.line.insist("draft", draft)
                await self.next_turn()
                started = time.perf_counter()
                reply, first = await self.line.insist("answer", {**body, "text": text})
                if first:
                    self.waits.append((started, time.perf_counter() - started))
                self.acknowledged.append(body["request"])
                self.texts[sheet["id"], blank] = text
                if layout != (layout := reply["layout"]):
                    await self.line.insist(f"state?sheet={sheet['id']}")
            self.state, _ = await self.line.insist("state")

    async def missing(self):
        shown = {}
        for name in {name for name, _ in self.texts}:
            state, _ = await self.line.insist(f"state?sheet={name}")
            shown |= {(name, blank["id"]): blank["text"] for blank in state["sheet"]["blanks"]}
        return sum(shown[place] != text for place, text in self.texts.items())


def scripts_for(papers):
    """What to type on each sheet: with mistakes here and there, up to the number of answers."""
    scripts = {}
    for paper in papers:
        blanks = [(n, blank) for n, q in enumerate(paper.questions, 1) for blank in q.scored]
        slips = Counter(Random(paper.variant).choices(blanks, k=ANSWERS - len(blanks)))
        for number, question in enumerate(paper.questions, 1):
            script = []
            for blank in question.scored:
                script += [(blank, wrong_answer(question.key, blank))] * slips[number, blank]
                script.append((blank, question.key[blank].answer))
            pairs = [[sample.actual, sample.predicted] for sample in question.task.samples]
            scripts[str(number), str(pairs)] = script
    return scripts


def wrong_answer(key, blank):
    texts = [*(mistake.answer for mistake in key[blank].mistakes), "987"]
    return next(t for t in texts if mark_one(key, {blank: t}, blank).verdict is Verdict.WRONG)


class Hall:
    def __init__(self, out):
        self.out, self.command, self.memory, self.starts = out, None, 0, []
        self.work = {}

    def start(self):
        started = time.perf_counter()
        port = self.command.port if self.command else 0
        self.command = Command(QUIZ, self.out, port=port)
        self.starts.append(time.perf_counter() - started)

    async def weigh(self):
        while True:
            with suppress(psutil.Error):
                server = psutil.Process(self.command.process.pid)
                self.memory = max(self.memory, server.memory_info().rss)
                self.work[server.pid] = sum(server.cpu_times()[:2])
            await asyncio.sleep(0.25)

    async def crash(self):
        await asyncio.sleep(ANSWERS * PAUSE / 2)
        self.command.kill()
        self.killed = time.perf_counter()
        await asyncio.to_thread(self.start)

    async def teach(self, scripts):
        students = [Student(self.command.port, number) for number in range(STUDENTS)]
        background = [asyncio.create_task(self.weigh())]
        started = time.perf_counter()
        await asyncio.gather(*(student.join(self.command.code) for student in students))
        joining = time.perf_counter() - started
        background += [asyncio.create_task(student.listen()) for student in students]
        await asyncio.gather(self.crash(), *(student.work(scripts) for student in students))
        missing = sum(await asyncio.gather(*(student.missing() for student in students)))
        for task in background:
            task.cancel()
        return students, joining, missing


def stored_requests():
    (journal,) = data_folder().glob("classes/*/*.sqlite")
    with closing(sqlite3.connect(journal)) as connection:
        entries = [json.loads(text) for (text,) in connection.execute("SELECT entry FROM entries")]
    worked = (entry for entry in entries if entry["what"] == "worked")
    return Counter(
        each["request"]
        for each in worked
        if each["events"] and each["events"][0]["action"] == "answer"
    )


def measure():
    with tempfile.TemporaryDirectory() as out:
        hall = Hall(out)
        hall.start()
        try:
            key = re.search(r"needs no code: .*#(\w+)", hall.command.said)[1]
            quiz = with_secret(find_quiz(QUIZ), f"{instructor_secret()} {key}")
            scripts = scripts_for(papers_of(quiz, USUAL_PAPERS))
            # The clients' own pauses are not to be counted against the server.
            gc.freeze()
            lesson = asyncio.wait_for(hall.teach(scripts), MOST_SECONDS)
            students, joining, missing = asyncio.run(lesson)
        finally:
            hall.command.kill()
    stored = stored_requests()
    sent = [request for student in students for request in student.acknowledged]
    lost = missing + sum(stored[request] != 1 for request in sent)
    waits = [each for student in students for each in student.waits]
    megabytes = hall.memory / 10**6
    yield Figure("from the command to the code on show", duration(hall.starts[0]))
    yield under(f"{STUDENTS:,} students join and get their question", joining, 5)
    for later, when in enumerate(("before the kill", "after the restart")):
        verdict = percentile_95([wait for at, wait in waits if (at > hall.killed) == later])
        yield under(f"a verdict {when}, 95th percentile", verdict, 0.025)
    yield Figure(
        "the server's memory at its peak",
        f"{megabytes:.0f} MB", target="400 MB", met=megabytes < 400,
    )  # fmt: skip
    yield Figure("its processor time, both starts included", duration(sum(hall.work.values())))
    yield Figure("listening again after kill -9", duration(hall.starts[1]))
    yield Figure(
        "acknowledged answers lost or doubled across the kill",
        f"{lost} of {len(sent):,}", target="0", met=not lost,
    )  # fmt: skip
