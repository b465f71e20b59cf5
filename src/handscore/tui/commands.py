"""What a key does, and the one meaning that each letter has on every screen."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, unique

QUIT = "ctrl+c"
"""Ctrl+Q quits too, but VS Code keeps it from its terminal."""


@unique
class Letter(StrEnum):
    AGAIN = "a"
    CLIPBOARD = "b"
    COUNT = "c"
    DRILL = "d"
    END = "e"
    FINISH = "f"
    GLOSSARY = "g"
    HOME = "h"
    TEST_ME = "i"
    JOIN = "j"
    RETURN_CODE = "k"
    LAB = "l"
    HAND_IN = "m"
    NEXT = "n"
    OWN_FILE = "o"
    PROGRESS = "p"
    QUIZ = "q"
    REST = "r"
    STORY = "s"
    QUIZ_DATE = "t"
    STUDENTS = "u"
    VIEW = "v"
    WHOLE_ROOM = "w"
    REMOVE = "x"
    YES = "y"
    REVEAL = "z"


@dataclass(frozen=True)
class Command:
    key: str
    """As the footer shows it; "" for a command that is only in the menu."""
    word: str
    """For the footer; "" keeps it out."""
    run: Callable[[], object]
    meaning: str = ""
    """For the menu; "" keeps it out."""

    def __post_init__(self) -> None:
        is_letter = len(self.key) == 1 and self.key.isalpha()
        assert isinstance(self.key, Letter) or not is_letter, f"give {self.key} a place in Letter"
