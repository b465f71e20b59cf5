"""A hint or a worked step: its words, and then its lines aligned on their signs."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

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
    for term in _split(formula, "[+−=≈]"):
        sides = _split(term, "/")
        # In a / b × c, only b is under the bar.
        is_fraction = len(sides) == 3 and len(_split(sides[2], "×")) == 1
        above, below = map(_bare, sides[::2]) if is_fraction else ("", "")
        middle = "─" * (max(cell_len(above), cell_len(below)) + 2) if is_fraction else term
        for row, text in zip(rows, (above, middle, below), strict=True):
            row += fitted([Span(text, ink)], cell_len(middle), 0.5)
    return [*rows] if any(span.text.strip() for span in rows[0]) else []


def _split(formula: str, signs: str) -> list[str]:
    """The terms and the signs between them, but for those inside brackets or bars."""
    parts, start = [], 0
    for sign in re.finditer(f" {signs} ", formula):
        before = formula[: sign.start()]
        if before.count("(") == before.count(")") and not before.count("|") % 2:
            parts += [formula[start : sign.start()], sign[0]]
            start = sign.end()
    return [*parts, formula[start:]]


def _bare(side: str) -> str:
    """The bar does the work of brackets round a whole side."""
    depth = 0
    for character in side[:-1]:
        depth += (character == "(") - (character == ")")
        if depth <= 0:
            return side
    return side[1:-1] if side.endswith(")") and depth else side
