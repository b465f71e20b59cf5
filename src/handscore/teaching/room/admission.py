"""Codes, tokens and names: what it takes to get in."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Collection, Hashable, Iterator
from enum import StrEnum
from itertools import count

from handscore.catalogue.rosters import name_words
from handscore.question.errors import InputError
from handscore.question.text import one_line

# No vowels, so no code is a word; and no two characters that look alike from the back row.
_ALPHABET = "CDFGHJKMNPQRTVWXY234679"
CODE_LENGTH, KEY_LENGTH, OWN_CODE_LENGTH = 6, 16, 8
LONGEST_NAME, LONGEST_ID = 60, 100


class Reason(StrEnum):
    BAD_REQUEST = "bad-request"
    UNKNOWN = "unknown"
    WRONG_CODE = "wrong-code"
    REMOVED = "removed"
    SHUT = "shut"
    NOT_FOUND = "not-found"
    CLOSED = "closed"
    TOO_LARGE = "too-large"
    TOO_FAST = "too-fast"
    TOO_SLOW = "too-slow"


class Refusal(InputError):
    """What a student asked for cannot be done. The message is for that student."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def own_codes(taken: Collection[str]) -> Iterator[str]:
    """Personal codes and return codes, no two alike."""
    used = set(taken)
    while True:
        if (code := new_code(OWN_CODE_LENGTH)) not in used:
            used.add(code)
            yield code


def spaced(code: str) -> str:
    """In two halves, to be read off a screen."""
    return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"


def plain_code(typed: str) -> str:
    """Letter case, spaces and dashes make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def matches(typed: str, code: str) -> bool:
    return secrets.compare_digest(plain_code(typed).encode(), code.encode())


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def checked_name(typed: str) -> str:
    name = _checked(typed, "name", LONGEST_NAME)
    if not any(character.isalnum() for character in name):
        raise Refusal(Reason.BAD_REQUEST, "Give your name, so that your work can be told apart.")
    return name


def checked_id(typed: str) -> str:
    return _checked(typed, "student ID", LONGEST_ID)


def _checked(typed: str, what: str, longest: int) -> str:
    text = unicodedata.normalize("NFC", one_line(typed))
    if len(text) > longest:
        raise Refusal(Reason.BAD_REQUEST, f"A {what} can have at most {longest} characters.")
    return text


def without_number(name: str) -> str:
    """Undoes `distinct_name`."""
    return re.sub(r" \(\d+\)$", "", name)


def distinct_name(name: str, taken: Collection[Hashable]) -> str:
    """A second Sam is "Sam (2)". `taken` holds `name_words`, as a gradebook tells names apart."""
    candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in candidates if name_words(each) not in taken)
