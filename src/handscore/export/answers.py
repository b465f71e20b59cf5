"""The marker's verdicts as ranges of numbers, for those who must mark without it."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from handscore.question.follow_through import from_right_answers
from handscore.question.key import Expected, Key, Mistake
from handscore.question.rounding import shown
from handscore.question.task import Form

# Ranges are held to this many decimals beyond those asked for.
SPARE_DIGITS = 4


class Span(NamedTuple):
    """The numbers from `low` to `high`, both included."""

    low: float
    high: float

    def meets(self, others: Iterable["Span"]) -> bool:
        return any(self.low <= other.high and other.low <= self.high for other in others)


def point(value: float) -> Span:
    return Span(value, value)


def span_round(value: Fraction | float | str, expected: Expected) -> Span:
    """What the marker takes for this value."""
    if expected.form is Form.COUNT:
        return point(float(value))
    # The second term is for ties, which floats miss by a hair.
    reach = 0.5 / 10**expected.digits + 1e-12 * max(1, abs(float(value)) / 100)
    return Span(float(value) - reach, float(value) + reach)


def right_spans(key: Key, expected: Expected) -> list[Span]:
    """Round the value, and round what correctly rounded earlier scores lead to."""
    values = {float(expected.value), *map(float, from_right_answers(key, expected, {}))}
    merged: list[Span] = []
    for span in (span_round(value, expected) for value in sorted(values)):
        merged.append(Span(merged.pop().low, span.high) if span.meets(merged[-1:]) else span)
    return merged


def rounded_within(spans: Iterable[Span], digits: int) -> Iterator[str]:
    """Every number of so many decimals in the spans."""
    scale = 10**digits
    for low, high in spans:
        for units in range(math.ceil(low * scale), math.floor(high * scale) + 1):
            yield f"{units / scale:.{digits}f}"


def right_answers(key: Key, expected: Expected) -> list[str]:
    """Each right answer to the digits asked, the usual one first."""
    if isinstance(expected.value, str):
        return [expected.value, *expected.also_right]
    digits = expected.places
    others = rounded_within(right_spans(key, expected), digits)
    return list(dict.fromkeys([shown(expected.value, digits), *others]))


def telling_mistakes(expected: Expected) -> Iterator[tuple[Mistake, Span]]:
    """The mistakes that lead to a number of their own, likeliest first."""
    for mistake in expected.mistakes:
        if mistake.value is not None and abs(float(mistake.value) - float(expected.value)) > 1e-9:
            yield mistake, span_round(mistake.value, expected)
