"""A class in which each student works through a paper of their own, with hints and verdicts."""

from collections import defaultdict
from dataclasses import replace

from handscore.attempt.events import Action
from handscore.attempt.paper_files import paper_fields, paper_from_fields
from handscore.attempt.papers import Paper, Question, papers_of
from handscore.attempt.policies import SELF_PACED
from handscore.attempt.sheet import Sheet
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.catalogue.quizzes import Quiz
from handscore.question.errors import InputError
from handscore.teaching.room import entries
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.room import MOST_STUDENTS, Room
from handscore.teaching.room.seats import Seat

USUAL_PAPERS = 120
"""As many as are made, unless more are asked for. Each takes some 40 ms and 500 kB."""


class SelfPacedRoom(Room):
    """Sheets are named after their questions: "1", "2", and "2+" for what follows from 2."""

    mode = "self-paced"
    policy = SELF_PACED

    def __init__(self, quiz: Quiz, journal: Journal) -> None:
        self.papers: list[Paper] = []
        self._paper_by_seat: list[Paper] = []
        self._sequels: dict[int, dict[str, Question]] = defaultdict(dict)
        self._most_papers = MOST_STUDENTS if quiz.varies else 1
        self.expected = 0
        """How many students to make papers for in advance."""
        super().__init__(quiz, journal)
        points = [item.points for item in quiz.items]
        if self.papers and points != [each.points for each in self.papers[0].questions]:
            # An upgrade has changed the quiz, and one gradebook cannot hold both.
            self._most_papers = len(self.papers)
        self._undealt = papers_of(self.quiz, MOST_STUDENTS, tuple(self.papers))

    @property
    def stage(self) -> Stage:
        return Stage.ENDED if self.ended else Stage.ANSWERING

    def papers_short(self, students: int) -> int:
        """How many more papers it takes to give so many students one each."""
        wanted = max(USUAL_PAPERS, self.expected)
        return max(0, min(students, self._most_papers, wanted) - len(self.papers))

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

    def _make_room(self) -> None:
        if self.papers_short(self.seats_taken + 1):
            self.deal()

    def graded_paper(self, seat: Seat) -> Paper:
        return self._paper_by_seat[seat.number]

    def questions(self, seat: Seat) -> dict[str, Question]:
        found = {}
        for number, question in enumerate(self.graded_paper(seat).questions, 1):
            found[sheet_id := str(number)] = question
            while (sheet_id := f"{sheet_id}+") in self._sequels[seat.number]:
                found[sheet_id] = self._sequels[seat.number][sheet_id]
        return found

    def act(
        self, seat: Seat, request: str, sheet_id: str, action: Action, blank: str, text: str
    ) -> Sheet:
        """Were the server to die before the sequel is stored, the request is sent again."""
        sheet = super().act(seat, request, sheet_id, action, blank, text)
        if sheet.sequel and f"{sheet_id}+" not in self._sequels[seat.number]:
            self._happen(entries.Continued(seat.number, f"{sheet_id}+", fields_of(sheet.sequel)))
        return sheet

    def progress(self, seat: Seat) -> tuple[int, int]:
        attempts = [self.attempt(seat, sheet_id) for sheet_id in self.questions(seat)]
        return sum(each.answered for each in attempts), sum(len(each.asked) for each in attempts)

    def _keep(self, paper: Paper) -> None:
        """A question that is the same in every variant is held once."""
        first = (self.papers or [paper])[0].questions
        shared = tuple(next((old for old in first if old == new), new) for new in paper.questions)
        self.papers.append(replace(paper, questions=shared, checked=self.policy.instant))

    def _apply(self, entry: Entry) -> None:
        super()._apply(entry)
        if isinstance(entry, entries.Dealt):
            self._keep(paper_from_fields(entry.paper))
        elif isinstance(entry, entries.Joined):
            # Papers go round again only when no more are to be made.
            self._paper_by_seat.append(self.papers[len(self._paper_by_seat) % len(self.papers)])
        elif isinstance(entry, entries.Continued):
            question = Question(exercise_from_fields(entry.exercise), 0)
            self._sequels[entry.student][entry.sheet] = question
