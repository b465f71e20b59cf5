"""Commands that need scikit-learn, beside the script that a user would write instead."""

import sys
import time

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report

import handscore
from benchmarks.inputs import long_quiz
from benchmarks.timing import HANDSCORE, Figure, beside, duration, seconds_of
from handscore.attempt.database import data_folder
from handscore.catalogue.course import find_exercise
from handscore.kinds.shared.bundled import bundled_folder


def best_of_three(work):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return min(once() for _ in range(3))


def measure():
    scratch = data_folder()
    script = seconds_of([sys.executable, "-c", find_exercise("dolomite-sandstone").debrief().code])
    yield Figure("a script that prints scikit-learn's report", duration(script))
    for name, *rest in (("report",), ("mark", "accuracy=0.91")):
        floor = seconds_of([sys.executable, "-c", "import sklearn.metrics"])
        ours = seconds_of([*HANDSCORE, name, "dolomite-sandstone", *rest])
        measured, peer = f"{duration(ours)}, {ours / floor:.2f}×", f"its import {duration(floor)}"
        yield Figure(f"`{name}`, one exercise", measured, peer, "≤ 1.15×", ours <= 1.15 * floor)

    generator = np.random.default_rng(0)
    for size in (100, 1_000_000):
        true, predicted = generator.choice(["basalt", "granite", "shale"], (2, size))
        answers = {"basalt.recall": "1/3", "accuracy": "0.33"}
        # A different matrix each time, since scores are cached by matrix.
        ends = iter(range(size, 0, -1))

        def ours(true=true, predicted=predicted, answers=answers, ends=ends):
            end = next(ends)
            handscore.mark(true[:end], predicted[:end], answers)

        peer = best_of_three(lambda t=true, p=predicted: classification_report(t, p))
        what = f"`handscore.mark`, {size:,} labels"
        yield beside(what, best_of_three(ours), peer, "`classification_report`")

    yield Figure(
        "`import handscore`", duration(seconds_of([sys.executable, "-c", "import handscore"]))
    )
    for size in (30, 300, 100_000):
        features = generator.normal(size=(size, 2))
        true = features.sum(axis=1) + generator.normal(size=size) > 0
        model = LogisticRegression().fit(features, true)
        arguments = (true, model.predict(features), features, model)
        seconds = best_of_three(lambda given=arguments: handscore.exercise(*given))
        yield Figure(f"`handscore.exercise` with a model, {size:,} samples", duration(seconds))

    for name, quiz in (("basics", "basics"), ("20 questions", long_quiz(scratch))):
        command = [*HANDSCORE, "quiz", quiz, "--plain", "--restart"]
        seconds = seconds_of(command, 3, input=b"1\nhand in\nyes\n")
        yield Figure(f"`quiz --plain`, {name}, through to the review", duration(seconds))
    yield Figure(
        "`check`, the whole course",
        duration(seconds_of([*HANDSCORE, "check", bundled_folder()], 3)),
    )
    for count in (10, 100):
        out = scratch / str(count)
        command = [*HANDSCORE, "new", "--count", count, "--seed", 1, "--out", out]
        yield Figure(f"`new --count {count}`", duration(seconds_of(command, 1)))
