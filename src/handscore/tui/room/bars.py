"""Bar charts of the room."""

import math
from collections.abc import Sequence

from handscore.attempt.grading import Result, common_mistakes, hardest_blanks
from handscore.kinds import all_mistakes
from handscore.question.marking import Verdict
from handscore.question.text import counted
from handscore.teaching.room.spread import Bar
from handscore.tui.drawing.lines import Line, Span, clipped, fitted, gap, widest, wrapped
from handscore.tui.drawing.palette import Palette, style

_FIGURE_ROOM = 5
_SHORTEST_BAR = 8


def bar(share: float, width: int, colour: str, palette: Palette, figure: str = "") -> Line:
    """Never empty for a share above nothing. A `figure` takes the place of the bar's track."""
    # Not the full block: bars on neighbouring rows would run together.
    length = max(share > 0, round(share * width))
    track = Span("▁" * (width - length), style(palette.field))
    rest = Span(f" {figure}".ljust(width - length + _FIGURE_ROOM)) if figure else track
    return [Span("▆" * length, style(colour)), rest]


def heading(text: str, palette: Palette, aside: str = "") -> Line:
    return [Span(text, style(palette.accent, bold=True)), Span(f"  {aside}", style(palette.muted))]


def chart(
    rows: Sequence[tuple[float, str, str]], colour: str, palette: Palette, width: int
) -> list[Line]:
    """Each row is a share, a figure, and the words that follow the figure."""
    room = max(4, min(width * 3 // 10, width - 8 - max((len(row[2]) for row in rows), default=0)))
    figures = max((len(figure) for _, figure, _ in rows), default=0)
    return [
        clipped(
            [
                *bar(share, room, colour, palette),
                Span(f" {figure:>{figures}} ", style(colour, bold=True)),
                Span(words),
            ],
            width,
        )
        for share, figure, words in rows
    ]


def minutes_left(seconds: float) -> str:
    return f"{math.ceil(seconds / 60)} min left" if seconds > 0 else "time is up"


def draw_statistics(
    results: Sequence[Result], palette: Palette, width: int, height: int
) -> list[Line]:
    """The two charts share the height, and one takes what the other leaves."""
    mistakes = [
        (each.students / len(results), str(each.students), each.type.name)
        for each in common_mistakes(results)
    ]
    blanks = [
        (
            each.missed / each.answers,
            f"{each.missed}/{each.answers}",
            f"Q{each.question} {each.label}",
        )
        for each in hardest_blanks(results)
    ]
    rows = max(2, height - 3)
    mistakes = mistakes[: max((rows + 1) // 2, rows - max(1, len(blanks)))]
    blanks = blanks[: rows - max(1, len(mistakes))]
    none = [[Span("None so far.", style(palette.muted))]]
    lines = [
        heading("Named mistakes", palette, "students who made each"),
        *(chart(mistakes, palette.bad, palette, width) or none),
        [],
        heading("Blanks going wrong", palette, "lost marks, of those who answered"),
        *(chart(blanks, palette.near, palette, width) or none),
    ]
    return [clipped(line, width) for line in lines]


def draw_spread(
    bars: Sequence[Bar], compared: bool, palette: Palette, width: int, height: int
) -> list[Line]:
    """As many bars as fit with their mistakes named in full, and one more for the rest."""
    if not bars:
        return [[Span("Nobody answered this one.", style(palette.muted))]]
    # Once it is revealed, the right answer always fits.
    ranked = sorted(bars, key=lambda b: (_is_right(b), b.before + b.after), reverse=True)
    for kept in range(min(len(bars), max(1, height)), 0, -1):
        shown = [each for each in bars if each in ranked[:kept]]
        lines = _spread_lines(shown, ranked[kept:], compared, palette, width)
        if len(lines) <= height:
            break
    return lines


def _spread_lines(
    shown: Sequence[Bar], rest: Sequence[Bar], compared: bool, palette: Palette, width: int
) -> list[Line]:
    muted, rows = style(palette.muted), [(_answer(each, palette), each) for each in shown]
    if rest:
        others = Bar("", None, sum(b.before for b in rest), sum(b.after for b in rest))
        rows.append(([Span(counted(len(rest), "other"), muted)], others))
    total = max(sum(each.before for _, each in rows), sum(each.after for _, each in rows))
    names = min(width // 2, widest(name for name, _ in rows))
    spare = width - names - max(len(_why(each)) for each in shown)
    room = max(_SHORTEST_BAR, spare // (1 + compared) - _FIGURE_ROOM - 1)

    def counted_bar(count: int, colour: str) -> Line:
        return [gap(1), *bar(count / total, room, colour, palette, str(count))]

    titles = Span(f"{'before':<{room + _FIGURE_ROOM + 1}}after talking", muted)
    lines = [[gap(names + 1), titles]] if compared else []
    for name, each in rows:
        colour = palette.accent if each.answer else palette.muted
        colour = palette.of_verdict(each.mark.verdict) if each.mark else colour
        line = fitted(name, names, 1)
        line += counted_bar(each.before, palette.tint(colour, 0.5) if compared else colour)
        line += counted_bar(each.after, colour) if compared else []
        first, *more = wrapped([Span(_why(each), muted)], max(10, width - widest([line]))) or [[]]
        lines += [line + first, *([gap(widest([line])), *part] for part in more)]
    return [clipped(line, width) for line in lines]


def _is_right(each: Bar) -> bool:
    return bool(each.mark and each.mark.verdict is Verdict.CORRECT)


def _answer(each: Bar, palette: Palette) -> Line:
    if not each.mark:
        return [Span(each.answer, style(bold=True))]
    look = style(palette.of_verdict(each.mark.verdict), bold=True)
    return [Span(f"{each.answer} {each.mark.verdict.symbol}", look)]


def _why(each: Bar) -> str:
    if each.mark and each.mark.verdict is Verdict.CARRIED:
        return "follows from an earlier slip"
    known = all_mistakes()
    return next((known[m].name for m in each.mark.mistakes if m in known), "") if each.mark else ""
