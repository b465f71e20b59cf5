"""From a key to what it shows, in a real pseudo-terminal."""

import statistics
import tempfile
import time

import psutil

from benchmarks.inputs import large_exercise
from benchmarks.timing import HANDSCORE, Figure, duration, percentile_95
from handscore.attempt.database import data_folder
from handscore.catalogue.course import find_exercise
from tests.support.course import ONE_OF_EACH_KIND
from tests.support.terminal import Terminal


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
    """Drills are given up after a second and one answer, which no habit gives: no repair starts."""
    times = []
    with tempfile.TemporaryDirectory() as home:
        command = [*HANDSCORE, "drill", "--seed", "1", "--count", str(count + 1)]
        with Terminal(command, HANDSCORE_HOME=home) as terminal:
            terminal.wait_for("Drill 1")
            for number in range(2, count + 2):
                terminal.type("987\r")
                terminal.settle(0.5)
                if "next drill" not in terminal.text:
                    terminal.type("\x1b")
                    terminal.wait_for("Finish now")
                    terminal.type("f")
                terminal.wait_for("next drill")
                times.append(time_to_show(terminal, "\r", f"Drill {number}"))
    return times


def measure():
    times, memory = verdict_times("three-lithologies")
    yield latency("verdict, three classes", times, 0.05)
    yield Figure("memory while playing", f"{memory / 1e6:.0f} MB", "", "< 200 MB", memory < 200e6)
    yield latency("verdict at 200×60", verdict_times("dolomite-sandstone", (200, 60))[0], 0.05)
    yield latency("verdict, 50 classes", verdict_times(large_exercise(data_folder()))[0], 0.05)
    times = [each for name in ONE_OF_EACH_KIND for each in verdict_times(name)[0]]
    yield latency("verdict, an exercise of each kind", times, 0.05)
    yield latency("next drill", next_drill_times(), 0.06)
