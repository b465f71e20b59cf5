"""A screen that stands in while something slow is made."""

from collections.abc import Callable, Iterable
from typing import Any

from textual.app import ComposeResult
from textual.screen import Screen

from handscore.question.errors import InputError
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.lines import Drawing, Line, Span, centred
from handscore.tui.drawing.palette import style
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen


class WaitingScreen(TutorScreen[None]):
    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = title, text
        self._next: Callable[[], Screen[Any]] | None = None

    def fetch(self) -> None:
        """Start the work, which ends in `make_way_for` or `failed`."""
        raise NotImplementedError

    def heading(self) -> tuple[str, Line]:
        return self._heading, []

    def body(self) -> ComposeResult:
        lines = [[Span(self._text, style(self.palette.muted))]]
        yield Pane(lambda width, height: Drawing(centred(lines, width, height)))

    def commands(self) -> Iterable[Command]:
        yield Command(Letter.HOME, "home", self.leave, "Home")

    def on_mount(self) -> None:
        self.call_after_refresh(self.fetch)

    def make_way_for(self, make_screen: Callable[[], Screen[Any]]) -> None:
        """The screen is made once no dialog is in the way, since a quiz's clock starts then."""
        self._next = make_screen
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self._next and self.is_attached and self.app.screen is self:
            make_screen, self._next = self._next, None
            self.app.switch_screen(make_screen())

    def failed(self, error: Exception) -> None:
        if isinstance(error, InputError) and not self.tutor.has_screen_below:
            self.app.exit(str(error))
            return
        if self.is_attached and self.app.screen is self:
            self.leave()
        self.tutor.report(error)
