"""Every answer that the marker takes, for those who must mark without it."""

import math
from fractions import Fraction

from handscore.question.key import Expected
from handscore.question.rounding import near, shown
from handscore.question.task import Form


def right_answers(expected: Expected) -> list[str]:
    """Each right answer to the digits asked, the usual one first."""
    if isinstance(expected.value, str):
        return [expected.value, *expected.also_right]
    others = [] if expected.form is Form.COUNT else right_to(expected.digits, expected)
    return [*dict.fromkeys([shown(expected.value, expected.places), *others])]


def right_to(places: int, expected: Expected) -> list[str]:
    """Those with so many decimals: near the value, or what rounded earlier scores lead to."""
    scale, reach = 10**places, 10 ** (places - expected.digits) // 2 + 1
    units = {
        unit
        for value in {expected.number, *expected.from_rounded}
        for unit in range(math.floor(value * scale) - reach, math.ceil(value * scale) + reach)
        if near(Fraction(unit, scale), value, expected.digits)
    }
    return [f"{unit / scale:.{places}f}" for unit in sorted(units)]
