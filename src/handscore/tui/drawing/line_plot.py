"""Lines drawn in braille dots, with a marker for each series so that colour is not needed."""

from collections.abc import Collection
from itertools import pairwise

from handscore.question.symbols import MARKERS
from handscore.question.task import LinePlot
from handscore.tui.drawing.axes import Axes
from handscore.tui.drawing.lines import Line, Span, fitted
from handscore.tui.drawing.palette import Palette, style

# A braille character has two columns of four dots; these are their bits.
_DOTS = ((1, 2, 4, 64), (8, 16, 32, 128))


def draw_line_plot(
    plot: LinePlot, palette: Palette, width: int, height: int, lit: Collection[int] = ()
) -> list[Line]:
    """`lit` are places in each series of markers."""
    looks = [style(palette.hues[n % len(MARKERS)]) for n in range(len(plot.series))]
    legend = [
        Span(f"  {MARKERS[n % len(MARKERS)]} {series.name}", looks[n])
        for n, series in enumerate(plot.series)
        if series.name
    ]
    axes = Axes(plot.x, plot.y, width, height - bool(legend))
    cells = [[Span(" ")] * axes.columns for _ in range(axes.rows)]
    bits: dict[tuple[int, int], int] = {}
    marks: dict[tuple[int, int], Span] = {}
    for n, series in enumerate(plot.series):
        dots = [
            (_dot(plot.x.share(x), 2 * axes.columns), _dot(1 - plot.y.share(y), 4 * axes.rows))
            for x, y in series.points
        ]
        for (x0, y0), (x1, y1) in pairwise(dots) if series.joined else ():
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                cell = x // 2, y // 4
                bits[cell] = bits.get(cell, 0) | _DOTS[x % 2][y % 4]
                cells[y // 4][x // 2] = Span(chr(0x2800 + bits[cell]), looks[n])
        if series.is_marked:
            for at, (x, y) in enumerate(dots):
                look = palette.lit if at in lit else looks[n]
                marks[x // 2, y // 4] = Span(MARKERS[n % len(MARKERS)], look)
    for (column, row), span in marks.items():
        cells[row][column] = span
    return axes.around(cells, palette) + ([fitted(legend, width, 0.5)] if legend else [])


def _dot(share: float, dots: int) -> int:
    return max(0, min(dots - 1, int(share * dots)))
