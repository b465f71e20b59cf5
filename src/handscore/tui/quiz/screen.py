"""The sheet during a quiz: answers are kept, and nothing is marked until they are handed in."""

import math
from collections.abc import Iterable
from functools import partial

from handscore.learning import review
from handscore.learning.quiz_run import QuizRun, clock_text
from handscore.question.errors import InputError
from handscore.question.marking import Verdict
from handscore.question.reading import why_unreadable
from handscore.question.text import capitalised
from handscore.tui.commands import Command, Letter
from handscore.tui.dialogs import Menu
from handscore.tui.drawing.lines import Line, Span
from handscore.tui.drawing.palette import style
from handscore.tui.editor import Editor
from handscore.tui.pane import Pane
from handscore.tui.quiz.review import ReceiptScreen, ReviewScreen, drill_command
from handscore.tui.sheet.message import Message
from handscore.tui.sheet.screen import SheetScreen

_HURRY_SECONDS = 60


class QuizScreen(SheetScreen):
    def __init__(self, run: QuizRun) -> None:
        self._run = run
        self._index = min(run.state.question, len(run.attempts) - 1)
        self._ended = False
        """Handing in has been tried, so the clock has nothing more to do."""
        super().__init__(run.attempts[self._index])
        self.message = self._welcome()

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick_clock)
        self.call_after_refresh(self._settle_in)

    def heading(self) -> tuple[str, Line]:
        title, aside = super().heading()
        left, palette = self._run.seconds_left, self.palette
        if left < math.inf and not self._ended:
            colour = palette.bad if left <= _HURRY_SECONDS else palette.text
            aside.append(Span(f"  {clock_text(left)}", style(colour, bold=True)))
        return f"{self._index + 1}/{len(self._run.attempts)}  {title}", aside

    def aside(self) -> str:
        return "handed in" if self._ended else self._run.progress(self.attempt)

    def answer_commands(self) -> Iterable[Command]:
        if self._ended:
            yield Command("enter", "review", self._hand_in, "Back to the review")
            if self._run.shows_review:
                yield from drill_command(self.tutor, self._run)
        else:
            yield Command("enter", "keep", self._keep)
            yield Command(
                Letter.HAND_IN,
                "hand in",
                self._show_overview,
                "See all questions, and hand in for marking",
            )
            yield Command("?", "", self._refuse_hint)
        if len(self._run.attempts) > 1:
            yield Command("< >", "question", lambda: self._turn(1))
            yield Command(">", "", lambda: self._turn(1), "Next question")
            yield Command("<", "", lambda: self._turn(-1), "Previous question")

    def press(self, key: str, character: str) -> None:
        # Textual spells these keys' names out.
        super().press(character if character in ("<", ">") else key, character)

    def menu(self) -> Iterable[Command]:
        run = self._run
        yield Command(Letter.HOME, "", self.leave, "Home (your answers are kept)")
        if run.state.minutes and not (run.state.candidate or self._ended):
            yield Command("", "", lambda: run.set_minutes(0), "Switch the timer off")
        yield from super().menu()

    @property
    def is_editable(self) -> bool:
        return not self._run.is_over

    def save(self) -> None:
        super().save()
        self._run.tick()

    def on_unmount(self) -> None:
        self._run.store()

    def step(self, direction: int) -> None:
        """Past a question's last blank lies the next question."""
        asked = self.attempt.asked
        if 0 <= (at := asked.index(self.blank.id) + direction) < len(asked):
            self.go_to(asked[at])
        else:
            index = (self._index + direction) % len(self._run.attempts)
            self._open(index, self._run.attempts[index].asked[min(0, direction)])

    def go_to(self, blank_id: str) -> None:
        super().go_to(blank_id)
        # As in a form, typing replaces an answer that one comes back to.
        self.editor = Editor(self.editor.text, selected=True)

    def message_on_arrival(self) -> Message | None:
        run, blank = self._run, self.blank
        if not (self._ended and run.shows_review):
            return self._unreadable()
        question, mark = run.paper.questions[self._index], run.result.marks[self._index][blank.id]
        if not blank.scored:
            return None
        text, verdict = " ".join(review.explanation(question, blank.id, mark)), mark.verdict
        return Message(
            text, f"{capitalised(verdict)}.", verdict.symbol, verdict, None, mark.spotlight
        )

    def _welcome(self) -> Message:
        run = self._run
        if not run.resumed:
            text = f"Nothing is marked until you hand in. {self.attempt.task.story}"
            return Message(text, f"{run.terms}.")
        return Message(run.whose, f"Carrying on: {run.progress()}.")

    def _settle_in(self) -> None:
        if self._run.is_over:
            self._hand_in()
            return
        # Loads scikit-learn now, so that handing in does not wait for it.
        self.tutor.in_background(self.attempt.prepare, lambda _: None)

    def _tick_clock(self) -> None:
        if self._ended or not self.is_attached:
            return
        if self._run.is_over:
            self._hand_in()
        else:
            # What is half typed is stored too, in case of a crash.
            self.save()
            for pane in self.query("#heading, #prompt").results(Pane):
                pane.redraw()

    def _unreadable(self) -> Message | None:
        reason = why_unreadable(self.typed_answer, self.blank, self.attempt.texts)
        verdict = Verdict.UNREADABLE
        return Message(reason, "Unreadable.", verdict.symbol, verdict) if reason else None

    def _keep(self) -> None:
        if self.viewer.counting and not self.typed_answer:
            self.press("space", " ")
            return
        self.save()
        last = self.attempt is self._run.attempts[-1] and self.blank.id == self.attempt.asked[-1]
        self.message = self._unreadable()
        if self.message or last:
            self.editor = Editor(self.editor.text, selected=True)
        if not self.message:
            self._show_overview() if last else self.step(1)

    def _refuse_hint(self) -> None:
        self.message = Message("Worked solutions come once it is handed in.", "No hints in a quiz.")

    def _turn(self, direction: int) -> None:
        self._open((self._index + direction) % len(self._run.attempts))

    def _open(self, index: int, blank_id: str = "") -> None:
        self.save()
        if index != self._index:
            self._index = self._run.state.question = index
            self._run.store()
            self.load(self._run.attempts[index])
        self.go_to(blank_id or self.blank.id)
        self.message = self.message_on_arrival()

    def _show_overview(self) -> None:
        self.save()
        run = self._run
        # A key is one character: the 0 of "10" would be typed over an answer.
        items = [
            Command(
                str(index + 1) if index < 9 else "", "", partial(self._open, index),
                f"Question {index + 1}: {run.progress(attempt)}",
            )
            for index, attempt in enumerate(run.attempts)
        ]  # fmt: skip
        # Last, so that one Enter too many hands nothing in.
        items.append(Command(Letter.YES, "", self._hand_in, "Yes, hand in now"))
        self.app.push_screen(Menu(items, f"Hand in? {run.progress()}"), self.picked)

    def _hand_in(self) -> None:
        run = self._run
        if not run.state.handed_in:
            self.attempt.draft(self.blank.id, self.typed_answer)
        self._ended = True
        while self.app.screen is not self:
            self.app.pop_screen()
        try:
            run.hand_in()
        except InputError as error:
            self.tutor.report(error)
            return
        if run.shows_review:
            self.load(self.attempt)
            self.message = self.message_on_arrival()
            self.app.push_screen(ReviewScreen(run, self._open, self.leave), self.picked)
        else:
            self.app.switch_screen(ReceiptScreen(run))
