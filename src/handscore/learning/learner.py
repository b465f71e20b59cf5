"""The learner's stored progress: attempts that save themselves, and the mastery they add up to."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import msgspec

from handscore.attempt.events import Action, Event, Evidence, Support
from handscore.attempt.policies import PRACTICE, QUIZ, Policy
from handscore.catalogue.course import bundled_course
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.learning.log import AnswerLog, Statement
from handscore.learning.mastery import DRILL, FILE, QUIZ_SOURCE, AttemptHeader, Mastery
from handscore.question.task import Task

if TYPE_CHECKING:
    from handscore.attempt.attempt import Attempt, Recorder
    from handscore.attempt.papers import Question
    from handscore.attempt.sheet import Sheet
    from handscore.kinds.shared.exercise import Exercise
    from handscore.question.step import Step

__all__ = ["DRILL", "FILE", "QUIZ_SOURCE", "Learner", "new_header"]

# Mastery is kept with the id of the last event in it, so start-up never replays a long log.
# The name changes whenever `Mastery.take` does, and the log is then replayed once.
_SNAPSHOT = "mastery-3"
_EVENTS_PER_SNAPSHOT = 100
_PAGE = 5000
# Habits forget, so a replay reopens the exercises of only so many of the latest events.
_REOPENED_EVENTS = 3000
_EXERCISES_KEPT = 60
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
        self._exercises: dict[str, Exercise | None] = {}
        self._snapshot_is_due = False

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
        if self._snapshot_is_due or self._last_event - self._last_snapshot >= _EVENTS_PER_SNAPSHOT:
            self._last_snapshot, self._snapshot_is_due = self._last_event, False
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
        policy: Policy = PRACTICE,
    ) -> Attempt:
        """A fresh attempt. Nothing is stored until something happens in it."""
        support = support or Support()
        header = new_header(exercise, source, support.expose)
        return self._attempt(header, exercise, support, (), policy)

    def open(self, exercise: Exercise, source: str, restart: bool = False) -> Attempt:
        """The half-done attempt at this very exercise, or else a fresh one."""
        fingerprint = _fingerprint(exercise)
        for header in reversed([*self.mastery.unfinished.values()]):
            # An upgrade may reword a bundled exercise. It is finished as it was begun.
            is_reworded = source == bundled_course().name and header.exercise_id == exercise.id
            if header.source != source or not (header.fingerprint == fingerprint or is_reworded):
                continue
            if restart:
                self.log.write(self._insert(header, Event(Action.FINISH)))
            elif attempt := self.resume(header):
                return attempt
        return self.begin(exercise, source)

    def latest(self, exercise: Exercise, source: str) -> Attempt:
        """The last attempt at this very exercise, even if it is finished, or else a fresh one."""
        found = self.log.read(
            "SELECT id, source, exercise_id, title, fingerprint, expose FROM sittings "
            "WHERE source = ? AND fingerprint = ? ORDER BY rowid DESC LIMIT 1",
            source,
            _fingerprint(exercise),
        )
        return (self.resume(AttemptHeader(*found[0])) if found else None) or self.begin(
            exercise, source
        )

    def sequel_to(self, sheet: Sheet) -> Attempt | None:
        return self.open(sheet.sequel, FILE) if sheet.sequel else None

    def resume(self, header: AttemptHeader) -> Attempt | None:
        """An attempt as it was left, from the log's own copy of the exercise."""
        stored = self.log.read("SELECT support FROM sittings WHERE id = ?", header.id)
        try:
            support = msgspec.json.decode(stored[0][0], type=Support)
            exercise = self.exercise_of(header.id)
            events = self._events(header)
            return self._attempt(header, exercise, support, events) if exercise else None
        except (ValueError, TypeError, IndexError):
            return None

    def exercise_of(self, attempt_id: str) -> Exercise | None:
        """None where the log has no copy that can be opened."""
        if attempt_id not in self._exercises:
            stored = self.log.read("SELECT exercise FROM sittings WHERE id = ?", attempt_id)
            try:
                self._keep(attempt_id, exercise_from_fields(msgspec.json.decode(stored[0][0])))
            except (ValueError, TypeError, IndexError, AttributeError):
                self._keep(attempt_id, None)
        return self._exercises[attempt_id]

    def step_of(self, attempt_id: str, blank: str) -> Step | None:
        exercise = self.exercise_of(attempt_id)
        return exercise.key().steps.get(blank) if exercise else None

    def _likely_mistakes(self) -> list[str]:
        """For the marker, when several fit an answer."""
        habits = self.mastery.habits
        return habits.live + habits.suspected

    def in_quiz(self, header: AttemptHeader, question: Question | Task) -> Attempt:
        """A question as the log has it now."""
        from handscore.attempt.attempt import Attempt

        try:
            events = self._events(header)
        except (ValueError, TypeError):
            self.log.give_up_as_damaged()
            events = []
        exercise = None if isinstance(question, Task) else question.exercise
        record = self._recorder(header, Support(), exercise)
        return Attempt(question, QUIZ, None, events, record, self._likely_mistakes)

    def header_of(self, attempt: Attempt) -> AttemptHeader:
        return self._headers[attempt]

    def latest_unfinished(self, *sources: str) -> AttemptHeader | None:
        latest = reversed(self.mastery.unfinished.values())
        return next((header for header in latest if header.source in sources), None)

    def _events(self, header: AttemptHeader) -> list[Event]:
        query = f"SELECT {_EVENT_COLUMNS} FROM events WHERE sitting = ? ORDER BY id"
        return [*map(_event, self.log.read(query, header.id))]

    def _keep(self, attempt_id: str, exercise: Exercise | None) -> None:
        self._exercises[attempt_id] = exercise
        if len(self._exercises) > _EXERCISES_KEPT:
            del self._exercises[next(iter(self._exercises))]

    def _attempt(
        self,
        header: AttemptHeader,
        exercise: Exercise,
        support: Support,
        history: Iterable[Event],
        policy: Policy = PRACTICE,
    ) -> Attempt:
        # Home needs the log, but not the marker.
        from handscore.attempt.attempt import Attempt

        record = self._recorder(header, support, exercise)
        attempt = Attempt(exercise, policy, support, history, record, self._likely_mistakes)
        self._headers[attempt] = header
        return attempt

    def _recorder(
        self, header: AttemptHeader, support: Support, exercise: Exercise | None
    ) -> Recorder:
        self._keep(header.id, exercise)
        data = _json(fields_of(exercise) if exercise else {})
        row = (*msgspec.to_builtins(header).values(), _json(support), data)
        opening = (
            "INSERT OR IGNORE INTO sittings (id, source, exercise_id, title, fingerprint, expose, "
            "support, exercise) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        )

        def record(events: Sequence[Event]) -> None:
            self.log.write((opening, row), *(self._insert(header, event) for event in events))
            if events[-1].action is Action.FINISH:
                # Now, so that the next start has nothing to replay.
                self._snapshot_is_due = True
                _ = self.mastery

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
            [(latest,)] = self.log.read("SELECT max(id) FROM events") or [(0,)]
            for row in rows:
                header, event = AttemptHeader(*row[2:8]), _event(row[8:])
                reopens = row[0] > latest - _REOPENED_EVENTS
                self._snapshot_is_due |= bool(event.evidence) and header.id not in self._exercises
                step = partial(self.step_of, header.id, event.blank) if reopens else lambda: None
                self._mastery.take(header, event, row[1], step)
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
