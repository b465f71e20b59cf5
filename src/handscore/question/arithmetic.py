"""Works out typed arithmetic in exact fractions. Nothing is ever passed to `eval`."""

import math
import re
from fractions import Fraction

from handscore.question.errors import Unreadable

DIGITS = r"(?:\d+\.?\d*|\.\d+)"
_TOKEN = re.compile(rf"\s*({DIGITS}(?:e[-+]?\d{{1,2}}(?!\d))?|[^\W\d]+|\S)")
_DEEPEST_BRACKETS = 20


def worked_out(text: str) -> Fraction | None:
    """None for 0/0."""
    try:
        return _Arithmetic(_TOKEN.findall(text)).evaluate()
    except _ZeroOverZero:
        return None


class _ZeroOverZero(Exception):
    pass


class _Arithmetic:
    """Recursive descent over + − × ÷, brackets, % and ln."""

    def __init__(self, tokens: list[str]) -> None:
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
        # A bracket or ln straight after a number multiplies it, as on paper.
        while (sign := self._take("*", "/")) or self._left[-1] in ("(", "ln"):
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
        value = sign * (self._logarithm() if self._take("ln") else self._atom())
        return value / 100 if self._take("%") else value

    def _logarithm(self) -> Fraction:
        argument = self._atom()
        if argument <= 0:
            raise Unreadable("ln needs a number above zero.")
        return Fraction(math.log(argument.numerator) - math.log(argument.denominator))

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
