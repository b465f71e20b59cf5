"""The lab's two views: the samples on their ground, and the same point on two curves."""

from dataclasses import dataclass, replace
from itertools import pairwise

from rich.style import Style

from handscore.lab.reading import Curve, Reading
from handscore.question.hints import DARK, Spotlight
from handscore.question.task import Axis, LinePlot, Sample, Series, Task
from handscore.tui.drawing.axes import Axes
from handscore.tui.drawing.line_plot import draw_line_plot
from handscore.tui.drawing.lines import Line, Span, beside, clipped, fitted
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.placement import place_some, place_steadily
from handscore.tui.drawing.scatter import draw_placed


class _LabPen(Pen):
    def sample(self, index: int, sample: Sample) -> Span:
        """The others are not dimmed round a lit one, or a sweep would flicker."""
        if self.spotlight and not self.spotlight.covers(index, sample):
            return replace(self, spotlight=DARK).sample(index, sample)
        drawn = super().sample(index, sample)
        if not self.spotlight:
            return drawn
        # Reversed, it shows without colour too.
        lit = style(self.colour(sample.actual), self.palette.background) + Style(reverse=True)
        return drawn._replace(style=lit)


def pen_for(reading: Reading, palette: Palette, lit: frozenset[int], pointer: int | None) -> Pen:
    labels = reading.samples.labels
    against = reading.positive if len(labels) > 2 else None
    task = Task("", "", (), (), labels)
    return _LabPen(palette, task, Spotlight.on(lit), against, pointer=pointer)


@dataclass(frozen=True)
class Plot:
    lines: list[Line]
    axes: Axes | None = None
    """None for the curves."""

    def at(self, column: int, row: int) -> tuple[float, float] | None:
        """The measurements at a cell, counted from the corner of `lines`."""
        if not (axes := self.axes):
            return None
        across = (column - (axes.width - axes.columns) + 0.5) / axes.columns
        up = 1 - (row - 0.5) / axes.rows
        inside = 0 < across < 1 and 0 < up < 1
        return (_along(axes.x, across), _along(axes.y, up)) if inside else None

    def stepped(self, x: float, y: float, across: int, down: int) -> tuple[float, float]:
        """A row is about as tall as two columns are wide."""
        axes = self.axes
        assert axes
        return (
            _along(axes.x, axes.x.share(x) + 2 * across / axes.columns),
            _along(axes.y, axes.y.share(y) - down / axes.rows),
        )


def _along(axis: Axis, share: float) -> float:
    return axis.low + max(0.01, min(0.99, share)) * (axis.high - axis.low)


def draw_plot(reading: Reading, pen: Pen, width: int, height: int) -> Plot:
    plot, note = reading.plot, []
    axes = Axes(plot.x, plot.y, width, height)
    if not (placement := place_steadily(plot, axes.columns, axes.rows)):
        axes = replace(axes, height=height - 1)
        placement = place_some(plot, axes.columns, axes.rows)
        left_out = len(plot.samples) - len(placement.samples)
        text = f"No room to draw {left_out} of {len(plot.samples)}." * bool(left_out)
        note = [[Span(text, style(pen.palette.near))]]
    return Plot([*draw_placed(plot, placement, axes, pen), *note], axes)


def draw_curves(reading: Reading, palette: Palette, width: int, height: int) -> list[Line]:
    """Each with the line that guessing gives, and a marker for the threshold."""
    half, value, counts = (width - 1) // 2, reading.value, reading.counts
    share = (counts["TP"] + counts["FN"]) / sum(counts.values())
    on_roc = ((value("FPR"), value("recall")),)
    # With nothing called positive there is no precision, and so no point.
    on_other = ((value("recall"), value("precision")),) * any(reading.calls)
    roc = _curve("FPR", "ROC: recall", on_roc, ((0, 0), (1, 1)), reading.curves.roc)
    # In steps, as scikit-learn draws it: precision is not linear between two thresholds.
    pairs = pairwise(((0.0, 0.0), *reading.curves.precision_recall))
    steps = tuple((x, y) for (start, _), (end, y) in pairs for x in (start, end))
    other = _curve("recall", "precision", on_other, ((0, share), (1, share)), steps)
    left, right = (_drawn(each, palette, half, height) for each in (roc, other))
    return beside(left, right, half + 1)


def _curve(x: str, y: str, here: Curve, guessing: Curve, curve: Curve) -> LinePlot:
    series = Series("", here, joined=False), Series("", guessing), Series("", curve)
    return LinePlot(Axis(x, 0, 1), Axis(y, 0, 1), series)


def _drawn(plot: LinePlot, palette: Palette, width: int, height: int) -> list[Line]:
    inks = replace(palette, hues=(palette.text, palette.faint, palette.accent))
    if Axes(plot.x, plot.y, width, height).rows < height - 2:
        return draw_line_plot(plot, inks, width, height)
    # It is too narrow to name both axes in one line.
    _, *lines = draw_line_plot(plot, inks, width, height - 1)
    y, x = ([Span(name, style(palette.muted))] for name in (f"↑ {plot.y.name}", f"{plot.x.name} →"))
    return [clipped(y, width), *lines, fitted(x, width, 1)]
