"""Reads what a learner typed as one of a blank's choices."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from handscore.question.errors import Unreadable

MOST_WORDS_TO_TYPE = 4
_LONGEST_TO_TYPE = 12
_DENIALS = {"no", "not", "non", "never", "neither", "none", "nothing", "without", "cannot", "t"}
_EVERYDAY_WORDS = {
    "up": r"(go(es)? )?up|(increase|rise|grow)s?|higher|bigger|larger|more|↑",
    "down": r"(go(es)? )?down|(decrease|fall|drop)s?|lower|smaller|less|fewer|↓",
    "same": r"((stay|remain)s? |is )?(the )?same|(no|does ?n[o'’]?t) change|unchanged|equal|=",
    "cannot tell": r"can ?(no|['’])?t (tell|say|know)|depends|either",
    "true": "yes",
    "false": "no",
}


def choices_are_numbered(choices: Sequence[str]) -> bool:
    """Whether "2" may stand for the second choice: not where a choice could be taken for it."""
    return not any(choice[:1].isdigit() for choice in choices)


def asked_by_number(choices: Sequence[str]) -> bool:
    return choices_are_numbered(choices) and any(len(each) > _LONGEST_TO_TYPE for each in choices)


def read_choice(text: str, choices: Sequence[str]) -> str:
    """The choice that was typed in full, by its number, its first letters or its words."""
    typed = text.strip()
    if typed in choices:
        return typed
    typed = _folded(typed)
    numbers = {str(number): choice for number, choice in enumerate(choices, 1)}
    if typed.rstrip(".") in numbers and choices_are_numbered(choices):
        return numbers[typed.rstrip(".")]
    # "false positive" is FP.
    initials = "".join(word[0] for word in typed.split()) if " " in typed else typed
    found = [choice for choice in choices if _folded(choice) in (typed, initials)] or [
        choice for choice in choices if _could_mean(typed, _folded(choice))
    ]
    found = found or [choice for choice in choices if _has_words(_folded(choice), typed)]
    found = found or [choice for choice in choices if _is_said_as(_folded(choice), typed)]
    if len(found) == 1:
        return found[0]
    if asked_by_number(choices):
        raise Unreadable(f"Give the number of your choice, from 1 to {len(choices)}.")
    raise Unreadable(f"Choose one of these: {', '.join(choices)}.")


def spelt_out(text: str, choices: Sequence[str]) -> str:
    """The choice that the text stands for, or else the text."""
    with suppress(Unreadable):
        return read_choice(text, choices) if text and choices else text
    return text


def _could_mean(typed: str, choice: str) -> bool:
    """Its first letters, or another form of the word: "overfitting" for "overfits"."""
    stem = choice.removesuffix("s")
    return choice.startswith(typed) or (
        typed.isalpha() and len(stem) > 3 and typed.startswith(stem) and typed.endswith("ing")
    )


def _has_words(choice: str, typed: str) -> bool:
    """So "B" stands for "model B", but "fair" does not stand for "not fair"."""
    own, given = (set(re.findall(r"\w+", text)) - {"the"} for text in (choice, typed))
    short = len(own) <= MOST_WORDS_TO_TYPE
    return bool(given) and short and given <= own and not (own - given) & _DENIALS


def _is_said_as(choice: str, typed: str) -> bool:
    """So "it increases" stands for "up", and like "up" itself for "up or same"."""
    words = _EVERYDAY_WORDS.get(choice.removesuffix(" or same"))
    return bool(words and re.fullmatch(rf"(it )?({words})\.?", typed))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
