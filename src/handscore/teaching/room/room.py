"""What both ways of running a class share: the students, their work, and the journal."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from handscore.attempt.attempt import Attempt, Policy
from handscore.attempt.events import Event
from handscore.attempt.papers import Paper, Question
from handscore.catalogue.quizzes import Quiz
from handscore.question.reading import LONGEST_ANSWER
from handscore.question.text import one_line
from handscore.teaching.room import door, entries
from handscore.teaching.room.door import Reason, Refusal
from handscore.teaching.room.drawing import drawn_for
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.members import Member, Sheet
from handscore.teaching.room.tally import Tally

MOST_STUDENTS = 1000
MOST_REQUESTS = 10_000
"""Answers, drafts and hints from one student, in a whole class."""
_NEWS = entries.Asked | entries.Staged | entries.Ended | entries.Removed | entries.Returned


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
        self._members: list[Member] = []
        self._by_token: dict[str, Member] = {}
        self._return_codes: dict[Member, str] = {}
        journal.replay(self._apply)
        self.resumed = bool(self.changes)
        if not self.resumed:
            codes = door.new_code(door.CODE_LENGTH), door.new_code(door.KEY_LENGTH)
            self._happen(entries.Opened(*codes, time.time()))
        self.quiz = drawn_for(quiz, self.opened.key)

    @property
    def stage(self) -> Stage:
        raise NotImplementedError

    def sheet_ids(self, member: Member) -> list[str]:
        """The sheets that a student can turn to, in order."""
        raise NotImplementedError

    def sheet(self, member: Member, sheet_id: str) -> Sheet:
        raise NotImplementedError

    def progress(self, member: Member) -> tuple[int, int]:
        """How many of the blanks before a student are answered, and how many there are."""
        raise NotImplementedError

    def has_started(self, member: Member) -> bool:
        return self.progress(member)[0] > 0

    def tally(self) -> Tally:
        raise NotImplementedError

    def handed_in(self, member: Member) -> tuple[Paper, Sequence[Mapping[str, str]]] | None:
        """A student's paper and the answers that count. None if nothing was asked."""
        raise NotImplementedError

    def _answer(self, member: Member, sheet_id: str, blank: str, text: str) -> None:
        raise NotImplementedError

    def _draft(self, member: Member, sheet_id: str, blank: str, text: str) -> None:
        """Where nothing is marked at once, a draft is as good as an answer."""
        self._answer(member, sheet_id, blank, text)

    def _hint(self, member: Member, sheet_id: str, blank: str) -> None:
        raise Refusal(Reason.CLOSED, "This class has no hints.")

    def _finish(self, member: Member, sheet_id: str) -> None:
        raise Refusal(Reason.CLOSED, "Your instructor closes the question.")

    @property
    def students(self) -> list[Member]:
        return [member for member in self._members if not member.removed]

    @property
    def removed(self) -> list[Member]:
        return [member for member in self._members if member.removed]

    @property
    def seats_taken(self) -> int:
        """A removed student's paper is not given to anyone else."""
        return len(self._members)

    def current(self, member: Member) -> Sheet | None:
        """The first sheet that a student can still answer."""
        sheets = (self.sheet(member, each) for each in self.sheet_ids(member))
        return next((sheet for sheet in sheets if sheet.takes_answers), None)

    def knows(self, token: str) -> bool:
        return door.digest(token) in self._by_token

    def member(self, token: str) -> Member:
        member = self._by_token.get(door.digest(token))
        if member is None:
            raise Refusal(Reason.UNKNOWN, "Join the class first.")
        if member.removed:
            raise Refusal(Reason.REMOVED, "Your instructor has removed you from the class.")
        return member

    def admits(self, code: str) -> bool:
        """Whether this is the class's code, in either form, or a student's return code."""
        known = (self.opened.code, self.opened.key, *self._return_codes.values())
        return any(door.matches(code, each) for each in known)

    def join(self, token: str, code: str, name: str, student_id: str = "") -> Member:
        """The browser chooses the token, so that a join that is sent twice seats one student."""
        if self.knows(token):
            return self.member(token)
        if not self.admits(code):
            raise Refusal(Reason.WRONG_CODE, door.WRONG_CODE)
        for member, return_code in self._return_codes.items():
            if door.matches(code, return_code):
                self._happen(entries.Returned(member.number, door.digest(token)))
                return member
        name, student_id = door.checked_name(name), door.checked_id(student_id)
        if self.ended or self.locked:
            why = "This class has ended." if self.ended else "Your instructor has locked the door."
            raise Refusal(Reason.SHUT, why)
        if self.seats_taken >= MOST_STUDENTS:
            raise Refusal(Reason.SHUT, f"The class is full: it seats {MOST_STUDENTS:,}.")
        name = door.distinct_name(name, {member.name_words for member in self.students})
        self._seat()
        self._happen(entries.Joined(door.digest(token), name, student_id))
        return self._members[-1]

    def _seat(self) -> None:
        """Make sure that there is work for one more student."""

    def answer(self, member: Member, request: str, sheet_id: str, blank: str, text: str) -> None:
        text = _checked(text)
        if self._is_new(member, request, sheet_id, blank):
            self._answer(member, sheet_id, blank, text)

    def draft(self, member: Member, request: str, sheet_id: str, blank: str, text: str) -> None:
        """What stands in a box unchecked. It gets no verdict, and is graded if nothing else is."""
        text = _checked(text)
        if self._is_new(member, request, sheet_id, blank):
            self._draft(member, sheet_id, blank, text)

    def hint(self, member: Member, request: str, sheet_id: str, blank: str) -> None:
        if self._is_new(member, request, sheet_id, blank):
            self._hint(member, sheet_id, blank)

    def finish(self, member: Member, request: str, sheet_id: str) -> None:
        if self._is_new(member, request, sheet_id, None):
            self._finish(member, sheet_id)

    def _is_new(self, member: Member, request: str, sheet_id: str, blank: str | None) -> bool:
        """False for a request that was served before. One that cannot be served is refused."""
        if request in member.served:
            return False
        sheet = self.sheet(member, sheet_id)
        if blank is not None and blank not in sheet.question.task.blanks:
            raise Refusal(Reason.NOT_FOUND, "This question has no such blank.")
        if not sheet.takes_answers:
            raise Refusal(Reason.CLOSED, "The question had closed, so that does not count.")
        if len(member.served) >= MOST_REQUESTS:
            raise Refusal(Reason.CLOSED, f"A student can send {MOST_REQUESTS:,} answers in all.")
        member.request = request
        return True

    def remove(self, member: Member) -> None:
        """Their work stays in the journal, but no longer counts anywhere."""
        self._happen(entries.Removed(member.number))

    def return_code(self, member: Member) -> str:
        """Typed in place of the class's code, it moves a student to that browser. It works once."""
        return self._return_codes.setdefault(member, door.new_code(door.RETURN_CODE_LENGTH))

    def lock(self, locked: bool) -> None:
        self._happen(entries.Locked(locked))

    def end(self) -> None:
        self._happen(entries.Ended())

    def _attempt(self, member: Member, name: str, question: Question) -> Attempt:
        if name not in member.attempts:
            record = partial(self._record, member, name)
            attempt = Attempt(question, self.policy, None, member.events[name], record)
            member.attempts[name] = attempt
        return member.attempts[name]

    def _record(self, member: Member, name: str, events: Sequence[Event]) -> None:
        self._happen(entries.Worked(member.number, name, member.request, tuple(events)))

    def _happen(self, entry: Entry) -> None:
        self.journal.append(entry)
        self._apply(entry)
        if isinstance(entry, _NEWS):
            self.on_news()

    def _apply(self, entry: Entry) -> None:
        self.changes += 1
        self.revision += isinstance(entry, _NEWS)
        match entry:
            case entries.Opened():
                self.opened = entry
            case entries.Joined():
                member = Member(len(self._members), entry.name, entry.student_id, entry.token)
                self._members.append(member)
                self._by_token[entry.token] = member
            case entries.Returned():
                member = self._members[entry.student]
                self._return_codes.pop(member, None)
                self._by_token[entry.token] = self._by_token.pop(member.token)
                member.token = entry.token
            case entries.Removed():
                self._members[entry.student].removed = True
                self._return_codes.pop(self._members[entry.student], None)
            case entries.Locked():
                self.locked = entry.locked
            case entries.Worked():
                self._members[entry.student].events[entry.sheet] += entry.events
                self._members[entry.student].served.add(entry.request)
            case entries.Ended():
                self.ended = True


def _checked(text: str) -> str:
    if len(text) > LONGEST_ANSWER:
        raise Refusal(Reason.TOO_LARGE, f"An answer has at most {LONGEST_ANSWER} characters.")
    return one_line(text)


def no_such_sheet() -> Refusal:
    return Refusal(Reason.NOT_FOUND, "You have no such question.")


def prepared(question: Question) -> Question:
    """With its key worked out, so that no student waits for scikit-learn."""
    for blank in question.task.blanks:
        question.key[blank]
    return question
