"""The top of a user's table, with columns to choose from."""

from rich.cells import cell_len

from handscore.tables.sheet import padded
from handscore.tui.drawing.lines import Line, Span, aimed, fitted, gap
from handscore.tui.drawing.palette import Palette, style

_WIDEST_COLUMN = 22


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
