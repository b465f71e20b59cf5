"""When two numbers count as the same at a given number of decimals."""

import math
from fractions import Fraction

from handscore.question.reading import Reading

Real = Fraction | float


def _slack(value: float) -> float:
    """Floats, scikit-learn's among them, miss an exact tie such as 23/40 by far less than this."""
    return 1e-12 * max(1.0, abs(value) / 100)


def equal(one: Real, other: Real) -> bool:
    return abs(float(one) - float(other)) <= _slack(float(other))


def near(typed: Real, value: Real, digits: int) -> bool:
    """Within half a unit of the last digit, ends included."""
    return abs(float(typed) - float(value)) <= 0.5 / 10.0**digits + _slack(float(value))


def rounded(value: Real, digits: int) -> list[float]:
    """The value rounded: one number, or both neighbours of a tie, the lower first."""
    scale = 10.0**digits
    below = math.floor(value * scale)
    past_half = (value * scale - below - 0.5) / scale
    if abs(past_half) <= _slack(float(value)):
        return [below / scale, (below + 1) / scale]
    return [(below + (past_half > 0)) / scale]


def cut_short(typed: Real, value: Real, places: int) -> bool:
    """Whether `typed` is the value with its later digits dropped."""
    dropped, slack = abs(float(value)) - abs(float(typed)), _slack(float(value))
    return typed * value > 0 and slack < dropped < 10.0**-places - slack


def agrees(reading: Reading, value: float, digits: int) -> bool:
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
    roundings = (each for places in range(digits, digits + 5) for each in rounded(value, places))
    return any(equal(typed, each) for each in (value, *roundings))


def shown(value: Real, digits: int) -> str:
    """The value as people round it, a tie going away from zero."""
    return f"{max(rounded(value, digits), key=abs):z.{digits}f}"


def comes_to(value: Real, digits: int = 2) -> str:
    """The end of a worked step: "= 0.75" or "≈ 0.67"."""
    text = shown(value, digits)
    sign = "=" if abs(float(text) - value) < 1e-9 else "≈"
    return f"{sign} {text.replace('-', '−')}"
