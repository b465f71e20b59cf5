"""The lab's two views: the samples on their ground, and the same point on two curves."""

from dataclasses import dataclass, replace

from handscore.catalogue.missions import Measure
from handscore.lab.reading import Curve, Reading
from handscore.question.hints import DARK, Spotlight
from handscore.question.task import Axis, LinePlot, Sample, Series, Task
from handscore.tui.drawing.axes import Axes
from handscore.tui.drawing.line_plot import draw_line_plot
from handscore.tui.drawing.lines import Line, Span, beside, clipped, wrapped
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.placement import place_steadily
from handscore.tui.drawing.scatter import draw_placed, draw_scatter


class _LabPen(Pen):
    def sample(self, index: int, sample: Sample) -> Span:
        """The others are not dimmed round a lit one, or a sweep would flicker."""
        if self.spotlight and not self.spotlight.covers(index, sample):
            return replace(self, spotlight=DARK).sample(index, sample)
        drawn = super().sample(index, sample)
        if not self.spotlight:
            return drawn
        # Filled in, it shows without colour too.
        lit = style(self.palette.background, self.colour(sample.actual), bold=True)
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
    """None where the samples are not drawn."""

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
    plot = reading.plot
    axes = Axes(plot.x, plot.y, width, height)
    if placement := place_steadily(plot, axes.columns, axes.rows):
        return Plot(draw_placed(plot, placement, axes, pen), axes)
    text = f"No room to draw {len(plot.samples)} {reading.samples.plural}. Enlarge the window."
    note = wrapped([Span(text, style(pen.palette.near))], width)
    return Plot(
        (draw_scatter(replace(plot, samples=()), pen, width, height - len(note)) or []) + note
    )


def draw_curves(reading: Reading, palette: Palette, width: int, height: int) -> list[Line]:
    half, value, text = (width - 1) // 2, reading.value, reading.text
    base = sum(reading.counts[count] for count in ("TP", "FN")) / sum(reading.counts.values())
    inks = replace(palette, hues=(palette.text, palette.faint, palette.accent))
    both = []
    kinds: tuple[tuple[str, Measure, Measure, Curve, tuple[float, float]], ...] = (
        (f"ROC, AUC {text('AUC')}", "FPR", "recall", reading.curves.roc, (0.0, 1.0)),
        ("precision-recall", "recall", "precision", reading.curves.precision_recall, (base, base)),
    )
    for title, x, y, curve, chance in kinds:
        # With nothing called positive there is no precision, and so no point.
        here = ((value(x), value(y)),) if y == "recall" or any(reading.calls) else ()
        guessing = tuple(zip((0.0, 1.0), chance, strict=True))
        series = Series("", here, joined=False), Series("", guessing), Series("", curve)
        plot = LinePlot(Axis(x, 0, 1), Axis(y, 0, 1), series)
        heading = clipped([Span(title, style(palette.text, bold=True))], half)
        both.append([heading, *draw_line_plot(plot, inks, half, height - 1)])
    return beside(both[0], both[1], half + 1)
