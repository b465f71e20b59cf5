"""A hint or a worked step: its words, and then its lines aligned on their signs."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

from handscore.question.hints import Equation, Hint
from handscore.tui.drawing.lines import Line, Span, gap, wrapped


def draw_hint(hint: Hint, width: int, ink: Style | None = None, indent: int = 0) -> list[Line]:
    words = wrapped([Span(hint.text, ink)], width, gap(indent)) if hint.text else []
    return words + draw_working(hint.lines, width, ink, indent)


def draw_working(
    lines: Sequence[Equation], width: int, ink: Style | None = None, indent: int = 0
) -> list[Line]:
    """A right side that is too long hangs under its own start."""
    column = indent + max((cell_len(line.left) for line in lines), default=0)
    return [
        row
        for left, sign, right in lines
        for row in wrapped(
            [Span(right, ink)], width, Span(f"{' ' * (column - cell_len(left))}{left} {sign} ", ink)
        )
    ]
