"""What the answer log says about the learner. All of it is derived, one event at a time."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from handscore.attempt.events import SOLVED, Action, Event, Evidence

if TYPE_CHECKING:
    from fsrs import Scheduler

STREAK_TO_MASTER = 3
NO_HELP = 2
"""Help fades by level: 0 is a worked example, 1 partly filled, 2 blank."""
RECURRING = 2.0
"""The heat at which a mistake counts as a habit. Making it adds 1."""
_HOTTEST = 3.0
# A drill built to show a mistake says much; a right answer on the same skill may say little.
_COOLED_BY_EXPOSURE, _COOLED_BY_SKILL = 1.5, 0.2
_TREND_LENGTH = 300
_MOST_UNFINISHED = 200
_DAY = timedelta(days=1).total_seconds()


@dataclass(frozen=True)
class AttemptHeader:
    """What the log knows of an attempt, besides its events."""

    id: str
    source: str
    """Where the exercise came from: a course's name, "drill", "file" or a quiz."""
    exercise_id: str
    title: str
    fingerprint: str
    """The same for exercises that hold the same data and ask the same blanks."""
    expose: str = ""


class SkillRecord(msgspec.Struct):
    tries: int = 0
    right: int = 0
    streak: list[str] = []
    """The exercises answered unaided since the last miss, up to the number needed."""
    level: int = 0
    level_attempt: str = ""
    missed_in: str = ""
    """The attempt of the latest miss, until a later attempt goes well."""
    suspect: str = ""
    """The likeliest mistake behind that miss."""
    card: dict[str, Any] | None = None
    """The fsrs card, from first mastery on."""
    reviewed: float = 0.0
    due: float = 0.0
    seen: float = 0.0

    @property
    def mastered(self) -> bool:
        return len(self.streak) >= STREAK_TO_MASTER

    def due_at(self, quiz_date: date | None) -> float:
        """A review that would fall on or after a quiz comes in the two days before it."""
        if quiz_date is None:
            return self.due
        eve = datetime.combine(quiz_date, datetime.min.time()).timestamp() - 2 * _DAY
        return min(self.due, eve) if self.reviewed < eve else self.due


class MistakeRecord(msgspec.Struct):
    count: int = 0
    heat: float = 0.0
    skill: str = ""
    attempt: str = ""
    """With `skill`, where it was last made."""


class Mastery(msgspec.Struct):
    answers: int = 0
    skills: dict[str, SkillRecord] = {}
    mistakes: dict[str, MistakeRecord] = {}
    trend: str = ""
    """The latest first tries, oldest first: 1 for right, 0 for not."""
    solved: dict[str, set[str]] = {}
    """Exercise ids, by course."""
    unfinished: dict[str, AttemptHeader] = {}
    """By attempt id, the most recent last."""

    def skill(self, skill_id: str) -> SkillRecord:
        return self.skills.get(skill_id) or SkillRecord()

    def take(self, attempt: AttemptHeader, event: Event, at: float) -> None:
        self.unfinished.pop(attempt.id, None)
        if event.action is Action.FINISH:
            if event.text == SOLVED and attempt.source.startswith("course"):
                self.solved.setdefault(attempt.source, set()).add(attempt.exercise_id)
            exposed = self.mistakes.get(attempt.expose)
            if event.text == SOLVED and exposed and exposed.attempt != attempt.id:
                exposed.heat = max(0.0, exposed.heat - _COOLED_BY_EXPOSURE)
            return
        self.unfinished[attempt.id] = attempt
        if len(self.unfinished) > _MOST_UNFINISHED:
            del self.unfinished[next(iter(self.unfinished))]
        self.answers += event.action is Action.ANSWER
        if event.evidence is not Evidence.NONE:
            self._take_first_try(attempt, event, at)

    def _take_first_try(self, attempt: AttemptHeader, event: Event, at: float) -> None:
        record = self.skills.setdefault(event.skill, SkillRecord())
        right = event.evidence in (Evidence.UNAIDED, Evidence.AIDED)
        record.tries += 1
        record.right += right
        record.seen = at
        self.trend = (self.trend + "01"[right])[-_TREND_LENGTH:]
        if not right:
            _miss(record, attempt, at)
            record.suspect = event.mistakes[0] if event.mistakes else ""
            for rank, mistake_id in enumerate(event.mistakes):
                mistake = self.mistakes.setdefault(mistake_id, MistakeRecord())
                mistake.count += not rank
                # Merely fitting an answer never makes a mistake a habit.
                rise, ceiling = (0.5, RECURRING - 1) if rank else (1.0, _HOTTEST)
                mistake.heat = max(mistake.heat, min(ceiling, mistake.heat + rise))
                mistake.skill, mistake.attempt = event.skill, attempt.id
        # A right answer just after being corrected on the same sheet proves little.
        elif record.missed_in != attempt.id:
            _succeed(record, attempt, event.evidence is Evidence.UNAIDED, at)
            for mistake in self.mistakes.values():
                if mistake.skill == event.skill and not attempt.expose:
                    mistake.heat = max(0.0, mistake.heat - _COOLED_BY_SKILL)


def _miss(record: SkillRecord, attempt: AttemptHeader, at: float) -> None:
    if record.mastered:
        _review(record, remembered=False, at=at)
    if record.missed_in != attempt.id:
        record.level = max(0, record.level - 1 - (record.level_attempt == attempt.id))
    record.streak, record.missed_in = [], attempt.id


def _succeed(record: SkillRecord, attempt: AttemptHeader, unaided: bool, at: float) -> None:
    record.missed_in = ""
    if record.level < NO_HELP and record.level_attempt != attempt.id:
        record.level, record.level_attempt = record.level + 1, attempt.id
    if not unaided:
        return
    if record.mastered:
        # Practice within a day of a review is the same review.
        if at >= min(record.due, record.reviewed + _DAY / 2):
            _review(record, remembered=True, at=at)
    elif attempt.fingerprint not in record.streak:
        record.streak = [*record.streak, attempt.fingerprint]
        if record.mastered:
            _review(record, remembered=True, at=at)


def _review(record: SkillRecord, remembered: bool, at: float) -> None:
    from fsrs import Card, Rating

    when = datetime.fromtimestamp(max(at, record.reviewed), UTC)
    stored: Any = record.card
    # Without an id, fsrs sleeps a millisecond to make one from the clock.
    card = Card.from_dict(stored) if stored else Card(card_id=0, due=when)
    card, _ = _scheduler().review_card(card, Rating.Good if remembered else Rating.Again, when)
    record.card = dict(card.to_dict())
    record.reviewed, record.due = when.timestamp(), card.due.timestamp()


@cache
def _scheduler() -> "Scheduler":
    from fsrs import Scheduler

    # The streak stands in for learning steps, and without fuzz a log always gives one schedule.
    return Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
