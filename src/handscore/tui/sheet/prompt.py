"""The line on which an answer is typed."""

from handscore.attempt.sheet import Sheet
from handscore.question.task import Blank
from handscore.tui.drawing.blanks import Option, as_decimal, option_number
from handscore.tui.drawing.lines import Line, Span, clipped, gap, spread, width_of
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.editor import Editor

_ROOM_TO_TYPE, _ROOM_TO_CHOOSE = 12, 5


def draw_prompt(
    blank: Blank, editor: Editor, aside: str, sheet: Sheet, palette: Palette, width: int
) -> Line:
    """Arithmetic shows what it comes to, so that no calculator is needed."""
    label = [Span(sheet.task.prompt_for(blank), style(palette.accent, bold=True))]
    typed = editor.text
    room = len(typed) + (_ROOM_TO_CHOOSE if blank.choices else _ROOM_TO_TYPE)
    label = clipped(label, max(width // 3, width - room))
    line = [*label, Span(" › ", style(palette.accent))]
    line += editor.draw(palette, width - width_of(line))
    if not blank.choices and any(sign in typed[1:] for sign in "/+-*×÷x("):
        value = as_decimal(typed, blank, sheet.texts, sheet.task.digits + 1)
        line.append(Span(f"= {value}" if value else "", style(palette.muted)))
    if width_of(line) + len(aside) >= width:
        return clipped(line, width)
    return spread(line, [Span(aside, style(palette.muted))], width)


def draw_options(blank: Blank, chosen: str, palette: Palette, width: int) -> Line:
    """The choices of a blank that stands in a table, where there is no room to list them."""
    line: Line = []
    for number, text in enumerate(blank.choices, 1):
        option, on = Option(blank, text), text == chosen
        look = style(palette.background, palette.accent, True) if on else style(None, palette.field)
        key = look if on else style(palette.accent, palette.field)
        line += [
            Span(f" {option_number(blank, number)}", key, option),
            Span(f"{text} ", look, option),
            gap(1),
        ]
    return clipped(line, width)
