"""The one marker behind every front end."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from handscore.question.choices import read_choice
from handscore.question.diagnosis import Witness, ranked, support
from handscore.question.errors import InputError, Unreadable, suggestion
from handscore.question.follow_through import Answer, OwnWork
from handscore.question.hints import DARK, Spotlight
from handscore.question.key import Expected, Key, Mistake
from handscore.question.lazy import lazy
from handscore.question.reading import TWO_READINGS, Reading, read_number
from handscore.question.rounding import agrees, cut_short, equal, near, rounded, shown
from handscore.question.step import Step, inputs_of
from handscore.question.task import Form
from handscore.question.text import listed

_NOT_A_COUNT = "This blank is a count, so it is a whole number, 0 or more."
_MOST_WITNESSES = 30
_MOST_ALTERNATIVES = 2


class Verdict(StrEnum):
    """Best first."""

    CORRECT = "correct"
    CARRIED = "carried"
    IMPRECISE = "imprecise"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    EMPTY = "empty"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def symbol(self) -> str:
        return "✓↳≈✗?·"[list(Verdict).index(self)]

    @property
    def credit(self) -> float:
        """The share of a blank's points that this earns in a quiz."""
        return {Verdict.CORRECT: 1.0, Verdict.CARRIED: 1.0, Verdict.IMPRECISE: 0.5}.get(self, 0.0)


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    mistakes: tuple[str, ...] = ()
    """Ids of the mistakes that give this answer, likeliest first."""
    feedback: str = ""
    spotlight: Spotlight = field(default=DARK, repr=False)
    slip: str = field(default="", repr=False)
    """For a carried answer, the blank where it first went wrong."""
    value: Fraction | None = field(default=None, repr=False)
    """The number that the learner meant."""
    unsure: bool = field(default=False, repr=False)
    """Several mistakes fit, and neither the other answers nor the learner's record decide."""
    forgiven: bool = field(default=True, repr=False)
    """False for a carried or rough answer in a question that shows too little work."""

    @property
    def credit(self) -> float:
        """The share of the blank's points that this earns."""
        return self.verdict.credit if self.forgiven else 0.0


def mark(key: Key, answers: Mapping[str, str], habits: Sequence[str] = ()) -> dict[str, Mark]:
    """Mark each answer, in the light of the others and of past `habits`, the commonest first."""
    for blank in answers:
        if blank not in key:
            raise InputError(
                f'There is no blank called "{blank}".'
                + (suggestion(blank, key) or f' Blanks have ids such as "{next(iter(key))}".')
            )
    marker = _Marker(key, answers, habits)
    return {blank: marker.mark(blank) for blank in answers}


def mark_one(key: Key, answers: Mapping[str, str], blank: str, habits: Sequence[str] = ()) -> Mark:
    return _Marker(key, answers, habits).mark(blank)


class _Finding(NamedTuple):
    """What an answer is by itself, and by the answers that it follows from."""

    mark: Mark
    """As it stands if no mistake is named."""
    fitting: Sequence[Mistake] = ()
    is_rounded_roughly: bool = False


class _Marker:
    def __init__(self, key: Key, answers: Mapping[str, str], habits: Sequence[str]) -> None:
        self._key, self._answers, self._habits = key, answers, habits
        self._findings: dict[str, _Finding] = {}
        self._own_work = OwnWork(self._answer_to)

    def mark(self, blank: str) -> Mark:
        found, fitting, is_rounded_roughly = self._finding(blank)
        is_rough = found.verdict is Verdict.IMPRECISE
        in_doubt = len({each.type for each in fitting}) > 1 or (is_rough and fitting)
        witnesses = [*self._witnesses(blank)] if in_doubt else []
        if is_rough:
            # Too few digits fit almost any method, so the other answers must bear one out.
            fitting = [
                m
                for m in fitting
                if support(m, witnesses) > 0 or not (is_rounded_roughly or m.changed)
            ]
        if not fitting:
            return found
        (first, *others), unsure = ranked(fitting, witnesses, self._habits)
        said = [first.feedback]
        if unsure:
            names = [other.type.name for other in others[:_MOST_ALTERNATIVES]]
            said.append(f"(It also fits if you {listed(names, 'or')}.)")
        if is_rough:
            said.append(
                f"If you only rounded roughly, round to {self._key[blank].digits} decimals."
            )
        ids = tuple(each.type.id for each in (first, *others))
        return Mark(Verdict.WRONG, ids, " ".join(said), first.spotlight, "", found.value, unsure)

    def _witnesses(self, blank: str) -> Iterator[Witness]:
        others = (other for other, text in self._answers.items() if other != blank and text)
        for other in islice(others, _MOST_WITNESSES):
            if other in self._key and not self._key.steps[other].given:
                found, fitting, _ = self._finding(other)
                fitting = fitting if found.verdict is Verdict.WRONG else ()
                yield Witness(self._key.steps[other], found.verdict is Verdict.CORRECT, fitting)

    def _answer_to(self, step: Step) -> Answer | None:
        if step.id not in self._answers or step.id not in self._key:
            return None
        found = self._finding(step.id).mark
        if found.value is None:
            return None
        slip = self._key.steps.get(found.slip, step)
        return Answer(float(found.value), None if found.verdict is Verdict.CORRECT else slip)

    def _finding(self, blank: str) -> _Finding:
        if blank not in self._findings:
            self._findings[blank] = self._judge(self._key[blank], self._answers.get(blank, ""))
        return self._findings[blank]

    def _judge(self, expected: Expected, text: str) -> _Finding:
        if not text.strip():
            return _Finding(Mark(Verdict.EMPTY, feedback="No answer was given."))
        try:
            if expected.choices:
                return self._judge_choice(expected, read_choice(text, expected.choices))
            readings = read_number(text, expected.form, expected.step.blank.names, self._answers)
        except Unreadable as reason:
            return _Finding(Mark(Verdict.UNREADABLE, feedback=str(reason)))
        judge = self._judge_jointly if expected.step.joint else self._judge_number
        findings = (judge(expected, reading) for reading in readings)
        best = min(findings, key=lambda f: (list(Verdict).index(f.mark.verdict), not f.fitting))
        meant = {r.value for r in readings if expected.step.is_possible(float(r.value or 0))}
        if best.mark.verdict is Verdict.WRONG and (len(meant) > 1 or readings[0].doubtful):
            return _Finding(Mark(Verdict.UNREADABLE, feedback=TWO_READINGS))
        return best

    def _judge_choice(self, expected: Expected, choice: str) -> _Finding:
        number = Fraction(expected.choices.index(choice) + 1)
        if choice == expected.value or choice in expected.also_right:
            return _Finding(Mark(Verdict.CORRECT, feedback=expected.note, value=number))
        if found := self._from_own_work(expected, Reading(number)):
            return _Finding(replace(found, value=number))
        wrong = Mark(Verdict.WRONG, feedback="That is not the one.", value=number)
        return _Finding(wrong, [each for each in expected.mistakes if each.value == choice])

    def _judge_jointly(self, expected: Expected, reading: Reading) -> _Finding:
        step, typed = expected.step, reading.value
        assert step.joint
        if typed is None or typed.denominator > 1 or typed < 0:
            return _Finding(Mark(Verdict.WRONG, feedback=_NOT_A_COUNT, value=typed))
        others = {b: count for b in step.joint.blanks if (count := self._count_in(b)) is not None}
        objection = step.joint.objection_to(step.id, others | {step.id: int(typed)})
        if objection is None:
            return _Finding(Mark(Verdict.CORRECT, feedback=step.note, value=typed))
        mistake = Mistake(objection.type, float(typed), objection.said)
        return _Finding(Mark(Verdict.WRONG, value=typed), [mistake])

    def _count_in(self, blank: str) -> int | None:
        """Read without a verdict, since joint blanks would wait for each other's."""
        with suppress(Unreadable):
            for reading in read_number(self._answers.get(blank, ""), Form.COUNT, (), {}):
                if reading.value is not None and reading.value.denominator == 1:
                    return int(reading.value)
        return None

    def _judge_number(self, expected: Expected, reading: Reading) -> _Finding:
        typed = reading.value
        if found := _right(expected, reading) or self._from_own_work(expected, reading):
            return _Finding(replace(found, value=typed or Fraction(0)))
        fitting = self._mistakes_giving(expected, reading)
        if typed is None:
            said = "Nothing is divided by zero here: the answer is a number."
            return _Finding(Mark(Verdict.WRONG, feedback=said), fitting)
        if advice := _rounding_advice(expected, reading, typed):
            rough = Mark(Verdict.IMPRECISE, feedback=advice, value=typed)
            return _Finding(rough, fitting, near(typed, expected.number, reading.places or 0))
        if expected.form is Form.SCORE and 1 < typed <= 100 and not fitting:
            places = None if reading.places is None else reading.places + 2
            meant = self._judge_number(expected, replace(reading, value=typed / 100, places=places))
            if meant.mark.verdict is Verdict.WRONG and meant.fitting:
                return meant
            if meant.mark.verdict in (Verdict.CORRECT, Verdict.IMPRECISE):
                advice = "That looks like a percentage. Add the % sign, or give it between 0 and 1."
                return _Finding(Mark(Verdict.IMPRECISE, feedback=advice, value=typed / 100))
        said, lit = _unexplained(expected, reading, typed), expected.step.spotlight
        return _Finding(Mark(Verdict.WRONG, (), said, lit, value=typed), fitting)

    def _from_own_work(self, expected: Expected, reading: Reading) -> Mark | None:
        if not expected.step.inputs or len(self._answers) < 2:
            return None
        results = self._own_work.results(expected.step, expected.step.routes)
        slips = [slip for value, slip in results if _gives(expected, reading, value)]
        if None in slips and reading.value is not None:
            return _right_when_rounded(expected)
        slip = next(filter(None, slips), None)
        if slip is None or self._is_all_zeros:
            return None
        said = f"The method is right, but it builds on a slip in {slip.label}."
        return Mark(Verdict.CARRIED, feedback=said, slip=slip.id)

    @lazy
    def _is_all_zeros(self) -> bool:
        """Such a sheet would follow from itself."""
        given = {
            blank: text for blank, text in self._answers.items() if text and blank in self._key
        }
        has_choice = any(self._key.steps[blank].choices for blank in given)
        return not has_choice and not re.search("[1-9]", "".join(given.values()))

    def _mistakes_giving(self, expected: Expected, reading: Reading) -> list[Mistake]:
        fitting = [
            mistake
            for mistake in expected.mistakes
            if _fits(expected, reading, mistake)
            # A mistake was not made in a step that the learner has right.
            and not any(map(self._is_right, mistake.changed))
        ]
        return fitting or self._likeliest_on_own_numbers(expected, reading)

    def _likeliest_on_own_numbers(self, expected: Expected, reading: Reading) -> list[Mistake]:
        step = expected.step
        if not (step.is_rounded and step.wrongs and reading.value and len(self._answers) > 1):
            return []
        type_, way, said, _ = step.wrongs[0]
        # Only what comes earlier may be looked at, or two answers would wait for each other.
        if isinstance(way, str) or any(s.is_rounded for s in {*inputs_of(way)} - {*step.inputs}):
            return []
        values = (value for value, _ in self._own_work.results(step, [way]))
        feedback = f"{said} {step.reminder}".strip()
        return [
            Mistake(type_, value, feedback, step.spotlight)
            for value in values
            if _gives(expected, reading, value)
        ]

    def _is_right(self, blank: str) -> bool:
        answered = blank in self._answers and blank in self._key
        return answered and self._finding(blank).mark.verdict is Verdict.CORRECT


def _gives(expected: Expected, reading: Reading, value: float) -> bool:
    if math.isnan(value):
        return not reading.value
    if not expected.is_rounded:
        return reading.value is not None and equal(reading.value, value)
    return agrees(reading, value, expected.digits)


def _fits(expected: Expected, reading: Reading, mistake: Mistake) -> bool:
    if mistake.value is None:
        return reading.value is None
    return _gives(expected, reading, float(mistake.value))


def _right(expected: Expected, reading: Reading) -> Mark | None:
    if reading.value is None:
        return Mark(Verdict.CORRECT, feedback=expected.undefined) if expected.undefined else None
    if _gives(expected, reading, expected.number):
        remarks = (expected.undefined, _tie(expected, reading), expected.note)
        return Mark(Verdict.CORRECT, feedback=" ".join(filter(None, remarks)))
    if any(_gives(expected, reading, result) for result in expected.from_rounded):
        return _right_when_rounded(expected)
    return None


def _right_when_rounded(expected: Expected) -> Mark:
    said = "That is right for the rounded scores."
    if not expected.choices:
        said += f" scikit-learn rounds only at the end, and prints {expected.answer}."
    return Mark(Verdict.CORRECT, feedback=said)


def _rounding_advice(expected: Expected, reading: Reading, typed: Fraction) -> str:
    """Empty unless the answer is the right value, roughly."""
    places, value = reading.places, expected.number
    # A bare 0 or 1 for a score is a claim of its own, not a rough 0.3 or 0.8.
    if expected.form is Form.COUNT or places is None or (not places and abs(typed) <= 1):
        return ""
    if places < expected.digits and (near(typed, value, places) or cut_short(typed, value, places)):
        return f"Close, but give {expected.digits} decimals."
    if cut_short(typed, value, places):
        return "Close: that cuts the digits off. Round the last one."
    return ""


def _tie(expected: Expected, reading: Reading) -> str:
    """Said only to a learner who will see scikit-learn print another number than their own."""
    neighbours = [
        shown(each, expected.digits) for each in rounded(expected.number, expected.digits)
    ]
    if len(neighbours) < 2 or shown(reading.value or 0, expected.digits) == expected.answer:
        return ""
    return (
        f"The value is exactly halfway, so {listed(neighbours)} are both right. scikit-learn "
        f"prints {expected.answer}."
    )


def _unexplained(expected: Expected, reading: Reading, typed: Fraction) -> str:
    step = expected.step
    if expected.form is Form.COUNT and (typed.denominator > 1 or typed < 0):
        return _NOT_A_COUNT
    if expected.form is Form.SCORE and not step.least and not 0 <= typed <= 1:
        if reading.places is None:
            return (
                f"That works out as {shown(typed, 2)}, and this score lies between 0 and 1. Check "
                "the brackets: without them, 3/3+1 divides first and comes to 2."
            )
        return "This score lies between 0 and 1."
    if reading.whole_division and near(typed, expected.number, expected.digits):
        return "That lands close by luck, but those are not the right counts. Count again."
    return (
        f"That is too {'high' if typed > expected.number else 'low'}. {step.reminder or step.idea}"
    )
