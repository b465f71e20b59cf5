"""What every way of running a class shares: the seats, their attempts, and the journal."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import ClassVar

from handscore.attempt.attempt import Attempt, NotAllowed
from handscore.attempt.events import Action, Event
from handscore.attempt.grading import Result
from handscore.attempt.papers import Paper, Question
from handscore.attempt.policies import Policy
from handscore.attempt.sheet import Sheet
from handscore.catalogue.quizzes import Quiz, with_secret
from handscore.catalogue.rosters import Student
from handscore.question.errors import InputError
from handscore.question.reading import LONGEST_ANSWER
from handscore.question.text import one_line
from handscore.teaching.room import admission, entries
from handscore.teaching.room.admission import Reason, Refusal
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.seats import Seat
from handscore.teaching.secret import instructor_secret

MOST_STUDENTS = 1000
MOST_REQUESTS = 10_000
"""From one student, in a whole class."""
MOST_MOVES = 50
GRACE_SECONDS = 3.0
"""For text that was typed before the close, and is still on its way."""
_NEWS = (entries.Asked | entries.Staged | entries.Ended | entries.Extended) | (
    entries.Removed | entries.Returned
)


class Room:
    """Everything goes into the journal before it takes effect. For use on one thread."""

    mode: ClassVar[str]
    policy: ClassVar[Policy]

    def __init__(self, quiz: Quiz, journal: Journal) -> None:
        self.quiz = quiz
        self.journal = journal
        self.locked = self.ended = False
        self.changes = 0
        """Goes up with everything that happens."""
        self.revision = 0
        """Goes up with what the instructor does to students' pages."""
        self.on_news: Callable[[], object] = lambda: None
        self.roster: dict[str, Student] = {}
        """By personal code. With one, no other code admits anybody new."""
        self._seats: list[Seat] = []
        self._by_token: dict[str, Seat] = {}
        self._moved_from: set[str] = set()
        """The tokens of browsers whose seats went to others."""
        self._by_personal_code: dict[str, Seat] = {}
        self._by_return_code: dict[str, Seat] = {}
        self._request = ""
        self._grace_ends = 0.0
        self._told: set[Seat] = set()
        """Those whose pages have heard of the latest close."""
        journal.replay(self._apply)
        self.resumed = bool(self.changes)
        if not self.resumed:
            codes = map(admission.new_code, (admission.CODE_LENGTH, admission.KEY_LENGTH))
            self._happen(entries.Opened(next(codes), next(codes), time.time()))
        # Students know the key, which sets this class apart, but not the secret.
        self.secret = f"{instructor_secret()} {self.opened.key}"
        self.quiz = with_secret(quiz, self.secret)

    @property
    def stage(self) -> Stage:
        raise NotImplementedError

    def questions(self, seat: Seat) -> dict[str, Question]:
        """Those that a student can turn to, in order, by the ids of their sheets."""
        raise NotImplementedError

    def graded_paper(self, seat: Seat) -> Paper | None:
        """The questions that count. Their numbers are their sheets' ids."""
        raise NotImplementedError

    def progress(self, seat: Seat) -> tuple[int, int]:
        """How many of the blanks before a student are answered, and how many there are."""
        raise NotImplementedError

    @property
    def may_show_mistakes(self) -> bool:
        """Whether the projector can name the room's mistakes without steering an answer."""
        return True

    @property
    def now(self) -> float:
        """The seconds on an exam's clock."""
        return 0.0

    def seconds_left(self, seat: Seat) -> float:
        """Below 0 once the time is up."""
        return math.inf

    def _is_current(self, sheet_id: str) -> bool:
        return True

    def _revealed(self, sheet_id: str, attempt: Attempt) -> Collection[str]:
        return attempt.asked if self.ended else ()

    def _make_room(self) -> None:
        """See that there is work for one more student."""

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.removed]

    @property
    def removed(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.removed]

    @property
    def seats_taken(self) -> int:
        """A removed student's paper is not given to anyone else."""
        return len(self._seats)

    def sheet(self, seat: Seat, sheet_id: str) -> Sheet:
        attempt = self.attempt(seat, sheet_id)
        closed = not self._is_open(seat, sheet_id)
        return attempt.sheet_in_class(closed, self._revealed(sheet_id, attempt))

    def look(self, seat: Seat) -> dict[str, Sheet]:
        """For a student's page. It may now show the answers, so its grace is over."""
        self._told.add(seat)
        return {sheet_id: self.sheet(seat, sheet_id) for sheet_id in self.questions(seat)}

    def act(
        self, seat: Seat, request: str, sheet_id: str, action: Action, blank: str, text: str
    ) -> Sheet:
        """A request that was served before changes nothing. The reply reveals nothing new."""
        attempt = self.attempt(seat, sheet_id)
        if request not in seat.served:
            text = _checked(attempt, action, blank, text)
            self._require_open(seat, sheet_id, action)
            self._request = request
            try:
                sheet = attempt.apply(action, blank, text)
            except NotAllowed as error:
                raise Refusal(Reason.CLOSED, str(error)) from error
            if request not in seat.served:
                # It changed nothing, but sent again later it might.
                self._record(seat, sheet_id, ())
            if self._is_open(seat, sheet_id):
                return sheet
        return attempt.sheet_in_class(closed=not self._is_open(seat, sheet_id))

    def _is_open(self, seat: Seat, sheet_id: str) -> bool:
        in_time = self.seconds_left(seat) > 0
        return self.stage.takes_answers and in_time and self._is_current(sheet_id)

    def _require_open(self, seat: Seat, sheet_id: str, action: Action) -> None:
        just_closed = time.monotonic() < self._grace_ends and seat not in self._told
        in_grace = (
            action is Action.DRAFT
            and (self.stage.takes_answers or just_closed)
            and self.seconds_left(seat) > -GRACE_SECONDS
            and self._is_current(sheet_id)
        )
        if not (in_grace or self._is_open(seat, sheet_id)):
            raise Refusal(Reason.CLOSED, "The question had closed, so that does not count.")
        if len(seat.served) >= MOST_REQUESTS:
            raise Refusal(Reason.CLOSED, f"A student can send {MOST_REQUESTS:,} answers in all.")

    def attempt(self, seat: Seat, sheet_id: str) -> Attempt:
        if sheet_id not in seat.attempts:
            question = self._question(seat, sheet_id)
            if question is None:
                raise Refusal(Reason.NOT_FOUND, "You have no such question.")
            record = partial(self._record, seat, sheet_id)
            seat.attempts[sheet_id] = Attempt(
                question, self.policy, None, seat.events[sheet_id], record
            )
        return seat.attempts[sheet_id]

    def _question(self, seat: Seat, sheet_id: str) -> Question | None:
        return self.questions(seat).get(sheet_id)

    def result(self, seat: Seat) -> Result | None:
        """None if nothing was asked."""
        if (paper := self.graded_paper(seat)) is None:
            return None
        graded = tuple(self.attempt(seat, str(number)).graded for number in paper.numbers)
        return Result(paper, graded, seat.name, seat.student_id)

    def results(self) -> list[Result]:
        return [*filter(None, map(self.result, self.seats))]

    def knows(self, token: str) -> bool:
        return admission.digest(token) in self._by_token

    def seat_of(self, token: str) -> Seat:
        if seat := self._by_token.get(token := admission.digest(token)):
            return _present(seat)
        moved = "Your seat has moved to another browser. If that was not you, tell your instructor."
        text = moved if token in self._moved_from else "Join the class first."
        raise Refusal(Reason.UNKNOWN, text)

    def admits(self, typed: str) -> bool:
        """Whether this is the class's code, in either form, or a student's own."""
        code = admission.plain_code(typed)
        shared = () if self.roster else (self.opened.code, self.opened.key)
        own = code in self.roster or code in self._by_return_code
        return own or any(admission.matches(code, each) for each in shared)

    @property
    def wrong_code(self) -> str:
        where = "Type the one on your slip." if self.roster else "Look at the screen again."
        return f"That is not the code. {where}"

    def join(self, token: str, code: str, name: str, student_id: str = "") -> Seat:
        """The browser chooses the token, so that a join that is sent twice seats one student."""
        if self.knows(token):
            return self.seat_of(token)
        if not self.admits(code):
            raise Refusal(Reason.WRONG_CODE, self.wrong_code)
        code, token = admission.plain_code(code), admission.digest(token)
        if seat := self._by_personal_code.get(code) or self._by_return_code.get(code):
            if _present(seat).moves >= MOST_MOVES:
                raise Refusal(Reason.SHUT, f"A seat can move {MOST_MOVES} times in all.")
            self._happen(entries.Returned(seat.number, token))
            return seat
        if student := self.roster.get(code):
            name, student_id = student.name or str(student), (student.ids or [""])[0]
        else:
            taken = {seat.name_words for seat in self._seats if not seat.removed}
            name = admission.distinct_name(admission.checked_name(name), taken)
            code, student_id = "", admission.checked_id(student_id)
        if self.ended or self.locked:
            why = "This class has ended." if self.ended else "Your instructor has locked the door."
            raise Refusal(Reason.SHUT, why)
        if self.seats_taken >= MOST_STUDENTS:
            raise Refusal(Reason.SHUT, f"The class is full: it seats {MOST_STUDENTS:,}.")
        self._make_room()
        self._happen(entries.Joined(token, name, student_id, code, self.now))
        return self._seats[-1]

    def enrol(self, students: Sequence[Student]) -> None:
        """Give a personal code to each who has none yet."""
        known = {(each.ids or [each.name])[0] for each in self.roster.values()}
        new = [each for each in students if (each.ids or [each.name])[0] not in known]
        if known and students and len(new) == len(students):
            raise InputError(
                "Nobody on this roster is in the class that it would resume. Add --new to start "
                "another."
            )
        if (count := len(self.roster) + len(new)) > MOST_STUDENTS:
            raise InputError(
                f"The roster lists {count:,} students, and a class seats {MOST_STUDENTS:,}. "
                "Split it, and run a class for each part."
            )
        codes = admission.own_codes(self.roster.keys())
        if new:
            self._happen(entries.Enrolled({next(codes): student for student in new}))

    def remove(self, seat: Seat) -> None:
        """Their work stays in the journal, but no longer counts anywhere."""
        self._happen(entries.Removed(seat.number))

    def return_code(self, seat: Seat) -> str:
        """Typed in place of the class's code, it moves a student to that browser. It works once."""
        if seat not in self._by_return_code.values():
            code = next(admission.own_codes({*self.roster, *self._by_return_code}))
            self._happen(entries.Recalled(seat.number, code))
        return next(code for code, holder in self._by_return_code.items() if holder is seat)

    def lock(self, locked: bool) -> None:
        self._happen(entries.Locked(locked))

    def end(self) -> None:
        self._happen(entries.Ended())

    def _record(self, seat: Seat, sheet_id: str, events: Sequence[Event]) -> None:
        self._happen(entries.Worked(seat.number, sheet_id, self._request, tuple(events)))

    def _happen(self, entry: Entry) -> None:
        was_open = self.stage.takes_answers
        self.journal.append(entry)
        self._apply(entry)
        if isinstance(entry, entries.Staged | entries.Ended):
            self._grace_ends = time.monotonic() + GRACE_SECONDS if was_open else 0.0
            self._told.clear()
        if isinstance(entry, _NEWS):
            self.on_news()

    def _apply(self, entry: Entry) -> None:
        self.changes += 1
        self.revision += isinstance(entry, _NEWS)
        match entry:
            case entries.Worked():
                seat = self._seats[entry.student]
                seat.events[entry.sheet] += entry.events
                seat.served.add(entry.request)
            case entries.Opened():
                self.opened = entry
            case entries.Enrolled():
                self.roster |= entry.students
            case entries.Joined():
                student = self.roster.get(entry.code)
                seat = Seat(
                    len(self._seats), entry.name, entry.student_id, entry.token, student, entry.at
                )
                self._seats.append(seat)
                self._by_token[entry.token] = seat
                if student:
                    self._by_personal_code[entry.code] = seat
            case entries.Recalled():
                self._by_return_code[entry.code] = self._seats[entry.student]
            case entries.Returned():
                seat = self._use_up_return_code(entry.student)
                self._by_token[entry.token] = self._by_token.pop(seat.token)
                self._moved_from.add(seat.token)
                seat.token, seat.moves = entry.token, seat.moves + 1
            case entries.Removed():
                self._use_up_return_code(entry.student).removed = True
            case entries.Locked():
                self.locked = entry.locked
            case entries.Ended():
                self.ended = True

    def _use_up_return_code(self, number: int) -> Seat:
        seat = self._seats[number]
        self._by_return_code = {c: s for c, s in self._by_return_code.items() if s is not seat}
        return seat


def _present(seat: Seat) -> Seat:
    if seat.removed:
        raise Refusal(Reason.REMOVED, "Your instructor has removed you from the class.")
    return seat


def _checked(attempt: Attempt, action: Action, blank: str, text: str) -> str:
    if action is Action.TICK:
        if not {*text.split()} <= {*map(str, range(len(attempt.task.samples)))}:
            raise Refusal(Reason.NOT_FOUND, "This question has no such sample.")
    elif len(text) > LONGEST_ANSWER:
        raise Refusal(Reason.TOO_LARGE, f"An answer has at most {LONGEST_ANSWER} characters.")
    elif action is not Action.FINISH and blank not in attempt.task.blanks:
        raise Refusal(Reason.NOT_FOUND, "This question has no such blank.")
    return one_line(text)


def prepared(question: Question) -> Question:
    """With its key worked out, so that no student waits for scikit-learn."""
    for blank in question.task.blanks:
        question.key[blank]
    return question
