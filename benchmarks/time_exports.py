"""200 variants of a quiz with their keys, in each format, start-up included."""

import tempfile

from benchmarks.timing import HANDSCORE, Figure, duration, seconds_of

VARIANTS = 200
TARGET_SECONDS = 10


def measure():
    for form in ("pdf", "moodle", "canvas", "terminal"):
        with tempfile.TemporaryDirectory() as folder:
            arguments = ["export", form, "basics", "--variants", VARIANTS, "--out", folder]
            seconds = seconds_of([*HANDSCORE, *arguments, "--force"], runs=3)
        yield Figure(
            f"export {form}: {VARIANTS} variants of basics",
            duration(seconds),
            target=f"under {TARGET_SECONDS} s",
            met=seconds < TARGET_SECONDS,
        )
