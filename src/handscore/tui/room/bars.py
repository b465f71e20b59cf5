"""Bar charts of the room."""

from collections.abc import Sequence

from handscore.kinds import all_mistakes
from handscore.question.marking import Verdict
from handscore.teaching.room.tally import Bar, Tally
from handscore.tui.drawing.lines import Line, Span, clipped, fitted, gap, widest
from handscore.tui.drawing.palette import Palette, style

_FIGURE_ROOM = 5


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
    room = max(4, width * 3 // 10)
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


def draw_tally(
    tally: Tally, students: int, palette: Palette, width: int, height: int
) -> list[Line]:
    """The two charts share the height, and one takes what the other leaves."""
    mistakes = [(m.students / students, str(m.students), m.type.name) for m in tally.mistakes]
    blanks = [
        (
            blank.wrong / blank.tried,
            f"{blank.wrong}/{blank.tried}",
            f"Q{blank.question} {blank.label}",
        )
        for blank in tally.wrong_blanks
    ]
    rows = max(2, height - 3)
    mistakes = mistakes[: max((rows + 1) // 2, rows - max(1, len(blanks)))]
    blanks = blanks[: rows - max(1, len(mistakes))]
    none = [[Span("None so far.", style(palette.muted))]]
    lines = [
        heading("Named mistakes", palette, "students who made each"),
        *(chart(mistakes, palette.bad, palette, width) or none),
        [],
        heading("Blanks going wrong", palette, "wrong at the first try, of those who tried"),
        *(chart(blanks, palette.near, palette, width) or none),
    ]
    return [clipped(line, width) for line in lines]


def draw_spread(
    bars: Sequence[Bar], compared: bool, revealed: bool, palette: Palette, width: int, height: int
) -> list[Line]:
    """Until it is `revealed`, nothing tells the right answer from the others."""
    if not bars:
        return [[Span("Nobody answered this one.", style(palette.muted))]]
    total = max(sum(each.before for each in bars), sum(each.after for each in bars))
    shown, rest = _most_given(bars, max(2, height - compared), revealed)
    rows = [
        (_answer(each, revealed, palette), each.before, each.after, _why(each, revealed, palette))
        for each in shown
    ]
    if rest:
        others = [Span(f"{len(rest)} others", style(palette.muted))]
        rows.append((others, sum(b.before for b in rest), sum(b.after for b in rest), []))
    names = min(width // 2, widest(row[0] for row in rows))
    whys = min(width * 2 // 5, widest(row[3] for row in rows))
    room = max(3, (width - names - whys) // (1 + compared) - _FIGURE_ROOM - 1)

    def counted_bar(count: int, colour: str) -> Line:
        return [gap(1), *bar(count / total, room, colour, palette, str(count))]

    lines = []
    if compared:
        titles = f"{'before':<{room + _FIGURE_ROOM + 1}}after talking"
        lines.append([gap(names + 1), Span(titles, style(palette.muted))])
    for (name, before, after, why), each in zip(rows, [*shown, None], strict=False):
        colour = palette.accent if each else palette.muted
        if each and revealed:
            colour = palette.of_verdict(each.mark.verdict)
        drawn = counted_bar(before, palette.tint(colour, 0.5) if compared else colour)
        drawn += counted_bar(after, colour) if compared else []
        lines.append(clipped([*fitted(name, names, 1), *drawn, *why], width))
    return lines


def _most_given(bars: Sequence[Bar], rows: int, revealed: bool) -> tuple[list[Bar], list[Bar]]:
    """Those that fit, and the rest. Once it is revealed, the right answer always fits."""

    def weight(each: Bar) -> tuple[bool, int]:
        return revealed and each.mark.verdict is Verdict.CORRECT, each.before + each.after

    kept = sorted(bars, key=weight, reverse=True)[: rows - (len(bars) > rows)]
    return [each for each in bars if each in kept], [each for each in bars if each not in kept]


def _answer(each: Bar, revealed: bool, palette: Palette) -> Line:
    if not revealed:
        return [Span(each.answer, style(bold=True))]
    look = style(palette.of_verdict(each.mark.verdict), bold=True)
    return [Span(f"{each.answer} {each.mark.verdict.symbol}", look)]


def _why(each: Bar, revealed: bool, palette: Palette) -> Line:
    named = [all_mistakes()[m].name for m in each.mark.mistakes if m in all_mistakes()]
    return [Span(named[0], style(palette.muted))] if revealed and named else []
