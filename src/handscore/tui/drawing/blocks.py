"""Any blocks of a task, laid out in the room there is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from handscore.question.sample_table import table_instead_of
from handscore.question.task import Blank, Block, Crowd, LinePlot, Paragraph, Scatter, Table
from handscore.tui.drawing.axes import SHORTEST_PLOT
from handscore.tui.drawing.blanks import Filling, draw_alone
from handscore.tui.drawing.line_plot import draw_line_plot
from handscore.tui.drawing.lines import Drawing, Line, Span, beside, widest, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.scatter import draw_scatter
from handscore.tui.drawing.table import draw_table

_NARROWEST_PLOT = 34
LONGEST_LINE = 96


def is_plot(block: Block) -> bool:
    return isinstance(block, Scatter | LinePlot)


def draw_blocks(
    blocks: Sequence[Block], pen: Pen, filling: Filling, width: int, height: int = 0
) -> Drawing:
    """Plots share the height that the other blocks leave, or stand beside narrow tables."""
    if len(blocks) == 1:
        return _draw(blocks[0], pen, filling, width, max(SHORTEST_PLOT, height))
    plots = [block for block in blocks if is_plot(block)]
    others = [block for block in blocks if not is_plot(block)]
    if len(plots) == 1 and all(isinstance(block, Table) for block in others):
        tables = draw_blocks(others, pen, filling, width // 3).lines
        if (room := width - widest(tables) - 2) >= _NARROWEST_PLOT:
            plot = draw_blocks(plots, pen, filling, room, height).lines
            return Drawing(beside(plot, [[], *tables], room + 2))
    if len(plots) == 2 and not others and (room := width // 2 - 1) >= _NARROWEST_PLOT:
        left, right = (draw_blocks([plot], pen, filling, room, height).lines for plot in plots)
        return Drawing(beside(left, right, room + 2))
    drawn = {id(block): _draw(block, pen, filling, width, 0).lines for block in others}
    spare = height - sum(map(len, drawn.values()))
    lines: list[Line] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if is_plot(block):
            tall = max(SHORTEST_PLOT, spare // len(plots))
            drawn[id(block)] = _draw(block, pen, filling, width, tall).lines
        elif not plots and (
            isinstance(before, Table) or (isinstance(before, Blank) and before.choices)
        ):
            lines.append([])
        lines += drawn[id(block)]
    return Drawing(lines)


def _draw(block: Block, pen: Pen, filling: Filling, width: int, height: int) -> Drawing:
    match block:
        case Crowd():
            return Drawing(_crowd(block, pen, width))
        case Paragraph():
            return Drawing(wrapped(_with_lit_phrases(block.text, pen), min(width, LONGEST_LINE)))
        case Table():
            return draw_table(block, pen, filling, width)
        case Blank():
            room = min(width, LONGEST_LINE)
            return Drawing(draw_alone(block, filling, pen.palette, room, pen.task.digits))
        case Scatter():
            if lines := draw_scatter(block, pen, width, height):
                return Drawing(lines)
            table = draw_table(table_instead_of(block, pen.task), pen, filling, width)
            note = [Span("The plot needs a larger window."[:width], style(pen.palette.near))]
            return replace(table, lines=[note, *table.lines], frozen_rows=table.frozen_rows + 1)
        case LinePlot():
            return Drawing(draw_line_plot(block, pen.palette, width, height))
        case _:
            assert_never(block)


def _with_lit_phrases(text: str, pen: Pen) -> Line:
    if not pen.spotlight.phrases:
        return [Span(text)]
    looks = (style(pen.palette.muted), style(pen.palette.background, pen.palette.text, bold=True))
    parts = re.split(f"({'|'.join(map(re.escape, pen.spotlight.phrases))})", text)
    return [Span(part, looks[at % 2]) for at, part in enumerate(parts)]


def _crowd(crowd: Crowd, pen: Pen, width: int) -> list[Line]:
    if pen.masked:
        return [[Span(" ".join(["?" * 10] * 4)[:width], style(pen.palette.faint))]]
    marker = pen.marker(crowd.actual, crowd.predicted)
    run = marker._replace(text=" ".join(marker.text * count for count in crowd.tens))
    return wrapped([Span(crowd.text)], width) + (wrapped([run], width) if run.text else [])
