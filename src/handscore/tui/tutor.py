"""What a screen may ask of the app. Screens do not open one another's folders; the app does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from handscore.attempt.attempt import Attempt
    from handscore.catalogue.course import Course
    from handscore.catalogue.missions import SampleSets
    from handscore.learning.drilling import Driller
    from handscore.learning.learner import Learner
    from handscore.learning.next_step import Step
    from handscore.tui.commands import Command
    from handscore.tui.drawing.palette import Palette

Value = TypeVar("Value")


class Tutor(Protocol):
    learner: Learner
    course: Course
    palette: Palette

    @property
    def has_screen_below(self) -> bool: ...

    def go_home(self) -> None: ...

    def open_course(self, course: Course) -> None:
        """Home, for another course."""

    def take_step(self, step: Step) -> None: ...

    def open_exercise(self, exercise_id: str, with_teaching: bool) -> None: ...

    def practise(self, attempt: Attempt) -> None:
        """In place of the screen that asks."""

    def open_drills(self, driller: Driller) -> None: ...

    def open_drill_on(self, skill: str = "", mistake: str = "") -> None:
        """With neither, on the weakest skills."""

    def open_lab(self, samples: SampleSets | None = None, mission: str = "") -> None: ...

    def open_quizzes(self) -> None: ...

    def open_files(self) -> None: ...

    def open_glossary(self) -> None: ...

    def open_menu(
        self, commands: Sequence[Command], chosen: Callable[[Command | None], None]
    ) -> None: ...

    def report(self, error: Exception) -> None: ...

    def switch_theme(self) -> None: ...

    def save_and_exit(self) -> None: ...

    def in_background(
        self,
        work: Callable[[], Value],
        done: Callable[[Value], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run `work` on a thread, then `done` or `failed` on the UI's."""
