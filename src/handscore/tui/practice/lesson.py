"""The screen of teaching that opens a lesson."""

import re
from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult

from handscore.catalogue.course import Lesson
from handscore.question.symbols import GROUNDS, MARKERS
from handscore.question.task import Swatch, Task
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.lines import Drawing, Line, Span, centred, fitted, wrapped
from handscore.tui.drawing.narrowing import narrowed
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen

_ON_GROUND, _GROUND = f"([{GROUNDS}])([{MARKERS}])\\1", f"([{GROUNDS}])\\3\\3"
# What is left over of a longer stretch of ground.
_SCRAP = f"(?<=([{GROUNDS}]))\\6|([{GROUNDS}])(?=\\7+[{MARKERS}])"
_SYMBOLS = re.compile(f"{_ON_GROUND}|{_GROUND}(?![{MARKERS}])|([{MARKERS}])|([─-╿]+)|{_SCRAP}")
_CLASSES = Task("", "", (), (), tuple(MARKERS))


class LessonScreen(TutorScreen[None]):
    """Lies over the lesson's exercise, which closing it uncovers."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson
        self._pane = Pane(self._draw)

    def heading(self) -> tuple[str, Line]:
        number = Span(f"Lesson {self._lesson.number}", style(self.palette.muted))
        return self._lesson.teaching.title, [number]

    def body(self) -> ComposeResult:
        yield self._pane

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "try it", self.dismiss, "On to the exercise")
        if mission := self._lesson.teaching.mission:
            opening = partial(self.tutor.open_lab, mission=mission)
            yield Command(Letter.LAB, "see it in the lab", opening, "This lesson's lab mission")
        yield Command(Letter.HOME, "home", self.leave, "Home")
        yield self.glossary_command()

    def other_key(self, key: str, character: str) -> None:
        self._pane.scroll_by_key(key)

    def _draw(self, width: int, height: int) -> Drawing:
        teaching, room = self._lesson.teaching, min(width, 76)
        first, *rest = (wrapped([Span(text)], room) for text in teaching.paragraphs or [""])
        picture = centred(
            [self._coloured(line) for line in narrowed(teaching.picture, width)], room
        )
        lines = [line for part in (first, picture, *rest) if part for line in ([], *part)][1:]
        lines[0] = fitted(lines[0], room)
        return Drawing(centred(lines, width, height))

    def _coloured(self, text: str) -> Line:
        pen, line, at = Pen(self.palette, _CLASSES), Line(), 0
        for found in _SYMBOLS.finditer(text):
            ground, marker = found[1] or found[3], found[2] or found[4]
            actual = MARKERS.index(marker) if marker else None
            swatch = Swatch("", actual, GROUNDS.index(ground) if ground else None)
            drawn = [Span(found[5], style(self.palette.muted))] if found[5] else pen.swatch(swatch)
            if scrap := found[6] or found[7]:
                drawn = [pen.ground(GROUNDS.index(scrap))]
            line += [Span(text[at : found.start()]), *drawn]
            at = found.end()
        return [*line, Span(text[at:])]
