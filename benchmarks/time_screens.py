"""The app in a real pseudo-terminal, beside a bare Textual app."""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.timing import HANDSCORE, Figure, duration, percentile_95, seconds_of
from handscore.catalogue.course import bundled_course, find_exercise
from handscore.catalogue.exercise_files import save_exercises
from handscore.kinds import generate
from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.kind import Order
from handscore.study import database
from handscore.study.learner import DRILL, Learner
from tests.support.terminal import Terminal

RUNS = 9
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("bare app")
Bare().run()
"""
BARE = [sys.executable, "-c", BARE_APP]


def paint_time(command, text, size=(80, 24), **environment):
    with Terminal(command, *size, **environment) as terminal:
        return terminal.wait_for(text) - terminal.started


def beside_bare(what, command, text, most, size=(80, 24), **environment):
    """The two take turns, so that a busy moment slows both."""
    pairs = [
        (paint_time(command, text, size, **environment), paint_time(BARE, "bare app", size))
        for _ in range(RUNS)
    ]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    measured = f"{duration(ours)}, {ours / bare:.2f}×"
    return Figure(what, measured, f"bare app {duration(bare)}", f"≤ {most}×", ours <= most * bare)


def latency(what, times, most):
    slow = percentile_95(times)
    measured = f"{duration(slow)} (median {duration(statistics.median(times))}, n = {len(times)})"
    return Figure(f"{what}, 95th percentile", measured, "", f"≤ {duration(most)}", slow <= most)


def time_to_show(terminal, keys, text):
    terminal.settle(0.05)
    started = time.perf_counter()
    terminal.type(keys)
    return terminal.wait_for(text) - started


def verdict_times(name, size=(80, 24), most_blanks=40):
    """Each blank but the last is answered rightly; the last would open the results."""
    exercise, times = find_exercise(str(name)), []
    key, blanks = exercise.key(), [*exercise.task().blanks][:most_blanks]
    with Terminal([*HANDSCORE, "play", str(name), "--restart"], *size) as terminal:
        terminal.wait_for("enter check")
        terminal.type("?")
        terminal.wait_for("Hint 1")
        for done, blank in enumerate(blanks[:-1], 1):
            choices = key[blank].choices
            terminal.type(
                " " * (choices.index(key[blank].answer) + 1) if choices else key[blank].answer
            )
            counter = f" {done} of {len(exercise.task().blanks)} done"
            times.append(time_to_show(terminal, "\r", counter))
        return times, psutil.Process(terminal.child.pid).memory_info().rss


def next_drill_times(count=40):
    """Drills are given up unanswered after a second, which is quicker than any learner."""
    times = []
    with tempfile.TemporaryDirectory() as home:
        command = [*HANDSCORE, "drill", "--seed", "1"]
        with Terminal(command, HANDSCORE_HOME=home) as terminal:
            terminal.wait_for("Drill 1")
            for number in range(2, count + 2):
                terminal.type("1\r")
                terminal.settle(0.5)
                if "next drill" not in terminal.text:
                    terminal.type("\x1b")
                    terminal.wait_for("Finish now")
                    terminal.type("f")
                terminal.wait_for("next drill")
                times.append(time_to_show(terminal, "\r", f"Drill {number}"))
    return times


def fill_log(folder, answers):
    """One real sitting, copied until the log holds enough answers."""
    learner = Learner(folder)
    attempt = learner.begin(generate(Order(1)), DRILL)
    for blank in attempt.asked:
        attempt.submit(blank, attempt.key[blank].answer)
    attempt.finish()
    with closing(database.connect(learner.log.path)) as log, log:
        sitting = log.execute("SELECT * FROM sittings").fetchone()
        events = log.execute("SELECT * FROM events").fetchall()
        for copy in range(answers // len(attempt.asked)):
            row = (str(copy), *sitting[1:4], str(copy), *sitting[5:])
            log.execute(f"INSERT INTO sittings VALUES (?{', ?' * 7})", row)
            rows = [(str(copy), event[2] + 600 * copy, *event[3:]) for event in events]
            log.executemany(f"INSERT INTO events VALUES (NULL{', ?' * 10})", rows)
    assert learner.mastery.answers >= answers


def large_exercise(folder):
    """Fifty classes, ten times what is scored by hand."""
    matrix = tuple(tuple((7 * a + 3 * p) % 5 + 40 * (a == p) for p in range(50)) for a in range(50))
    labels = tuple(f"facies {k}" for k in range(50))
    exercise = ReportExercise(id="large", title="Large", labels=labels, matrix=matrix, ask=("all",))
    return save_exercises([exercise], folder)[0]


def measure():
    scratch = Path(os.environ["HANDSCORE_HOME"])
    yield beside_bare("home, no answers", HANDSCORE, "The course", 1.5)
    fill_log(scratch / "full", 100_000)
    full = {"HANDSCORE_HOME": str(scratch / "full")}
    yield beside_bare("home, 100,000 answers", HANDSCORE, "The course", 1.5, **full)
    large = large_exercise(scratch)
    play = [*HANDSCORE, "play", "dolomite-sandstone"]
    yield beside_bare("exercise on screen, 86 samples", play, "enter check", 2)
    yield beside_bare("the same at 200×60", play, "enter check", 2, (200, 60))
    yield beside_bare("the same, 50 classes", [*HANDSCORE, "play", str(large)], "enter check", 2)

    times, memory = verdict_times("three-lithologies")
    yield latency("verdict, three classes", times, 0.05)
    yield Figure("memory while playing", f"{memory / 1e6:.0f} MB", "", "< 200 MB", memory < 200e6)
    yield latency("verdict at 200×60", verdict_times("dolomite-sandstone", (200, 60))[0], 0.05)
    yield latency("verdict, 50 classes", verdict_times(large)[0], 0.05)
    entries = [entry for lesson in bundled_course().lessons for entry in lesson.entries]
    last_of_kind = {entry.kind: entry.id for entry in entries}.values()
    times = [each for name in last_of_kind for each in verdict_times(name)[0]]
    yield latency("verdict, an exercise of each kind", times, 0.05)
    plays = [[*HANDSCORE, "play", name] for name in last_of_kind]
    slowest = max(plays, key=lambda command: paint_time(command, "enter check"))
    yield beside_bare("exercise on screen, slowest kind", slowest, "enter check", 2)
    yield latency("next drill", next_drill_times(), 0.1)

    bare = statistics.median(paint_time(BARE, "bare app") for _ in range(RUNS))
    for command in ("--help", "list", "progress"):
        ours = seconds_of([*HANDSCORE, command], RUNS, env=os.environ | full)
        yield Figure(
            f"`{command}`", duration(ours), f"bare app {duration(bare)}", "< 1×", ours < bare
        )
