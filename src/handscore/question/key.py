"""What each blank expects, and what to say about it."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from handscore.question.task import REST, Form, Name, Sample, Swatch
from handscore.question.text import trimmed


@dataclass(frozen=True)
class Skill:
    id: str
    name: str


@dataclass(frozen=True)
class MistakeType:
    id: str
    name: str
    """In plain words that follow "you" or "23 students": "swapped FP and FN"."""
    skill: str
    """The skill whose drills show this mistake up."""


def mistake_types(*rows: tuple[str, str, str]) -> dict[str, MistakeType]:
    return {row[0]: MistakeType(*row) for row in rows}


@dataclass(frozen=True)
class Spotlight:
    """Samples to light: by index, or all those with a (true, predicted) pair of classes."""

    pairs: frozenset[tuple[int, int]] = frozenset()
    samples: frozenset[int] = frozenset()

    @staticmethod
    def on(samples: Iterable[int]) -> "Spotlight":
        return Spotlight(samples=frozenset(samples))

    def __bool__(self) -> bool:
        return bool(self.pairs or self.samples)

    def covers(self, index: int, sample: Sample) -> bool:
        return index in self.samples or (sample.actual, sample.predicted) in self.pairs


DARK = Spotlight()
Terms = tuple[str | Swatch, ...]


@dataclass(frozen=True)
class Picture:
    """A formula drawn with the plot's own markers: `name = above / below`."""

    name: str
    above: Terms
    below: Terms = ()

    @property
    def shows_the_rest(self) -> bool:
        """Whether it needs a legend for the marker of "any other class"."""
        swatches = (term for term in (*self.above, *self.below) if isinstance(term, Swatch))
        return any(REST in (swatch.actual, swatch.predicted) for swatch in swatches)


class Equation(NamedTuple):
    """One line of working. Front ends align the lines on the sign."""

    left: str
    """Empty where the line carries on from the one above."""
    sign: str
    right: str


def aligned(lines: Sequence[Equation]) -> list[str]:
    """For where all characters are equally wide."""
    width = max((len(line.left) for line in lines), default=0)
    return [f"{left:>{width}} {sign} {right}" for left, sign, right in lines]


@dataclass(frozen=True)
class Hint:
    text: str
    picture: Picture | None = None
    spotlight: Spotlight = DARK
    lines: tuple[Equation, ...] = ()
    """Working, which follows the text."""
    shows: tuple[str, ...] = ()
    """The other blanks whose answers it gives away."""

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.text, *aligned(self.lines))))


@dataclass(frozen=True)
class Mistake:
    """One wrong way to a blank, and the answer it leads to."""

    type: MistakeType
    value: Fraction | float | str | None
    """None stands for "undefined"."""
    feedback: str
    spotlight: Spotlight = DARK

    @property
    def answer(self) -> str:
        """What a learner who makes this mistake would type."""
        if isinstance(self.value, str):
            return self.value
        return "undefined" if self.value is None else trimmed(f"{float(self.value):.6f}")


@dataclass(frozen=True)
class Route:
    """How a blank follows from earlier numbers.

    `compute` gives None where the result is undefined. A choice, going in or coming out, stands
    as its number from 1.
    """

    inputs: tuple[str, ...]
    compute: Callable[[Sequence[Fraction]], Fraction | None]


@dataclass(frozen=True)
class Expected:
    label: str
    form: Form
    value: float | str
    skill: str
    hints: tuple[Hint, ...]
    """From the idea onwards; none of them gives the answer."""
    worked: str
    """The step with this exercise's numbers, ending in the answer."""
    mistakes: tuple[Mistake, ...] = ()
    """Likeliest first."""
    routes: tuple[Route, ...] = ()
    digits: int = 2
    undefined: str = ""
    """Set where a denominator is zero: says why both "undefined" and 0 are right."""
    choices: tuple[str, ...] = ()
    also_right: tuple[str, ...] = ()
    """Other choices that are as good as `value`."""
    note: str = ""
    """Said after a right answer."""
    working: tuple[Equation, ...] = ()
    names: tuple[Name, ...] = ()
    least: float = 0
    most: float = math.inf
    """The range of possible answers. A score is also at most 1."""
    boxes: frozenset[Hashable] = frozenset()
    """For a count of samples, the boxes of the tally that it adds up."""

    def is_possible(self, value: Fraction) -> bool:
        if self.form is Form.COUNT and value.denominator > 1:
            return False
        return self.least <= value <= (1 if self.form is Form.SCORE else self.most)

    def number(self, choice: str | None = None) -> Fraction:
        """The value as a route takes it, or else that of a `choice`."""
        if isinstance(self.value, str):
            return Fraction(self.choices.index(choice or self.value) + 1)
        return Fraction(self.value)

    @property
    def is_rounded(self) -> bool:
        return self.form in (Form.SCORE, Form.NUMBER)

    @property
    def places(self) -> int:
        """The decimals that an answer is written to."""
        return 0 if self.form is Form.COUNT else self.digits

    @property
    def answer(self) -> str:
        """The right answer as a learner would write it."""
        if isinstance(self.value, str):
            return self.value
        return f"{self.value:.{self.places}f}"

    @property
    def worked_step(self) -> Hint:
        inputs = dict.fromkeys(blank for route in self.routes for blank in route.inputs)
        return Hint("" if self.working else self.worked, lines=self.working, shows=tuple(inputs))

    @property
    def ladder(self) -> tuple[Hint, ...]:
        """The hints and then the worked step, each keeping the picture and light before it."""
        rungs = [Hint("")]
        for hint in (*self.hints, self.worked_step):
            picture, lit = hint.picture or rungs[-1].picture, hint.spotlight or rungs[-1].spotlight
            rungs.append(replace(hint, picture=picture, spotlight=lit))
        return tuple(rungs[1:])


Key = Mapping[str, Expected]
"""By blank id. It may know more blanks than the task asks."""
