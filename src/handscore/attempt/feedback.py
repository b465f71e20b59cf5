"""What is said after an answer or with a hint, in the same words in every front end."""

import re
from typing import NamedTuple

from handscore.kinds import all_mistakes
from handscore.question.key import Expected
from handscore.question.marking import Mark, Verdict
from handscore.question.rounding import comes_to
from handscore.question.task import Blank
from handscore.question.text import capitalised, trimmed


class Said(NamedTuple):
    headline: str
    text: str
    verdict: Verdict | None
    """None for the learner's own call, which is only noted."""

    @property
    def symbol(self) -> str:
        return self.verdict.symbol if self.verdict else ""


def said_about(blank: Blank, typed: str, mark: Mark) -> Said:
    label, verdict = capitalised(blank.label), mark.verdict
    if verdict is Verdict.CORRECT and not blank.scored:
        return Said("Noted.", f"{label}: {typed}.", None)
    if verdict is Verdict.CORRECT and not blank.choices:
        return Said(
            "correct.", f"{label} is {_worked_out(typed, mark)}. {mark.feedback}".strip(), verdict
        )
    named = diagnosis(mark)
    return Said(f"{verdict}: {named}" if named else f"{verdict}.", mark.feedback, verdict)


def _worked_out(typed: str, mark: Mark) -> str:
    """The answer without its working, or with what its arithmetic comes to."""
    last = typed.strip("= ").rpartition("=")[2].strip()
    if mark.value is None or mark.value.denominator == 1 or not re.search(r"[/÷(]| of ", last):
        return last
    return f"{last} {trimmed(comes_to(mark.value, 3))}"


def diagnosis(mark: Mark) -> str:
    """As "you swapped FP and FN."; empty where the mistake has no name."""
    if not mark.mistakes or mark.mistakes[0] not in all_mistakes():
        return ""
    unsure = "most likely " if len(mark.mistakes) > 1 else ""
    return f"{unsure}you {all_mistakes()[mark.mistakes[0]].name}."


def hint_headline(expected: Expected, number: int) -> str:
    """The worked step is not counted, so that the last hint is known to be the last."""
    count = len(expected.hints)
    return f"Hint {number} of {count}." if number <= count else "Worked step."
