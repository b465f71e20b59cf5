"""The tutor: a returning learner's first drill, the test, and the expected score."""

import statistics
import time

from benchmarks.simulation import Simulated
from benchmarks.time_starts import BARE, RUNS, beside_bare, paint_time
from benchmarks.timing import HANDSCORE, Figure, duration, seconds_of
from handscore.learning.drilling import Driller, any_drill


def kept_drill_time(learner):
    driller = Driller(learner, any_drill())
    driller.upcoming().result()
    driller.keep_ahead()
    return paint_time([*HANDSCORE, "drill"], "enter check")


def measure():
    student = Simulated((), 0, None)
    student.now = time.time()
    student.study()
    ours = statistics.median(kept_drill_time(student.learner) for _ in range(RUNS))
    bare = statistics.median(paint_time(BARE, "bare app") for _ in range(RUNS))
    measured, peer = f"{duration(ours)}, {ours / bare:.2f}×", f"bare app {duration(bare)}"
    yield Figure("a returning learner's first drill", measured, peer, "≤ 2×", ours <= 2 * bare)
    quiz = [*HANDSCORE, "quiz", "basics", "--restart"]
    yield beside_bare("a quiz's outline, while its paper is made", quiz, "Getting ready", 2)
    yield beside_bare("test me", [*HANDSCORE, "drill", "--test-me"], "short questions", None)
    seconds = seconds_of([*HANDSCORE, "progress", "--ready", "basics"])
    yield Figure("`progress --ready basics`", duration(seconds))
