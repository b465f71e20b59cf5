"""A variant of a user's setting, beside one of a bundled setting."""

import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.timing import Figure, duration
from handscore.catalogue.settings import load_setting
from handscore.kinds import generate
from handscore.kinds.shared.spec import DrillSpec

SMALLEST = 'title = "Finches"\nnoun = "finch"\nlabels = ["ground", "tree"]\n'


def seconds_for_a_variant(setting):
    """The median over 300: 30 variants of each of 10 drills, whose first fits the model."""
    times = []
    for seed in range(10):
        for variant in range(30):
            started = time.perf_counter()
            generate(DrillSpec(seed, variant, setting=setting, classes=2, size=20))
            times.append(time.perf_counter() - started)
    return statistics.median(times)


def measure():
    bundled, random = seconds_for_a_variant("dolomite"), Random(0)
    rows = (
        f"{('ground', 'tree')[n % 2]},{random.gauss(n % 2, 0.6):.2f},{random.gauss(n % 2, 0.7):.2f}"
        for n in range(4000)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nets.csv").write_text("\n".join(["kind,wing,mass", *rows]))
        for what, more in (("the smallest setting", ""), ("4,000 rows", 'table = "nets.csv"')):
            (path := Path(folder, "own.toml")).write_text(SMALLEST + more)
            seconds = seconds_for_a_variant(load_setting(path))
            yield Figure(
                f"a variant drawn from {what}",
                f"{seconds * 1000:.1f} ms",
                f"bundled {bundled * 1000:.1f} ms",
                "within a quarter",
                seconds <= 1.25 * bundled,
            )
        started = time.perf_counter()
        load_setting(path)
        yield Figure("reading that setting and its table", duration(time.perf_counter() - started))
