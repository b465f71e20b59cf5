"""Blanks with what has been typed in them: as a table's cell, or standing alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rich.cells import cell_len

from handscore.attempt.sheet import Sheet
from handscore.question.choices import choices_are_numbered
from handscore.question.errors import Unreadable
from handscore.question.marking import Mark, Verdict
from handscore.question.reading import read_number
from handscore.question.rounding import shown
from handscore.question.task import Blank
from handscore.question.text import capitalised
from handscore.tui.drawing.lines import Line, Span, aimed, clipped, fitted, gap, wrapped
from handscore.tui.drawing.palette import Palette, style

_ROOM_ALONE, _LONGEST_LABEL = 14, 50


@dataclass(frozen=True)
class Filling:
    """What stands in a task's blanks."""

    texts: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, Mark] = field(default_factory=dict)
    given: Mapping[str, str] = field(default_factory=dict)
    cursor: str = ""


def filling_of(sheet: Sheet) -> Filling:
    asked = set(sheet.asked)
    given = {blank: text for blank, text in sheet.texts.items() if blank not in asked}
    return Filling(sheet.texts, sheet.marks, given)


@dataclass(frozen=True)
class Option:
    """A choice that can be clicked."""

    blank: Blank
    text: str


def cell_width(blank: Blank) -> int:
    """The answer, a space, the verdict's symbol, and the cursor's two brackets."""
    return blank.size + 4


def draw_cell(
    blank: Blank, filling: Filling, palette: Palette, width: int, digits: int, striped: bool = False
) -> Line:
    """Every other row is `striped`, a shade fainter, so that boxes do not run together."""
    if blank.id in filling.given:
        return fitted([Span(filling.given[blank.id])], width, 0.5)
    text, mark = filling.texts.get(blank.id, ""), filling.marks.get(blank.id)
    current = blank.id == filling.cursor
    verdict = mark.verdict if mark and text and blank.scored else None
    if cell_len(text) > width - 2 - bool(verdict) and not blank.choices:
        text = as_decimal(text, blank, filling.texts, digits) or text
    return [*_box(blank, text, verdict, current, palette, width, striped)]


# A key press changes two boxes among hundreds.
@lru_cache(maxsize=4096)
def _box(
    blank: Blank,
    text: str,
    verdict: Verdict | None,
    current: bool,
    palette: Palette,
    width: int,
    striped: bool,
) -> Line:
    colour, under, symbol = palette.text, palette.panel if striped else palette.field, []
    if verdict:
        colour = palette.of_verdict(verdict)
        under = palette.tint(colour, 0.09 if striped else 0.15)
        symbol = [Span(verdict.symbol, style(colour, under, bold=True))]
    room = width - 2 - len(symbol)
    look = style(colour if text else palette.faint, under, bold=current)
    value = clipped([Span(text or ("" if current else "·"), look)], room)
    if symbol and cell_len(text) < room:
        value.append(gap(1, look))
    inside = fitted([*value, *symbol], width - 2, 0.5, look)
    bracket = style(palette.accent, bold=True)
    ends = (Span("[", bracket), Span("]", bracket)) if current else (gap(1), gap(1))
    return aimed([ends[0], *inside, ends[1]], blank)


def as_decimal(
    text: str, blank: Blank, texts: Mapping[str, str], digits: int, whole: bool = True
) -> str:
    """What typed arithmetic comes to, or "". `whole` leaves a whole number without decimals."""
    try:
        value = read_number(text, blank.form, blank.names, texts)[0].value
    except Unreadable:
        return ""
    return (
        "0/0" if value is None else shown(value, 0 if whole and value.denominator == 1 else digits)
    )


def draw_alone(
    blank: Blank, filling: Filling, palette: Palette, width: int, digits: int
) -> list[Line]:
    """A label and its answer. The choices are listed while the cursor is on it."""
    current = blank.id == filling.cursor
    label = [
        Span(
            capitalised(blank.label),
            style(palette.accent if current else palette.text, bold=current),
        )
    ]
    if blank.choices and current:
        lines = [aimed(line, blank) for line in wrapped(label, width)]
        for number, text in enumerate(blank.choices, 1):
            lines += _draw_option(Option(blank, text), number, filling, palette, width)
        return lines
    room = min(_ROOM_ALONE * (2 if blank.choices else 1), width // 3)
    start = min(width - room, _LONGEST_LABEL)
    lines = [fitted(line, start) for line in wrapped(label, start - 1)]
    lines[-1] += draw_cell(blank, filling, palette, room, digits)
    return [aimed(line, blank) for line in lines]


def option_number(blank: Blank, number: int) -> str:
    return f"{number} " if choices_are_numbered(blank.choices) else ""


def _draw_option(
    option: Option, number: int, filling: Filling, palette: Palette, width: int
) -> list[Line]:
    blank = option.blank
    chosen, mark = filling.texts.get(blank.id) == option.text, filling.marks.get(blank.id)
    symbol, colour = ("▸", palette.accent) if chosen else (" ", palette.muted)
    if chosen and mark and blank.scored and mark.verdict is not Verdict.EMPTY:
        symbol, colour = mark.verdict.symbol, palette.of_verdict(mark.verdict)
    lead = Span(f" {symbol} {option_number(blank, number)}", style(colour, bold=chosen))
    text = Span(option.text, style(colour if chosen else palette.text, bold=chosen))
    return [aimed(line, option) for line in wrapped([text], width, lead)]
