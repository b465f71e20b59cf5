"""A class under exam conditions: a paper each, no hints or verdicts, and a clock."""

import math
from time import monotonic

from handscore.attempt.papers import Question
from handscore.attempt.policies import EXAM
from handscore.catalogue.quizzes import Quiz
from handscore.catalogue.rosters import id_key, name_words
from handscore.question.errors import InputError, suggestion
from handscore.teaching.room import entries
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.room import GRACE_SECONDS
from handscore.teaching.room.seats import Seat
from handscore.teaching.room.self_paced import SelfPacedRoom

_SECONDS_BETWEEN_SAVES = 3


class ExamRoom(SelfPacedRoom):
    """A student's minutes run from the start, or from joining if that is later.

    The clock runs only while the server does, so a crash costs nobody any time.
    """

    mode = "exam"
    policy = EXAM

    def __init__(self, quiz: Quiz, journal: Journal) -> None:
        self._started = False
        self._saved_seconds = 0.0
        self._extra: dict[int | str, float] = {}
        super().__init__(quiz, journal)
        self.run_clock()

    def run_clock(self) -> None:
        """On from where it was last saved. Call it again once students can reach the class."""
        self._zero = monotonic() - self._saved_seconds

    @property
    def stage(self) -> Stage:
        return super().stage if self._started or self.ended else Stage.WAITING

    @property
    def now(self) -> float:
        return monotonic() - self._zero if self._started else 0.0

    @property
    def may_show_mistakes(self) -> bool:
        return self.ended

    def questions(self, seat: Seat) -> dict[str, Question]:
        return {} if self.stage is Stage.WAITING else super().questions(seat)

    def start(self) -> None:
        if self.stage is Stage.WAITING:
            self._happen(entries.Staged(Stage.ANSWERING))
            self.run_clock()

    def keep_time(self) -> None:
        """Call this every second or so."""
        is_due = self.now - self._saved_seconds >= _SECONDS_BETWEEN_SAVES
        if is_due and self.quiz.minutes and not self.ended:
            self._happen(entries.Clocked(self.now))

    def seconds_left(self, seat: Seat) -> float:
        minutes = (self.quiz.minutes or math.inf) + self.extra_minutes(seat)
        return minutes * 60 - max(0.0, self.now - seat.joined_at)

    @property
    def is_out_of_time(self) -> bool:
        """Whether nothing more can come from anyone who has joined."""
        seats = self.seats
        return bool(seats) and all(self.seconds_left(seat) <= -GRACE_SECONDS for seat in seats)

    def extra_minutes(self, seat: Seat) -> float:
        if seat.number in self._extra:
            return self._extra[seat.number]
        return max((m for who, m in self._extra.items() if _is_for(who, seat)), default=0.0)

    @property
    def unclaimed_extras(self) -> int:
        """How many names with extra time nobody has joined under. A roster's are known to fit."""
        names = [who for who in self._extra if isinstance(who, str) and not self.roster]
        return sum(not any(_is_for(who, seat) for seat in self.seats) for who in names)

    def extend(self, who: Seat | str, minutes: float) -> None:
        """Set all of a student's extra time. A name or ID may be given before they join."""
        if not self.quiz.minutes:
            raise InputError("This quiz has no time limit to add to. Give it `minutes`.")
        if isinstance(who, str) and self.roster:
            self._require_one_called(who)
        key = who if isinstance(who, str) else who.number
        if self._extra.get(key) != minutes:
            self._happen(entries.Extended(key, minutes))

    def _require_one_called(self, who: str) -> None:
        students = self.roster.values()
        found = [each for each in students if _is_called(who, each.name, each.ids)]
        if not found:
            near = suggestion(who, (each.name for each in students))
            raise InputError(f'--extra: nobody on the roster has the name or ID "{who}".{near}')
        if len(found) > 1:
            raise InputError(f'--extra: {len(found)} students are called "{who}". Give the ID.')

    def _apply(self, entry: Entry) -> None:
        super()._apply(entry)
        if isinstance(entry, entries.Staged):
            self._started = True
        elif isinstance(entry, entries.Clocked):
            self._saved_seconds = entry.seconds
        elif isinstance(entry, entries.Extended):
            self._extra[entry.who] = entry.minutes


def _is_for(who: int | str, seat: Seat) -> bool:
    ids = seat.student.ids if seat.student else [seat.student_id]
    return isinstance(who, str) and _is_called(who, seat.name, ids)


def _is_called(who: str, name: str, ids: list[str]) -> bool:
    return name_words(who) == name_words(name) or id_key(who) in map(id_key, filter(None, ids))
