"""The app: it holds the learner and the course, the theme, and slow work done off the UI thread."""

import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from handscore.catalogue.course import Course
from handscore.learning.learner import Learner
from handscore.question.errors import InputError
from handscore.question.text import printable
from handscore.tui.drawing.palette import DARK, LIGHT
from handscore.tui.screen import TutorScreen

Value = TypeVar("Value")


class TutorApp(App[str]):
    """Ends with a message when it cannot do what it was started for."""

    TITLE = "handscore"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self, learner: Learner, course: Course, first: Callable[[], Screen[Any]] | None = None
    ) -> None:
        super().__init__()
        self.learner = learner
        self.course = course
        self.palette = LIGHT if learner.log.setting("theme") == LIGHT.name else DARK
        self._first = first or _home
        for palette in (DARK, LIGHT):
            self.register_theme(palette.theme)
        # Assigning the theme would have every style parsed a second time after the first paint.
        self.set_reactive(App.theme, self.palette.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_load(self) -> None:
        if not self.is_headless:
            # What is imported stays, and sweeping it for garbage would hold up the first paint.
            gc.freeze()

    def on_mount(self) -> None:
        self.push_screen(self._first())

    def run_or_raise(self) -> None:
        if complaint := self.run():
            raise InputError(complaint)

    @property
    def has_screen_below(self) -> bool:
        # Textual keeps an empty screen of its own at the bottom.
        return len(self.screen_stack) > 2

    def go_home(self) -> None:
        while self.has_screen_below:
            self.pop_screen()
        if not self.screen.has_class("home"):
            self.switch_screen(_home())

    def switch_theme(self) -> None:
        self.palette = LIGHT if self.palette is DARK else DARK
        self.theme = self.palette.name
        self.learner.log.set("theme", self.palette.name)

    def save_and_exit(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, TutorScreen):
                screen.save()
        self.exit()

    async def action_quit(self) -> None:
        # After the keys that were typed before it.
        self.screen.call_later(self.save_and_exit)

    def report(self, error: Exception) -> None:
        from handscore.tui.dialogs import notice

        known = isinstance(error, InputError)
        text = str(error) if known else f"{error!r}. Your answers so far are kept."
        self.push_screen(notice("That cannot be done" if known else "That failed", printable(text)))

    def in_background(
        self,
        work: Callable[[], Value],
        done: Callable[[Value], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run `work` on a thread, then `done` or `failed` on the UI's.

        Not a Textual worker: quitting would wait for it, and its error would end the app.
        """

        def run() -> None:
            outcome: tuple[Callable[[Any], object], object]
            try:
                outcome = done, work()
            except Exception as error:
                outcome = failed or self.report, error
            # The app may have ended in the meantime.
            with suppress(RuntimeError):
                self.call_later(*outcome)

        threading.Thread(target=run, daemon=True).start()


def _home() -> Screen[None]:
    from handscore.tui.home.screen import HomeScreen

    return HomeScreen()
