"""What one cell says: its text, its number, and the words of a column's name."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from handscore.question.text import listed, one_line

# Terminal colours, padding and zero-width marks: a person reading the file sees none of them.
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00\u200b\ufeff]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*")
_WORD_STARTS = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MOST_NAMED = 12
_LONGEST_NAMED = 40
_LONGEST_NUMBER = 60


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def tidy(cell: str) -> str:
    return one_line(" ".join(unicodedata.normalize("NFC", visible(cell)).split()))


def number_in(cell: str) -> float | None:
    """A finite number, with a decimal point or comma, or as a percentage."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    digits = text.removesuffix("%").rstrip()
    if len(digits) > _LONGEST_NUMBER or not _NUMBER.fullmatch(digits):
        return None
    value = float(digits.replace(",", "."))
    if not math.isfinite(value):
        return None
    # Dividing would turn 57% into a hair less than 0.57.
    return value if digits == text else round(value / 100, 15)


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def count_in(cell: str, grouped: bool) -> int | None:
    """A whole number of samples. `grouped` says whether 1,000 is a thousand."""
    if _GROUPED.fullmatch(cell) and (grouped or not is_number(cell)):
        cell = re.sub(r"\D", "", cell)
    value = number_in(cell)
    return None if value is None or value < 0 or value % 1 or cell.endswith("%") else int(value)


def has_thousands(counts: Sequence[str]) -> bool:
    """1,000 is a thousand beside 12, and one beside 0,500."""
    return any(re.fullmatch(r"\d+|.*\d\D\d{3}\D\d{3}", cell) for cell in counts)


def is_fraction(cell: str) -> bool:
    value = number_in(cell)
    return value is not None and not value.is_integer()


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """`yPred`, `y_pred` and `Y Pred.` are all y, pred. Accents are dropped."""
    spaced = unicodedata.normalize("NFKD", _WORD_STARTS.sub(" ", name)).casefold()
    return (*re.findall(r"[^\W_]+", "".join(c for c in spaced if not unicodedata.combining(c))),)


def squashed(name: str) -> str:
    return "".join(words_of(name)) or name


def quoted(names: Sequence[str], conjunction: str = "and") -> str:
    """Some of the names, short enough for a message."""
    shown = [
        f'"{name[:_LONGEST_NAMED]}{"…" * (len(name) > _LONGEST_NAMED)}"'
        for name in names[:_MOST_NAMED]
    ]
    more = [f"{len(names) - len(shown):,} more"] if len(names) > len(shown) else []
    return listed(shown + more, conjunction)
