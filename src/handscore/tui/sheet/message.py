"""What is said under the sheet: a verdict, a hint, or the story."""

from dataclasses import dataclass

from handscore.attempt.feedback import said_about
from handscore.question.hints import DARK, Equation, Hint, Picture, Spotlight
from handscore.question.marking import Mark, Verdict
from handscore.question.task import Blank
from handscore.question.text import capitalised
from handscore.tui.drawing.blocks import LONGEST_LINE
from handscore.tui.drawing.lines import Line, Span, beside, gap, widest, width_of, wrapped
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.working import draw_working
from handscore.tui.sheet.side import draw_picture

_NARROWEST_WORDS = 36


@dataclass(frozen=True)
class Message:
    text: str = ""
    headline: str = ""
    symbol: str = ""
    verdict: Verdict | None = None
    picture: Picture | None = None
    spotlight: Spotlight = DARK
    lines: tuple[Equation, ...] = ()

    def draw(self, palette: Palette, width: int, height: int = 0) -> list[Line]:
        """`height` is the room there is for fraction bars."""
        colour = palette.of_verdict(self.verdict) if self.verdict else palette.accent
        strong = style(colour, bold=True)
        lead = Span(f"{self.symbol} ", strong) if self.symbol else None
        spans = [Span(f"{self.headline} ", strong), Span(self.text)]
        words = wrapped(spans, width := min(width, LONGEST_LINE + 20), lead)
        under = words + draw_working(self.lines, width, indent=2, height=height - len(words))
        # Where rows are scarce, working starts beside a headline that stands alone.
        used = width_of(words[0]) + 1
        working = draw_working(self.lines, width, height=height)
        if working and not self.text and used + widest(working) <= width:
            has_bars = len(working) > len(self.lines)
            if len(under) > height or (has_bars and len(under) <= len(working)):
                return beside(words, working, used)
        return under

    def draw_with_picture(self, pen: Pen, width: int, height: int) -> list[Line]:
        """Its picture goes under the words, or beside them, or is left out."""
        lines, picture = self.draw(pen.palette, width, height), self.picture
        if not picture or self.lines:
            return lines
        drawn = draw_picture(picture, pen, width - 2)
        is_words = not picture.below and all(isinstance(term, str) for term in picture.above)
        if is_words and f"{picture.name} = ".casefold() in self.text.casefold():
            return lines
        if len(lines) + len(drawn) < height:
            return [*lines, [], *([gap(2), *line] for line in drawn)]
        room = width - widest(drawn) - 3
        if is_words or room < _NARROWEST_WORDS:
            return lines
        both = beside(self.draw(pen.palette, room), drawn, room + 3)
        return both if len(both) <= height else lines


def verdict_message(blank: Blank, text: str, mark: Mark) -> Message:
    said = said_about(blank, text, mark)
    headline = capitalised(said.headline)
    return Message(said.text, headline, said.symbol, said.verdict, None, mark.spotlight)


def hint_message(headline: str, hint: Hint, symbol: str = "?") -> Message:
    return Message(hint.text, headline, symbol, None, hint.picture, hint.spotlight, hint.lines)
