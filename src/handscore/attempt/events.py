"""What happens in an attempt. Replaying an attempt's events restores it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import msgspec

from handscore.question.hints import Equation


class Action(StrEnum):
    DRAFT = "draft"
    """Type into a box."""
    ANSWER = "answer"
    """Check a box."""
    HINT = "hint"
    WORKED = "worked"
    """Ask for a blank's worked step. It is stored as a hint with this for its text."""
    TICK = "tick"
    FINISH = "finish"


class Evidence(StrEnum):
    """What an event says about the blank's skill. Only a blank's first real try says anything."""

    NONE = ""
    UNAIDED = "unaided"
    AIDED = "aided"
    MISSED = "missed"
    HINTED = "hinted"


SOLVED = "solved"
"""The text of a finish event when every blank was right."""
HELD_BACK = "held back"
"""The text of a hint that was refused. That of one that was given is its number."""


def ticks_text(samples: Iterable[int]) -> str:
    return " ".join(map(str, sorted(samples)))


@dataclass(frozen=True)
class Event:
    action: Action
    blank: str = ""
    text: str = ""
    verdict: str = ""
    mistakes: tuple[str, ...] = ()
    feedback: str = ""
    skill: str = ""
    evidence: Evidence = Evidence.NONE


class Support(msgspec.Struct, frozen=True, omit_defaults=True):
    """The help that a drill starts with, and why it was set."""

    given: dict[str, str] = {}
    """Blanks that are filled in already."""
    example: str = ""
    """A worked step, shown before the first answer."""
    reason: str = ""
    expose: str = ""
    """The mistake that the drill was built to show up."""
    working: tuple[Equation, ...] = ()
    """The example's lines."""
