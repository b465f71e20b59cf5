"""What each blank expects: scikit-learn's value, and all that follows from the blank's step."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from handscore.question.explaining import hints_of, worked_step_of
from handscore.question.follow_through import Outcome, from_rounded, outcomes_of
from handscore.question.hints import DARK, Hint, Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import equal, rounded
from handscore.question.step import MistakeType, Step
from handscore.question.text import trimmed


@dataclass(frozen=True)
class Mistake:
    """One wrong way to a blank, and the answer it leads to."""

    type: MistakeType
    value: float | str | None
    """None stands for "undefined"."""
    feedback: str
    spotlight: Spotlight = DARK
    changed: frozenset[str] = frozenset()
    """Where the mistake is made in an earlier step, the steps that it gets wrong on the way."""
    places: int = 0

    @property
    def answer(self) -> str:
        """What a learner who makes this mistake would type."""
        if isinstance(self.value, str):
            return self.value
        if self.value is None:
            return "undefined"
        return max(trimmed(f"{self.value:z.6f}"), f"{self.value:z.{self.places}f}", key=len)


class Expected:
    """Each part is worked out when it is first needed: a report may have 200 classes."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.label, self.skill, self.note = step.label, step.skill, step.note
        self.form, self.digits, self.places = step.form, step.digits, step.places
        self.choices, self.is_rounded = step.choices, step.is_rounded
        self.number = float(step.judge() if step.judge else step.exact)
        """scikit-learn's value, where it has one. A choice is its number from 1."""

    @property
    def value(self) -> float | str:
        return self.choices[int(self.number) - 1] if self.choices else self.number

    @property
    def answer(self) -> str:
        """The right answer as a learner would write it."""
        return str(self.value) if self.choices else f"{self.number:z.{self.places}f}"

    @property
    def undefined(self) -> str:
        """Empty unless a denominator is zero: says why both "undefined" and 0 are right."""
        if not self.step.is_undefined:
            return ""
        why = self.step.undefined or "This is 0/0, which is undefined."
        return f"{why} scikit-learn prints 0 in its place, and both answers are right."

    @lazy
    def from_rounded(self) -> list[float]:
        """What correctly rounded earlier scores lead to, the all-rounded one first."""
        return [*dict.fromkeys(from_rounded(self.step))]

    @lazy
    def also_right(self) -> tuple[str, ...]:
        """Other choices that are as good as `value`."""
        numbers = self.from_rounded if self.choices else ()
        others = (*self.step.also_right, *(self.choices[int(number) - 1] for number in numbers))
        return tuple(choice for choice in dict.fromkeys(others) if choice != self.value)

    @lazy
    def hints(self) -> tuple[Hint, ...]:
        return hints_of(self.step)

    @lazy
    def worked_step(self) -> Hint:
        return worked_step_of(self.step)

    @lazy
    def ladder(self) -> tuple[Hint, ...]:
        """The hints and then the worked step, each keeping the picture and light before it."""
        rungs = [Hint("")]
        for hint in (*self.hints, self.worked_step):
            picture = hint.picture or rungs[-1].picture
            lit = rungs[-1].spotlight if hint.spotlight == DARK else hint.spotlight
            rungs.append(replace(hint, picture=picture, spotlight=lit))
        return tuple(rungs[1:])

    @lazy
    def mistakes(self) -> tuple[Mistake, ...]:
        """Likeliest first. One wrong way may give several answers, as scores are rounded."""
        found: dict[tuple[MistakeType, object], Mistake] = {}
        for mistake in (each for way in outcomes_of(self.step) for each in self._mistakes(way)):
            value = mistake.value
            answer = tuple(rounded(value, self.digits)) if isinstance(value, float) else value
            found.setdefault((mistake.type, answer), mistake)
        return tuple(found.values())

    def _mistakes(self, outcome: Outcome) -> Iterator[Mistake]:
        wrong, origin, values, changed = outcome
        said = f"That follows from a mistake in {origin.label}." if changed else wrong.said
        feedback = f"{said} {origin.reminder}".strip()
        lit = origin.spotlight if wrong.lit is None else wrong.lit
        if math.isnan(values[0]):
            if not self.step.is_undefined and not changed:
                yield Mistake(wrong.type, None, feedback, lit)
        # A wrong way that happens to reach the right value explains nothing.
        elif not equal(values[0], self.number):
            for value in dict.fromkeys(value for value in values if not math.isnan(value)):
                answer = self.choices[int(value) - 1] if self.choices else float(value)
                if answer not in self.also_right:
                    yield Mistake(wrong.type, answer, feedback, lit, changed, self.places)


class Key(Mapping[str, Expected]):
    """By blank id. It may know more blanks than the task asks."""

    def __init__(self, steps: Mapping[str, Step]) -> None:
        self.steps = steps
        self._known: dict[str, Expected] = {}

    def __getitem__(self, blank: str) -> Expected:
        if blank not in self._known:
            self._known[blank] = Expected(self.steps[blank])
        return self._known[blank]

    def __contains__(self, blank: object) -> bool:
        return blank in self.steps

    def __iter__(self) -> Iterator[str]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)
