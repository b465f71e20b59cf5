"""A hint or a worked step: its words, and then its lines aligned on their signs."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

from handscore.question.fraction_bars import terms_of
from handscore.question.hints import Equation, Hint
from handscore.tui.drawing.lines import Line, Span, fitted, gap, widest, wrapped


def draw_hint(
    hint: Hint, width: int, ink: Style | None = None, indent: int = 0, height: int = 0
) -> list[Line]:
    words = wrapped([Span(hint.text, ink)], width, gap(indent)) if hint.text else []
    return words + draw_working(hint.lines, width, ink, indent, height - len(words))


def draw_working(
    lines: Sequence[Equation],
    width: int,
    ink: Style | None = None,
    indent: int = 0,
    height: int = 0,
) -> list[Line]:
    """With fraction bars, if they fit. A right side that is too long hangs under its own start."""
    column = indent + max((cell_len(line.left) for line in lines), default=0)
    flat: list[Line] = []
    barred: list[Line] = []
    follows_bars = False
    for left, sign, right in lines:
        lead = Span(f"{' ' * (column - cell_len(left))}{left} {sign} ", ink)
        flat += (own := wrapped([Span(right, ink)], width, lead))
        stacked = _stacked(lead, right)
        has_bars = bool(stacked) and widest(stacked) <= width
        # One fraction's foot must not touch the next one's head.
        barred += [[]] * (has_bars and follows_bars) + (stacked if has_bars else own)
        follows_bars = has_bars
    return barred if len(barred) <= height else flat


def _stacked(lead: Span, formula: str) -> list[Line]:
    """Three rows, or none where no term of the formula is a quotient."""
    rows, ink = ([gap(cell_len(lead.text))], [lead], [gap(cell_len(lead.text))]), lead.style
    for term in terms_of(formula):
        above, below = ("", "") if isinstance(term, str) else term
        middle = term if isinstance(term, str) else "─" * (max(map(cell_len, term)) + 2)
        for row, text in zip(rows, (above, middle, below), strict=True):
            row += fitted([Span(text, ink)], cell_len(middle), 0.5)
    return [*rows] if any(span.text.strip() for span in rows[0]) else []
