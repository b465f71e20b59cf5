"""The sheet during a quiz: answers are kept, and nothing is marked until they are handed in."""

import math
from collections.abc import Iterable
from functools import partial

from handscore.attempt.events import Action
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
        self._index = min(run.state.question, len(run.sheets) - 1)
        self._ended = False
        """Handing in has been tried, so the clock has nothing more to do."""
        super().__init__(run.sheets[self._index])
        self._greets = True

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick_clock)
        self.call_after_refresh(self._settle_in)

    def send(self, action: Action, blank: str = "", text: str = "") -> None:
        self.refresh_from(self._run.apply(self._index, action, blank, text))

    def heading(self) -> tuple[str, Line]:
        title, aside = super().heading()
        left, palette = self._run.seconds_left, self.palette
        if left < math.inf and not self._ended:
            colour = palette.bad if left <= _HURRY_SECONDS else palette.text
            aside.append(Span(f"  {clock_text(left)}", style(colour, bold=True)))
        return f"{self._index + 1}/{len(self._run.sheets)}  {title}", aside

    def aside(self) -> str:
        return "handed in" if self._ended else self._run.progress(self.sheet)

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
        if len(self._run.sheets) > 1:
            yield Command("< >", "question", lambda: self._turn(1))
            yield Command(">", "", lambda: self._turn(1), "Next question")
            yield Command("<", "", lambda: self._turn(-1), "Previous question")

    def press(self, key: str, character: str) -> None:
        # Textual spells these keys' names out.
        super().press(character if character in ("<", ">") else key, character)

    def menu(self) -> Iterable[Command]:
        run = self._run
        yield Command(Letter.HOME, "", self.leave, "Home (your answers are kept)")
        if run.state.minutes and not (run.state.signature or self._ended):
            yield Command("", "", lambda: run.set_minutes(0), "Switch the timer off")
        yield from super().menu()

    @property
    def is_editable(self) -> bool:
        return not self._run.is_over

    def save(self) -> None:
        super().save()
        self._run.tick()
        self.refresh_from(self._run.sheets[self._index])

    def on_unmount(self) -> None:
        self._run.store()

    def step(self, direction: int) -> None:
        """Past a question's last blank lies the next question."""
        places = self._run.places
        self._open(*places[(places.index((self._index, self.blank.id)) + direction) % len(places)])

    def go_to(self, blank_id: str) -> None:
        super().go_to(blank_id)
        # As in a form, typing replaces an answer that one comes back to.
        self.editor = Editor(self.editor.text, selected=True)

    def message_on_arrival(self) -> Message | None:
        self._greets = False
        sheet, blank = self.sheet, self.blank
        if blank.id not in sheet.worked:
            return self._unreadable()
        if not blank.scored:
            return None
        said, mark = review.explanation(sheet, blank.id), sheet.marks[blank.id]
        headline, text = f"{capitalised(mark.verdict)}.", said.text.replace("\n", " ")
        return Message(
            text, headline, mark.verdict.symbol, mark.verdict, None, mark.spotlight, said.lines
        )

    def opening(self) -> Message:
        run, story = self._run, super().opening()
        if not self._greets:
            return story
        if not run.resumed:
            text = f"Nothing is marked until you hand in. {story.text}"
            return Message(f"{run.whose} {text}".strip(), f"{run.terms}.")
        return Message(run.whose, f"Carrying on: {run.progress()}.")

    def _settle_in(self) -> None:
        if self._run.is_over:
            self._hand_in()
            return
        self.tutor.in_background(self._run.prepare, lambda _: None)

    def _tick_clock(self) -> None:
        if self._ended or not self.is_attached:
            return
        before = self.sheet
        # What is half typed is stored too, in case of a crash.
        self.save()
        if self._run.is_over:
            self._hand_in()
        elif self.sheet is before:
            for pane in self.query("#heading, #prompt").results(Pane):
                pane.redraw()
        else:
            self.redraw()

    def _unreadable(self) -> Message | None:
        reason = why_unreadable(self.typed_answer, self.blank, self.sheet.texts)
        verdict = Verdict.UNREADABLE
        return Message(reason, "Unreadable.", verdict.symbol, verdict) if reason else None

    def _keep(self) -> None:
        if self.viewer.counting and not self.typed_answer:
            self.press("space", " ")
            return
        self.save()
        last = (self._index, self.blank.id) == self._run.places[-1]
        self.message = self._unreadable()
        if self.message or last:
            self.editor = Editor(self.editor.text, selected=True)
        if not self.message:
            self._show_overview() if last else self.step(1)

    def _refuse_hint(self) -> None:
        self.message = Message("Worked solutions come once it is handed in.", "No hints in a quiz.")

    def _turn(self, direction: int) -> None:
        self._open((self._index + direction) % len(self._run.sheets))

    def _open(self, index: int, blank_id: str = "") -> None:
        self.save()
        if index != self._index:
            self._index = index
            self._run.store(question=index)
            self.load(self._run.sheets[index])
        self.go_to(blank_id or self.blank.id)
        self.message = self.message_on_arrival()

    def _show_overview(self) -> None:
        self.save()
        run = self._run
        # A key is one character: the 0 of "10" would be typed over an answer.
        items = [
            Command(
                str(index + 1) if index < 9 else "", "", partial(self._open, index),
                f"Question {index + 1}: {run.progress(sheet)}",
            )
            for index, sheet in enumerate(run.sheets)
        ]  # fmt: skip
        # Last, so that one Enter too many hands nothing in.
        items.append(Command(Letter.YES, "", self._hand_in, "Yes, hand in now"))
        self.app.push_screen(Menu(items, f"Hand in? {run.progress()}"), self.picked)

    def _hand_in(self) -> None:
        run = self._run
        typing = (self._index, self.blank.id, self.typed_answer) if self.is_unsaved else None
        self._ended = True
        while self.app.screen is not self:
            self.app.pop_screen()
        try:
            run.hand_in(typing)
        except InputError as error:
            self.tutor.report(error)
            return
        if run.shows_review:
            self.load(run.sheets[self._index])
            self.message = self.message_on_arrival()
            self.app.push_screen(ReviewScreen(run, self._open, self.leave), self.picked)
        else:
            self.app.switch_screen(ReceiptScreen(run))
