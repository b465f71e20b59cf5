"""Any blocks of a task, laid out in the room there is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from handscore.question.sample_table import table_instead_of
from handscore.question.task import (
    ArrayRow,
    Blank,
    Block,
    Crowd,
    LinePlot,
    Paragraph,
    Scatter,
    Table,
)
from handscore.tui.drawing.axes import SHORTEST_PLOT
from handscore.tui.drawing.blanks import Filling, draw_boxes, draw_choices
from handscore.tui.drawing.line_plot import draw_line_plot
from handscore.tui.drawing.lines import Drawing, Line, Span, beside, widest, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.scatter import draw_scatter
from handscore.tui.drawing.table import draw_table

_NARROWEST_PLOT, _LONGEST_CAPTION = 34, 90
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
            # Each row of a list that stands beside lines is a point on them.
            listed = any(isinstance(block, Table) and block.lists_samples for block in others)
            lit = pen.spotlight.samples if listed else ()
            plot = (
                draw_line_plot(plots[0], pen.palette, room, max(SHORTEST_PLOT, height), lit)
                if isinstance(plots[0], LinePlot)
                else draw_blocks(plots, pen, filling, room, height).lines
            )
            return Drawing(beside(plot, [[], *tables], room + 2))
    if len(plots) == 2 and not others and (room := width // 2 - 1) >= _NARROWEST_PLOT:
        left, right = (draw_blocks([plot], pen, filling, room, height).lines for plot in plots)
        return Drawing(beside(left, right, room + 2))
    runs = [[*run] for _, run in groupby(blocks, _run_of)]
    drawn = [[] if is_plot(run[0]) else _draw_run(run, pen, filling, width) for run in runs]
    tall = max(SHORTEST_PLOT, (height - sum(map(len, drawn))) // max(1, len(plots)))
    lines: list[Line] = []
    for run, own in zip(runs, drawn, strict=True):
        air: list[Line] = [[]] if lines and not plots else []
        lines += air + (_draw(run[0], pen, filling, width, tall).lines if is_plot(run[0]) else own)
    return Drawing(lines)


def _run_of(block: Block) -> object:
    """Short lines, boxes or choices that follow one another are set together."""
    if isinstance(block, Blank):
        return "choices" if block.choices else "boxes"
    return "lines" if isinstance(block, Paragraph) and not _is_prose(block) else id(block)


def _is_prose(paragraph: Paragraph) -> bool:
    return type(paragraph) is Paragraph and len(paragraph.text) > _LONGEST_CAPTION


def _draw_run(run: Sequence[Block], pen: Pen, filling: Filling, width: int) -> list[Line]:
    blanks, room = [block for block in run if isinstance(block, Blank)], min(width, LONGEST_LINE)
    if not blanks:
        return [line for block in run for line in _draw(block, pen, filling, width, 0).lines]
    if blanks[0].choices:
        return draw_choices(blanks, filling, pen.palette, room)
    return draw_boxes(blanks, filling, pen.palette, room, pen.task.digits)


def _draw(block: Block, pen: Pen, filling: Filling, width: int, height: int) -> Drawing:
    match block:
        case Crowd():
            return Drawing(_crowd(block, pen, width))
        case ArrayRow():
            lit = pen.spotlight.pairs
            row = [
                Span(text, pen.palette.lit if pair in lit else None) for text, pair in block.pieces
            ]
            return Drawing(wrapped(row, width))
        case Paragraph():
            return Drawing(wrapped(_with_lit_phrases(block.text, pen), min(width, LONGEST_LINE)))
        case Table():
            return draw_table(block, pen, filling, width)
        case Blank():
            return Drawing(_draw_run([block], pen, filling, width))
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
    if not any(phrase in text for phrase in pen.spotlight.phrases):
        return [Span(text)]
    looks = (style(pen.palette.muted), pen.palette.lit)
    parts = re.split(f"({'|'.join(map(re.escape, pen.spotlight.phrases))})", text)
    return [Span(part, looks[at % 2]) for at, part in enumerate(parts)]


def _crowd(crowd: Crowd, pen: Pen, width: int) -> list[Line]:
    if pen.masked:
        return [[Span(" ".join(["?" * 10] * 4)[:width], style(pen.palette.faint))]]
    marker = pen.marker(crowd.actual, crowd.predicted)
    run = marker._replace(text=" ".join(marker.text * count for count in crowd.tens))
    return wrapped([Span(crowd.text)], width) + (wrapped([run], width) if run.text else [])
