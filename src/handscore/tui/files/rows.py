"""Things to choose from: a row of a list, or a column of a table."""

from rich.cells import cell_len

from handscore.catalogue.tables.sheet import padded
from handscore.tui.drawing.lines import Line, Span, aimed, fitted, gap, spread
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.pane import Pane

_WIDEST_COLUMN = 22


def snug(pane: Pane) -> Pane:
    """As tall as what it shows, so that the pane below starts right under it."""
    pane.set_styles(height="auto", min_height=1, max_height="70%")
    return pane


def choice_row(palette: Palette, name: str, remark: str, index: int, at: int, width: int) -> Line:
    current = index == at
    under = style(None, palette.field) if current else style(None)
    left = [
        Span("▸ " if current else "  ", style(palette.accent)),
        Span(name, style(None, None, current)),
    ]
    line = spread(left, [Span(f"{remark} ", style(palette.muted))], width)
    return aimed([span._replace(style=under + span.style) for span in line], index)


def preview(palette: Palette, table: list[list[str]], offered: list[str], at: int) -> list[Line]:
    """The top of a table. Each offered column can be picked by its place among the offered."""
    header, places = table[0], {name: index for index, name in enumerate(offered)}
    rows = [padded(row, len(header)) for row in table]
    lines: list[Line] = [[gap(1)] for _ in rows]
    for column, name in enumerate(header):
        room = min(_WIDEST_COLUMN, max(cell_len(row[column]) for row in rows))
        index = places.get(name)
        under = palette.field if index == at else None
        colour = palette.faint if offered and index is None else palette.text
        for number, row in enumerate(rows):
            pointed = under and not number
            look = style(palette.accent if pointed else colour, under, not number)
            cell = [Span("▸" if pointed else " ", look), Span(row[column], look)]
            lines[number] += aimed([*fitted(cell, room + 1, 0, look), Span(" ", look)], index)
    return lines
