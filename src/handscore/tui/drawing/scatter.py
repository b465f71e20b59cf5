"""The scatter plot: the marker is what a sample is, the ground is what it was called."""

from itertools import groupby

from handscore.question.task import Scatter
from handscore.tui.drawing.axes import SHORTEST_PLOT, Axes
from handscore.tui.drawing.lines import Line, Span
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.placement import Placement, place


def scatter_fits(plot: Scatter, width: int, height: int) -> bool:
    axes = Axes(plot.x, plot.y, width, max(SHORTEST_PLOT, height))
    return place(plot, axes.columns, axes.rows) is not None


def draw_scatter(plot: Scatter, pen: Pen, width: int, height: int) -> list[Line] | None:
    """None where the samples cannot each have a cell."""
    axes = Axes(plot.x, plot.y, width, height)
    placement = place(plot, axes.columns, axes.rows)
    return draw_placed(plot, placement, axes, pen) if placement else None


def draw_placed(plot: Scatter, placement: Placement, axes: Axes, pen: Pen) -> list[Line]:
    shading = {k: pen.ground(k) for k in (None, *range(len(pen.colours)))}
    cells = [[shading[k] for k in row] for row in placement.grounds]
    pointed = []
    for (column, row), index in placement.samples.items():
        cells[row][column] = pen.sample(index, plot.samples[index])
        if index == pen.pointer:
            pointed = [(row, column - 1, "["), (row, column + 1, "]")]
    for row, column, bracket in pointed:
        look = style() + cells[row][column].style + style(pen.palette.text, bold=True)
        cells[row][column] = Span(bracket, look)
    return axes.around([_merged(row) for row in cells], pen.palette)


def _merged(cells: Line) -> Line:
    runs = (list(run) for _, run in groupby(cells, key=id))
    return [run[0]._replace(text=run[0].text * len(run)) for run in runs]
