"""The values that a blank can take when it is worked out from earlier, rounded answers."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product

from handscore.question.key import Expected, Key, Route
from handscore.question.rounding import roundings

# Each tie among the inputs doubles the combinations; both extremes are always tried.
_MOST_COMBINATIONS = 64


def from_right_answers(
    key: Key, expected: Expected, own: Mapping[str, Fraction]
) -> Iterator[Fraction]:
    """Results from correctly rounded earlier scores, the learner's `own` right ones included."""
    for route in expected.routes:
        if any(key[blank].is_rounded for blank in route.inputs):
            yield from _results(route, [_right_values(key, blank) for blank in route.inputs])
            if any(blank in own for blank in route.inputs):
                yield from from_own_answers(key, route, own)


def from_own_answers(key: Key, route: Route, own: Mapping[str, Fraction]) -> Iterator[Fraction]:
    """Results from the learner's answers, with right values for those they have not given."""
    options = [
        _with_roundings(own[blank], key[blank]) if blank in own else _right_values(key, blank)
        for blank in route.inputs
    ]
    return _results(route, options)


def _right_values(key: Key, blank: str) -> list[Fraction]:
    expected = key[blank]
    values = _with_roundings(expected.number(), expected)
    for earlier in from_right_answers(key, expected, {}):
        values += roundings(earlier, expected.digits)
    return list(dict.fromkeys(values))


def _with_roundings(value: Fraction, expected: Expected) -> list[Fraction]:
    if not expected.is_rounded:
        return [value]
    return list(dict.fromkeys([*roundings(value, expected.digits), value]))


def _results(route: Route, options: list[list[Fraction]]) -> Iterator[Fraction]:
    combinations = [
        *islice(product(*options), _MOST_COMBINATIONS),
        *(tuple(map(pick, options)) for pick in (min, max, _first)),
    ]
    for inputs in dict.fromkeys(combinations):
        if (result := route.compute(inputs)) is not None:
            yield result


def _first(values: list[Fraction]) -> Fraction:
    return values[0]
