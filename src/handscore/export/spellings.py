"""The ways to type a right answer, for Canvas, which compares blanks as text."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from handscore.export.answers import right_answers
from handscore.question.choices import choices_are_numbered
from handscore.question.key import Expected, Key
from handscore.question.rounding import equal, roundings
from handscore.question.task import Form
from handscore.question.text import trimmed

_EXTRA_DIGITS = 2
_LONGEST_TYPED = 20
_LARGEST_DENOMINATOR = 1000


def spellings(key: Key, blank: str) -> list[str]:
    """The usual one first."""
    expected = key[blank]
    right = right_answers(key, expected)
    if expected.form is Form.CHOICE:
        found = [each for choice in right for each in _choice(choice, expected.choices)]
    elif expected.form is Form.COUNT:
        found = [*right, *(f"{count}.0" for count in right), f"{int(right[0]):,}"]
    else:
        value, digits = Fraction(expected.value), expected.digits
        longer = [
            f"{float(rounded):.{places}f}"
            for places in range(digits + 1, digits + _EXTRA_DIGITS + 1)
            for rounded in roundings(value, places)
        ]
        found = [each for number in right + longer for each in _decimal(number, expected.form)]
        found += _fractions(expected, value)
    return list(dict.fromkeys(found + (["undefined"] if expected.undefined else [])))


def picked_by_number(choices: Sequence[str]) -> bool:
    """Whether the choices are too long to type, or alike to Canvas, which ignores case."""
    alike = len({choice.casefold() for choice in choices}) < len(choices)
    return alike or (choices_are_numbered(choices) and max(map(len, choices)) > _LONGEST_TYPED)


def _choice(choice: str, choices: Sequence[str]) -> Iterator[str]:
    if picked_by_number(choices):
        yield str(choices.index(choice) + 1)
    if [each.casefold() for each in choices].count(choice.casefold()) == 1:
        yield choice


def _decimal(number: str, form: Form) -> Iterator[str]:
    for each in (number, trimmed(number), *([f"{trimmed(number)}.0"] * (not float(number) % 1))):
        yield from (each, re.sub(r"^(-?)0\.", r"\1.", each), each.replace(".", ","))
    if form is Form.SCORE:
        yield trimmed(f"{float(number) * 100:.{len(number)}f}") + "%"


def _fractions(expected: Expected, value: Fraction) -> Iterator[str]:
    """In lowest terms, and as the worked step has it."""
    lowest = value.limit_denominator(_LARGEST_DENOMINATOR)
    stated = re.findall(r"(?<![\d.])(\d+)/([1-9]\d*)(?!\.?\d)", expected.worked)
    for above, below in [*stated, lowest.as_integer_ratio()]:
        if equal(Fraction(int(above), int(below)), value):
            yield f"{above}/{below}"
