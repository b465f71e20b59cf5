"""What every screen shares: a title bar, one list of commands, a footer and a menu made from it."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from handscore.tui.commands import QUIT, Command, Letter
from handscore.tui.drawing.lines import Drawing, Line, Span, aimed, gap, spread, width_of
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.pane import Pane
from handscore.tui.tutor import Tutor

Result = TypeVar("Result")
# Enter typed before the terminal is in raw mode arrives as a line feed.
_ALIASES = {"ctrl+j": "enter", "ctrl+m": "enter", "question_mark": "?", "escape": "esc"}


class TutorScreen(Screen[Result]):
    """Keys are handled here, one by one as they arrive.

    Textual's bindings act only once a key has bubbled up to the app, by when later keys of a
    burst may have been typed into the wrong blank.
    """

    @property
    def tutor(self) -> Tutor:
        return cast(Tutor, self.app)

    @property
    def palette(self) -> Palette:
        return self.tutor.palette

    def heading(self) -> tuple[str, Line]:
        """The title, and what stands at the other end of its bar."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def commands(self) -> Iterable[Command]:
        """The most useful first: the footer drops the last ones when it is narrow."""
        return ()

    def types(self, key: str) -> bool:
        """Whether a key would be part of what is being typed, which comes before any command."""
        return False

    def other_key(self, key: str, character: str) -> None:
        """A key that is no command's. `character` is "" unless it is printable."""

    def escape(self) -> Command:
        """Lag can send an Escape that nobody pressed, so it must never discard work."""
        return Command("esc", "menu", self.open_menu)

    def leave(self) -> None:
        self.tutor.go_home()

    def save(self) -> None:
        """Store what is typed but not yet stored; the app is about to end."""

    def compose(self) -> ComposeResult:
        yield Pane(self._draw_heading, self.picked, id="heading")
        yield from self.body()
        yield Pane(self._draw_footer, self.picked, id="footer")

    def redraw(self) -> None:
        for pane in self.query(Pane):
            pane.redraw()

    def picked(self, target: Any) -> None:
        """A click. Commands are run; a screen with other targets extends this."""
        if isinstance(target, Command):
            target.run()
        self.redraw()

    def press(self, key: str, character: str) -> None:
        found = (c for c in self._keyed() if c.key == key.lower())
        if command := next(found, None):
            command.run()
        elif key == "ctrl+t":
            self.tutor.switch_theme()
        else:
            self.other_key(key, character)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if self.app.screen is not self:
            # Typed ahead, before this screen made way for another.
            self.app.screen.post_message(events.Key(event.key, event.character))
            return
        character = event.character if event.is_printable and event.character else ""
        self.press(_ALIASES.get(event.key, event.key), character)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def open_menu(self) -> None:
        self.tutor.open_menu([*self.menu()], self.picked)

    def menu(self) -> Iterable[Command]:
        yield from (command for command in self.commands() if command.meaning)
        yield Command("ctrl+t", "", self.tutor.switch_theme, "Switch between dark and light")
        yield Command(QUIT, "", self.tutor.save_and_exit, "Quit")

    def glossary_command(self) -> Command:
        return Command(Letter.GLOSSARY, "glossary", self.tutor.open_glossary, "Glossary")

    def _keyed(self) -> list[Command]:
        return [each for each in (*self.commands(), self.escape()) if not self.types(each.key)]

    def _draw_heading(self, width: int, _: int) -> Drawing:
        title, aside = self.heading()
        return Drawing([spread([Span(title, style(self.palette.text, bold=True))], aside, width)])

    def _draw_footer(self, width: int, _: int) -> Drawing:
        palette = self.palette
        items = [
            aimed(
                [
                    Span(c.key, style(palette.accent, bold=True)),
                    Span(f" {c.word}", style(palette.muted)),
                ],
                c,
            )
            for c in self._keyed()
            if c.word
        ]
        while len(items) > 1 and sum(width_of(item) + 2 for item in items) - 2 > width:
            del items[-2]
        return Drawing([[span for item in items for span in (gap(2), *item)][1:]])
