"""Home: the one next step, what is due, and the whole course."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from handscore import models
from handscore.catalogue.course import Lesson
from handscore.learning.next_step import Step, next_step, quiz_to_finish
from handscore.learning.progress import progress_of
from handscore.question.text import one_line
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.lines import (
    Drawing,
    Line,
    Span,
    aimed,
    boxed,
    clipped,
    fitted,
    gap,
    spread,
    wrapped,
)
from handscore.tui.drawing.lists import list_row, shaded
from handscore.tui.drawing.palette import style
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen

_STEP, _LESSONS, _EXERCISES = range(3)
_MOST_PIPS = 7


@dataclass(frozen=True)
class _Item:
    """A row of the lesson's list: its teaching, or an exercise."""

    exercise_id: str
    title: str
    teaching: bool = False


class HomeScreen(TutorScreen[None]):
    def __init__(self) -> None:
        super().__init__(classes="home")
        self._part = _STEP
        self._row = 0
        self._lesson_pane = Pane(self._draw_lessons, self.picked, id="lessons")
        self._item_pane = Pane(self._draw_items, self.picked, id="items")
        self._lesson_pane.follow(lambda target: target is self._lesson)
        self._item_pane.follow(lambda target: target in self._items[self._row : self._row + 1])

    def heading(self) -> tuple[str, Line]:
        ids = self.tutor.course.lesson_of
        done = f"{len(self._solved & ids.keys())} of {len(ids)} exercises done"
        own = one_line(self.tutor.course.name.removeprefix("course"))
        return f"handscore · {own}" if own else "handscore", [Span(done, style(self.palette.muted))]

    def body(self) -> ComposeResult:
        self._catch_up()
        yield Pane(self._draw_step, self.picked, id="step")
        yield Horizontal(self._lesson_pane, self._item_pane)

    def on_mount(self) -> None:
        self.call_after_refresh(self.tutor.in_background, models.load, lambda _: None)

    def on_screen_resume(self) -> None:
        self._catch_up()

    def on_paste(self, event: events.Paste) -> None:
        from handscore.catalogue.sources import is_pasted_table

        event.stop()
        if is_pasted_table(event.text):
            self.tutor.open_files()
            self.app.screen.post_message(events.Paste(event.text))

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "open" if self._part else "go", self._open)
        word = "" if self._progress.answers else "test me"
        yield Command(Letter.TEST_ME, word, self._test, "Test me: find my place and my habits")
        yield Command(Letter.DRILL, "drill", self.tutor.open_drill_on, "Drill your weakest skills")
        yield Command(Letter.LAB, "lab", self.tutor.open_lab, "The lab: push a model, and watch")
        yield Command(Letter.QUIZ, "quiz", self.tutor.open_quizzes, "A mock quiz, or a set one")
        yield Command(
            Letter.PROGRESS, "progress", self._show_progress, "Progress, and your quiz date"
        )
        yield Command(
            Letter.OWN_FILE,
            "own file",
            self.tutor.open_files,
            "Open your own table, exercise or folder",
        )
        yield Command("↑↓←→", "browse", lambda: self.other_key("tab", ""))
        yield self.glossary_command()

    def escape(self) -> Command:
        return replace(super().escape(), word="menu, quit")

    def other_key(self, key: str, character: str) -> None:
        lessons = self.tutor.course.lessons
        step = {"down": 1, "up": -1}.get(key, 0)
        if key in ("tab", "shift+tab"):
            self._part = (self._part + (1 if key == "tab" else -1)) % 3
        elif key in ("left", "right"):
            self._part = _LESSONS if key == "left" else _EXERCISES
        elif self._part == _STEP:
            self._part = _LESSONS if key == "down" else _STEP
        elif step < 0 and not (self._row if self._part == _EXERCISES else self._lesson.number - 1):
            self._part = _STEP
        elif step and self._part == _LESSONS:
            self._select(lessons[min(len(lessons) - 1, self._lesson.number - 1 + step)])
        elif step:
            self._row = min(len(self._items) - 1, self._row + step)

    def picked(self, target: Any) -> None:
        if isinstance(target, Lesson):
            self._part = _LESSONS
            self._select(target)
        elif isinstance(target, Step):
            self.tutor.take_step(target)
        elif isinstance(target, _Item):
            self.tutor.open_exercise(target.exercise_id, target.teaching)
        super().picked(target)

    def _catch_up(self) -> None:
        learner, course = self.tutor.learner, self.tutor.course
        self._solved = learner.mastery.solved.get(course.name, set())
        unfinished = learner.mastery.unfinished.values()
        self._begun = {each.exercise_id for each in unfinished if each.source == course.name}
        self._progress = progress_of(learner)
        self._step = quiz_to_finish(learner) or next_step(learner, course)
        self._part = _STEP
        unsolved = (each for each in course.lessons if not each.files.keys() <= self._solved)
        self._select(
            course.lesson_of.get(self._step.exercise_id) or next(unsolved, course.lessons[0])
        )

    def _select(self, lesson: Lesson) -> None:
        self._lesson, self._row = lesson, 0
        self._items = [_Item(entry.id, entry.title) for entry in lesson.entries]
        if lesson.has_teaching:
            self._items.insert(0, _Item(self._items[0].exercise_id, "Read the lesson", True))

    def _open(self) -> None:
        if self._part == _LESSONS:
            self._part = _EXERCISES
        else:
            self.picked(self._items[self._row] if self._part else self._step)

    def _test(self) -> None:
        from handscore.learning.drilling import any_drill
        from handscore.learning.placement import Placement

        self.tutor.open_drills(Placement(self.tutor.learner, any_drill().seed))

    def _show_progress(self) -> None:
        from handscore.tui.home.progress import ProgressScreen

        self.app.push_screen(ProgressScreen())

    def _draw_step(self, width: int, _: int) -> Drawing:
        palette, step, progress = self.palette, self._step, self._progress
        current = self._part == _STEP
        strong = style(palette.accent if current else palette.text, bold=True)
        title = [Span(f" {'▸' if current else ' '} {step.title}", strong)]
        key = [Span("enter " if current else "", strong)]
        detail = [gap(3), Span(step.detail, style(palette.muted))]
        inside = [spread(title, key, width - 2), fitted(detail, width - 2)]
        frame = style(palette.accent if current else palette.faint)
        lines = [aimed(line, step) for line in boxed("Next", inside, frame, strong)]
        status = Span(progress.summary, style(palette.muted))
        if warning := self.tutor.learner.log.warning:
            status = Span(warning, style(palette.near))
        elif not progress.answers:
            welcome = (
                "Score a classifier by hand. scikit-learn checks you, and slips are named.\n"
                f"Know some of this already? Press {Letter.TEST_ME} for a five-minute test."
            )
            status = Span(welcome, style(palette.muted))
        return Drawing([[], *lines, *wrapped([status], width, gap(1)), []])

    def _draw_lessons(self, width: int, _: int) -> Drawing:
        palette = self.palette
        lines: list[Line] = []
        for lesson in self.tutor.course.lessons:
            if lesson.opens_part or not lines:
                part = Span(f"  {lesson.opens_part or 'The course'}", style(palette.muted))
                lines += [[]] * bool(lines)
                lines.append(aimed(clipped([part], width), lesson))
            done, count = len(self._solved & lesson.files.keys()), len(lesson.files)
            pips = [
                Span("●" * done, style(palette.good)),
                Span("○" * (count - done), style(palette.faint)),
            ]
            if count > _MOST_PIPS:
                pips = [Span(f"{done}/{count}", style(palette.muted))]
            name = [Span(f"{lesson.number:>2} ", style(palette.muted)), Span(lesson.title)]
            is_open, here = lesson is self._lesson, self._part == _LESSONS
            line = list_row(
                palette, lesson, is_open and here, name, fitted(pips, _MOST_PIPS + 1), width
            )
            lines.append(shaded(line, palette.panel) if is_open else line)
        return Drawing(lines)

    def _draw_items(self, width: int, _: int) -> Drawing:
        palette = self.palette
        lines = [[Span(f"  Lesson {self._lesson.number}", style(palette.muted))]]
        for row, item in enumerate(self._items):
            if item.teaching:
                symbol = Span("≡ ", style(palette.accent))
            elif item.exercise_id in self._solved:
                symbol = Span("✓ ", style(palette.good))
            elif item.exercise_id in self._begun:
                symbol = Span("◐ ", style(palette.near))
            else:
                symbol = Span("○ ", style(palette.faint))
            chosen = row == self._row and self._part == _EXERCISES
            lines.append(list_row(palette, item, chosen, [symbol, Span(item.title)], [], width))
        return Drawing(lines)
