"""Small pieces of wording, and making users' text safe to print."""

import re
from collections.abc import Sequence

# Control characters other than the line feed, line separators, marks that reverse the direction
# of text, and lone surrogates, which cannot be encoded.
_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Replace whatever could steer a terminal with a visible stand-in. Line feeds stay."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def one_line(text: str) -> str:
    """Printable text with each run of white space made one space."""
    return " ".join(printable(text).split())


def class_names(labels: Sequence[str | int]) -> tuple[str, ...]:
    """A file's labels as text, each on one line."""
    return tuple(one_line(str(label)) for label in labels)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def trimmed(number: str) -> str:
    """Without the zeros that end its decimals."""
    return number.rstrip("0").rstrip(".") if "." in number else number


def counted(count: float, noun: str, plural: str = "") -> str:
    """Join as "1 rock" or "3 rocks"."""
    return f"{trimmed(f'{count:,.3f}')} {noun if count == 1 else plural or noun + 's'}"


def as_argument(path: object) -> str:
    """A path as it is typed in a command. Double quotes work in every system's shell."""
    return str(path) if re.fullmatch(r"[\w./\\:@+-]+", str(path)) else f'"{path}"'


def capitalised(text: str) -> str:
    """Raise the first letter only; `str.capitalize` would lower the rest of a label."""
    return text[:1].upper() + text[1:]


def with_same_decimals(values: Sequence[float], most: int, figures: int) -> list[str]:
    """The fewest decimals that lose nothing; past `most`, so many significant `figures`."""
    places = next((n for n in range(most + 1) if all(round(v, n) == v for v in values)), None)
    return [f"{v:.{figures}g}" if places is None else f"{v:.{places}f}" for v in values]
