"""Reads what a learner typed as an exact number."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from handscore.question.arithmetic import DIGITS, Lookup, worked_out
from handscore.question.choices import read_choice
from handscore.question.errors import Unreadable
from handscore.question.task import Blank, Form, Name

LONGEST_ANSWER = 200
_NO_TEXTS: Mapping[str, str] = MappingProxyType({})
_UNDEFINED = {"undefined", "undef", "not defined", "nan", "n/a", "na"}
_SIGNS = str.maketrans("×·⋅∙∗÷⁄∕−–—[]{}≈~→⇒。", "*****///---()()====.")
_RESPELT = (
    (r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\(times|cdot)", "*"),
    (r"\\approx|-+>|=+>", "="),
    (r"\\(?=%|ln)", ""),
    # A share of a number multiplies, as in 70% of 50. A count of one divides, as in 5 of 8.
    (r"(%|(?<![\d.,])0?[.,]\d+|[/⁄]\d+) of ", r"\1*"),
    (r" (out )?of |(?<=\d) in (?=\d)", "/"),
    (r"\\?sqrt", "√"),
    # A mixed number, as in 66 2/3 %.
    (r"(?<![\d.,/])(\d+) (\d\d?[/⁄]\d\d?)(?![\d.,/])", r"(\1+\2)"),
    (r"(?<![\d.,])(\d+) (\d+⁄\d+)", r"(\1+\2)"),
    (r"\d+⁄\d+", r"(\g<0>)"),
    # A raised point is a decimal point in older British print, and a times sign elsewhere.
    (r"(?<![\d.])0·(?=\d)", "0."),
    # After a word, a colon brings in the answer. Between numbers it divides.
    (r"^([^:=]*[^\W\d]\w*)\s*:", r"\1="),
    (r":", "/"),
    (r"(?<![^\W\d])x(?![^\W\d])", "*"),
)
_PLAIN = re.compile(rf"[-+]?\s*(?={DIGITS})\d*\.?(\d*)\s*(%?)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ']\d{3})+(?![\d,])")
# Up to three words. A lone letter straight after a digit is more likely a slip of the finger.
_UNIT = re.compile(r"(?<=[\d)%])(?: +|(?=°|[^\W\d_]{2}))°?((?:[^\W\d_]+\b ?){1,3})\.?$")
# These change the number before them, so they are no unit that can be passed over.
_NUMBER_WORD = re.compile(
    r"[ekx]|ln|half|halves|(third|quarter|(?!month)\w+th|dozen|hundred|thousand|\w+illion)s?"
    r"|squared|cubed|and|or|over|plus|minus|times|by|in|point"
)
_BESIDE = re.compile(r"(.*?[\w%.)])(\s*)\(((?:[^()]|\([^()]*\))*)\)")
_TRAILING_OFF = re.compile(r"(?<=\d)\s*\.{2,}(?=\s*%?$)")
TWO_READINGS = "That can be read in two ways. Give just the one number that you mean."


@dataclass(frozen=True)
class Reading:
    value: Fraction | None
    """None stands for "undefined"."""
    places: int | None = None
    """The decimal places of a plain number, counting 62.5% as three; None for arithmetic."""
    whole_division: bool = False
    """Arithmetic that divides and has whole numbers only, so nothing in it was rounded."""
    trails_off: bool = False
    """It ends in dots, as 0.666… does: its later digits are dropped on purpose."""
    doubtful: bool = False
    """Something else may have been meant, so it can be right but never wrong."""


def read_number(
    text: str,
    form: Form = Form.SCORE,
    names: Sequence[Name] = (),
    texts: Mapping[str, str] = _NO_TEXTS,
) -> Sequence[Reading]:
    """Every way to read the text, likeliest first: 1,620 is a decimal in much of the world.

    A formula such as TP/(TP+FN) may use `names`, which stand for what is given or in `texts`.
    """
    uses_names = bool(names) and re.search(r"[^\W\d]", text)
    return (
        _read_answer(text, form, _lookup(names, texts)) if uses_names else _remembered(text, form)
    )


def _read_answer(text: str, form: Form, lookup: Lookup | None = None) -> Sequence[Reading]:
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(f"An answer can be at most {LONGEST_ANSWER} characters long.")
    if re.search(r"\^|\*\*|[²³¹⁰-⁹]", text):
        raise Unreadable("Powers are not read. Multiply instead: 3*3.")
    if form is Form.COUNT and re.match(r"\s*[1-9][\d,]* (of|out of|in) \d[^=]*$", text):
        raise Unreadable("Give just the count, without its group.")
    # Working such as "24/31 = 0.77" ends in the answer.
    *working, last = _plain(text).strip("= \t\n").split("=")
    if form is Form.NUMBER:
        # An amount may itself be in percent, as a moisture of 2.5% is.
        last = last.removesuffix("%")
    readings = _with_working(last.strip()) or _readings(last, lookup)
    if not all(_comes_to(step, readings) for step in working):
        raise Unreadable("The two sides of the = differ. Give just the one that you mean.")
    return readings


# An answer is read again for each blank that follows from it, and a class types much the same.
_remembered = lru_cache(maxsize=8192)(_read_answer)


def why_unreadable(text: str, blank: Blank, texts: Mapping[str, str] = _NO_TEXTS) -> str:
    """Empty for an answer that can be read. It needs no key, so it gives no verdict away."""
    try:
        if text and blank.choices:
            read_choice(text, blank.choices)
        elif text:
            read_number(text, blank.form, blank.names, texts)
    except Unreadable as reason:
        return str(reason)
    return ""


def _plain(text: str) -> str:
    text = re.sub("(?<=\\d) ?(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"per ?cent\b", "%", re.sub("[$€£]", "", text)).strip()
    for pattern, spelling in _RESPELT:
        text = re.sub(pattern, spelling, text)
    unit = _UNIT.search(text)
    if unit and not any(map(_NUMBER_WORD.fullmatch, unit[1].split())):
        text = text[: unit.start()]
    return text.translate(_SIGNS)


def _lookup(names: Sequence[Name], texts: Mapping[str, str]) -> Lookup:
    def value_of(word: str) -> Fraction | None:
        name = next((each for each in names if each.word.casefold() == word), None)
        if name is None:
            return None
        # Without itself, so that two boxes cannot be read from each other for ever.
        others = [each for each in names if each.blank != name.blank]
        with suppress(Unreadable):
            typed = name.given or texts.get(name.blank, "")
            return read_number(typed, names=others, texts=texts)[0].value or Fraction(0)
        raise Unreadable(f"{name.word} has no number in this row yet. Type the numbers instead.")

    return lru_cache(value_of)


def _with_working(text: str) -> list[Reading]:
    """As "0.77 (24/31)" or "24/31 (0.77)"; nothing for other text."""
    if not (found := _BESIDE.fullmatch(text)):
        return []
    outside, space, inside = found.groups()
    try:
        sides = {side: _readings(side) for side in (outside, inside)}
    except Unreadable:
        return []
    plain = [side for side, readings in sides.items() if readings[0].places is not None]
    if any(readings[0].value is None for readings in sides.values()):
        if not any(readings[0].value for readings in sides.values()):
            return [Reading(None)]
    elif not plain:
        return []
    else:
        answer = max(plain, key=lambda side: sides[side][0].places or 0)
        if _comes_to(inside if answer == outside else outside, sides[answer]):
            return sides[answer]
        if not space:
            return [replace(each, doubtful=True) for each in _readings(text)]
    raise Unreadable(f"{TWO_READINGS} To multiply, write × or *.")


def _readings(text: str, lookup: Lookup | None = None) -> list[Reading]:
    text, trails_off = _TRAILING_OFF.subn("", text.strip())
    text = re.sub(r"(?<=[.,]\d)(\d*)\.$", r"\1", text)
    if text.rstrip(".!") in _UNDEFINED:
        return [Reading(None)]
    ungrouped = _GROUPED.sub(lambda number: re.sub("[, ']", "", number[0]), text)
    readings, reasons = [], []
    for spelling in dict.fromkeys((ungrouped.replace(",", "."), text.replace(",", "."))):
        try:
            readings.append(replace(_read(spelling, lookup), trails_off=bool(trails_off)))
        except Unreadable as reason:
            reasons.append(reason)
    if not readings:
        raise reasons[0]
    return readings


def _comes_to(step: str, answers: list[Reading]) -> bool:
    """Whether working agrees with its own answer. If not, either could be meant."""
    try:
        values = [reading.value for reading in _readings(step)]
    except Unreadable:
        # A name, as in "recall = 24/31".
        return True
    for value, answer in product(values, answers):
        if value is None or answer.value is None:
            return True
        slack = Fraction(1, 10 ** (2 if answer.places is None else min(2, answer.places)))
        # On paper, "× 100" and the % sign come and go between one side and the other.
        scales = (1, 100, Fraction(1, 100)) if re.search(r"\* ?100\b", step) else (1, 100)
        if any(abs(value * scale - answer.value) < slack for scale in scales):
            return True
    return False


def _read(text: str, lookup: Lookup | None) -> Reading:
    value, is_exact = worked_out(text, lookup)
    if value is None:
        return Reading(None)
    if plain := _PLAIN.fullmatch(text):
        return Reading(value, places=len(plain[1]) + 2 * len(plain[2]))
    return Reading(value, whole_division="/" in text and is_exact)
