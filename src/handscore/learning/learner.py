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
from handscore.attempt.policies import PRACTICE, QUIZ
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.learning.log import AnswerLog, Statement
from handscore.learning.mastery import AttemptHeader, Mastery
from handscore.question.task import Task

if TYPE_CHECKING:
    from handscore.attempt.attempt import Attempt, Recorder
    from handscore.attempt.papers import Question
    from handscore.attempt.sheet import Sheet
    from handscore.kinds.shared.exercise import Exercise

DRILL, FILE, QUIZ_SOURCE = "drill", "file", "quiz"
# Mastery is kept with the id of the last event in it, so start-up never replays a long log.
# The name changes whenever `Mastery.take` does, and the log is then replayed once.
_SNAPSHOT = "mastery-2"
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
        self._headers: WeakKeyDictionary[Attempt, AttemptHeader] = WeakKeyDictionary()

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

    def begin(self, exercise: Exercise, source: str, support: Support | None = None) -> Attempt:
        """A fresh attempt. Nothing is stored until something happens in it."""
        support = support or Support()
        return self._attempt(new_header(exercise, source, support.expose), exercise, support, ())

    def open(self, exercise: Exercise, source: str, restart: bool = False) -> Attempt:
        """The half-done attempt at this very exercise, or else a fresh one."""
        fingerprint = _fingerprint(exercise)
        for header in reversed([*self.mastery.unfinished.values()]):
            if (header.source, header.fingerprint) != (source, fingerprint):
                continue
            if restart:
                self.log.write(self._insert(header, Event(Action.FINISH)))
            elif attempt := self.resume(header):
                return attempt
        return self.begin(exercise, source)

    def sequel_to(self, sheet: Sheet) -> Attempt | None:
        return self.open(sheet.sequel, FILE) if sheet.sequel else None

    def resume(self, header: AttemptHeader) -> Attempt | None:
        """An attempt as it was left, from the log's own copy of the exercise."""
        stored = self.log.read("SELECT support, exercise FROM sittings WHERE id = ?", header.id)
        try:
            [(support_data, data)] = stored
            support = msgspec.json.decode(support_data, type=Support)
            exercise = exercise_from_fields(msgspec.json.decode(data))
            return self._attempt(header, exercise, support, self._events(header))
        except (ValueError, TypeError):
            return None

    def in_quiz(self, header: AttemptHeader, question: Question | Task) -> Attempt:
        """A question as the log has it now. Its data is kept with the quiz's paper."""
        from handscore.attempt.attempt import Attempt

        try:
            events = self._events(header)
        except (ValueError, TypeError):
            self.log.give_up_as_damaged()
            events = []
        return Attempt(question, QUIZ, None, events, self._recorder(header, Support(), "{}"))

    def header_of(self, attempt: Attempt) -> AttemptHeader:
        return self._headers[attempt]

    def latest_unfinished(self, *sources: str) -> AttemptHeader | None:
        latest = reversed(self.mastery.unfinished.values())
        return next((header for header in latest if header.source in sources), None)

    def _habits(self) -> list[str]:
        made = self.mastery.mistakes
        return sorted(
            (each for each in made if made[each].count), key=lambda each: -made[each].count
        )

    def _events(self, header: AttemptHeader) -> list[Event]:
        query = f"SELECT {_EVENT_COLUMNS} FROM events WHERE sitting = ? ORDER BY id"
        return [*map(_event, self.log.read(query, header.id))]

    def _attempt(
        self, header: AttemptHeader, exercise: Exercise, support: Support, history: Iterable[Event]
    ) -> Attempt:
        # Home needs the log, but not the marker.
        from handscore.attempt.attempt import Attempt

        record = self._recorder(header, support, _json(fields_of(exercise)))
        attempt = Attempt(exercise, PRACTICE, support, history, record, self._habits)
        self._headers[attempt] = header
        return attempt

    def _recorder(self, header: AttemptHeader, support: Support, data: str) -> Recorder:
        row = (*msgspec.to_builtins(header).values(), _json(support), data)
        opening = (
            "INSERT OR IGNORE INTO sittings (id, source, exercise_id, title, fingerprint, expose, "
            "support, exercise) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        )

        def record(events: Sequence[Event]) -> None:
            self.log.write((opening, row), *(self._insert(header, event) for event in events))

        return record

    def _insert(self, header: AttemptHeader, event: Event) -> Statement:
        values = {**vars(event), "mistakes": " ".join(event.mistakes)}
        return (
            f"INSERT INTO events (sitting, at, {_EVENT_COLUMNS}) VALUES (?{', ?' * 9})",
            (header.id, self.clock(), *map(str, values.values())),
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


def new_header(exercise: Exercise | Task, source: str, expose: str = "") -> AttemptHeader:
    known = ("", "") if isinstance(exercise, Task) else (exercise.id, _fingerprint(exercise))
    return AttemptHeader(os.urandom(8).hex(), source, known[0], exercise.title, known[1], expose)


def _event(row: Sequence[str]) -> Event:
    action, blank, text, verdict, mistakes, feedback, skill, evidence = row
    named = tuple(str(mistakes).split())
    return Event(Action(action), blank, text, verdict, named, feedback, skill, Evidence(evidence))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _fingerprint(exercise: Exercise) -> str:
    return hashlib.sha256(_json(fields_of(exercise)).encode()).hexdigest()[:16]
