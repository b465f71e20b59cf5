"""From a key to each other screen, the first time that it is opened."""

import asyncio
import os
import re
import statistics
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from benchmarks.inputs import fill_log, large_exercise, long_quiz, write_table
from benchmarks.time_keys import time_to_show
from benchmarks.timing import HANDSCORE, Figure, duration
from tests.support.classroom import HOST, Hall, client_for
from tests.support.terminal import Terminal

RUNS, ESCAPE = 3, "\x1b"


def walk(arguments, ready, steps, prepare=None):
    """A step is a screen's name, its key and text that it shows, or else keys that are untimed."""
    times = {}
    with Terminal([*HANDSCORE, *map(str, arguments)]) as terminal:
        terminal.wait_for(ready)
        if prepare:
            prepare(terminal)
        # A person reads the first screen, and scikit-learn loads meanwhile.
        time.sleep(3)
        for step in steps:
            terminal.settle()
            if isinstance(step, str):
                terminal.type(step)
            else:
                name, key, text = step
                assert text not in terminal.text, terminal.text
                times[name] = time_to_show(terminal, key, text)
    return times


def from_home(_):
    return walk([], "The course", [
        ("progress", "p", "Three right"), ESCAPE,
        ("glossary", "g", "true positive"), ESCAPE,
        ("choice of quiz", "q", "fresh mock"), ESCAPE,
        ("file browser", "o", "Open your own data"), "table.csv",
        ("a table, read", "\r", "samples in"), ESCAPE, ESCAPE, "\t\t",
        ("a lesson", "\r", "enter try it"), "h",
        ("the first drill", "d", "enter check"),
    ])  # fmt: skip


def from_an_exercise(large):
    exercise = large_exercise(Path(tempfile.mkdtemp(dir="."))) if large else "dolomite-sandstone"
    return walk(["play", exercise, "--restart"], "enter check", [
        ("a hint", "?", "Hint 1"), ESCAPE,
        ("results", "f", "scikit-learn prints"),
    ])  # fmt: skip


def from_a_quiz(large):
    quiz = long_quiz(Path()) if large else "basics"
    return walk(["quiz", quiz, "--restart"], "enter keep", [
        ("a quiz's next question", ">", " 2/2"),
        ("handing in", "m", "Hand in?"),
        ("a quiz's review", "y", "view the sheets"),
    ])  # fmt: skip


def from_a_class(large):
    def admit(terminal):
        port = re.search(rf"{HOST}:(\d+)", terminal.text)[1]
        code = re.search(r"code (\w{3} \w{3})", terminal.text)[1]
        asyncio.run(join_and_answer(port, code, 500 if large else 60))

    arguments = ["class", "basics", "--host", HOST, "--port", 0, "--new"]
    return walk(arguments, "Listening on", [
        ("a class's progress", "\r", "How far"),
        ("its students", "u", "show names"), ESCAPE, "e",
        ("its end, with the gradebook written", "y", "ctrl+c quit"),
    ], admit)  # fmt: skip


async def join_and_answer(port, code, students):
    async with client_for(port) as client:
        for number in range(students):
            student = await Hall(client, code).join(f"Student {number}")
            await student.answer("quake.fp", "3")


def median_times(large):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["HANDSCORE_HOME"] = str(Path(folder, "home"))
        if large:
            fill_log(Path("home"), 100_000)
        write_table(Path("table.csv"), 100_000 if large else 100)
        times = {}
        for walk_from in (from_home, from_an_exercise, from_a_quiz, from_a_class):
            runs = [walk_from(large) for _ in range(RUNS)]
            times |= {name: statistics.median(run[name] for run in runs) for name in runs[0]}
        return times


def measure():
    usual, large = median_times(large=False), median_times(large=True)
    for name in usual:
        yield Figure(name, f"{duration(usual[name])}; large {duration(large[name])}")
