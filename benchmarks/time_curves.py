"""Drills on directions, built matrices and curves, and the slowest search for a matrix."""

import time

from benchmarks.timing import percentile_95, under
from handscore import models
from handscore.catalogue.exercise_files import exercise_from_fields
from handscore.kinds import generate
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.question.marking import mark

SKILLS = ("direction", "build-a-classifier", "roc-points", "auc", "average-precision", "roc-curve")


def seconds_for(job, *arguments):
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def measure():
    models.load()
    generate(DrillSpec(0, skill="auc"))
    for skill in SKILLS:
        specs = [DrillSpec(n, skill=skill, difficulty=d) for n in range(10) for d in Difficulty]
        slow = percentile_95([seconds_for(generate, spec) for spec in specs])
        yield under(f"a drill on {skill}, 95th percentile", slow, 0.1)
    conditions = [["accuracy", "=", 0.9], ["recall", "=", 0]]
    fields = {"kind": "build-a-classifier", "title": "Open", "labels": ["a", "b"], "total": 100}
    key = exercise_from_fields(fields | {"conditions": conditions}).key()
    yield under(
        "a wrong first count, 100 samples in open classes", seconds_for(mark, key, {"tp": "5"})
    )
