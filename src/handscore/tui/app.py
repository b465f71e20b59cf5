"""The app: the learner and the course, the way from screen to screen, and work done on threads.

A screen is imported when it is first opened, so that the first one is painted sooner.
"""

from __future__ import annotations

import gc
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from handscore.catalogue.course import Course
from handscore.learning.learner import Learner
from handscore.question.errors import InputError
from handscore.question.text import printable
from handscore.tui.commands import QUIT, Command
from handscore.tui.drawing.palette import DARK, LIGHT
from handscore.tui.screen import TutorScreen
from handscore.tui.tutor import Tutor, Value

if TYPE_CHECKING:
    from handscore.attempt.attempt import Attempt
    from handscore.catalogue.missions import SampleSets
    from handscore.learning.drilling import Driller
    from handscore.learning.next_step import Step


class TutorApp(App[str]):
    """The screens' `Tutor`. It ends with a message when it cannot do what it was started for."""

    TITLE = "handscore"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding(f"{QUIT},ctrl+q", "quit", priority=True)]

    def __init__(
        self, learner: Learner, course: Course, first: Callable[[], Screen[Any]] | None = None
    ) -> None:
        super().__init__()
        self.learner = learner
        self.course = course
        self.palette = LIGHT if learner.log.value("theme") == LIGHT.name else DARK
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

    def open_course(self, course: Course) -> None:
        self.course = course
        self.go_home()

    def take_step(self, step: Step) -> None:
        if step.exercise_id:
            self.open_exercise(step.exercise_id, step.opens_lesson)
        elif step.quiz:
            from handscore.tui.quiz.opening import carried_on

            self._push_or_report(partial(carried_on, self.learner, step.quiz))
        else:
            self.open_drill_on()

    def open_exercise(self, exercise_id: str, with_teaching: bool) -> None:
        from handscore.tui.practice.lesson import LessonScreen
        from handscore.tui.practice.play import PlayScreen

        try:
            attempt = self.learner.open(self.course.exercise(exercise_id), self.course.name)
        except InputError as error:
            self.report(error)
            return
        self.push_screen(PlayScreen(attempt))
        if with_teaching:
            self.push_screen(LessonScreen(self.course.lesson_of[exercise_id]))

    def practise(self, attempt: Attempt) -> None:
        from handscore.tui.practice.play import PlayScreen

        self.switch_screen(PlayScreen(attempt))

    def open_drills(self, driller: Driller) -> None:
        from handscore.tui.practice.drill import DrillOpening

        self.push_screen(DrillOpening(driller))

    def open_drill_on(self, skill: str = "", mistake: str = "") -> None:
        from handscore.learning.drilling import Driller, any_drill

        spec = replace(any_drill(skill, mistake), preferred=self.course.settings)
        self.open_drills(Driller(self.learner, spec))

    def open_lab(self, samples: SampleSets | None = None, mission: str = "") -> None:
        from handscore.tui.lab.opening import LabOpening

        self.push_screen(LabOpening(samples, mission))

    def open_quizzes(self) -> None:
        from handscore.tui.dialogs import Menu
        from handscore.tui.quiz.opening import quiz_menu

        items = [*quiz_menu(self.learner, self._push_or_report)]
        self.push_screen(Menu(items, "Quiz"), lambda chosen: chosen.run() if chosen else None)

    def _push_or_report(self, make_screen: Callable[[], Screen[Any]]) -> None:
        try:
            self.push_screen(make_screen())
        except InputError as error:
            self.report(error)

    def open_files(self) -> None:
        from handscore.tui.files.browser import BrowserScreen

        self.push_screen(BrowserScreen(Path.cwd()))

    def open_glossary(self) -> None:
        from handscore.tui.dialogs import glossary

        self.push_screen(glossary())

    def open_menu(
        self, commands: Sequence[Command], chosen: Callable[[Command | None], None]
    ) -> None:
        from handscore.tui.dialogs import Menu

        self.push_screen(Menu(commands), chosen)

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
        """Not a Textual worker: quitting would wait for it, and its error would end the app."""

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


if TYPE_CHECKING:
    _is_a_tutor: type[Tutor] = TutorApp


def _home() -> Screen[None]:
    from handscore.tui.home.screen import HomeScreen

    return HomeScreen()
