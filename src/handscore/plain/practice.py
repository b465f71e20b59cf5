"""Exercises and drills, a blank to a line."""

import sys
from collections.abc import Callable
from functools import partial
from textwrap import indent

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Action
from handscore.attempt.feedback import said_about
from handscore.attempt.sheet import Sheet
from handscore.learning.drilling import Driller
from handscore.learning.learner import Learner
from handscore.plain.blocks import heading, lines_of, lit_in_words
from handscore.plain.dialogue import Stopped, ask, ask_blank, show_task
from handscore.plain.progress import print_page
from handscore.question.debrief import Debrief
from handscore.question.hints import Hint
from handscore.question.reading import why_unreadable

_HELP = "Type each answer{}. Or type ? for a hint, skip, view, glossary or quit."
_DRILL_ON = "Type d to drill on, or Enter to end:"


class Practice:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._warned = ""

    def play(self, attempt: Attempt) -> None:
        self._run(partial(self._play, attempt))

    def drill(self, driller: Driller) -> None:
        self._run(partial(self._sit, driller))

    def _play(self, attempt: Attempt | None, is_brief: bool = False) -> None:
        while attempt:
            sheet = self._work_through(attempt)
            _show_results(sheet, None if is_brief else attempt.exercise.debrief())
            attempt = self._learner.sequel_to(sheet)

    def _sit(self, driller: Driller) -> None:
        attempt = driller.resumed()
        while True:
            if not attempt:
                drill = driller.upcoming().result()
                for page in driller.pages_before(drill):
                    print_page(page)
                attempt = driller.begin(drill)
            print(f"{driller.position}.")
            if attempt.policy.instant:
                self._play(attempt, driller.is_brief)
            else:
                _take_unmarked(attempt)
            attempt = None
            if driller.is_over:
                print_page(driller.summary())
                if not driller.can_go_on or ask(_DRILL_ON).casefold() != "d":
                    return
                driller.go_on()

    def _run(self, work: Callable[[], None]) -> None:
        self._warn()
        try:
            work()
        except Stopped:
            saved = "" if self._learner.log.warning else " Run the same command to carry on."
            print(f"Stopped.{saved}")

    def _work_through(self, attempt: Attempt) -> Sheet:
        """Until every blank is right or skipped."""
        sheet, skipped = attempt.sheet, set[str]()
        show_task(sheet, attempt.support)
        numbers = any(not blank.choices for blank in sheet.task.blanks.values())
        print("", _HELP.format(", such as 7, 0.63, 63% or 5/8" * numbers), sep="\n")
        if done := len(sheet.done.intersection(sheet.asked)):
            print(f"Carrying on: {done} of {len(sheet.asked)} are done.")
        blank = sheet.next_blank
        while blank:
            text = ask_blank(sheet, sheet.task.blanks[blank])
            if text == "?":
                sheet = attempt.apply(Action.HINT, blank)
                _show_help(sheet, blank)
                wanted = [blank]
            elif text:
                sheet = attempt.apply(Action.ANSWER, blank, text)
                _show_verdict(sheet, blank)
                wanted = [sheet.next_blank or blank, blank]
            else:
                skipped.add(blank)
                wanted = []
            self._warn()
            ahead = (*wanted, *sheet.open_after(blank))
            blank = next((each for each in ahead if each not in skipped | sheet.done), None)
        attempt.prepare()
        return attempt.apply(Action.FINISH)

    def _warn(self) -> None:
        warning = self._learner.log.warning
        if warning and warning != self._warned:
            print(warning, file=sys.stderr)
        self._warned = warning


def _take_unmarked(attempt: Attempt) -> None:
    show_task(attempt.sheet)
    print()
    for blank in attempt.asked:
        sheet, asked = attempt.sheet, attempt.task.blanks[blank]
        while (text := ask_blank(sheet, asked)) and (
            why := why_unreadable(text, asked, sheet.texts)
        ):
            print("There are no hints in a test. An empty line skips." if text == "?" else why)
        attempt.apply(Action.ANSWER, blank, text)
    attempt.apply(Action.FINISH)
    print()


def _show_help(sheet: Sheet, blank: str) -> None:
    headline, hint, _ = sheet.hints[blank]
    lit = lit_in_words(hint.spotlight, sheet.task)
    print(Hint(" ".join(filter(None, (headline, hint.text, lit))), lines=hint.lines))


def _show_verdict(sheet: Sheet, blank: str) -> None:
    mark = sheet.marks[blank]
    said = said_about(sheet.task.blanks[blank], sheet.texts[blank], mark)
    # The prompt and the answer stand on the line above, so they are not said again.
    print(f"{said.symbol} {said.headline} {mark.feedback}".strip())


def _show_results(sheet: Sheet, debrief: Debrief | None) -> None:
    """A short question has no debrief."""
    task = sheet.task
    filled = {**sheet.texts} | {
        blank: f"{sheet.texts.get(blank, '')} {mark.verdict.symbol}".strip()
        for blank, mark in sheet.marks.items()
        if task.blanks[blank].scored
    }
    print("", sheet.outcome, "", sep="\n")
    if debrief:
        print(*lines_of(task.questions, task, filled), sep="\n")
    for blank in sheet.asked:
        if blank not in sheet.done:
            step = sheet.worked[blank]
            print(heading(task.blanks[blank]), indent(str(step), "  "), sep="\n")
    if not debrief:
        return
    if debrief.printout:
        print("", "scikit-learn prints:", debrief.printout.rstrip("\n"), sep="\n")
    print("", debrief.meaning, *lines_of(debrief.blocks, task, filled), sep="\n")
    if debrief.slider:
        print(*(frame.caption for frame in debrief.slider.frames), sep="\n")
    if debrief.code:
        print("", "The same in Python:", debrief.code, sep="\n")
    print()
