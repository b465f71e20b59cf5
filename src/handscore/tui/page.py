"""What the tutor has to say between exercises, a page at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from handscore.learning.pages import Page, Part, Remark, Tone
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.lines import Drawing, Line, Span, centred, fitted, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.working import draw_hint
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen

_WIDTH = 72


class PageScreen(TutorScreen[Command]):
    """Closes after its last page, with any of the `onward` commands for its opener to run."""

    def __init__(self, pages: Sequence[Page], onward: Sequence[Command] = ()) -> None:
        super().__init__()
        self._pages, self._onward = [*pages], onward
        self._pane = Pane(self._draw)

    def heading(self) -> tuple[str, Line]:
        return self._pages[0].title, []

    def body(self) -> ComposeResult:
        yield self._pane

    def commands(self) -> Iterable[Command]:
        if len(self._pages) > 1 or not self._onward:
            yield Command("enter", "go on", self._turn, "Go on")
        else:
            yield from (replace(each, run=partial(self.dismiss, each)) for each in self._onward)
        yield Command(Letter.HOME, "", self.leave, "Home")
        yield self.glossary_command()

    def other_key(self, key: str, character: str) -> None:
        self._pane.scroll_by_key(key)

    def _turn(self) -> None:
        if len(self._pages) > 1:
            del self._pages[0]
            self._pane.rewind()
        else:
            self.dismiss()

    def _draw(self, width: int, height: int) -> Drawing:
        room = min(width, _WIDTH)
        lines = [line for part in self._pages[0].parts for line in ([], *self._part(part, room))][
            1:
        ]
        lines[0] = fitted(lines[0], room)
        return Drawing(centred(lines, width, height))

    def _part(self, part: Part, width: int) -> list[Line]:
        if isinstance(part, str):
            return wrapped([Span(part)], width)
        remarks = (part,) if isinstance(part, Remark) else part
        return [line for remark in remarks for line in self._remark(remark, width)]

    def _remark(self, remark: Remark, width: int) -> list[Line]:
        palette = self.palette
        colours = {Tone.GOOD: palette.good, Tone.BAD: palette.bad, Tone.QUIET: palette.muted}
        look = style(colours.get(remark.tone, palette.accent), bold=remark.tone is not Tone.QUIET)
        lead = Span(remark.symbol, look) if remark.symbol else None
        heading = wrapped([Span(remark.text, look)], width, lead)
        return heading + draw_hint(remark.detail, width, indent=2)
