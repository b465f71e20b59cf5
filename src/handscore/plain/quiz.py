"""A quiz, a blank to a line, and its review."""

import math
import re
import sys
from contextlib import suppress

from handscore.attempt.grading import points_text
from handscore.learning import review
from handscore.learning.quiz_choice import ID_PROMPT, NAME_PROMPT, Choice, typed_name
from handscore.learning.quiz_run import QuizRun, clock_text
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


def sit(choice: Choice) -> None:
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


def _begun(choice: Choice) -> QuizRun:
    name, student_id = choice.terms.name, choice.terms.student_id
    # A script that gives the name has only answers to pipe in.
    if choice.for_instructor and (not name or sys.stdin.isatty()):
        name = name or _asked(NAME_PROMPT, required=True)
        if run := choice.resumed(name):
            return run
        student_id = student_id or _asked(ID_PROMPT, required=False)
    return choice.begin(choice.make(), name, student_id)


def _asked(prompt: str, required: bool) -> str:
    while True:
        try:
            return typed_name(ask(f"{prompt}:"), required)
        except InputError as error:
            print(error)


class _Dialogue:
    def __init__(self, run: QuizRun) -> None:
        self._run = run
        self._places = [(q, blank) for q, each in enumerate(run.attempts) for blank in each.asked]
        self._end = len(self._places)
        """The place after the last blank, where the paper can be handed in."""
        self._shown: int | None = None

    def until_handed_in(self) -> None:
        run = self._run
        print(run.paper.title, f"{run.terms}.", _HELP, sep="\n")
        if run.resumed:
            print(f"Carrying on: {run.progress()}. {run.whose}".strip())
        empty = (at for at, (q, b) in enumerate(self._places) if not run.attempts[q].texts.get(b))
        at: int | None = next(empty, self._end)
        while at is not None and not run.is_over:
            at = self._confirm() if at == self._end else self._answer(at)
            run.tick()
        if run.is_over:
            print("Time is up. What you answered before then is handed in.")

    def _answer(self, at: int) -> int | None:
        index, blank_id = self._places[at]
        attempt = self._run.attempts[index]
        blank = attempt.task.blanks[blank_id]
        if index != self._shown:
            self._shown = index
            points = points_text(self._run.paper.questions[index].points)
            where = f"Question {index + 1} of {len(self._run.attempts)}, worth {points}."
            print(f"\n{where} {self._time()}")
            show_task(attempt)
            print()
        if standing := attempt.texts.get(blank_id):
            print(f"You have {standing} here. An empty line keeps it.")
        text = ask_blank(attempt, blank)
        command = "" if text in blank.choices else text.casefold()
        if self._run.is_over or not text:
            return at + 1
        if command in _HAND_IN:
            return self._end
        if (moved := self._obey(command, at)) is not None:
            return moved
        if command != "clear" and (reason := why_unreadable(text, blank, attempt.texts)):
            print(f"{Verdict.UNREADABLE.symbol} Unreadable, so not kept. {reason}")
            return at
        attempt.draft(blank_id, "" if command == "clear" else text)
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
            print(f"This quiz has {counted(len(self._run.attempts), 'question')}.")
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
        for number, attempt in enumerate(run.attempts, 1):
            print(f"Question {number}: {run.progress(attempt)}.")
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
    for index, (question, marks) in enumerate(zip(run.paper.questions, result.marks, strict=True)):
        score = f"{points_text(result.scores[index])} of {points_text(question.points)}"
        print(f"\nQuestion {index + 1}, {question.task.title}: {score}")
        for blank in question.scored:
            mark, typed = marks[blank], run.attempts[index].texts.get(blank, "")
            label = capitalised(question.task.blanks[blank].label)
            print(f"{mark.verdict.symbol} {label}: {review.judged(typed, mark)}.")
            print(*(f"    {line}" for line in review.explanation(question, blank, mark)), sep="\n")
    skills = [
        [capitalised(each.skill.name), f"{points_text(each.right)} of {each.asked}"]
        for each in result.skills
    ]
    print("", "By skill, in blanks:", *aligned(skills), sep="\n")
    print(f"\n{review.headline(run)} {review.remarks(run)}".rstrip())


def _offer_drills(run: QuizRun) -> None:
    with suppress(Stopped):
        drills = review.drills_after(run)
        if drills and ask("Type d to drill what went wrong, or Enter to end:").casefold() == "d":
            Practice(run.learner).drill(*drills)
