"""The instructor's screens act on a room whose disk may refuse, and must outlive that."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from handscore.question.errors import InputError
from handscore.tui.screen import TutorScreen

Result = TypeVar("Result")


class SteadyScreen(TutorScreen[Result]):
    """A command that cannot be carried out is reported, and the class goes on."""

    def press(self, key: str, character: str) -> None:
        with self.reporting():
            super().press(key, character)

    def picked(self, target: Any) -> None:
        with self.reporting():
            super().picked(target)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tutor.report(error)
