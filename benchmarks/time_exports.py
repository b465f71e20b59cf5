"""Variants of a quiz with their keys, in each format, start-up included."""

import tempfile
import timeit

from benchmarks.timing import HANDSCORE, seconds_of, under
from handscore.export.slips import Slip, slips_pdf


def measure():
    for form in ("pdf", "moodle", "canvas", "terminal"):
        for variants, runs, most in ((4, 3, None), (200, 3, 10), (1000, 1, None)):
            with tempfile.TemporaryDirectory() as folder:
                arguments = ["export", form, "basics", "--variants", variants, "--out", folder]
                seconds = seconds_of([*HANDSCORE, *arguments, "--force"], runs)
            yield under(f"`export {form}`, {variants:,} variants", seconds, most)
    link = "http://192.0.2.1:8000/"
    slips = [Slip(f"Student {n}", (link,), f"{n:08}", f"{link}#{n:08}") for n in range(1000)]
    yield under("1,000 slips as a PDF", timeit.timeit(lambda: slips_pdf("Quiz", slips), number=1))
