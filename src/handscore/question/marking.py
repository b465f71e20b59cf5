"""The one marker behind every front end."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from handscore.question.choices import read_choice
from handscore.question.errors import InputError, Unreadable, suggestion
from handscore.question.follow_through import from_own_answers, from_right_answers
from handscore.question.key import DARK, Expected, Key, Mistake, Spotlight
from handscore.question.reading import TWO_READINGS, Reading, read_number
from handscore.question.rounding import agrees, cut_short, near, roundings, shown
from handscore.question.task import Form
from handscore.question.text import listed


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
    forgiven: bool = field(default=True, repr=False)
    """False for a carried or rough answer in a question that shows too little work."""

    @property
    def credit(self) -> float:
        """The share of the blank's points that this earns."""
        return self.verdict.credit if self.forgiven else 0.0


def mark(key: Key, answers: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each answer, in the light of the others."""
    for blank in answers:
        if blank not in key:
            raise InputError(
                f'There is no blank called "{blank}".'
                + (suggestion(blank, key) or f' Blanks have ids such as "{next(iter(key))}".')
            )
    marker = _Marker(key, answers)
    return {blank: marker.mark(blank) for blank in answers}


def mark_one(key: Key, answers: Mapping[str, str], blank: str) -> Mark:
    return _Marker(key, answers).mark(blank)


class _Marker:
    def __init__(self, key: Key, answers: Mapping[str, str]) -> None:
        self._key = key
        self._answers = answers
        self._marks: dict[str, Mark] = {}

    def mark(self, blank: str) -> Mark:
        if blank not in self._marks:
            self._marks[blank] = self._judge(self._key[blank], self._answers.get(blank, ""))
        return self._marks[blank]

    def _judge(self, expected: Expected, text: str) -> Mark:
        if not text.strip():
            return Mark(Verdict.EMPTY, feedback="No answer was given.")
        try:
            if expected.form is Form.CHOICE:
                return self._judge_choice(expected, read_choice(text, expected.choices))
            readings = read_number(text, expected.form, expected.names, self._answers)
        except Unreadable as reason:
            return Mark(Verdict.UNREADABLE, feedback=str(reason))
        marks = [self._judge_number(expected, reading) for reading in readings]
        best = min(marks, key=lambda each: (list(Verdict).index(each.verdict), not each.mistakes))
        possible = {r.value for r in readings if r.value is None or expected.is_possible(r.value)}
        if best.verdict is Verdict.WRONG and (len(possible) > 1 or readings[0].doubtful):
            return Mark(Verdict.UNREADABLE, feedback=TWO_READINGS)
        return best

    def _judge_choice(self, expected: Expected, choice: str) -> Mark:
        number = expected.number(choice)
        if choice == expected.value or choice in expected.also_right:
            return Mark(Verdict.CORRECT, feedback=expected.note, value=number)
        found = (
            self._carried(expected, Reading(number))
            or _named([mistake for mistake in expected.mistakes if mistake.value == choice])
            or Mark(Verdict.WRONG, feedback="That is not the one.")
        )
        return replace(found, value=number)

    def _judge_number(self, expected: Expected, reading: Reading) -> Mark:
        typed = reading.value
        if typed is None:
            if expected.undefined:
                return Mark(Verdict.CORRECT, feedback=expected.undefined, value=Fraction(0))
            return _named([m for m in expected.mistakes if m.value is None]) or Mark(
                Verdict.WRONG, feedback="Nothing is divided by zero here: the answer is a number."
            )
        found = (
            self._right(expected, reading)
            or self._carried(expected, reading)
            or _named_or_imprecise(expected, reading, typed)
        )
        if found is None and expected.form is Form.SCORE and 1 < typed <= 100:
            found = self._without_percent_sign(expected, reading, typed / 100)
        found = found or Mark(Verdict.WRONG, feedback=_unexplained(expected, reading, typed))
        return found if found.value is not None else replace(found, value=typed)

    def _earlier(self, expected: Expected) -> dict[str, Mark]:
        """The marks of the answers that the learner gave and this blank follows from."""
        inputs = (blank for route in expected.routes for blank in route.inputs)
        marks = {blank: self.mark(blank) for blank in inputs if blank in self._answers}
        return {blank: each for blank, each in marks.items() if each.value is not None}

    def _right(self, expected: Expected, reading: Reading) -> Mark | None:
        if _gives(expected, reading, Fraction(expected.value)):
            remarks = (expected.undefined, _tie(expected), expected.note)
            return Mark(Verdict.CORRECT, feedback=" ".join(filter(None, remarks)))
        earlier = self._earlier(expected)
        right = _values({b: m for b, m in earlier.items() if m.verdict is Verdict.CORRECT})
        results = from_right_answers(self._key, expected, right)
        if any(_gives(expected, reading, result) for result in results):
            return Mark(
                Verdict.CORRECT,
                feedback="That is right for the rounded scores. scikit-learn rounds only at the "
                f"end, and prints {expected.answer}.",
            )
        return None

    def _carried(self, expected: Expected, reading: Reading) -> Mark | None:
        earlier = self._earlier(expected)
        for route in expected.routes:
            own = {blank: earlier[blank] for blank in route.inputs if blank in earlier}
            slips = [
                each.slip or blank
                for blank, each in own.items()
                if each.verdict is not Verdict.CORRECT
            ]
            values = _values(own)
            possible = all(self._key[blank].is_possible(values[blank]) for blank in values)
            # Zeros all through would make a sheet of zeros follow from itself.
            if not slips or not possible or not any(values.values()):
                continue
            results = from_own_answers(self._key, route, values)
            if any(_gives(expected, reading, result) for result in results):
                return Mark(
                    Verdict.CARRIED,
                    feedback="The method is right, but it builds on a slip in "
                    f"{self._key[slips[0]].label}.",
                    slip=slips[0],
                )
        return None

    def _without_percent_sign(
        self, expected: Expected, reading: Reading, share: Fraction
    ) -> Mark | None:
        places = None if reading.places is None else reading.places + 2
        meant = replace(reading, value=share, places=places)
        named = _named(_mistakes_giving(expected, meant))
        if self._right(expected, meant) or (not named and _imprecise(expected, meant, share)):
            advice = "That looks like a percentage. Add the % sign, or give it between 0 and 1."
            return Mark(Verdict.IMPRECISE, feedback=advice, value=share)
        return named and replace(named, value=share)


def _values(marks: Mapping[str, Mark]) -> dict[str, Fraction]:
    return {blank: each.value for blank, each in marks.items() if each.value is not None}


def _gives(expected: Expected, reading: Reading, value: Fraction) -> bool:
    if expected.form is Form.COUNT:
        return reading.value == value
    return agrees(reading, value, expected.digits)


def _mistakes_giving(expected: Expected, reading: Reading) -> list[Mistake]:
    right = Fraction(expected.value)
    values = ((m, Fraction(m.value)) for m in expected.mistakes if m.value is not None)
    return [
        mistake
        for mistake, value in values
        # A wrong way that happens to reach the right value explains nothing.
        if _gives(expected, reading, value) and not near(value, right, 9)
    ]


def _named(fitting: list[Mistake]) -> Mark | None:
    if not fitting:
        return None
    first, *others = dict.fromkeys(mistake.type for mistake in fitting)
    feedback = fitting[0].feedback
    if others:
        feedback += f" (It also fits if you {listed([other.name for other in others], 'or')}.)"
    ids = tuple(each.id for each in (first, *others))
    return Mark(Verdict.WRONG, ids, feedback, fitting[0].spotlight)


def _named_or_imprecise(expected: Expected, reading: Reading, typed: Fraction) -> Mark | None:
    named, rough = _named(_mistakes_giving(expected, reading)), _imprecise(expected, reading, typed)
    if named and rough:
        doubt = f"If you only rounded roughly, round to {expected.digits} decimals."
        return replace(named, feedback=f"{named.feedback} {doubt}")
    return named or rough


def _imprecise(expected: Expected, reading: Reading, typed: Fraction) -> Mark | None:
    places, value = reading.places, Fraction(expected.value)
    # A bare 0 or 1 for a score is a claim of its own, not a rough 0.3 or 0.8.
    if expected.form is Form.COUNT or places is None or (not places and abs(typed) <= 1):
        return None
    if places < expected.digits and (near(typed, value, places) or cut_short(typed, value, places)):
        return Mark(Verdict.IMPRECISE, feedback=f"Close, but give {expected.digits} decimals.")
    if cut_short(typed, value, places):
        return Mark(
            Verdict.IMPRECISE, feedback="Close: that cuts the digits off. Round the last one."
        )
    return None


def _tie(expected: Expected) -> str:
    if expected.form is Form.COUNT:
        return ""
    value = Fraction(expected.value)
    neighbours = [shown(each, expected.digits) for each in roundings(value, expected.digits)]
    if len(neighbours) < 2:
        return ""
    return (
        f"The value is exactly halfway, so {listed(neighbours)} are both right. scikit-learn "
        f"prints {expected.answer}: it rounds a binary float, and an exact half to the even digit."
    )


def _unexplained(expected: Expected, reading: Reading, typed: Fraction) -> str:
    if expected.form is Form.COUNT and (typed.denominator > 1 or typed < 0):
        return "This blank is a count, so it is a whole number, 0 or more."
    if expected.form is Form.SCORE and not expected.least and not 0 <= typed <= 1:
        if reading.places is None:
            return (
                f"That works out as {shown(typed, 2)}, and this score lies between 0 and 1. Check "
                "the brackets: without them, 3/3+1 divides first and comes to 2."
            )
        return "This score lies between 0 and 1."
    if reading.whole_division and near(typed, Fraction(expected.value), expected.digits):
        return "That lands close by luck, but those are not the right counts. Count again."
    return "That matches no mistake that handscore knows. A hint may show where it went astray."
