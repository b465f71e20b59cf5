"""Drills that are told in words, and the search for a counterexample."""

import statistics
import time

from benchmarks.timing import Figure, duration
from handscore.kinds import generate
from handscore.kinds.meaning.claims import counterexample
from handscore.kinds.meaning.questions import bank
from handscore.kinds.shared.spec import DrillSpec


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def measure():
    false = [claim for claim in bank().all_claims.values() if not claim.true]
    slowest = max(timed(counterexample, claim) for claim in false)
    yield Figure("the slowest counterexample in the bank", duration(slowest))
    for skill in ("word-problem", "score-meaning", "base-rates"):
        seconds = [timed(generate, DrillSpec(seed, skill=skill)) for seed in range(30)]
        yield Figure(f"a fresh `{skill}` drill, median of 30", duration(statistics.median(seconds)))
