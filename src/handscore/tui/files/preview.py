"""Some rows of a user's table, with the columns or the lines that a question is about."""

from rich.cells import cell_len

from handscore.tables.choices import Preview
from handscore.tables.worksheet import padded
from handscore.tui.drawing.lines import Line, Span, aimed, fitted
from handscore.tui.drawing.palette import Palette, style

_WIDEST_COLUMN = 22


def preview(
    palette: Palette, table: Preview, height: int, offered: list[str], at: int
) -> list[Line]:
    """Each offered column can be picked by its place among the offered."""
    shown = [*[(0, [*table.header])] * bool(table.header), *table.rows][:height]
    width, places = max(len(row) for _, row in shown), {x: k for k, x in enumerate(offered)}
    rows, digits = [padded(row, width) for _, row in shown], len(str(shown[-1][0]))
    lines: list[Line] = [
        [Span(f"? {line:{digits}}", style(palette.near, bold=True))]
        if line in table.marked
        else [Span(f"  {line or '':{digits}}" if table.marked else " ", style(palette.faint))]
        for line, _ in shown
    ]
    for column in range(width):
        room = min(_WIDEST_COLUMN, max(cell_len(row[column]) for row in rows))
        index = places.get(rows[0][column])
        for (line, _), row, drawn in zip(shown, rows, lines, strict=True):
            is_pointed_at, is_marked = index == at and not line, line in table.marked
            colour = palette.faint if offered and index is None else palette.text
            colour = palette.accent if is_pointed_at else palette.near if is_marked else colour
            look = style(colour, palette.field if index == at or is_marked else None, not line)
            cell = [Span("▸" if is_pointed_at else " ", look), Span(row[column], look)]
            drawn += aimed([*fitted(cell, room + 1, 0, look), Span(" ", look)], index)
    return lines
