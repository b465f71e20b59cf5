"""The plot and table of a curve, and the blanks that ask about it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from handscore.kinds.tuning.curve import FITS, Curve, Point
from handscore.question.task import Axis, Blank, LinePlot, Series, Table, View

BEST, TEST = "best", "test"


def view(curve: Curve) -> View:
    points = curve.points
    columns: dict[str, list[Fraction]] = {
        "training": [point.training for point in points],
        "validation": [point.validation for point in points],
    }
    series = tuple(
        Series(name, tuple((p.value, float(s)) for p, s in zip(points, scores, strict=True)))
        for name, scores in columns.items()
    )
    lowest = min(map(min, columns.values()))
    margin = (points[-1].value - points[0].value) / 40
    plot = LinePlot(
        Axis(curve.dial.axis, points[0].value - margin, points[-1].value + margin),
        Axis("accuracy", max(0, math.ceil(lowest * 20 - 1) / 20), 1),
        series,
    )
    if curve.best_on_test:
        columns["test"] = [point.test for point in points if point.test is not None]
    rows = tuple(
        (str(point.value), *map(curve.shown, scores))
        for point, *scores in zip(points, *columns.values(), strict=True)
    )
    # Short headings leave the plot its room beside the table.
    header = (curve.dial.name, *("train", "valid.", "test")[: len(columns)])
    return View("scores", (plot, Table(header, rows, lists_samples=True)))


def fit_blank(curve: Curve, number: int, point: Point) -> Blank:
    return Blank(f"fit-{number}", f"the model at {curve.named(point)}", FITS, size=9)


def fit_table(curve: Curve, points: Sequence[Point]) -> Table:
    blanks = (fit_blank(curve, number, point) for number, point in enumerate(points, 1))
    return Table(("", *map(curve.named, points)), (("the model", *blanks),))


def best_blank(curve: Curve) -> Blank:
    tie = " (of those that tie, the simplest model)" if len(curve.tied) > 1 else ""
    return Blank(BEST, f"the {curve.dial.name} to choose{tie}")


def report_blank(curve: Curve) -> Blank:
    return Blank(TEST, "the accuracy to report for the chosen model", size=curve.digits + 2)
