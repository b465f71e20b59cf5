"""From the command to a whole screen, in a real pseudo-terminal, beside a bare Textual app."""

import os
import statistics
import sys

from benchmarks.inputs import fill_log, large_exercise, long_quiz, write_table
from benchmarks.timing import HANDSCORE, Figure, duration, seconds_of
from handscore.attempt.database import data_folder
from tests.support.course import ONE_OF_EACH_KIND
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


def beside_bare(what, command, text, most, size=(80, 24), runs=RUNS, **environment):
    """The two take turns, so that a busy moment slows both."""
    pairs = [
        (paint_time(command, text, size, **environment), paint_time(BARE, "bare app", size))
        for _ in range(runs)
    ]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    measured = f"{duration(ours)}, {ours / bare:.2f}×"
    target, met = (f"≤ {most}×", ours <= most * bare) if most else ("", None)
    return Figure(what, measured, f"bare app {duration(bare)}", target, met)


def measure():
    scratch = data_folder()
    yield beside_bare("home, no answers", HANDSCORE, "The course", 1.5)
    fill_log(scratch / "full", 100_000)
    full = {"HANDSCORE_HOME": str(scratch / "full")}
    yield beside_bare("home, 100,000 answers", HANDSCORE, "The course", 1.5, **full)
    large = large_exercise(scratch)
    play = [*HANDSCORE, "play", "dolomite-sandstone"]
    yield beside_bare("exercise on screen, 86 samples", play, "enter check", 2)
    yield beside_bare("the same at 200×60", play, "enter check", 2, (200, 60))
    yield beside_bare("the same, 50 classes", [*HANDSCORE, "play", str(large)], "enter check", 2)
    plays = [[*HANDSCORE, "play", name] for name in ONE_OF_EACH_KIND]
    slowest = max(plays, key=lambda command: paint_time(command, "enter check"))
    yield beside_bare("the same, slowest kind", slowest, "enter check", 2)
    table = [*HANDSCORE, "play", str(write_table(scratch / "table.csv", 30))]
    yield beside_bare("the same, from a table of 30 rows", table, "enter check", 2)
    yield beside_bare("the same, `--plain`", [*play, "--plain"], "TP for dolomite", 2)

    seconds_of([*HANDSCORE, "export", "terminal", "basics", "--force", "--out", scratch / "q"], 1)
    paper = [str(scratch / "q/students/basics-1.quiz"), "--name", "A", "--id", "1", "--restart"]
    sit = [*HANDSCORE, "quiz", *paper]
    yield beside_bare("an instructor's paper on screen", sit, "enter keep", 2)

    for what, text, *arguments in (
        ("first drill", "enter check", "drill"),
        ("quiz on screen, `basics`", "enter keep", "quiz", "basics", "--restart"),
        ("the same, 20 questions", "enter keep", "quiz", str(long_quiz(scratch)), "--restart"),
    ):
        yield beside_bare(what, [*HANDSCORE, *arguments], text, None, runs=3)

    bare = statistics.median(paint_time(BARE, "bare app") for _ in range(RUNS))
    for command in ("--help", "list", "progress"):
        ours = seconds_of([*HANDSCORE, command], RUNS, env=os.environ | full)
        yield Figure(
            f"`{command}`", duration(ours), f"bare app {duration(bare)}", "< 1×", ours < bare
        )
