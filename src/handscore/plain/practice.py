"""Exercises and drills, a blank to a line."""

import sys
from collections.abc import Iterator

from handscore.attempt.attempt import Attempt
from handscore.attempt.feedback import hint_headline, said_about
from handscore.learning.drilling import Driller
from handscore.learning.learner import FILE, Learner
from handscore.plain.blocks import lines_of, lit_in_words
from handscore.plain.dialogue import Stopped, ask_blank, show_task
from handscore.question.key import aligned
from handscore.question.marking import Verdict
from handscore.question.task import Blank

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
                self._work_through(attempt)
                while sequel := attempt.exercise.sequel(attempt.texts):
                    attempt = self._learner.open(sequel, FILE)
                    self._work_through(attempt)
        except Stopped:
            saved = "" if self._learner.log.warning else " Run the same command to carry on."
            print(f"Stopped.{saved}")

    def _work_through(self, attempt: Attempt) -> None:
        show_task(attempt)
        numbers = any(not blank.choices for blank in attempt.task.blanks.values())
        print("", _HELP.format(", such as 7, 0.63, 63% or 5/8" * numbers), sep="\n")
        if done := sum(map(attempt.is_done, attempt.asked)):
            print(f"Carrying on: {done} of {len(attempt.asked)} are done.")
        for blank in attempt.asked:
            while not attempt.is_done(blank) and self._try(attempt, attempt.task.blanks[blank]):
                pass
        attempt.finish()
        show_results(attempt)

    def _try(self, attempt: Attempt, blank: Blank) -> bool:
        """One line of the dialogue. False when the learner passes."""
        text = ask_blank(attempt, blank)
        if text == "?":
            number, hint = attempt.hint(blank.id)
            lit = lit_in_words(hint.spotlight, attempt.task)
            print(f"{hint_headline(attempt.key[blank.id], number)} {hint.text} {lit}".strip())
            for line in aligned(hint.lines):
                print(f"  {line}")
        elif text:
            mark = attempt.submit(blank.id, text)
            said = said_about(blank, text, mark)
            # The prompt and the answer stand on the line above, so they are not said again.
            print(f"{said.symbol} {said.headline} {mark.feedback}".strip())
        self._warn()
        return bool(text)

    def _warn(self) -> None:
        warning = self._learner.log.warning
        if warning and warning != self._warned:
            print(warning, file=sys.stderr)
        self._warned = warning


def show_results(attempt: Attempt) -> None:
    task, debrief = attempt.task, attempt.exercise.debrief()
    filled = attempt.texts | {
        blank: f"{attempt.texts.get(blank, '')} {result.verdict.symbol}".strip()
        for blank, result in attempt.marks.items()
        if task.blanks[blank].scored
    }
    print("", attempt.outcome, "", *lines_of(task.questions, task, filled), sep="\n")
    for blank in attempt.asked:
        if attempt.marks[blank].verdict is not Verdict.CORRECT:
            print(attempt.key[blank].worked_step)
    if debrief.printout:
        print("", "scikit-learn prints:", debrief.printout.rstrip("\n"), sep="\n")
    print("", debrief.meaning, *lines_of(debrief.blocks, task, filled), sep="\n")
    if debrief.slider:
        print(*(frame.caption for frame in debrief.slider.frames), sep="\n")
    if debrief.code:
        print("", "The same in Python:", debrief.code, sep="\n")
    print()
