"""What happens in an attempt. Replaying an attempt's events restores it."""

from dataclasses import dataclass
from enum import StrEnum

import msgspec


class Action(StrEnum):
    ANSWER = "answer"
    DRAFT = "draft"
    HINT = "hint"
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
