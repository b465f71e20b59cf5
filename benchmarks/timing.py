"""What the benchmarks share. Each module has `measure()`, which yields `Figure`s."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HANDSCORE = [sys.executable, "-m", "handscore"]
ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    peer: str = ""
    target: str = ""
    met: bool | None = None
    """None where there is no target."""


def seconds_of(command, runs=5, **options):
    """The median wall time of a command, start-up included."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run([*map(str, command)], check=True, stdout=subprocess.DEVNULL, **options)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{round(seconds, 1):g} s"


def beside(what, ours, peer, peer_name, least=2):
    measured = f"{duration(ours)}, {peer / ours:.1f}× as fast"
    return Figure(
        what, measured, f"{peer_name} {duration(peer)}", f"≥ {least}×", peer >= least * ours
    )


def under(what, seconds, most=None):
    if most is None:
        return Figure(what, duration(seconds))
    return Figure(what, duration(seconds), target=f"≤ {duration(most)}", met=seconds <= most)
