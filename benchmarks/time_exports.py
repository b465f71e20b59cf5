"""Variants of a quiz with their keys, in each format, start-up included."""

import tempfile

from benchmarks.timing import HANDSCORE, seconds_of, under


def measure():
    for form in ("pdf", "moodle", "canvas", "terminal"):
        for variants, runs, most in ((4, 3, None), (200, 3, 10), (1000, 1, None)):
            with tempfile.TemporaryDirectory() as folder:
                arguments = ["export", form, "basics", "--variants", variants, "--out", folder]
                seconds = seconds_of([*HANDSCORE, *arguments, "--force"], runs)
            yield under(f"`export {form}`, {variants:,} variants", seconds, most)
