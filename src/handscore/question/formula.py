"""A formula as a small tree, which can be worked out on any numbers and written in any terms."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from handscore.question.lazy import lazy

Term = TypeVar("Term")
Values = Mapping["Variable", float]
_SUM, _PRODUCT, _ATOM = range(3)
_LONGEST_SUM = 9


class Formula:
    """Built with + − × ÷ from variables and numbers, as in `tp / (tp + fn)`."""

    parts: Sequence["Formula"] = ()
    precedence = _ATOM

    def evaluate(self, values: Values) -> float:
        raise NotImplementedError

    def arranged(self, parts: list[list[Term | str]]) -> list[Term | str]:
        """Its signs, set among its parts as they are written."""
        return parts[0]

    def needs_brackets(self, position: int, precedence: int) -> bool:
        return False

    def on(self, values: Values) -> float | None:
        """NaN for 0/0, which is undefined. None where it cannot be worked out, as with 1/0."""
        try:
            return self.evaluate(values)
        except (ArithmeticError, LookupError, ValueError):
            return None

    @lazy
    def variables(self) -> list["Variable"]:
        return [*dict.fromkeys([each for part in self.parts for each in part.variables])]

    def leaves(self) -> Iterator["Formula"]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.leaves()

    def written(self, spell: Callable[["Formula"], Sequence[Term] | None]) -> list[Term | str]:
        """`spell` gives the terms for a leaf, or for any part that is not to be written out."""
        return self._written(spell)[0]

    def _written(
        self, spell: Callable[["Formula"], Sequence[Term] | None]
    ) -> tuple[list[Term | str], int]:
        if (terms := spell(self)) is not None:
            loose = " + " in terms or str(terms[0]).startswith("−")
            return [*terms], _SUM if loose else _ATOM
        written = [part._written(spell) for part in self.parts]
        parts = [
            ["(", *terms, ")"] if self.needs_brackets(position, precedence) else terms
            for position, (terms, precedence) in enumerate(written)
        ]
        return self.arranged(parts), written[0][1] if isinstance(self, Named) else self.precedence

    def __add__(self, other: "Operand") -> "Formula":
        return Sum((self, other))

    def __sub__(self, other: "Operand") -> "Formula":
        return Difference((self, other))

    def __rsub__(self, other: float) -> "Formula":
        return Difference((other, self))

    def __mul__(self, other: "Operand") -> "Formula":
        return Product((self, other))

    def __rmul__(self, other: float) -> "Formula":
        return Product((other, self))

    def __truediv__(self, other: "Operand") -> "Formula":
        return Quotient((self, other))

    def __rtruediv__(self, other: float) -> "Formula":
        return Quotient((other, self))

    def __neg__(self) -> "Formula":
        return Function("−{}", operator.neg, self, tight=True)

    def __abs__(self) -> "Formula":
        return Function("|{}|", abs, self)


Operand = Formula | float


def as_formula(operand: Operand) -> Formula:
    return operand if isinstance(operand, Formula) else Number(operand)


class Variable(Formula):
    """A number that comes from outside the formula."""

    def evaluate(self, values: Values) -> float:
        return values[self]

    @lazy
    def variables(self) -> list["Variable"]:
        return [self]


class Number(Formula):
    def __init__(self, value: float, name: str = "") -> None:
        self.value, self.name = value, name

    def evaluate(self, values: Values) -> float:
        return self.value


UNDEFINED = Number(math.nan)


class Named(Formula):
    """A part that has words of its own, such as "sum of each F1"."""

    def __init__(self, name: str, part: Formula) -> None:
        self.name, self.parts = name, (part,)

    def evaluate(self, values: Values) -> float:
        return self.parts[0].evaluate(values)


class Operation(Formula):
    sign: str

    def __init__(self, parts: Iterable[Operand]) -> None:
        self.parts = [*map(as_formula, parts)]

    def arranged(self, parts: list[list[Term | str]]) -> list[Term | str]:
        if len(parts) > _LONGEST_SUM:
            parts = [*parts[:2], ["…"], parts[-1]]
        return [term for part in parts for term in (self.sign, *part)][1:]

    def needs_brackets(self, position: int, precedence: int) -> bool:
        return precedence < self.precedence + (position > 0)


class Sum(Operation):
    sign, precedence = " + ", _SUM

    def evaluate(self, values: Values) -> float:
        return sum([part.evaluate(values) for part in self.parts])


class Difference(Operation):
    sign, precedence = " − ", _SUM

    def evaluate(self, values: Values) -> float:
        return self.parts[0].evaluate(values) - self.parts[1].evaluate(values)


class Product(Operation):
    sign, precedence = " × ", _PRODUCT

    def evaluate(self, values: Values) -> float:
        return self.parts[0].evaluate(values) * self.parts[1].evaluate(values)


class Quotient(Operation):
    sign, precedence = " / ", _PRODUCT

    def evaluate(self, values: Values) -> float:
        above, below = self.parts[0].evaluate(values), self.parts[1].evaluate(values)
        return above / below if above or below else math.nan


class Function(Formula):
    """`pattern` has a {} for the arguments. A `tight` one, such as {}², puts a sum in brackets."""

    def __init__(
        self, pattern: str, apply: Callable[..., float], *parts: Operand, tight: bool = False
    ) -> None:
        self.parts = [*map(as_formula, parts)]
        self._pattern, self._apply, self._tight = pattern, apply, tight

    def evaluate(self, values: Values) -> float:
        return self._apply(*(part.evaluate(values) for part in self.parts))

    def arranged(self, parts: list[list[Term | str]]) -> list[Term | str]:
        before, _, after = self._pattern.partition("{}")
        inside = [term for part in parts for term in (", ", *part)][1:]
        return [term for term in (before, *inside, after) if term != ""]

    def needs_brackets(self, position: int, precedence: int) -> bool:
        return self._tight and precedence < _ATOM


def total(terms: Iterable[Operand]) -> Formula:
    added = Sum(terms)
    return added if len(added.parts) > 1 else (*added.parts, Number(0))[0]


def mean(terms: Iterable[Operand], each: str = "", counted: str = "samples") -> Formula:
    """In words, "sum of `each` / number of `counted`"."""
    listed = [*terms]
    return Named(f"sum of {each}", total(listed)) / Number(len(listed), f"number of {counted}")


def square(part: Operand) -> Formula:
    return Function("{}²", lambda value: value * value, part, tight=True)


def sqrt(part: Operand) -> Formula:
    return Function("√{}", math.sqrt, part, tight=True)


def ln(part: Operand) -> Formula:
    return Function("ln({})", math.log, part)


def looked_up(table: Mapping[float, float], part: Formula) -> Formula:
    """What goes with an earlier answer, such as the score in the row that was chosen."""
    return Function("{}", table.__getitem__, part)


def place_of(pick: Callable[[Sequence[float]], float], parts: Iterable[Operand]) -> Formula:
    """Which of the parts `min` or `max` picks, from 1, as a choice is numbered."""
    return Function("{}", lambda *values: values.index(pick(values)) + 1, *parts)
