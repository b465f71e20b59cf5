"""Reads what a learner typed as an exact number. Nothing is ever passed to `eval`."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

LONGEST_ANSWER = 200
_DEEPEST_BRACKETS = 20
_UNDEFINED = {"undefined", "undef", "not defined", "nan", "n/a", "na"}
_SIGNS = str.maketrans("×x·⋅∙∗÷:⁄∕−–—[]{}≈~。", "******////---()()==.")
_DIGITS = r"(?:\d+\.?\d*|\.\d+)"
_TOKEN = re.compile(rf"\s*({_DIGITS}(?:e[-+]?\d{{1,2}}(?!\d))?|[^\W\d]+|\S)")
_PLAIN = re.compile(rf"[-+]?\s*(?={_DIGITS})\d*\.?(\d*)\s*(%?)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ']\d{3})+(?![\d,])")
_VULGAR = re.compile("[¼-¾⅐-⅞]")


class Unreadable(Exception):
    """The text is not an answer; the message says why."""


class _ZeroOverZero(Exception):
    pass


@dataclass(frozen=True)
class Reading:
    value: Fraction | None
    """None stands for "undefined"."""
    places: int | None = None
    """The decimal places of a plain number, counting 62.5% as three; None for arithmetic."""
    whole_division: bool = False
    """Arithmetic that divides and has whole numbers only, so nothing in it was rounded."""


def read_number(text: str) -> list[Reading]:
    """Every way to read the text, likeliest first: 1,620 is a decimal in much of the world."""
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(f"An answer can be at most {LONGEST_ANSWER} characters long.")
    if re.search(r"\^|\*\*|[²³¹⁰-⁹]", text):
        raise Unreadable("Powers are not read. Multiply instead: 3*3.")
    bracketed = _VULGAR.sub(r"(\g<0>)", text)
    plain = unicodedata.normalize("NFKC", bracketed).casefold()
    plain = re.sub(r" (out )?of ", "/", plain)
    # A raised point is a decimal point in older British print, and a times sign elsewhere.
    plain = re.sub(r"(?<![\d.])0·(?=\d)", "0.", plain).translate(_SIGNS)
    # Working such as "24/31 = 0.77" ends in the answer.
    *working, last = plain.strip("= \t\n").split("=")
    readings = _readings(last)
    for step in working:
        _check_step(step, readings)
    return readings


def _readings(text: str) -> list[Reading]:
    text = re.sub(r"(?<=[.,]\d)(\d*)\.$", r"\1", text.strip())
    if text in _UNDEFINED:
        return [Reading(None)]
    ungrouped = _GROUPED.sub(lambda number: re.sub("[, ']", "", number[0]), text)
    readings, reasons = [], []
    for spelling in dict.fromkeys((ungrouped.replace(",", "."), text.replace(",", "."))):
        try:
            readings.append(_read(spelling))
        except Unreadable as reason:
            reasons.append(reason)
    if not readings:
        raise reasons[0]
    return readings


def _check_step(step: str, answers: list[Reading]) -> None:
    """Refuse working that does not come to its own answer, since either side could be meant."""
    try:
        values = [reading.value for reading in _readings(step)]
    except Unreadable:
        # A name, as in "recall = 24/31".
        return
    for value, answer in product(values, answers):
        if value is None or answer.value is None:
            return
        slack = Fraction(1, 10 ** (2 if answer.places is None else min(2, answer.places)))
        if any(abs(value * scale - answer.value) < slack for scale in (1, 100)):
            return
    raise Unreadable("The two sides of the = differ. Give just the one that you mean.")


def choices_are_numbered(choices: Sequence[str]) -> bool:
    """Whether "2" may stand for the second choice: not where a choice could be taken for it."""
    return not any(choice[:1].isdigit() for choice in choices)


def read_choice(text: str, choices: Sequence[str]) -> str:
    """The choice that was typed in full, by its number or by its first letters."""
    typed = text.strip()
    if typed in choices:
        return typed
    typed = _folded(typed)
    numbers = {str(number): choice for number, choice in enumerate(choices, 1)}
    if typed in numbers and choices_are_numbered(choices):
        return numbers[typed]
    # "false positive" is FP.
    initials = "".join(word[0] for word in typed.split()) if " " in typed else typed
    found = [choice for choice in choices if _folded(choice) in (typed, initials)] or [
        choice for choice in choices if _folded(choice).startswith(typed)
    ]
    if len(found) == 1:
        return found[0]
    if choices_are_numbered(choices) and max(map(len, choices)) > 12:
        raise Unreadable(f"Give the number of your choice, from 1 to {len(choices)}.")
    raise Unreadable(f"Choose one of these: {', '.join(choices)}.")


def spelt_out(text: str, choices: Sequence[str]) -> str:
    """The choice that the text stands for, or else the text."""
    with suppress(Unreadable):
        return read_choice(text, choices) if text and choices else text
    return text


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _read(text: str) -> Reading:
    tokens = _TOKEN.findall(text)
    try:
        value = _Arithmetic(tokens).evaluate()
    except _ZeroOverZero:
        return Reading(None)
    if plain := _PLAIN.fullmatch(text):
        return Reading(value, places=len(plain[1]) + 2 * len(plain[2]))
    return Reading(value, whole_division="/" in tokens and not re.search(r"[.%el]", text))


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
        if not re.match(_DIGITS, self._left[-1]):
            raise Unreadable(_complaint(self._left[-1]))
        return Fraction(self._left.pop())


def _complaint(token: str) -> str:
    if token == ")":
        return "A closing bracket has no opening one, or nothing inside it."
    if token in ("", "+", "-", "*", "/", "%"):
        return "A number is missing beside a sign or a bracket."
    if re.match(_DIGITS, token):
        return "Two numbers stand side by side with no sign between them."
    if token == "log":
        return "Write ln for the natural logarithm."
    return "That is not a number. Type one like 7, 0.63, 63% or 5/8."
