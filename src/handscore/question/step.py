"""One thing to work out, stated once: its formula, the idea behind it and the wrong ways to it."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from handscore.question.formula import Formula, Number, Quotient, Variable
from handscore.question.hints import DARK, Picture, Spotlight, Terms
from handscore.question.joint import Joint
from handscore.question.lazy import lazy
from handscore.question.rounding import near, shown
from handscore.question.task import Blank, Cell, Form, Name


@dataclass(frozen=True)
class MistakeType:
    id: str
    name: str
    """In plain words that follow "you" or "23 students": "swapped FP and FN"."""
    skill: str
    """The skill whose drills show this mistake up."""
    is_habit: bool = True
    """False for one that is chance, and so says nothing about other answers."""


class Wrong(NamedTuple):
    """A wrong way to a step."""

    type: MistakeType
    way: Formula | str
    """The formula that was used instead, or the choice that was made."""
    said: str
    lit: Spotlight | None = None
    """By default, what the step lights."""


class Box(Number):
    """The samples in one box of a tally. Counts are sums of these."""

    def __init__(self, value: float, box: Hashable, symbol: Terms = ()) -> None:
        super().__init__(value)
        self.box, self.symbol = box, symbol


@dataclass(kw_only=True, eq=False, repr=False)
class Step(Variable):
    """A step is also a variable, so later formulas are written with earlier steps."""

    id: str
    label: str
    """Stands alone, as in "recall for dolomite"."""
    name: str = ""
    """Stands in formulas, as in "recall"."""
    skill: str
    formula: Formula
    also: Sequence[Formula] = ()
    """Other honest routes to the same value."""
    judge: Callable[[], float] | None = None
    """Gives scikit-learn's value, where it has one. Answers are checked against that."""
    wrong: Callable[[], Iterable[Wrong]] = tuple
    """Likeliest first. Called when needed, since two steps can each be taken for the other."""

    idea: str
    """The first hint."""
    rule: str = ""
    """The second hint, after the formula in words."""
    pointer: str = ""
    """The third hint, said while the samples concerned are lit."""
    pointer_shows: Sequence["Step"] = ()
    """The steps whose values the pointer gives away."""
    worked: str = ""
    """Said before the lines of working, or in their place where there is no formula to write."""
    worked_shows: Sequence["Step"] = ()
    reminder: str = ""
    """The right way in a sentence, said after any wrong answer."""
    note: str = ""
    """Said after a right answer."""
    undefined: str = ""
    """Why the formula would be 0/0."""
    lit: Spotlight | None = None
    """By default, what the formula's inputs light."""
    symbol: Terms = ()
    """How pictures draw it; by default, by its name."""
    picture: Picture | None = None
    """By default, the formula."""

    form: Form = Form.SCORE
    digits: int = 2
    least: float = 0
    most: float = math.inf
    """The range of possible answers. A score is also at most 1."""
    choices: tuple[str, ...] = ()
    """In a formula, a choice stands as its number from 1."""
    also_right: tuple[str, ...] = ()
    joint: Joint[Wrong] | None = None
    """Where any count is right that fits with some others. `formula` is then only an example."""
    reads_data: bool = False
    """Beside earlier steps it takes a number from the data, so it can hold a slip of its own."""
    given: bool = False
    """The sheet shows its value, so nobody works it out."""
    row: Callable[[], Iterable["Step"]] = tuple
    """The steps that an answer may name, as TP/(TP+FN) does."""
    letter: str = ""
    """A shorter name that an answer may use."""
    focus: int | None = None
    sample: int | None = None
    size: int = 4
    scored: bool = True

    @property
    def routes(self) -> tuple[Formula, ...]:
        return (self.formula, *self.also)

    @lazy
    def inputs(self) -> tuple["Step", ...]:
        """Of every route."""
        return tuple(dict.fromkeys(each for route in self.routes for each in inputs_of(route)))

    @lazy
    def wrongs(self) -> tuple[Wrong, ...]:
        return tuple(self.wrong())

    @lazy
    def spoilt_by(self) -> frozenset[MistakeType]:
        """The mistakes that change its answer when they are made in this step."""
        return frozenset(
            type_
            for type_, way, *_ in self.wrongs
            if isinstance(way, str) or not near(exact(way) or 0, self.exact, self.places)
        )

    @lazy
    def _result(self) -> float | None:
        return exact(self.formula)

    @lazy
    def exact(self) -> float:
        """By the formula. 0/0 counts as 0, as scikit-learn prints it."""
        return 0 if self._result is None or math.isnan(self._result) else self._result

    @property
    def is_undefined(self) -> bool:
        return self._result is not None and math.isnan(self._result)

    @property
    def is_rounded(self) -> bool:
        return self.form.is_rounded

    @property
    def places(self) -> int:
        """The decimals that an answer is written to."""
        return self.digits if self.is_rounded else 0

    def is_possible(self, value: float) -> bool:
        if self.form is Form.COUNT and value % 1:
            return False
        return self.least <= value <= (1 if self.form is Form.SCORE else self.most)

    @lazy
    def spotlight(self) -> Spotlight:
        """Where there is no data to light, the numbers that the step builds on."""
        if (lit := self._lit_data) != DARK:
            return lit
        used = (*inputs_of(self.formula), *self.pointer_shows)
        return Spotlight(inputs=frozenset(s.name if s.given else s.id for s in used))

    @property
    def _lit_data(self) -> Spotlight:
        """A share lights the whole that it is a share of, or else the part."""
        if self.lit is not None:
            return self.lit
        sides = self.formula.parts if isinstance(self.formula, Quotient) else [self.formula]
        lights = [Spotlight.joined([each.spotlight for each in inputs_of(side)]) for side in sides]
        return lights[-1] or lights[0]

    @lazy
    def boxes(self) -> frozenset[Hashable]:
        """For a count of samples, the boxes that it adds up."""
        leaves = [*self.formula.leaves()] if self.form is Form.COUNT else []
        own = frozenset(leaf.box for leaf in leaves if isinstance(leaf, Box))
        return own.union(*(leaf.boxes for leaf in leaves if isinstance(leaf, Step)))

    @lazy
    def blank(self) -> Blank:
        names = tuple(
            Name(word, other.id, other.printed if other.given else "")
            for other in self.row()
            for word in (other.name, other.letter)
            if word and other.id != self.id
        )
        return Blank(
            self.id, self.label, self.choices, self.focus, self.sample, self.size, self.scored,
            self.form, names,
        )  # fmt: skip

    @lazy
    def printed(self) -> str:
        return shown(self.exact, self.places)

    @property
    def answer(self) -> str:
        """By the formula. What is marked right is the key's answer, which is scikit-learn's."""
        return self.choices[int(self.exact) - 1] if self.choices else self.printed

    def cell(self, asked: bool = True) -> Cell:
        """Its place in a table: a blank, its value, or nothing."""
        return self.blank if asked else self.printed if self.given else ""


def inputs_of(formula: Formula) -> list[Step]:
    return cast(list[Step], formula.variables)


class _Exact(dict[Variable, float]):
    def __missing__(self, step: Step) -> float:
        return step.exact


_EXACT = _Exact()


def exact(formula: Formula) -> float | None:
    """With nothing rounded on the way."""
    return formula.on(_EXACT)


def choice(choices: Sequence[str], right: str, **about: Any) -> Step:
    """A step whose answer is one of `choices`."""
    number = Number(choices.index(right) + 1)
    return Step(formula=number, form=Form.CHOICE, choices=tuple(choices), **about)
