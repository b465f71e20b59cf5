"""A class in which each student works through a paper of their own, with hints and verdicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from handscore.attempt.attempt import PRACTICE, Attempt
from handscore.attempt.events import Action, Event, Evidence
from handscore.attempt.paper_files import paper_fields, paper_from_fields
from handscore.attempt.papers import Paper, Question, papers_of
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.catalogue.quizzes import Quiz
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.marking import Verdict, mark
from handscore.teaching.room import entries
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.members import Member, Sheet
from handscore.teaching.room.room import MOST_STUDENTS, Room, no_such_sheet
from handscore.teaching.room.tally import Tally


class SelfPacedRoom(Room):
    """Sheets are named after their questions: "1", "2", and "2+" for what follows from 2."""

    mode = "self-paced"
    policy = PRACTICE

    def __init__(self, quiz: Quiz, journal: Journal) -> None:
        self.papers: list[Paper] = []
        self._paper_by_member: list[Paper] = []
        self._sequels: dict[int, dict[str, Question]] = defaultdict(dict)
        self._most_papers = MOST_STUDENTS if quiz.varies else 1
        super().__init__(quiz, journal)
        self._undealt = papers_of(self.quiz, MOST_STUDENTS, tuple(self.papers))

    @property
    def stage(self) -> Stage:
        return Stage.ENDED if self.ended else Stage.ANSWERING

    def papers_short(self, students: int) -> int:
        """How many more papers it takes to give so many students one each."""
        return max(0, min(students, self._most_papers) - len(self.papers))

    def deal(self) -> None:
        """Make one more paper. If the quiz gives out, those that there are go round again."""
        if not self.papers_short(MOST_STUDENTS):
            return
        try:
            paper = next(self._undealt)
        except (InputError, StopIteration):
            self._most_papers = len(self.papers)
            if not self.papers:
                raise
            return
        self.journal.append(entries.Dealt(paper_fields(paper)))
        self._keep(paper)

    def _seat(self) -> None:
        if self.papers_short(self.seats_taken + 1):
            self.deal()

    def paper_of(self, member: Member) -> Paper:
        return self._paper_by_member[member.number]

    def sheet_ids(self, member: Member) -> list[str]:
        return sorted(self._questions(member), key=lambda name: (int(name.rstrip("+")), name))

    def sheet(self, member: Member, sheet_id: str) -> Sheet:
        attempt, question = self._work(member, sheet_id)
        over = attempt.finished or self.ended
        hints = {
            blank: (taken - 1) % (len(question.key[blank].hints) + 1) + 1
            for blank, taken in attempt.hints_taken.items()
        }
        texts, marks = attempt.texts, attempt.marks
        if self.ended and question.points:
            # Beside the score stand the answers that earned it, not the corrected ones.
            texts = self._graded(member, sheet_id, question)
            marks = mark(question.key, texts)
        return Sheet(
            sheet_id,
            question,
            texts,
            marks,
            views=[view for view in question.task.views if over or attempt.is_open(view)],
            takes_answers=not over,
            hints=hints,
            worked=attempt.asked if over else (),
            outcome=attempt.outcome if over else "",
            leads_on=f"{sheet_id}+" in self._sequels[member.number],
        )

    def progress(self, member: Member) -> tuple[int, int]:
        attempts = [self._attempt(member, *each) for each in self._questions(member).items()]
        done = (len(a.asked) if a.finished else len(a.marks) for a in attempts)
        return sum(done), sum(len(attempt.asked) for attempt in attempts)

    def has_started(self, member: Member) -> bool:
        """A hint or an unchecked answer is no progress, but it is a start."""
        return any(member.events.values())

    def tally(self) -> Tally:
        tally = Tally()
        for member in self.students:
            for name, question in self._questions(member).items():
                attempt = self._attempt(member, name, question)
                tally.count_mistakes(member.number, attempt.mistakes_made)
                for position, blank in enumerate(attempt.task.blanks.values()):
                    if blank.scored and blank.id in attempt.first_tries:
                        wrong = attempt.first_tries[blank.id] is Evidence.MISSED
                        tally.count_try(name, position, blank.label, wrong)
        return tally

    def handed_in(self, member: Member) -> tuple[Paper, Sequence[Mapping[str, str]]]:
        paper = self.paper_of(member)
        return paper, [
            self._graded(member, str(number), question)
            for number, question in enumerate(paper.questions, 1)
        ]

    def _graded(self, member: Member, sheet_id: str, question: Question) -> dict[str, str]:
        drafts = self._drafts(member, sheet_id, question).texts
        return first_answers(member.events[sheet_id], drafts, question.key)

    def _drafts(self, member: Member, sheet_id: str, question: Question) -> Attempt:
        """Kept apart, so that they unsettle no verdict and carry into no other blank."""
        return self._attempt(member, f"{sheet_id} drafts", question)

    def _draft(self, member: Member, sheet_id: str, blank: str, text: str) -> None:
        attempt, question = self._work(member, sheet_id)
        # Once the worked step has been shown, the draft from before it stands.
        if attempt.hints_taken.get(blank, 0) <= len(question.key[blank].hints):
            self._drafts(member, sheet_id, question).draft(blank, text)

    def _answer(self, member: Member, sheet_id: str, blank: str, text: str) -> None:
        attempt, _ = self._work(member, sheet_id)
        if not attempt.is_done(blank):
            attempt.submit(blank, text)
        if attempt.solved:
            self._finish(member, sheet_id)

    def _hint(self, member: Member, sheet_id: str, blank: str) -> None:
        self._work(member, sheet_id)[0].hint(blank)

    def _finish(self, member: Member, sheet_id: str) -> None:
        attempt, _ = self._work(member, sheet_id)
        # The sequel goes in first: were the server to die in between, finishing is still to do.
        if sequel := attempt.exercise.sequel(attempt.texts):
            self._happen(entries.Continued(member.number, f"{sheet_id}+", fields_of(sequel)))
        attempt.finish()

    def _questions(self, member: Member) -> dict[str, Question]:
        numbered = enumerate(self.paper_of(member).questions, 1)
        return {str(number): each for number, each in numbered} | self._sequels[member.number]

    def _work(self, member: Member, sheet_id: str) -> tuple[Attempt, Question]:
        question = self._questions(member).get(sheet_id)
        if question is None:
            raise no_such_sheet()
        return self._attempt(member, sheet_id, question), question

    def _keep(self, paper: Paper) -> None:
        """A question that is the same in every variant is held once."""
        first = (self.papers or [paper])[0]
        pairs = zip(first.questions, paper.questions, strict=True)
        shared = tuple(old if old == new else new for old, new in pairs)
        self.papers.append(replace(paper, questions=shared))

    def _apply(self, entry: Entry) -> None:
        super()._apply(entry)
        if isinstance(entry, entries.Dealt):
            self._keep(paper_from_fields(entry.paper))
        elif isinstance(entry, entries.Joined):
            # Papers go round again only where the quiz has no more variants.
            self._paper_by_member.append(self.papers[len(self._paper_by_member) % len(self.papers)])
        elif isinstance(entry, entries.Continued):
            question = Question(exercise_from_fields(entry.exercise), 0)
            self._sequels[entry.student][entry.sheet] = question


def first_answers(events: Iterable[Event], drafts: Mapping[str, str], key: Key) -> dict[str, str]:
    """The answers that count: each blank's first, unless its worked step had been shown.

    An answer that was only imprecise or unreadable gives way to the next. A blank that has no
    readable answer takes its draft.
    """
    answers, settled, readable, hints = {}, set(), set(), Counter[str]()
    for event in events:
        if event.action is Action.HINT:
            hints[event.blank] += 1
            if hints[event.blank] > len(key[event.blank].hints):
                settled.add(event.blank)
        elif event.action is Action.ANSWER and event.blank not in settled:
            answers[event.blank] = event.text
            if event.verdict not in (Verdict.IMPRECISE, Verdict.UNREADABLE):
                settled.add(event.blank)
            if event.verdict != Verdict.UNREADABLE:
                readable.add(event.blank)
    unanswered = drafts.keys() - readable
    return answers | {blank: text for blank, text in drafts.items() if text and blank in unanswered}
