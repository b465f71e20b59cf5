"""What the answer log says about the learner. All of it is derived, one event at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from handscore.attempt.events import SOLVED, Action, Event, Evidence
from handscore.kinds import all_mistakes, all_skills
from handscore.learning.habits import FirstTry, Habits

if TYPE_CHECKING:
    from fsrs import Scheduler

    from handscore.question.step import Step

DRILL, REPAIR, TEST, FILE, QUIZ_SOURCE = "drill", "repair", "test", "file", "quiz"
STREAK_TO_MASTER = 3
NO_HELP = 2
"""Help fades by level: 0 is a worked example, 1 partly filled, 2 blank."""
_RECENT_TRIES = 20
_TREND_LENGTH = 300
_MOST_UNFINISHED = 200
_DAY = timedelta(days=1).total_seconds()


@dataclass(frozen=True)
class AttemptHeader:
    """What the log knows of an attempt, besides its events."""

    id: str
    source: str
    """Where the exercise came from: a course's name, `DRILL`, `REPAIR`, `FILE` and so on."""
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
    recent: list[tuple[str, ...] | None] = []
    """The latest first tries: None if right, or else the mistakes that fit."""
    card: dict[str, Any] | None = None
    """The fsrs card, from first mastery on."""
    reviewed: float = 0.0
    due: float = 0.0
    seen: float = 0.0

    @property
    def has_streak(self) -> bool:
        return len(self.streak) >= STREAK_TO_MASTER

    def due_at(self, quiz_date: date | None) -> float:
        """A review that would fall on or after a quiz comes in the two days before it."""
        if quiz_date is None:
            return self.due
        eve = datetime.combine(quiz_date, datetime.min.time()).timestamp() - 2 * _DAY
        return min(self.due, eve) if self.reviewed < eve else self.due


class Mastery(msgspec.Struct):
    answers: int = 0
    skills: dict[str, SkillRecord] = {}
    habits: Habits = msgspec.field(default_factory=Habits)
    trend: str = ""
    """The latest first tries, oldest first: 1 for right, 0 for not."""
    solved: dict[str, set[str]] = {}
    """Exercise ids, by course."""
    unfinished: dict[str, AttemptHeader] = {}
    """By attempt id, the most recent last."""

    def skill(self, skill_id: str) -> SkillRecord:
        return self.skills.get(skill_id) or SkillRecord()

    @property
    def studied(self) -> list[str]:
        """The skills that have been tried, in the order of teaching."""
        return [skill for skill in all_skills() if skill in self.skills]

    @property
    def live_habits(self) -> list[str]:
        return [name for name in self.habits.live if name in all_mistakes()]

    def is_shaky(self, skill: str) -> bool:
        """Whether a live habit belongs to the skill, or has shown in it."""
        return any(
            skill == all_mistakes()[name].skill or skill in self.habits.of[name].skills
            for name in self.live_habits
        )

    def is_mastered(self, skill: str) -> bool:
        return self.skill(skill).has_streak and not self.is_shaky(skill)

    def take(
        self, attempt: AttemptHeader, event: Event, at: float, step: "Callable[[], Step | None]"
    ) -> None:
        """`step` finds the event's blank, if its exercise is still to be had."""
        self.unfinished.pop(attempt.id, None)
        if event.action is Action.FINISH:
            if event.text == SOLVED and attempt.source.startswith("course"):
                self.solved.setdefault(attempt.source, set()).add(attempt.exercise_id)
            self.habits.finish(attempt.id, attempt.expose * (attempt.source == REPAIR), at)
            return
        self.unfinished[attempt.id] = attempt
        if len(self.unfinished) > _MOST_UNFINISHED:
            del self.unfinished[next(iter(self.unfinished))]
        self.answers += event.action is Action.ANSWER
        if event.evidence is not Evidence.NONE:
            self._take_first_try(attempt, event, at)
        if event.evidence not in (Evidence.NONE, Evidence.HINTED):
            self._weigh_habits(attempt, event, at, step())

    def _take_first_try(self, attempt: AttemptHeader, event: Event, at: float) -> None:
        record = self.skills.setdefault(event.skill, SkillRecord())
        right = event.evidence in (Evidence.UNAIDED, Evidence.AIDED)
        record.tries += 1
        record.right += right
        record.seen = at
        record.recent = [*record.recent[1 - _RECENT_TRIES :], None if right else event.mistakes]
        self.trend = (self.trend + "01"[right])[-_TREND_LENGTH:]
        if not right:
            _miss(record, attempt, at)
        # A right answer just after being corrected on the same sheet proves little.
        elif record.missed_in != attempt.id:
            unaided = event.evidence is Evidence.UNAIDED and attempt.source != REPAIR
            _succeed(record, attempt, unaided, at)
            if attempt.source == TEST:
                record.level = NO_HELP

    def _weigh_habits(
        self, attempt: AttemptHeader, event: Event, at: float, step: "Step | None"
    ) -> None:
        if step:
            possible = habits_showing(step)
        else:
            skill = all_skills().get(event.skill)
            possible = skill.shows.split() if skill else []
        if event.evidence is not Evidence.MISSED:
            self.habits.take_right(attempt.id, possible, event.evidence is Evidence.UNAIDED)
            return
        known = all_mistakes()
        fitting = tuple(name for name in event.mistakes if name in known and known[name].is_habit)
        answer = FirstTry(attempt.id, event.blank, event.text, event.skill)
        for name in self.habits.take_wrong(answer, fitting, possible, bool(step and step.choices)):
            if record := self.skills.get(known[name].skill):
                _miss(record, attempt, at)


def habits_showing(step: "Step") -> list[str]:
    """Those that would give this step a wrong answer."""
    from handscore.question.distinguishable import shows

    made_here = dict.fromkeys(wrong.type.id for wrong in step.wrongs if wrong.type.is_habit)
    return [name for name in made_here if shows(step, name)]


def _miss(record: SkillRecord, attempt: AttemptHeader, at: float) -> None:
    if record.has_streak:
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
    if record.has_streak:
        # Practice within a day of a review is the same review.
        if at >= min(record.due, record.reviewed + _DAY / 2):
            _review(record, remembered=True, at=at)
    elif attempt.fingerprint not in record.streak:
        record.streak = [*record.streak, attempt.fingerprint]
        if record.has_streak:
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
