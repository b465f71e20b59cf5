"""The ways to type an answer, for platforms that compare a blank as text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from handscore.export.answers import right_answers, right_to
from handscore.question.key import Expected, Key
from handscore.question.marking import Verdict, mark_one
from handscore.question.rounding import equal
from handscore.question.task import Form
from handscore.question.text import trimmed

_CALCULATOR_PLACES = 10
_LARGEST_DENOMINATOR = 1000
_ROUNDED = (ROUND_HALF_UP, ROUND_HALF_DOWN)
_ROUNDED_OR_CUT = (*_ROUNDED, ROUND_DOWN)
_ANY_LENGTH = Context(prec=400)


class NearMiss(NamedTuple):
    spellings: list[str]
    credit: float
    feedback: str


def right_spellings(expected: Expected) -> list[str]:
    """Of a blank that takes a number, the usual one first."""
    usual, digits = right_answers(expected), expected.places
    if expected.form is Form.COUNT:
        return [*dict.fromkeys(_spelled([*usual, f"{usual[0]}.0", f"{usual[0]}.00"]))]
    # Most people work from the exact value, or else from rounded scores all through.
    values = [expected.value, *expected.from_rounded[:1]]
    usual += _to_places(values, (digits + 1, digits + 2), _ROUNDED)
    found = [*_spelled(_with_fewer_zeros(usual))]
    if expected.form is Form.SCORE:
        found += _with_commas(f"{p}{sign}" for p in _percentages(usual) for sign in ("%", " %"))
    found += [*_fractions(expected), *["undefined"] * bool(expected.undefined)]
    # As Python and calculators show it, and then whatever else is near enough.
    found.append(str(float(expected.value)))
    longer = _to_places(values, range(digits + 2, _CALCULATOR_PLACES + 1), _ROUNDED_OR_CUT)
    found += _with_commas([*map(trimmed, longer), *right_to(digits + 1, expected)])
    if expected.from_rounded:
        # Earlier scores kept to one more decimal lead this far.
        close = (
            f"{expected.number + n / 10 ** (digits + 2):z.{digits + 2}f}" for n in range(-6, 7)
        )
        found += _with_commas(close)
    return [*dict.fromkeys(found)]


def near_misses(key: Key, blank: str) -> Iterator[NearMiss]:
    """Rough answers and known mistakes. Of two that are spelled alike, the first counts.

    The marker is asked only about the few rough values: every spelling would treble the time.
    """
    expected = key[blank]
    value, digits, half = expected.value, expected.places, Verdict.IMPRECISE.credit
    close = _to_places([value], range(digits + 1), _ROUNDED_OR_CUT) if expected.is_rounded else []
    marks = {n: mark_one(key, {blank: n}, blank) for n in close if n != expected.answer}
    rough = {n: mark.feedback for n, mark in marks.items() if mark.verdict is Verdict.IMPRECISE}
    for number, feedback in rough.items():
        yield NearMiss([*_spelled([number])], half, feedback)
    for mistake in expected.mistakes:
        if mistake.value is not None:
            numbers = _with_fewer_zeros(_to_places([mistake.value], [digits], _ROUNDED))
            yield NearMiss([*_spelled(numbers)], 0, mistake.feedback)
    if expected.form is Form.SCORE:
        cut = [number for number in rough if len(number.partition(".")[2]) == digits > 1]
        for number in cut:
            signed = (f"{percentage}%" for percentage in _percentages([number]))
            yield NearMiss([*_with_commas(signed)], half, rough[number])
        shares = [*cut, *right_answers(expected), *_to_places([value], [digits + 1], _ROUNDED)]
        bare = (number for number in _percentages(shares) if 1 < float(number) <= 100)
        yield NearMiss([*_with_commas(bare)], half, "That looks like a percentage. Add the % sign.")


def _to_places(
    values: Sequence[float | str], places: Iterable[int], ways: Iterable[str]
) -> list[str]:
    numbers = (_written(value, count, way) for count in places for value in values for way in ways)
    return [*dict.fromkeys(numbers)]


@lru_cache(maxsize=2**15)
def _written(value: float | str, places: int, way: str) -> str:
    """Scores of small counts recur from variant to variant."""
    # Floats miss a tie such as 23/40 by a hair.
    number = Decimal(f"{float(value):.14g}").quantize(Decimal(10) ** -places, way, _ANY_LENGTH)
    return f"{number or abs(number):f}"


def _percentages(numbers: Iterable[str]) -> Iterator[str]:
    for number in numbers:
        yield from dict.fromkeys([written := f"{Decimal(number).scaleb(2):f}", trimmed(written)])


def _with_fewer_zeros(numbers: Iterable[str]) -> list[str]:
    """1.00 is also 1.0 and 1."""
    return [
        number[:end]
        for number in numbers
        for end in range(len(number), len(trimmed(number)) - 1, -1)
        if number[end - 1] != "."
    ]


def _spelled(numbers: Iterable[str]) -> Iterator[str]:
    """Also as .5, 0,5, −0.5 and 1,500."""
    for number in numbers:
        yield from _with_commas([number, number.replace("-", "−")] if "-" in number else [number])
        if number.startswith(("0.", "-0.")):
            yield number.replace("0.", ".", 1)
        elif abs(float(number)) >= 1000:
            grouped = f"{Decimal(number):,f}"
            yield from (grouped, grouped.replace(",", " "))


def _with_commas(numbers: Iterable[str]) -> Iterator[str]:
    for number in numbers:
        yield number
        if "." in number:
            yield number.replace(".", ",")


def _fractions(expected: Expected) -> Iterator[str]:
    """In lowest terms, and as the worked step has it."""
    value = Fraction(expected.value)
    lowest = value.limit_denominator(_LARGEST_DENOMINATOR)
    stated = re.findall(r"(?<![\d.])(\d+) ?/ ?([1-9]\d*)(?!\.?\d)", str(expected.worked_step))
    for above, below in [*stated, lowest.as_integer_ratio()]:
        if equal(Fraction(int(above), int(below)), value):
            yield f"{above}/{below}"
