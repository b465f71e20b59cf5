"""Blanks with what has been typed in them: as a table's cell, or standing alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise

from rich.cells import cell_len

from handscore.attempt.sheet import Sheet
from handscore.question.choices import choices_are_numbered
from handscore.question.errors import Unreadable
from handscore.question.marking import Mark, Verdict
from handscore.question.reading import read_number
from handscore.question.rounding import shown
from handscore.question.task import Blank
from handscore.question.text import capitalised, counted
from handscore.tui.drawing.lines import Line, Span, aimed, clipped, fitted, gap, width_of, wrapped
from handscore.tui.drawing.palette import Palette, style

_ROOM_ALONE = 12
_MOST_DRIFT = 16
"""How far a box may stand from its label, to line up with the next."""


@dataclass(frozen=True)
class Filling:
    """What stands in a task's blanks."""

    texts: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, Mark] = field(default_factory=dict)
    given: Mapping[str, str] = field(default_factory=dict)
    cursor: str = ""
    lit: Collection[str] = ()
    """The `Spotlight.inputs`."""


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
    box = _box(blank, text, verdict, current, palette, width, striped)
    if text and blank.id in filling.lit:
        return [box[0], *(span._replace(style=palette.lit) for span in box[1:-1]), box[-1]]
    return [*box]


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
        under = palette.tint(colour, 0.13 if striped else 0.15)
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


def draw_boxes(
    blanks: Sequence[Blank], filling: Filling, palette: Palette, width: int, digits: int
) -> list[Line]:
    """Numbers that stand in no table, each right beside its label."""
    room = min(max(_ROOM_ALONE, *map(cell_width, blanks)), width // 2)
    labels = [wrapped(_label(blank, filling, palette), width - room - 1) for blank in blanks]
    ends, lines = [width_of(label[-1]) for label in labels], []
    for at, (blank, (*above, last)) in enumerate(zip(blanks, labels, strict=True)):
        start = 1 + max(end for end in ends if end <= ends[at] + _MOST_DRIFT)
        box = draw_cell(blank, filling, palette, room, digits, striped=at % 2 == 1)
        lines += [aimed(line, blank) for line in (*above, fitted(last, start) + box)]
    return lines


def draw_choices(
    blanks: Sequence[Blank], filling: Filling, palette: Palette, width: int
) -> list[Line]:
    """One at a time: a line for each that is answered, and one for all that are still to come.

    With no cursor, as on a page of results, each has its whole question and its answer.
    """
    parts: list[list[Line]] = []
    for waiting, run in groupby(blanks, lambda b: _is_waiting(b, filling)):
        first, *others = members = [*run]
        if waiting:
            more = f"· {counted(len(members), 'more question')}"
            text = more if others else f"· {capitalised(first.label)}"
            parts.append([aimed(clipped([Span(text, style(palette.muted))], width), first)])
        else:
            parts += (_draw_choice(blank, filling, palette, width) for blank in members)
    lines = [*parts[0]]
    for above, part in pairwise(parts):
        lines += [[], *part] if len(above) + len(part) > 2 else part
    return lines


def _is_waiting(blank: Blank, filling: Filling) -> bool:
    return filling.cursor not in ("", blank.id) and not filling.texts.get(blank.id)


def _label(blank: Blank, filling: Filling, palette: Palette) -> Line:
    current = blank.id == filling.cursor
    look = style(palette.accent if current else palette.text, bold=current)
    return [Span(capitalised(blank.label), look)]


def _draw_choice(blank: Blank, filling: Filling, palette: Palette, width: int) -> list[Line]:
    label = _label(blank, filling, palette)
    lines = [aimed(line, blank) for line in wrapped(label, width)]
    if blank.id == filling.cursor:
        for number, text in enumerate(blank.choices, 1):
            lines += _draw_option(Option(blank, text), number, filling, palette, width)
        return lines
    text, mark = filling.texts.get(blank.id, ""), filling.marks.get(blank.id)
    verdict = mark.verdict if mark and text and blank.scored else None
    look = style(
        palette.of_verdict(verdict) if verdict else palette.text if text else palette.faint
    )
    answer = [Span(f"{text or '·'} {verdict.symbol if verdict else ''}".strip(), look)]
    if filling.cursor:
        lead = [Span(f"{verdict.symbol if verdict else '·'} ", look)]
        answer = clipped([Span(text, look)], max(2 * width // 3, width - width_of(label) - 4))
        asked = [label[0]._replace(style=style(palette.muted))]
        return [
            aimed([*lead, *clipped(asked, width - width_of(answer) - 4), gap(2), *answer], blank)
        ]
    if width_of(lines[-1]) + 2 + width_of(answer) <= width:
        return [*lines[:-1], aimed([*lines[-1], gap(2), *answer], blank)]
    return lines + [aimed(line, blank) for line in wrapped(answer, width, gap(2))]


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
