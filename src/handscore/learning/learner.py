"""The learner's stored progress: attempts that save themselves, and the mastery they add up to."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import msgspec

from handscore.attempt.events import Action, Event, Evidence, Support
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.learning.log import AnswerLog, Statement
from handscore.learning.mastery import AttemptHeader, Mastery

if TYPE_CHECKING:
    from handscore.attempt.attempt import Attempt, Policy, Recorder
    from handscore.kinds.shared.exercise import Exercise

DRILL, FILE, QUIZ_SOURCE = "drill", "file", "quiz"
# Mastery is kept with the id of the last event in it, so start-up never replays a long log.
# The name changes whenever `Mastery.take` does, and the log is then replayed once.
_SNAPSHOT = "mastery-1"
_EVENTS_PER_SNAPSHOT = 100
_PAGE = 5000
_EVENT_COLUMNS = "action, blank, text, verdict, mistakes, feedback, skill, evidence"


class Learner:
    def __init__(self, folder: Path | None = None, clock: Callable[[], float] = time.time) -> None:
        self.log = AnswerLog(folder)
        self.clock = clock
        try:
            snapshot = msgspec.json.decode(self.log.value(_SNAPSHOT), type=tuple[int, Mastery])
        except msgspec.DecodeError:
            snapshot = 0, Mastery()
        self._last_event, self._mastery = snapshot
        self._last_snapshot = self._last_event
        self._abandoned = self.log.abandoned
        self._sittings: WeakKeyDictionary[Attempt, AttemptHeader] = WeakKeyDictionary()

    @property
    def mastery(self) -> Mastery:
        """Up to date with the log, answers from other windows included."""
        if self.log.abandoned and not self._abandoned:
            # The stand-in log in memory numbers its events from 1 again.
            self._abandoned, self._last_event, self._last_snapshot = True, 0, 0
        try:
            self._catch_up()
        except (ValueError, TypeError, OverflowError):
            self.log.give_up_as_damaged()
        if self._last_event - self._last_snapshot >= _EVENTS_PER_SNAPSHOT:
            self._last_snapshot = self._last_event
            self.log.set(_SNAPSHOT, _json((self._last_event, self._mastery)))
        return self._mastery

    @property
    def quiz_date(self) -> date | None:
        """The learner's next quiz, until it has passed."""
        try:
            day = date.fromisoformat(self.log.value("quiz-date"))
        except ValueError:
            return None
        return day if day >= self.today else None

    @quiz_date.setter
    def quiz_date(self, day: date | None) -> None:
        self.log.set("quiz-date", day.isoformat() if day else "")

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.clock())

    def begin(
        self,
        exercise: Exercise,
        source: str,
        support: Support | None = None,
        policy: Policy | None = None,
    ) -> Attempt:
        """A fresh attempt. Nothing is stored until something happens in it."""
        support = support or Support()
        data = _json(fields_of(exercise))
        sitting = AttemptHeader(
            os.urandom(8).hex(), source, exercise.id, exercise.title, _digest(data), support.expose
        )
        return self._attempt(sitting, exercise, policy, support, data, ())

    def open(self, exercise: Exercise, source: str, restart: bool = False) -> Attempt:
        """The half-done attempt at this very exercise, or else a fresh one."""
        fingerprint = _digest(_json(fields_of(exercise)))
        for sitting in reversed([*self.mastery.unfinished.values()]):
            if (sitting.source, sitting.fingerprint) != (source, fingerprint):
                continue
            if restart:
                self.log.write(self._insert(sitting, Event(Action.FINISH)))
            elif attempt := self.resume(sitting):
                return attempt
        return self.begin(exercise, source)

    def resume(self, sitting: AttemptHeader, policy: Policy | None = None) -> Attempt | None:
        """An attempt as it was left, from the log's own copy of the exercise."""
        stored = self.log.read("SELECT support, exercise FROM sittings WHERE id = ?", sitting.id)
        rows = self.log.read(
            f"SELECT {_EVENT_COLUMNS} FROM events WHERE sitting = ? ORDER BY id", sitting.id
        )
        try:
            [(support_data, data)] = stored
            support = msgspec.json.decode(support_data, type=Support)
            exercise = exercise_from_fields(msgspec.json.decode(data))
            return self._attempt(sitting, exercise, policy, support, data, map(_event, rows))
        except (ValueError, TypeError):
            return None

    def header_of(self, attempt: Attempt) -> AttemptHeader:
        return self._sittings[attempt]

    def latest_unfinished(self, *sources: str) -> AttemptHeader | None:
        latest = reversed(self.mastery.unfinished.values())
        return next((sitting for sitting in latest if sitting.source in sources), None)

    def _attempt(
        self,
        sitting: AttemptHeader,
        exercise: Exercise,
        policy: Policy | None,
        support: Support,
        data: str,
        history: Iterable[Event],
    ) -> Attempt:
        # Home needs the log, but not the marker.
        from handscore.attempt.attempt import PRACTICE, Attempt

        record = self._recorder(sitting, support, data)
        attempt = Attempt(exercise, policy or PRACTICE, support, history, record)
        self._sittings[attempt] = sitting
        return attempt

    def _recorder(self, sitting: AttemptHeader, support: Support, data: str) -> Recorder:
        row = (*msgspec.to_builtins(sitting).values(), _json(support), data)
        opening = (
            "INSERT OR IGNORE INTO sittings (id, source, exercise_id, title, fingerprint, expose, "
            "support, exercise) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        )

        def record(events: Sequence[Event]) -> None:
            self.log.write((opening, row), *(self._insert(sitting, event) for event in events))

        return record

    def _insert(self, sitting: AttemptHeader, event: Event) -> Statement:
        values = {**vars(event), "mistakes": " ".join(event.mistakes)}
        return (
            f"INSERT INTO events (sitting, at, {_EVENT_COLUMNS}) VALUES (?{', ?' * 9})",
            (sitting.id, self.clock(), *map(str, values.values())),
        )

    def _catch_up(self) -> None:
        while rows := self.log.read(
            "SELECT events.id, at, sitting, source, exercise_id, title, fingerprint, expose, "
            f"{_EVENT_COLUMNS} FROM events JOIN sittings ON sittings.id = sitting "
            f"WHERE events.id > ? ORDER BY events.id LIMIT {_PAGE}",
            self._last_event,
        ):
            for row in rows:
                self._mastery.take(AttemptHeader(*row[2:8]), _event(row[8:]), row[1])
                self._last_event = row[0]


def _event(row: Sequence[str]) -> Event:
    action, blank, text, verdict, mistakes, feedback, skill, evidence = row
    named = tuple(str(mistakes).split())
    return Event(Action(action), blank, text, verdict, named, feedback, skill, Evidence(evidence))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _digest(data: str) -> str:
    return hashlib.sha256(data.encode()).hexdigest()[:16]
