"""A live class on loopback, in this process or as the real command, and students for it."""

import csv
import io
import re
import secrets
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import httpx

from handscore.catalogue.quizzes import find_quiz
from handscore.classroom.address import listen
from handscore.classroom.app import Classroom
from handscore.classroom.server import serving
from handscore.teaching.room.opening import Classes
from handscore.teaching.room.self_paced import SelfPacedRoom

HOST = "127.0.0.1"
# Dolomite has 6 hits, 1 false alarm and 3 misses.
ROCKS = """
title = "Rocks"
labels = ["dolomite", "sandstone"]
matrix = [[6, 3], [1, 7]]
ask = ["dolomite.fp", "dolomite.fn", "dolomite.precision", "dolomite.recall"]
"""
RIGHT = {
    "dolomite.fp": "1",
    "dolomite.fn": "3",
    "dolomite.precision": "6/7",
    "dolomite.recall": "0.67",
}


def written(folder, text=ROCKS):
    path = Path(folder) / "rocks.toml"
    path.write_text(text, encoding="utf-8")
    return str(path)


class Student:
    """Sends what the page sends."""

    def __init__(self, client):
        self.client, self.token = client, secrets.token_hex(16)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    async def get(self, path, **query):
        return await self.client.get(f"/api/{path}", params=query, headers=self.headers)

    async def post(self, path, **body):
        body = {"request": secrets.token_hex(8), "sheet": "1", **body}
        return await self.client.post(f"/api/{path}", json=body, headers=self.headers)

    async def state(self, sheet=""):
        return (await self.get("state", sheet=sheet)).raise_for_status().json()

    async def answer(self, blank, text, **more):
        """The blank as it then stands."""
        reply = await self.post("answer", blank=blank, text=text, **more)
        return reply.raise_for_status().json()["blanks"][0]

    async def texts(self):
        blanks = (await self.state())["sheet"]["blanks"]
        return {blank["id"]: blank["text"] for blank in blanks if blank["text"]}


class Hall:
    def __init__(self, client, code, room=None):
        self.client, self.code, self.room = client, code, room

    @property
    def link(self):
        return str(self.client.base_url)

    async def knock(self, name="Ada", **more):
        student = Student(self.client)
        return student, await student.post("join", **{"code": self.code, "name": name, **more})

    async def join(self, name="Ada", **more):
        student, reply = await self.knock(name, **more)
        reply.raise_for_status()
        return student

    def ask(self, item=0, fresh=False):
        self.room.ask(item, fresh, self.room.maker(item, fresh)())


def client_for(port):
    # The servers are plain HTTP, and loading certificates for each client is slow.
    link = f"http://{HOST}:{port}/"
    return httpx.AsyncClient(base_url=link, trust_env=False, timeout=60, verify=False)


def open_room(quiz, kind=SelfPacedRoom, new=False):
    return Classes(find_quiz(quiz), kind).open(new)


def rows_of(gradebook):
    rows = csv.DictReader(io.StringIO(gradebook.read_text("utf-8-sig")))
    return {row["Name"]: row for row in rows}


@asynccontextmanager
async def hosting(quiz, kind=SelfPacedRoom, port=0, roster=()):
    room = open_room(quiz, kind)
    room.enrol(roster)
    with closing(room.journal), listen(HOST, port) as listener:
        port = listener.getsockname()[1]
        async with serving(Classroom(room), listener), client_for(port) as client:
            yield Hall(client, room.opened.code, room)


class Command:
    """`handscore class --headless` in a process of its own, once it is listening."""

    def __init__(self, quiz, out, *options, port=0):
        arguments = ["class", quiz, "--headless", "--host", HOST, "--port", port, "--out", out]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "handscore", *map(str, [*arguments, *options])],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said = ""
        self.wait_for("Listening on")
        self.port = int(re.search(rf"Listening on {HOST}:(\d+)", self.said)[1])
        self.code = (re.findall(r"Code: (.+)", self.said) or [""])[0]

    def wait_for(self, text):
        while text not in self.said:
            line = self.process.stdout.readline()
            assert line, f"The class ended without saying {text!r}:\n{self.said}"
            self.said += line

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def stop(self):
        """As Ctrl+C does. Returns what it says then."""
        self.process.send_signal(signal.SIGINT)
        said = self.process.stdout.read()
        assert self.process.wait() == 0, said
        return said

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
