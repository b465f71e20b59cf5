"""From a key in the lab to the end of all that it draws, in a real pseudo-terminal."""

import time
from contextlib import contextmanager

import pexpect

from benchmarks.time_keys import latency
from benchmarks.timing import HANDSCORE, under
from tests.support.terminal import Terminal

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
SWEEP = [LEFT] * 10 + [RIGHT] * 20 + [LEFT] * 10
TO_K = UP + RIGHT + DOWN


@contextmanager
def lab(*arguments, size=(80, 24), first=""):
    with Terminal([*HANDSCORE, "lab", *arguments], *size) as terminal:
        terminal.wait_for("Free play")
        terminal.type(first)
        terminal.settle(1)
        yield terminal


def last_output(terminal, quiet):
    """When the app fell silent. Parsing what it wrote would take its time from the app."""
    last = None
    while True:
        try:
            terminal.child.read_nonblocking(1 << 16, quiet)
        except pexpect.TIMEOUT:
            return last
        last = time.perf_counter()


def times_of(keys, *arguments, quiet=0.1, **how):
    times = []
    with lab(*arguments, **how) as terminal:
        for key in keys:
            started = time.perf_counter()
            terminal.type(key)
            times.append((last_output(terminal, quiet) or last_output(terminal, 5)) - started)
    return times


def run_on(keys, **how):
    """How long the screen goes on changing after a hundred keys a second have stopped."""
    with lab(**how) as terminal:
        for key in keys:
            last_output(terminal, 0.01)
            terminal.type(key)
        stopped = time.perf_counter()
        return last_output(terminal, 1) - stopped


def measure():
    yield latency("threshold key", times_of(SWEEP), 0.03)
    yield latency("threshold key, curves", times_of(SWEEP, first="v"), 0.03)
    yield latency("threshold key, 86 samples", times_of(SWEEP, "dolomite-sandstone"), 0.03)
    yield latency("threshold key at 140×40", times_of(SWEEP, size=(140, 40)), 0.03)
    yield latency("refit, k", times_of([RIGHT] * 30, first=TO_K, quiet=0.2), 0.1)
    models = [t for _ in range(4) for t in times_of([RIGHT] * 5, first=UP, quiet=0.3)]
    yield latency("refit, another model", models, 0.1)
    yield under("run-on after a held threshold key", run_on(SWEEP * 5, size=(140, 40)), 0.1)
    yield under("run-on after a held k key", run_on([RIGHT] * 30, first=TO_K), 0.2)
