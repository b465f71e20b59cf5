"""An exercise with hints, marked blank by blank."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Action
from handscore.question.errors import InputError
from handscore.tui.commands import Command, Letter
from handscore.tui.editor import Editor
from handscore.tui.practice.lesson import LessonScreen
from handscore.tui.sheet.message import Message, hint_message, verdict_message
from handscore.tui.sheet.screen import SheetScreen

if TYPE_CHECKING:
    from handscore.catalogue.course import Lesson


class PlayScreen(SheetScreen):
    def __init__(self, attempt: Attempt) -> None:
        self._origin = attempt
        """The attempt that was opened, which its sequels still count as."""
        self._ready = False
        self._waiting: list[tuple[str, str]] = []
        """Keys held back until scikit-learn has loaded: where they go depends on a verdict."""
        self.attempt = attempt
        super().__init__(attempt.sheet)

    def on_mount(self) -> None:
        # After the first paint, because loading scikit-learn slows everything else down.
        self.call_after_refresh(self._prepare)

    def start(self, attempt: Attempt, is_sequel: bool = False) -> None:
        if not is_sequel:
            self._origin = attempt
        self.attempt = attempt
        self.load(attempt.sheet)
        self._ready = False
        self._prepare()
        self.redraw()

    def send(self, action: Action, blank: str = "", text: str = "") -> None:
        self.sheet = self.attempt.apply(action, blank, text)

    def opening(self) -> Message:
        support = self.attempt.support
        if support.example:
            headline = f"{support.reason} Worked example.".strip()
            return Message(support.example, headline, lines=support.working)
        return replace(super().opening(), headline=support.reason)

    @property
    def _source(self) -> str:
        return self.tutor.learner.header_of(self._origin).source

    @property
    def _lesson(self) -> "Lesson | None":
        course = self.tutor.course
        return (
            course.lesson_of.get(self._origin.exercise.id) if self._source == course.name else None
        )

    def position(self) -> str:
        return self._lesson.position(self._origin.exercise.id) if self._lesson else ""

    def aside(self) -> str:
        if self._waiting:
            return "loading scikit-learn…"
        sheet = self.sheet
        return f"{len(sheet.done.intersection(sheet.asked))} of {len(sheet.asked)} done"

    def answer_commands(self) -> Iterable[Command]:
        if self.sheet.finished:
            yield Command("enter", "results", self.show_results, "Back to the results")
        else:
            yield Command("enter", "check", lambda: self.when_ready("enter"))
            yield Command("?", "hint", lambda: self.when_ready("?"), "A hint; again for more")

    def menu(self) -> Iterable[Command]:
        yield Command(Letter.HOME, "", self.leave, "Home (your answers are kept)")
        if not self.sheet.finished:
            yield Command(
                Letter.FINISH,
                "",
                lambda: self.when_ready("finish"),
                "Finish now and see the answers",
            )
        yield from super().menu()

    def press(self, key: str, character: str) -> None:
        if self._waiting:
            self.hold(key, character)
        else:
            super().press(key, character)

    def hold(self, key: str, character: str) -> None:
        """Until the attempt is ready to be marked."""
        self._waiting.append((key, character))

    def message_on_arrival(self) -> Message | None:
        blank = self.blank.id
        if blank in self.sheet.worked and blank not in self.sheet.done:
            return hint_message("Worked step.", self.sheet.worked[blank], symbol="")
        return super().message_on_arrival()

    def following(self) -> Command:
        """What Enter does on the results."""
        course = self.tutor.course
        if self._lesson and (after := course.after(self._origin.exercise.id)):
            return Command("enter", "next exercise", lambda: self._open(after), "Next exercise")
        return Command("enter", "home", self.leave)

    def _prepare(self) -> None:
        attempt, log = self.attempt, self.tutor.learner.log

        def work() -> Attempt:
            log.verify()
            attempt.prepare()
            return attempt

        self.tutor.in_background(work, self._prepared, self._failed)

    def _prepared(self, attempt: Attempt) -> None:
        if attempt is not self.attempt or not self.is_attached:
            return
        self._ready = True
        self.refresh_from(attempt.sheet)
        self.key_is_ready()
        waiting, self._waiting = self._waiting, []
        if self.sheet.solved and not self.sheet.finished:
            self._finish()
        for key, character in waiting:
            if key == "finish":
                self._finish()
            elif self.app.screen is self:
                self.press(key, character)
        self.redraw()

    def key_is_ready(self) -> None:
        """scikit-learn has loaded, and answers can be marked."""

    def _failed(self, error: Exception) -> None:
        self._waiting.clear()
        self._ready = False
        self.tutor.report(error)

    def when_ready(self, action: str) -> None:
        if self._ready:
            {"enter": self.check, "?": self._hint, "finish": self._finish}[action]()
        else:
            self._waiting.append((action, ""))

    def check(self) -> None:
        blank, text = self.blank, self.typed_answer
        if self.viewer.counting and not text:
            self.press("space", " ")
        elif not self.is_editable:
            self.step(1)
        elif not text:
            how = "Choose one" if blank.choices else "Type a number such as 7, 0.63, 63% or 5/8"
            self.message = Message(f"{how}, then press Enter. Tab skips it, and ? gives a hint.")
        else:
            self.send_typed(Action.ANSWER)
            mark = self.sheet.marks[blank.id]
            self.editor = Editor(text, selected=True)
            self.viewer.counting = False
            self.go_to(self.sheet.next_blank or blank.id)
            self.message = verdict_message(blank, text, mark)
            self.message_pane.rewind()
            if self.sheet.finished:
                self._go_on()

    def _hint(self) -> None:
        self.send(Action.HINT, self.blank.id)
        headline, hint, _ = self.sheet.hints[self.blank.id]
        self.message = hint_message(headline, hint)
        self.message_pane.rewind()

    def _finish(self) -> None:
        self.save()
        self.send(Action.FINISH)
        self._go_on()

    def _go_on(self) -> None:
        if sequel := self.tutor.learner.sequel_to(self.sheet):
            self.start(sequel, is_sequel=True)
        else:
            self.show_results()

    def show_results(self) -> None:
        from handscore.tui.practice.results import ResultsScreen

        home = Command(Letter.HOME, "home", self.leave, "Home")
        again = Command(Letter.AGAIN, "again", self._again, "This exercise again")
        debrief = self.attempt.exercise.debrief()
        results = ResultsScreen(self.sheet, debrief, self.blank.id, [self.following(), again, home])
        self.app.push_screen(results, self.picked)

    def _again(self) -> None:
        self.start(self.tutor.learner.begin(self._origin.exercise, self._source))

    def _open(self, exercise_id: str) -> None:
        course, learner = self.tutor.course, self.tutor.learner
        lesson = course.lesson_of[exercise_id]
        opens_lesson = lesson is not self._lesson and lesson.has_teaching
        try:
            attempt = learner.open(course.exercise(exercise_id), course.name)
        except InputError as error:
            self.tutor.report(error)
            return
        self.start(attempt)
        if opens_lesson:
            self.app.push_screen(LessonScreen(lesson))
