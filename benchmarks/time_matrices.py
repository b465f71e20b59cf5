"""Drills on made-up matrices, which fit no model."""

import statistics
from functools import partial
from timeit import timeit

from benchmarks.timing import Figure, duration
from handscore.kinds import generate
from handscore.kinds.shared.spec import DrillSpec


def measure():
    for skill in ("bare-matrix", "class-share", "training-gap", "kappa"):
        drills = (partial(generate, DrillSpec(seed, skill=skill)) for seed in range(30))
        median = statistics.median(timeit(each, number=1) for each in drills)
        yield Figure(f"a fresh `{skill}` drill, median of 30", duration(median))
