"""The projector in an exam: the time, and nothing that would help with an answer."""

import math
from collections.abc import Iterable

from handscore.question.text import capitalised, counted
from handscore.teaching.room.entries import Stage
from handscore.teaching.room.exam import ExamRoom
from handscore.tui.commands import Command
from handscore.tui.drawing.lines import Line, Span, centred, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.room.bars import minutes_left
from handscore.tui.room.screen import Page, RoomScreen


class ExamScreen(RoomScreen):
    room: ExamRoom

    def leading(self) -> Iterable[Command]:
        if self.room.stage is Stage.WAITING:
            yield Command("enter", "start the exam", self._start)
        else:
            yield from super().leading()

    def _start(self) -> None:
        self.room.start()
        self.turn_to(Page.ROOM)

    @property
    def _writing(self) -> int:
        return sum(self.room.seconds_left(seat) > 0 for seat in self.room.seats)

    def ending_choice(self) -> str:
        if self._writing and self.room.quiz.minutes:
            return f"End it, with time left for {counted(self._writing, 'student')}"
        return super().ending_choice()

    def _news(self) -> list[Line]:
        return super()._news() + self._unclaimed_extras()

    def _unclaimed_extras(self) -> list[Line]:
        """Who has extra time is not for the projector."""
        if not (names := self.room.unclaimed_extras):
            return []
        text = f"Not joined: {counted(names, 'name')} with extra time. u, then +, gives it by hand."
        return [[Span(text, style(self.palette.near))]]

    def draw_trouble(self, width: int, height: int) -> list[Line]:
        room, palette = self.room, self.palette
        if room.ended:
            return super().draw_trouble(width, height)
        left = (room.quiz.minutes or math.inf) * 60 - room.now
        time = minutes_left(left) if room.quiz.minutes else "no time limit"
        note = "Each page shows its own time. Answers are saved as they are typed."
        if room.stage is Stage.WAITING:
            time, note = "not started", "Enter starts the exam."
        elif left <= 0 and self._writing:
            time = f"{counted(self._writing, 'student')} still writing"
        elif left <= 0:
            note = "e ends the exam, and shows everyone their review."
        lines = [[Span(capitalised(time), style(palette.near, bold=True))], []]
        lines += wrapped([Span(note, style(palette.muted))], width)
        lines += [part for line in self._unclaimed_extras() for part in wrapped(line, width)]
        return centred([centred([line], width)[0] for line in lines], width, height)
