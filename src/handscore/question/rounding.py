"""When two numbers count as the same at a given number of decimals."""

import math
from fractions import Fraction
from functools import lru_cache

from handscore.question.reading import Reading


def _slack(value: Fraction) -> float:
    """Floats, scikit-learn's among them, miss an exact tie such as 23/40 by far less than this."""
    return 1e-12 * max(1.0, abs(float(value)) / 100)


def equal(one: Fraction, other: Fraction) -> bool:
    return abs(float(one) - float(other)) <= _slack(other)


def near(typed: Fraction, value: Fraction, digits: int) -> bool:
    """Within half a unit of the last digit, ends included."""
    return abs(float(typed) - float(value)) <= 0.5 / 10.0**digits + _slack(value)


def roundings(value: Fraction, digits: int) -> list[Fraction]:
    """The value rounded: one number, or both neighbours of a tie."""
    below = math.floor(value * 10**digits)
    neighbours = (Fraction(below + step, 10**digits) for step in (0, 1))
    return [neighbour for neighbour in neighbours if near(neighbour, value, digits)]


def cut_short(typed: Fraction, value: Fraction, places: int) -> bool:
    """Whether `typed` is the value with its later digits dropped."""
    dropped = abs(value) - abs(typed)
    return typed * value > 0 and 0 < dropped < 10.0**-places - _slack(value)


def agrees(reading: Reading, value: Fraction, digits: int) -> bool:
    """Whether a reading gives the value, to the digits asked."""
    typed = reading.value
    if typed is None:
        return False
    if not near(typed, value, digits):
        places = reading.places or 0
        return reading.trails_off and places >= digits and cut_short(typed, value, places)
    if not reading.whole_division:
        return True
    # Wrong counts can land close by luck: 12/19 is within 0.005 of 7/11.
    return equal(typed, value) or any(
        typed in roundings(value, places) for places in range(digits, digits + 5)
    )


@lru_cache(maxsize=4096)
def shown(value: Fraction | float, digits: int) -> str:
    """The value as people round it, a tie going away from zero."""
    return f"{float(max(roundings(Fraction(value), digits), key=abs)):.{digits}f}"


def comes_to(value: Fraction | float, digits: int = 2) -> str:
    """The end of a worked step: "= 0.75" or "≈ 0.67"."""
    rounded = shown(value, digits)
    sign = "=" if abs(float(rounded) - value) < 1e-9 else "≈"
    return f"{sign} {rounded.replace('-', '−')}"
