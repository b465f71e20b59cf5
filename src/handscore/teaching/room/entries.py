"""What happens in a class, as it is stored. Replaying a class's entries restores it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Any

import msgspec

from handscore.attempt.events import Event
from handscore.catalogue.rosters import Student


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
    """`student` is a seat's number, wherever it stands."""


class Opened(_Entry, frozen=True):
    code: str
    key: str
    """The long form of the code, which the QR code carries."""
    at: float


class Enrolled(_Entry, frozen=True):
    """Students of a roster, by their personal codes."""

    students: dict[str, Student]


class Dealt(_Entry, frozen=True):
    """A paper is ready for the next student."""

    paper: dict[str, Any]


class Joined(_Entry, frozen=True):
    token: str
    """A digest, so that the file does not hold what the browser sends."""
    name: str
    student_id: str
    code: str = ""
    """A personal one."""
    at: float = 0.0


class Recalled(_Entry, frozen=True):
    """A student is given a return code."""

    student: int
    code: str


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


class Clocked(_Entry, frozen=True):
    """How long an exam has run."""

    seconds: float


class Extended(_Entry, frozen=True):
    """All of one student's extra time."""

    who: int | str
    """A seat's number, or a name or ID as the instructor typed it."""
    minutes: float


class Ended(_Entry, frozen=True):
    pass


Entry = (Opened | Enrolled | Dealt | Joined | Recalled | Returned | Removed | Locked) | (
    Worked | Continued | Asked | Staged | Clocked | Extended | Ended
)


def upgraded(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Format 1 kept drafts under "1 drafts", and second answers under "1b".

    There, a second answer that was emptied fell back on the first.
    """
    first: dict[tuple[int, str, str], str] = {}
    for entry in entries:
        if isinstance(entry, Worked):
            sheet, events = entry.sheet.removesuffix(" drafts").removesuffix("b"), entry.events
            if entry.sheet.endswith("b"):
                texts = (e.text or first.get((entry.student, sheet, e.blank), "") for e in events)
                events = tuple(replace(e, text=t) for e, t in zip(events, texts, strict=True))
            else:
                first |= {(entry.student, sheet, event.blank): event.text for event in events}
            entry = Worked(entry.student, sheet, entry.request, events)
        yield entry
