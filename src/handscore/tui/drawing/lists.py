"""A row of a list that has a cursor, the same on every screen."""

from handscore.tui.drawing.lines import Line, Span, aimed, fitted, spread
from handscore.tui.drawing.palette import Palette, style


def list_row(
    palette: Palette, target: object, current: bool, left: Line, right: Line, width: int
) -> Line:
    cursor = [Span("▸ " if current else "  ", style(palette.accent))]
    line = spread(cursor + left, right, width) if right else fitted(cursor + left, width)
    return aimed(shaded(line, palette.field, bold=True) if current else line, target)


def choice_row(palette: Palette, name: str, remark: str, index: int, at: int, width: int) -> Line:
    aside = [Span(f"{remark} ", style(palette.muted))]
    return list_row(palette, index, index == at, [Span(name)], aside, width)


def shaded(line: Line, colour: str, bold: bool = False) -> Line:
    return [span._replace(style=style(None, colour, bold) + span.style) for span in line]
