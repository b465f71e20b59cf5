"""What is said after an answer or with a hint, in the same words in every front end."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from handscore.attempt.events import Action
from handscore.kinds import all_mistakes
from handscore.question.hints import Hint
from handscore.question.key import Expected
from handscore.question.marking import Mark, Verdict
from handscore.question.rounding import comes_to
from handscore.question.task import Blank, Form
from handscore.question.text import capitalised, listed, trimmed

_MOST_NAMED = 3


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
        # A count is named like "TP for ill", or else by a plural, like "wells that are clean".
        is_plural = blank.form is Form.COUNT and not re.match(r"\w+ for ", label)
        stated = f"{label}{':' if is_plural else ' is'} {_worked_out(typed, mark)}."
        return Said("correct.", f"{stated} {mark.feedback}".strip(), verdict)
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
    unsure = "most likely " if mark.unsure else ""
    return f"{unsure}you {all_mistakes()[mark.mistakes[0]].name}."


def worked_step(blank: Blank, expected: Expected, is_last_word: bool) -> Hint:
    """The truth behind a learner's own call is kept for the sequel, if one can follow."""
    step = expected.ladder[-1]
    if is_last_word and not blank.scored:
        return replace(step, text=f"{step.text} It really is {expected.answer}.".strip())
    return step


def with_offer_of_a_hint(mark: Mark) -> Mark:
    """For a wrong answer that no mistake explains."""
    if mark.verdict is not Verdict.WRONG or mark.mistakes:
        return mark
    return replace(mark, feedback=f"{mark.feedback} A hint may help.")


def held_back(labels: Sequence[str], action: Action) -> str:
    what = "The worked step" if action is Action.WORKED else "The next hint"
    those = "that" if len(labels) == 1 else "those"
    named = labels if len(labels) <= _MOST_NAMED else [*labels[: _MOST_NAMED - 1], "others"]
    return f"{what} would give away {listed(named)}. Answer {those} first."


def practice_outcome(asked: int, right: int, first_time: int) -> str:
    if first_time == asked:
        return f"All {asked} right first time." if asked > 1 else "Right first time."
    unaided = f", {first_time} of them first time without a hint" if first_time < right else ""
    return f"{right} of {asked} right{unaided}."


def graded_outcome(marks: Sequence[Mark]) -> str:
    """It adds up to what the gradebook has."""
    earning = Counter(mark.verdict for mark in marks if mark.credit)
    parts = {Verdict.CARRIED: "carried from a slip", Verdict.IMPRECISE: "imprecise, for half"}
    counting = [f"{earning[verdict]} {how}" for verdict, how in parts.items() if earning[verdict]]
    right = f"{sum(mark.credit for mark in marks):g} of {len(marks)} right"
    return f"{right}, counting {listed(counting)}." if counting else f"{right}."
