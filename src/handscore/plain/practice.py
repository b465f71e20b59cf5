"""Exercises and drills, a blank to a line."""

import sys
from collections.abc import Iterator
from textwrap import indent

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Action
from handscore.attempt.feedback import said_about
from handscore.attempt.sheet import Sheet
from handscore.learning.drilling import Driller
from handscore.learning.learner import Learner
from handscore.plain.blocks import lines_of, lit_in_words
from handscore.plain.dialogue import Stopped, ask_blank, show_task
from handscore.question.debrief import Debrief
from handscore.question.hints import Hint
from handscore.question.text import capitalised

_HELP = "Type each answer{}. Or type ? for a hint, skip, view, glossary or quit."


class Practice:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._warned = ""

    def play(self, attempt: Attempt) -> None:
        self._run(iter([attempt]))

    def drill(self, driller: Driller, count: int | None) -> None:
        def attempts() -> Iterator[Attempt]:
            done = 0
            while done != count:
                yield (not done and driller.resumed()) or driller.begin(driller.upcoming().result())
                done += 1

        self._run(attempts())

    def _run(self, attempts: Iterator[Attempt]) -> None:
        self._warn()
        try:
            for attempt in attempts:
                current: Attempt | None = attempt
                while current:
                    current = self._learner.sequel_to(self._work_through(current))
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
        sheet = attempt.apply(Action.FINISH)
        _show_results(sheet, attempt.exercise.debrief())
        return sheet

    def _warn(self) -> None:
        warning = self._learner.log.warning
        if warning and warning != self._warned:
            print(warning, file=sys.stderr)
        self._warned = warning


def _show_help(sheet: Sheet, blank: str) -> None:
    headline, hint, _ = sheet.hints[blank]
    lit = lit_in_words(hint.spotlight, sheet.task)
    print(Hint(" ".join(filter(None, (headline, hint.text, lit))), lines=hint.lines))


def _show_verdict(sheet: Sheet, blank: str) -> None:
    mark = sheet.marks[blank]
    said = said_about(sheet.task.blanks[blank], sheet.texts[blank], mark)
    # The prompt and the answer stand on the line above, so they are not said again.
    print(f"{said.symbol} {said.headline} {mark.feedback}".strip())


def _show_results(sheet: Sheet, debrief: Debrief) -> None:
    task = sheet.task
    filled = {**sheet.texts} | {
        blank: f"{sheet.texts.get(blank, '')} {mark.verdict.symbol}".strip()
        for blank, mark in sheet.marks.items()
        if task.blanks[blank].scored
    }
    print("", sheet.outcome, "", *lines_of(task.questions, task, filled), sep="\n")
    for blank in sheet.asked:
        if blank not in sheet.done:
            step = sheet.worked[blank]
            print(f"{capitalised(task.blanks[blank].label)}:", indent(str(step), "  "), sep="\n")
    if debrief.printout:
        print("", "scikit-learn prints:", debrief.printout.rstrip("\n"), sep="\n")
    print("", debrief.meaning, *lines_of(debrief.blocks, task, filled), sep="\n")
    if debrief.slider:
        print(*(frame.caption for frame in debrief.slider.frames), sep="\n")
    if debrief.code:
        print("", "The same in Python:", debrief.code, sep="\n")
    print()
