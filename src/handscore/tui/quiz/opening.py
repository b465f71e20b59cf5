"""Ways into a quiz: the list to choose from, and the screen that stands in until it is ready."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from textual.screen import Screen

from handscore.attempt.papers import KeylessPaper, Paper
from handscore.catalogue.course import bundled_quizzes
from handscore.catalogue.quizzes import load_quiz
from handscore.learning.learner import Learner
from handscore.learning.quiz_choice import (
    ID_PROMPT,
    NAME_PROMPT,
    QuizChoice,
    Terms,
    choose,
    typed_name,
)
from handscore.learning.quiz_run import QuizRun
from handscore.learning.quiz_state import RunState, Signature, stored_runs
from handscore.tui.commands import Command, Letter
from handscore.tui.dialogs import Question
from handscore.tui.quiz.screen import QuizScreen
from handscore.tui.waiting import WaitingScreen

_MOST_UNFINISHED = 3


def carried_on(learner: Learner, state: RunState) -> QuizScreen:
    return QuizScreen(QuizRun(learner, state))


def quiz_menu(
    learner: Learner, show: Callable[[Callable[[], Screen[Any]]], None]
) -> Iterator[Command]:
    """To carry on with a quiz, or to start a mock or a bundled one."""

    def start(name: str) -> None:
        # Only the mock is offered as fresh; a set quiz that is half done carries on.
        show(lambda: QuizOpening(choose(learner, name, Terms(restart=not name))))

    def carry_on(state: RunState) -> None:
        show(lambda: carried_on(learner, state))

    runs = stored_runs(learner.log)
    for state in [state for state in runs if not state.handed_in][:_MOST_UNFINISHED]:
        yield Command("", "", partial(carry_on, state), f"Carry on: {state.title}")
    yield Command(Letter.QUIZ, "", partial(start, ""), "A fresh mock on what you have studied")
    for number, (name, path) in enumerate(bundled_quizzes().items(), 1):
        quiz = load_quiz(path)
        meaning = quiz.title + (f", {quiz.minutes:g} min" if quiz.minutes else "")
        yield Command(str(number), "", partial(start, name), meaning)
    if last := next((state for state in runs if state.handed_in and not state.signature), None):
        yield Command(Letter.VIEW, "", partial(carry_on, last), "View the review of your last quiz")


class QuizOpening(WaitingScreen):
    """Asks who is sitting an instructor's paper, or waits while a fresh one is made."""

    def __init__(self, choice: QuizChoice) -> None:
        self._asks = choice.for_instructor and not choice.is_named
        asking = "Press Enter to give your name and start."
        waiting = f"{choice.outline} Getting ready…".strip()
        super().__init__(choice.title, asking if self._asks else waiting)
        self.run: QuizRun | None = None
        self._choice = choice
        self._name_typed = choice.terms.signature.name

    def commands(self) -> Iterable[Command]:
        if self._asks:
            yield Command("enter", "start", self._ask_name)
        yield from super().commands()

    def fetch(self) -> None:
        choice = self._choice
        if run := choice.resumed():
            self._ready(lambda: run)
        elif not choice.for_instructor:
            self.tutor.in_background(choice.make, self._made, self.failed)
        elif choice.is_named:
            self._take_id(choice.terms.signature.student_id)
        elif self._name_typed:
            self._ask_id(None)
        else:
            self._ask_name()

    def _made(self, paper: Paper | KeylessPaper) -> None:
        self._ready(partial(self._choice.begin, paper))

    def _ask_name(self) -> None:
        def accept(text: str) -> None:
            self._name_typed = typed_name(text)

        self._name_typed = ""
        self.app.push_screen(Question(self._choice.title, f"{NAME_PROMPT}:", accept), self._ask_id)

    def _ask_id(self, _: None) -> None:
        choice = self._choice
        if not self._name_typed:
            return
        if given := choice.terms.signature.student_id:
            self._take_id(given)
        else:
            prompt = f"{ID_PROMPT}. The quiz starts when you press Enter."
            self.app.push_screen(Question(self._name_typed, prompt, self._take_id))

    def _take_id(self, text: str) -> None:
        choice, student_id = self._choice, typed_name(text, required=False)
        self._ready(partial(choice.begin, choice.make(), Signature(self._name_typed, student_id)))

    def _ready(self, make_run: Callable[[], QuizRun]) -> None:
        def sheet() -> QuizScreen:
            self.run = make_run()
            return QuizScreen(self.run)

        self.make_way_for(sheet)
