"""What the answer log keeps of a quiz besides its answers: the paper, the clock, who sits it."""

from typing import Any

import msgspec

from handscore.learning.log import AnswerLog, Statement
from handscore.learning.mastery import AttemptHeader

# Each run is a named value of the log. The number is the version of `RunState`.
_NAME, _FIRST_NAME = "quiz-run-2 ", "quiz-run-1 "
_NAMED_LIKE = "SELECT name, value FROM settings WHERE name LIKE ?"
_DELETE = "DELETE FROM settings WHERE name = ?"


class Signature(msgspec.Struct, frozen=True):
    """What a student puts at the top of an instructor's paper."""

    name: str = ""
    student_id: str = ""


class RunState(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    slot: str
    """What was asked for: a mock, a quiz as it then stood, or an instructor's paper."""
    title: str
    paper: dict[str, Any]
    attempts: tuple[AttemptHeader, ...]
    """By question. Every window writes its answers under these."""
    minutes: float | None
    signature: Signature | None = None
    folder: str = "."
    """Where the hand-in goes."""
    restarts: int = 0
    seconds: float = 0.0
    question: int = 0
    touched: float = 0.0
    """When it was begun, or last answered."""
    handed_in: str = ""
    """When, in ISO 8601."""


def stored_runs(log: AnswerLog) -> list[RunState]:
    """The latest first. One that cannot be read is passed over."""
    states = {}
    for name, text in log.read(_NAMED_LIKE, f"{_FIRST_NAME}%"):
        if state := _from_first_version(text):
            states[state.id] = state
            log.write(_storing(state), (_DELETE, (name,)))
    for _, text in log.read(_NAMED_LIKE, f"{_NAME}%"):
        if state := _decoded(text):
            states[state.id] = state
    return sorted(states.values(), key=lambda state: -state.touched)


def stored_run(log: AnswerLog, run_id: str) -> RunState | None:
    return _decoded(log.value(_NAME + run_id))


def store_run(log: AnswerLog, state: RunState) -> None:
    log.write(_storing(state))


def forget_run(log: AnswerLog, state: RunState) -> None:
    """Its answers stay in the log."""
    log.write((_DELETE, (_NAME + state.id,)))


def _storing(state: RunState) -> Statement:
    """Once it is handed in, no window that has yet to notice can open it again."""
    return (
        "INSERT INTO settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
        """ WHERE instr(value, '"handed_in":""')""",
        (_NAME + state.id, msgspec.json.encode(state).decode()),
    )


def _decoded(text: str) -> RunState | None:
    try:
        return msgspec.json.decode(text, type=RunState)
    except (msgspec.DecodeError, TypeError):
        return None


def _from_first_version(text: str) -> RunState | None:
    """Its slot held a student's name, or a digest of the quiz that cannot be made again."""
    try:
        old = msgspec.json.decode(text)
        slot = old["slot"].partition("/")[0].split()
        if slot[0] == "quiz":
            slot[1] = old["paper"]["quiz_id"]
        attempts = [old["sittings"][str(index)] for index in range(len(old["sittings"]))]
        who = old["candidate"]
        changes = {
            "id": attempts[0]["id"],
            "slot": " ".join(slot),
            "attempts": attempts,
            "signature": who,
            "folder": who["folder"] if who else ".",
        }
        return msgspec.convert(old | changes, RunState)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
