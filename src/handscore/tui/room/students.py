"""Who has joined, and what the instructor can do about one of them."""

import math
from collections.abc import Iterable
from typing import Any

from handscore.question.text import counted
from handscore.teaching.room.admission import spaced
from handscore.teaching.room.exam import ExamRoom
from handscore.teaching.room.room import Room
from handscore.teaching.room.seats import Seat
from handscore.tui.commands import Command, Letter
from handscore.tui.dialogs import Dialog, Menu, notice
from handscore.tui.drawing.lines import Line, Span, fitted
from handscore.tui.drawing.lists import list_row
from handscore.tui.drawing.palette import style
from handscore.tui.pane import LEAPS
from handscore.tui.room.bars import bar, minutes_left
from handscore.tui.room.base import SteadyScreen

_MORE_MINUTES = 5


class StudentList(SteadyScreen[None], Dialog[None]):
    """Names show only while they are asked for, and are hidden again when this closes."""

    def __init__(self, room: Room) -> None:
        super().__init__("Students")
        self._room = room
        self._named = False
        self._selected: Seat | None = None
        self.pane.follow(lambda target: target is self._current)

    def on_mount(self) -> None:
        self.set_interval(1, self.redraw)

    @property
    def _students(self) -> list[Seat]:
        students = self._room.seats
        return sorted(students, key=lambda each: each.name.casefold()) if self._named else students

    @property
    def _current(self) -> Seat | None:
        if self._selected is None or self._selected.removed:
            self._selected = next(iter(self._students), None)
        return self._selected

    def heading(self) -> tuple[str, Line]:
        return counted(len(self._room.seats), "student"), []

    def commands(self) -> Iterable[Command]:
        yield Command("space", "hide names" if self._named else "show names", self._toggle_names)
        if seat := self._current:
            yield Command(Letter.REMOVE, "remove", lambda: self._confirm_removal(seat))
            yield Command(Letter.RETURN_CODE, "return code", lambda: self._show_return_code(seat))
            if isinstance(room := self._room, ExamRoom) and room.quiz.minutes and not room.ended:
                extra = room.extra_minutes(seat)
                more, less = extra + _MORE_MINUTES, max(0, extra - _MORE_MINUTES)
                yield Command("+", f"{_MORE_MINUTES} minutes", lambda: room.extend(seat, more))
                yield Command("-", "less" if extra else "", lambda: room.extend(seat, less))

    def press(self, key: str, character: str) -> None:
        super().press({"plus": "+", "minus": "-"}.get(key, key), character)

    def other_key(self, key: str, character: str) -> None:
        step = LEAPS.get(key, 0)
        if current := self._current:
            students = self._students
            self._selected = students[
                max(0, min(len(students) - 1, students.index(current) + step))
            ]

    def picked(self, target: Any) -> None:
        if isinstance(target, Seat):
            self._selected = target
        super().picked(target)

    def lines(self, width: int) -> list[Line]:
        palette, current, lines = self.palette, self._current, []
        for seat in self._students:
            done, blanks = self._room.progress(seat)
            figure = fitted([Span(f" {done}/{blanks} answered", style(palette.muted))], 17)
            right = [*bar(done / max(1, blanks), 14, palette.good, palette), *figure]
            if (left := self._room.seconds_left(seat)) < math.inf and not self._room.ended:
                right += fitted([Span(minutes_left(left), style(palette.near))], 12)
            name = [Span(self._called(seat))]
            lines.append(list_row(palette, seat, seat is current, name, right, width))
        return lines or [[Span("Nobody has joined yet.")]]

    def _called(self, seat: Seat) -> str:
        return seat.name if self._named else f"Student {seat.number + 1}"

    def _toggle_names(self) -> None:
        self._named = not self._named

    def _confirm_removal(self, seat: Seat) -> None:
        choices = [
            Command("", "", lambda: None, "Keep them"),
            Command(
                Letter.YES, "", lambda: self._room.remove(seat), "Remove them and their answers"
            ),
        ]
        menu = Menu(choices, f"Remove {self._called(seat)}?")
        self.app.push_screen(menu, self.picked)

    def _show_return_code(self, seat: Seat) -> None:
        self.app.push_screen(
            notice(
                f"Return code for {self._called(seat)}",
                spaced(self._room.return_code(seat)),
                "Typed in place of the class's code, it brings their work to another browser. "
                "It works once, for whoever types it first.",
            )
        )
