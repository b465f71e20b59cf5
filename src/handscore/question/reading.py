"""Reads what a learner typed as an exact number."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from handscore.question.arithmetic import DIGITS, worked_out
from handscore.question.choices import read_choice
from handscore.question.errors import Unreadable

LONGEST_ANSWER = 200
_UNDEFINED = {"undefined", "undef", "not defined", "nan", "n/a", "na"}
_SIGNS = str.maketrans("×x·⋅∙∗÷:⁄∕−–—[]{}≈~。", "******////---()()==.")
_PLAIN = re.compile(rf"[-+]?\s*(?={DIGITS})\d*\.?(\d*)\s*(%?)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ']\d{3})+(?![\d,])")
# Up to three words. A lone letter straight after a digit is more likely a slip of the finger.
_UNIT = re.compile(r"(?<=[\d)%])(?: +|(?=°|[^\W\d_]{2}))°?((?:[^\W\d_]+\b ?){1,3})\.?$")
# These change the number before them, so they are no unit that can be passed over.
_NUMBER_WORD = re.compile(
    r"[ekx]|ln|half|halves|(third|quarter|(?!month)\w+th|dozen|hundred|thousand|\w+illion)s?"
    r"|squared|cubed|and|or|over|plus|minus|times|by|in|point"
)
_VULGAR = re.compile("[¼-¾⅐-⅞]")


@dataclass(frozen=True)
class Reading:
    value: Fraction | None
    """None stands for "undefined"."""
    places: int | None = None
    """The decimal places of a plain number, counting 62.5% as three; None for arithmetic."""
    whole_division: bool = False
    """Arithmetic that divides and has whole numbers only, so nothing in it was rounded."""


def read_number(text: str, is_amount: bool = False) -> list[Reading]:
    """Every way to read the text, likeliest first: 1,620 is a decimal in much of the world.

    In an amount, % may be the quantity's own unit, as in a moisture of 2.5%.
    """
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(f"An answer can be at most {LONGEST_ANSWER} characters long.")
    if re.search(r"\^|\*\*|[²³¹⁰-⁹]", text):
        raise Unreadable("Powers are not read. Multiply instead: 3*3.")
    bracketed = _VULGAR.sub(r"(\g<0>)", text)
    plain = unicodedata.normalize("NFKC", bracketed).casefold()
    plain = _without_unit(re.sub(r" (out )?of ", "/", plain))
    # A raised point is a decimal point in older British print, and a times sign elsewhere.
    plain = re.sub(r"(?<![\d.])0·(?=\d)", "0.", plain).translate(_SIGNS)
    # Working such as "24/31 = 0.77" ends in the answer.
    *working, last = plain.strip("= \t\n").split("=")
    readings = _readings(last)
    if is_amount and last.endswith("%"):
        readings = _readings(last[:-1]) + readings
    for step in working:
        _check_step(step, readings)
    return readings


def why_unreadable(text: str, choices: Sequence[str]) -> str:
    """Empty for an answer that can be read. It needs no key, so it gives no verdict away."""
    try:
        if text:
            read_choice(text, choices) if choices else read_number(text)
    except Unreadable as reason:
        return str(reason)
    return ""


def _without_unit(text: str) -> str:
    """As in "32 days", "$400" and "96 percent"."""
    text = re.sub(r"per ?cent\b", "%", re.sub("[$€£]", "", text)).strip()
    unit = _UNIT.search(text)
    if unit and not any(map(_NUMBER_WORD.fullmatch, unit[1].split())):
        return text[: unit.start()]
    return text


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


def _read(text: str) -> Reading:
    if (value := worked_out(text)) is None:
        return Reading(None)
    if plain := _PLAIN.fullmatch(text):
        return Reading(value, places=len(plain[1]) + 2 * len(plain[2]))
    return Reading(value, whole_division="/" in text and not re.search(r"[.%el]", text))
