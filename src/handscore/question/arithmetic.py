"""Works out typed arithmetic in exact fractions. Nothing is ever passed to `eval`."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from handscore.question.errors import Unreadable

DIGITS = r"(?:\d+\.?\d*|\.\d+)"
_TOKEN = re.compile(rf"\s*({DIGITS}(?:e[-+]?\d{{1,2}}(?!\d))?|f1\b|[^\W\d]+|\S)")
_DEEPEST_BRACKETS = 20


Lookup = Callable[[str], Fraction | None]
"""The number that a word stands for, if it is a name."""


def worked_out(text: str, lookup: Lookup | None = None) -> tuple[Fraction | None, bool]:
    """The value, None for 0/0, and whether only whole numbers went into it."""
    tokens, numbers = [], {}
    for token in _TOKEN.findall(text):
        # 2PR is 2 × P × R.
        for word in token if token in ("pr", "rp") else [token]:
            tokens.append(word)
            if lookup and (number := lookup(word)) is not None:
                numbers[word] = number
    whole = all(number.denominator == 1 for number in numbers.values())
    try:
        return _Arithmetic(tokens, numbers).evaluate(), whole and not re.search(
            r"[.%√]|\de|ln", text
        )
    except _ZeroOverZero:
        return None, False


class _ZeroOverZero(Exception):
    pass


class _Arithmetic:
    """Recursive descent over + − × ÷, brackets, %, ln, √ and names."""

    def __init__(self, tokens: list[str], named: dict[str, Fraction]) -> None:
        self._named = named
        self._left = ["", *reversed(tokens)]
        self._depth = 0

    def evaluate(self) -> Fraction:
        value = self._sum()
        if extra := self._left[-1]:
            raise Unreadable(_complaint(extra))
        if abs(value) > 10**15:
            raise Unreadable("That number is far too large to be an answer.")
        return value

    def _take(self, *signs: str) -> str:
        return self._left.pop() if self._left[-1] in signs else ""

    def _sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            value += self._product() * (1 if sign == "+" else -1)
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        # A bracket, ln, √ or a name straight after a number multiplies it, as on paper.
        while (sign := self._take("*", "/")) or self._left[-1] in ("(", "ln", "√", *self._named):
            operand = self._signed()
            if sign != "/":
                value *= operand
            elif operand:
                value /= operand
            elif value:
                raise Unreadable("That divides by zero.")
            else:
                raise _ZeroOverZero
        return value

    def _signed(self) -> Fraction:
        sign = -1 if self._take("+", "-") == "-" else 1
        operand = {"ln": self._logarithm, "√": self._root, "": self._atom}[self._take("ln", "√")]
        value = sign * operand()
        return value / 100 if self._take("%") else value

    def _logarithm(self) -> Fraction:
        argument = self._atom()
        if argument <= 0:
            raise Unreadable("ln needs a number above zero.")
        return Fraction(math.log(argument.numerator) - math.log(argument.denominator))

    def _root(self) -> Fraction:
        """To 20 decimals, in whole numbers, since a float could overflow."""
        argument = self._atom()
        if argument < 0:
            raise Unreadable("A square root needs a number that is not below zero.")
        return Fraction(math.isqrt(int(argument * 10**40)), 10**20)

    def _atom(self) -> Fraction:
        if self._take("("):
            self._depth += 1
            if self._depth > _DEEPEST_BRACKETS:
                raise Unreadable("That has too many brackets inside one another.")
            value = self._sum()
            if not self._take(")"):
                raise Unreadable("A bracket is opened and never closed.")
            self._depth -= 1
            return value
        if name := self._take(*self._named):
            return self._named[name]
        if not re.match(DIGITS, self._left[-1]):
            raise Unreadable(_complaint(self._left[-1]))
        return Fraction(self._left.pop())


def _complaint(token: str) -> str:
    if token == ")":
        return "A closing bracket has no opening one, or nothing inside it."
    if token in ("", "+", "-", "*", "/", "%"):
        return "A number is missing beside a sign or a bracket."
    if re.match(DIGITS, token):
        return "Two numbers stand side by side with no sign between them."
    if token == "log":
        return "Write ln for the natural logarithm."
    return "That is not a number. Type one like 7, 0.63, 63% or 5/8."
