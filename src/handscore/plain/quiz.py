"""A quiz, a blank to a line, and its review."""

import math
import re
import sys
from contextlib import suppress
from textwrap import indent

from handscore.attempt.events import Action
from handscore.attempt.grading import points_text
from handscore.learning import review
from handscore.learning.quiz_choice import ID_PROMPT, NAME_PROMPT, QuizChoice, typed_name
from handscore.learning.quiz_run import QuizRun, clock_text
from handscore.learning.quiz_state import Signature
from handscore.plain.blocks import aligned
from handscore.plain.dialogue import Stopped, ask, ask_blank, show_task
from handscore.plain.practice import Practice
from handscore.question.errors import InputError
from handscore.question.marking import Verdict
from handscore.question.reading import why_unreadable
from handscore.question.text import capitalised, counted

_HELP = (
    "Nothing is marked until you hand in. Type each answer, such as 7, 0.63, 63% or 5/8; an empty "
    "line moves on. Or type back, clear, go and a question's number, time, view, hand in or quit."
)
_HAND_IN = ("hand in", "hand-in", "handin", "submit")


def sit(choice: QuizChoice) -> None:
    log, run = choice.learner.log, None
    try:
        run = choice.resumed() or _begun(choice)
        if log.warning:
            print(log.warning, file=sys.stderr)
        if run.state.handed_in:
            print("You have handed this in already.")
        else:
            _Dialogue(run).until_handed_in()
    except Stopped:
        saved = " Run the same command to carry on." if run and not log.warning else ""
        print(f"Stopped. Nothing is handed in.{saved}")
        return
    finally:
        if run:
            run.store()
    run.hand_in()
    if run.shows_review:
        _show_review(run)
    print(f"Handed in. {review.receipt(run)}".strip())
    if run.shows_review:
        _offer_drills(run)


def _begun(choice: QuizChoice) -> QuizRun:
    name, student_id = choice.terms.signature.name, choice.terms.signature.student_id
    # A script that gives the name has only answers to pipe in.
    if choice.for_instructor and not choice.is_named and (not name or sys.stdin.isatty()):
        name = name or _asked(NAME_PROMPT, required=True)
        student_id = student_id or _asked(ID_PROMPT, required=False)
    return choice.begin(choice.make(), Signature(name, student_id))


def _asked(prompt: str, required: bool) -> str:
    while True:
        try:
            return typed_name(ask(f"{prompt}:"), required)
        except InputError as error:
            print(error)


class _Dialogue:
    def __init__(self, run: QuizRun) -> None:
        self._run = run
        self._places = run.places
        self._end = len(self._places)
        """The place after the last blank, where the paper can be handed in."""
        self._shown: int | None = None

    def until_handed_in(self) -> None:
        run = self._run
        print(run.paper.title, f"{run.terms}.", _HELP, sep="\n")
        if opening := f"{f'Carrying on: {run.progress()}.' * run.resumed} {run.whose}".strip():
            print(opening)
        open_at = (at for at, (q, b) in enumerate(self._places) if run.sheets[q].next_blank == b)
        at: int | None = next(open_at, self._end)
        while at is not None and not run.is_over:
            at = self._confirm() if at == self._end else self._answer(at)
            run.tick()
        if run.state.handed_in:
            print("This was handed in from another window.")
        elif run.is_over:
            print("Time is up. What you answered before then is handed in.")

    def _answer(self, at: int) -> int | None:
        index, blank_id = self._places[at]
        sheet = self._run.sheets[index]
        blank = sheet.task.blanks[blank_id]
        if index != self._shown:
            self._shown = index
            points = points_text(self._run.paper.questions[index].points)
            where = f"Question {index + 1} of {len(self._run.sheets)}, worth {points}."
            print(f"\n{where} {self._time()}")
            show_task(sheet)
            print()
        if standing := sheet.texts.get(blank_id):
            print(f"You have {standing} here. An empty line keeps it.")
        text = ask_blank(sheet, blank)
        command = "" if text in blank.choices else text.casefold()
        if self._run.is_over or not text:
            return at + 1
        if command in _HAND_IN:
            return self._end
        if (moved := self._obey(command, at)) is not None:
            return moved
        if command != "clear" and (reason := why_unreadable(text, blank, sheet.texts)):
            print(f"{Verdict.UNREADABLE.symbol} Unreadable, so not kept. {reason}")
            return at
        self._run.apply(index, Action.ANSWER, blank_id, "" if command == "clear" else text)
        return at + 1

    def _obey(self, command: str, at: int) -> int | None:
        """Where a command leads; None if it is no command."""
        if command == "back":
            return max(0, at - 1)
        if found := re.fullmatch(r"(?:go|go to|question) ?([0-9]{1,9})", command):
            starts = (n for n, (index, _) in enumerate(self._places) if index == int(found[1]) - 1)
            if (start := next(starts, None)) is not None:
                self._shown = None
                return start
            print(f"This quiz has {counted(len(self._run.sheets), 'question')}.")
        elif command == "time":
            print(self._time() or "There is no time limit.")
        elif command == "?":
            print(f"There are no hints in a quiz. {_HELP}")
        else:
            return None
        return at

    def _confirm(self) -> int | None:
        run, self._shown = self._run, None
        print()
        for number, sheet in enumerate(run.sheets, 1):
            print(f"Question {number}: {run.progress(sheet)}.")
        prompt = f"{self._time()} Hand in? Type yes, or a question's number to go back to it:"
        command = ask(prompt.strip()).casefold()
        if command in ("y", "yes", *_HAND_IN):
            return None
        if command in ("quit", "exit"):
            raise Stopped
        command = {"n": "1", "no": "1"}.get(command, command)
        moved = self._obey(f"go {command}" if command.isdigit() else command, self._end)
        return self._end if moved is None else moved

    def _time(self) -> str:
        left = self._run.seconds_left
        return f"{clock_text(left)} left." if left < math.inf else ""


def _show_review(run: QuizRun) -> None:
    result = run.result
    print(f"\n{review.headline(run)} {review.remarks(run)}".rstrip())
    for cause in review.causes(run):
        print(f"\n{cause.heading}: {cause.cost}.")
        for index, blank in cause.places:
            sheet = run.sheets[index]
            print(f"{sheet.marks[blank].verdict.symbol} {review.judged(run, index, blank)}.")
            print(indent(str(review.explanation(sheet, blank, cause)), "    "))
    kept = review.kept_marks(run)
    for index, question in enumerate(result.paper.questions):
        print(f"\nQuestion {index + 1}, {question.task.title}: {review.score_on(run, index)}")
        for blank in (blank for at, blank in kept if at == index):
            symbol = run.sheets[index].marks[blank].verdict.symbol
            print(f"{symbol} {review.judged(run, index, blank)}.")
    skills = [
        [capitalised(each.skill.name), f"{points_text(each.right)} of {each.asked}"]
        for each in result.skills
    ]
    print("", "By skill, in blanks:", *aligned(skills), "", sep="\n")


def _offer_drills(run: QuizRun) -> None:
    with suppress(Stopped):
        drills = review.drills_after(run)
        if drills and ask("Type d to drill what went wrong, or Enter to end:").casefold() == "d":
            Practice(run.learner).drill(drills)
