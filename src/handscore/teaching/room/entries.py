"""What happens in a class, as it is stored. Replaying a class's entries restores it."""

from enum import StrEnum
from typing import Any

import msgspec

from handscore.attempt.events import Event


class Stage(StrEnum):
    """Where a class stands. One at its own pace is answering until it ends."""

    WAITING = "waiting"
    ANSWERING = "answering"
    DISCUSSING = "discussing"
    AGAIN = "again"
    COMPARING = "comparing"
    REVEALING = "revealing"
    ENDED = "ended"

    @property
    def takes_answers(self) -> bool:
        return self in (Stage.ANSWERING, Stage.AGAIN)


class _Entry(msgspec.Struct, frozen=True, tag=str.lower, tag_field="what"):
    pass


class Opened(_Entry, frozen=True):
    code: str
    key: str
    """The long form of the code, which the QR code carries."""
    at: float


class Dealt(_Entry, frozen=True):
    """A paper is ready for the next student."""

    paper: dict[str, Any]


class Joined(_Entry, frozen=True):
    token: str
    """A digest, so that the file lets nobody in."""
    name: str
    student_id: str


class Returned(_Entry, frozen=True):
    """A student carries on in another browser."""

    student: int
    token: str


class Removed(_Entry, frozen=True):
    student: int


class Locked(_Entry, frozen=True):
    locked: bool


class Worked(_Entry, frozen=True):
    student: int
    sheet: str
    request: str
    """The browser's name for the request, by which a resent one is known."""
    events: tuple[Event, ...]


class Continued(_Entry, frozen=True):
    """A student's answers led on to another exercise."""

    student: int
    sheet: str
    exercise: dict[str, Any]


class Asked(_Entry, frozen=True):
    """The whole room gets a question: the quiz's `item`, or a fresh one like it."""

    item: int
    fresh: bool
    exercise: dict[str, Any]


class Staged(_Entry, frozen=True):
    stage: Stage
    steps: int = 0
    """How many blanks of the worked solution are revealed."""


class Ended(_Entry, frozen=True):
    pass


Entry = (
    Opened | Dealt | Joined | Returned | Removed | Locked | Worked | Continued | Asked | Staged
) | Ended
