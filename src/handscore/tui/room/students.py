"""Who has joined, and what the instructor can do about one of them."""

from collections.abc import Iterable
from typing import Any

from handscore.question.text import counted
from handscore.teaching.room.door import spaced
from handscore.teaching.room.members import Member
from handscore.teaching.room.room import Room
from handscore.tui.dialogs import Dialog, Menu, notice
from handscore.tui.drawing.lines import Line, Span, fitted
from handscore.tui.drawing.lists import list_row
from handscore.tui.drawing.palette import style
from handscore.tui.pane import LEAPS
from handscore.tui.room.bars import bar
from handscore.tui.room.base import SteadyScreen
from handscore.tui.screen import Command


class StudentList(SteadyScreen[None], Dialog[None]):
    """Names show only while they are asked for, and are hidden again when this closes."""

    def __init__(self, room: Room) -> None:
        super().__init__("Students")
        self._room = room
        self._named = False
        self._selected: Member | None = None
        self.pane.follow(lambda target: target is self._current)

    def on_mount(self) -> None:
        self.set_interval(1, self.redraw)

    @property
    def _students(self) -> list[Member]:
        students = self._room.students
        return sorted(students, key=lambda each: each.name.casefold()) if self._named else students

    @property
    def _current(self) -> Member | None:
        if self._selected is None or self._selected.removed:
            self._selected = next(iter(self._students), None)
        return self._selected

    def heading(self) -> tuple[str, Line]:
        return counted(len(self._room.students), "student"), []

    def commands(self) -> Iterable[Command]:
        yield Command("n", "hide names" if self._named else "show names", self._toggle_names)
        if member := self._current:
            yield Command("x", "remove", lambda: self._confirm_removal(member))
            yield Command("c", "return code", lambda: self._show_return_code(member))

    def other_key(self, key: str, character: str) -> None:
        step = LEAPS.get(key, 0)
        if current := self._current:
            students = self._students
            self._selected = students[
                max(0, min(len(students) - 1, students.index(current) + step))
            ]

    def picked(self, target: Any) -> None:
        if isinstance(target, Member):
            self._selected = target
        super().picked(target)

    def lines(self, width: int) -> list[Line]:
        palette, current, lines = self.palette, self._current, []
        for member in self._students:
            done, blanks = self._room.progress(member)
            figure = fitted([Span(f" {done}/{blanks} answered", style(palette.muted))], 17)
            right = [*bar(done / max(1, blanks), 14, palette.good, palette), *figure]
            name = [Span(self._called(member))]
            lines.append(list_row(palette, member, member is current, name, right, width))
        return lines or [[Span("Nobody has joined yet.")]]

    def _called(self, member: Member) -> str:
        return member.name if self._named else f"Student {member.number + 1}"

    def _toggle_names(self) -> None:
        self._named = not self._named

    def _confirm_removal(self, member: Member) -> None:
        choices = [
            Command("", "", lambda: None, "Keep them"),
            Command("y", "", lambda: self._room.remove(member), "Remove them and their answers"),
        ]
        menu = Menu(choices, f"Remove {self._called(member)}?")
        self.app.push_screen(menu, self.picked)

    def _show_return_code(self, member: Member) -> None:
        self.app.push_screen(
            notice(
                f"Return code for {self._called(member)}",
                spaced(self._room.return_code(member)),
                "Typed in place of the class's code, it brings their work to another browser. "
                "It works once, for whoever types it first.",
            )
        )
