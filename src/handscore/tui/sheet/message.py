"""What is said under the sheet: a verdict, a hint, or the story."""

from dataclasses import dataclass

from handscore.attempt.feedback import hint_headline, said_about
from handscore.question.key import DARK, Expected, Hint, Picture, Spotlight
from handscore.question.marking import Mark, Verdict
from handscore.question.task import Blank
from handscore.question.text import capitalised
from handscore.tui.drawing.blocks import LONGEST_LINE
from handscore.tui.drawing.lines import Line, Span, wrapped
from handscore.tui.drawing.palette import Palette, style


@dataclass(frozen=True)
class Message:
    text: str = ""
    headline: str = ""
    symbol: str = ""
    verdict: Verdict | None = None
    picture: Picture | None = None
    spotlight: Spotlight = DARK

    def draw(self, palette: Palette, width: int) -> list[Line]:
        colour = palette.of_verdict(self.verdict) if self.verdict else palette.accent
        strong = style(colour, bold=True)
        lead = Span(f"{self.symbol} ", strong) if self.symbol else None
        spans = [Span(f"{self.headline} ", strong), Span(self.text)]
        return wrapped(spans, min(width, LONGEST_LINE + 20), lead)


def verdict_message(blank: Blank, text: str, mark: Mark) -> Message:
    said = said_about(blank, text, mark)
    headline = capitalised(said.headline)
    return Message(said.text, headline, said.symbol, said.verdict, None, mark.spotlight)


def hint_message(expected: Expected, number: int, hint: Hint) -> Message:
    return Message(
        str(hint), hint_headline(expected, number), "?", None, hint.picture, hint.spotlight
    )
