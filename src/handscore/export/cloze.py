"""A blank as a gap of Moodle's cloze syntax. The first alternative that matches wins."""

import html
import math
import re
from collections.abc import Iterator
from dataclasses import replace

from handscore.export.answers import (
    SPARE_DIGITS,
    Span,
    point,
    right_spans,
    rounded_within,
    span_round,
    telling_mistakes,
)
from handscore.question.key import Expected, Key
from handscore.question.rounding import shown
from handscore.question.task import Form
from handscore.question.text import one_line, trimmed

_RIGHT, _HALF, _WRONG = "=", "%50%", "%0%"
_LONGEST_IN_A_LIST = 40
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "\\}~"}


def gap(key: Key, blank: str) -> str:
    expected = key[blank]
    if expected.form is not Form.CHOICE:
        return f"{{1:NUMERICAL:{'~'.join(_numbers(key, expected))}}}"
    # Sentences read better as radio buttons than in a drop-down list.
    upright = "_V" if max(map(len, expected.choices)) > _LONGEST_IN_A_LIST else ""
    return f"{{1:MULTICHOICE{upright}:{'~'.join(_choices(expected))}}}"


def _choices(expected: Expected) -> Iterator[str]:
    for choice in expected.choices:
        right = choice == expected.value or choice in expected.also_right
        named = (mistake.feedback for mistake in expected.mistakes if mistake.value == choice)
        # In a choice, unlike in feedback, a bare # would end it.
        written = re.sub("(?<!&amp;)#", "&amp;#35;", _escaped(choice))
        yield _alternative(
            _RIGHT if right else _WRONG, written, expected.note if right else next(named, "")
        )


def _numbers(key: Key, expected: Expected) -> Iterator[str]:
    places, right = expected.places, right_spans(key, expected)
    praise = f"{expected.undefined} {expected.note}"
    # Moodle shows the first value as the right answer, so that one is rounded.
    yield _alternative(_RIGHT, shown(float(expected.value), places), praise)
    if expected.form is not Form.COUNT:
        yield from (_alternative(_RIGHT, _written(span, places), praise) for span in right)
    taken = list(right)
    for credit, span, feedback in _lesser(expected, right):
        # Of a range that overlaps an earlier one, only the rounded answers still free are kept.
        whole = not span.meets(taken)
        for part in [span] if whole else map(point, map(float, rounded_within([span], places))):
            if not part.meets(taken):
                taken.append(part)
                yield _alternative(credit, _written(part, places), feedback)
    yield _alternative(_WRONG, "*", "")


def _lesser(expected: Expected, right: list[Span]) -> Iterator[tuple[str, Span, str]]:
    """In the marker's order: named mistakes, answers short of digits, percentages."""
    for mistake, span in telling_mistakes(expected):
        yield _WRONG, span, mistake.feedback
    if expected.form is Form.COUNT:
        return
    for rough in _rough(expected):
        yield _HALF, point(rough), f"Close. Round to {expected.digits} decimals."
    if expected.form is Form.SCORE:
        advice = "That looks like a percentage. Give it between 0 and 1."
        for low, high in right:
            # Up to 1, a number is a share; past 100, it is no percentage.
            if (span := Span(max(100 * low, 1.0001), min(100 * high, 100))).low <= span.high:
                yield _HALF, span, advice


def _rough(expected: Expected) -> Iterator[float]:
    """The value cut short, or rounded to too few decimals."""
    value = float(expected.value)
    for places in range(expected.digits, -1, -1):
        scale = 10**places
        cut = math.trunc(round(value * scale, 9)) / scale
        nearest = rounded_within([span_round(value, replace(expected, digits=places))], places)
        for rough in (*([cut] if cut else []), *map(float, nearest)):
            # A bare 0 or 1 is a claim of its own.
            if abs(rough) > 1 or rough % 1:
                yield rough


def _written(span: Span, places: int) -> str:
    places += SPARE_DIGITS
    centre = round((span.low + span.high) / 2, places)
    written = trimmed(f"{centre + 0:.{places}f}")
    if span.low == span.high:
        return written
    # Rounded up, so that both ends stay inside.
    reach = math.ceil(max(span.high - centre, centre - span.low) * 10 ** (places + 1))
    return f"{written}:{trimmed(f'{reach / 10 ** (places + 1):.{places + 1}f}')}"


def _alternative(credit: str, answer: str, feedback: str) -> str:
    said = _escaped(feedback)
    return f"{credit}{answer}{said and '#' + said}"


def _escaped(text: str) -> str:
    """Moodle decodes entities once and then reads the result as HTML, so this escapes twice."""
    return html.escape(one_line(text), quote=False).translate(_ENTITIES).replace("&", "&amp;")
