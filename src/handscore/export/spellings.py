"""The ways to type an answer, for platforms that compare a blank as text."""

import re
from collections.abc import Iterable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from handscore.export.answers import right_answers, right_to
from handscore.question.key import Expected, Key
from handscore.question.marking import Mark, mark_one
from handscore.question.rounding import equal
from handscore.question.task import Form
from handscore.question.text import trimmed

_CALCULATOR_PLACES = 10
_LARGEST_DENOMINATOR = 1000
_ROUNDED = (ROUND_HALF_UP, ROUND_HALF_DOWN)
_ROUNDED_OR_CUT = (*_ROUNDED, ROUND_DOWN)
_ANY_LENGTH = Context(prec=400)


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
    return [*dict.fromkeys(found)]


def near_misses(key: Key, blank: str) -> dict[str, Mark]:
    """Spellings of known mistakes and of rough answers, each with what the marker makes of it."""
    expected = key[blank]
    value, digits = expected.value, expected.places
    rough = _to_places([value], range(digits + 1), _ROUNDED_OR_CUT) if expected.is_rounded else []
    likely = [*_with_fewer_zeros(rough)]
    if expected.form is Form.SCORE:
        likely += _percentages([*rough, *_to_places([value], [digits + 1], _ROUNDED_OR_CUT)])
        likely += [f"{percentage}%" for percentage in _percentages(rough)]
    mistaken = [mistake.value for mistake in expected.mistakes if mistake.value is not None]
    likely += _with_fewer_zeros(_to_places(mistaken, [digits], _ROUNDED))
    marks = {typed: mark_one(key, {blank: typed}, blank) for typed in dict.fromkeys(likely)}
    return {
        spelling: mark
        for typed, mark in marks.items()
        if mark.mistakes or mark.verdict.credit
        for spelling in _spelled([typed])
    }


def _to_places(
    values: Iterable[Fraction | float | str], places: Iterable[int], ways: Iterable[str]
) -> list[str]:
    # Floats miss a tie such as 23/40 by a hair.
    exact = [Decimal(f"{float(value):.14g}") for value in values]
    numbers = (
        value.quantize(Decimal(10) ** -count, way, _ANY_LENGTH)
        for count in places
        for value in exact
        for way in ways
    )
    return [*dict.fromkeys(f"{number or abs(number):f}" for number in numbers)]


def _percentages(numbers: Iterable[str]) -> Iterator[str]:
    for number in numbers:
        yield from dict.fromkeys([written := f"{Decimal(number).scaleb(2):f}", trimmed(written)])


def _with_fewer_zeros(numbers: Iterable[str]) -> Iterator[str]:
    """1.00 is also 1.0 and 1."""
    for number in numbers:
        shortest = trimmed(number)
        yield from (
            number[:end] for end in range(len(number), len(shortest), -1) if number[end - 1] != "."
        )
        yield shortest


def _spelled(numbers: Iterable[str]) -> Iterator[str]:
    """Also as .5, 0,5, −0.5 and 1,500."""
    for number in numbers:
        yield from _with_commas([number, number.replace("-", "−")])
        yield re.sub(r"^(-?)0\.", r"\1.", number)
        if re.fullmatch(r"-?\d{4,}(\.\d+)?", number):
            grouped = f"{Decimal(number):,f}"
            yield from (grouped, grouped.replace(",", " "))


def _with_commas(numbers: Iterable[str]) -> Iterator[str]:
    for number in numbers:
        yield from (number, number.replace(".", ","))


def _fractions(expected: Expected) -> Iterator[str]:
    """In lowest terms, and as the worked step has it."""
    value = Fraction(expected.value)
    lowest = value.limit_denominator(_LARGEST_DENOMINATOR)
    stated = re.findall(r"(?<![\d.])(\d+) ?/ ?([1-9]\d*)(?!\.?\d)", str(expected.worked_step))
    for above, below in [*stated, lowest.as_integer_ratio()]:
        if equal(Fraction(int(above), int(below)), value):
            yield f"{above}/{below}"
