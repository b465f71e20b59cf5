"""What a learner asked to sit: a mock, a quiz with fresh numbers, or an instructor's paper."""

import hashlib
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from handscore.attempt.paper_files import LONGEST_NAME, STUDENTS_FOLDER, read_file
from handscore.attempt.papers import Paper, paper_of
from handscore.catalogue.quizzes import find_quiz
from handscore.catalogue.saving import require_writable
from handscore.learning.learner import Learner
from handscore.learning.mocks import MOCK, mock_paper, mock_quiz
from handscore.learning.quiz_run import Candidate, QuizRun, RunState, stored_runs
from handscore.question.errors import InputError, naming
from handscore.question.text import one_line

NAME_PROMPT = "Your full name, as on the class list"
ID_PROMPT = "Your student ID or email address, if you have one"
# Far above any variant that an instructor exports, so that practice never shows one of those.
_FIRST_PRACTICE_VARIANT = 10**9


@dataclass(frozen=True)
class Terms:
    """What the command line can change about a run."""

    minutes: float | None = None
    """None keeps the paper's own limit, and 0 is no limit."""
    restart: bool = False
    seed: int | None = None
    name: str = ""
    student_id: str = ""
    folder: Path = Path()


@dataclass(frozen=True)
class Choice:
    learner: Learner
    slot: str
    title: str
    make: Callable[[], Paper]
    """May fit models, so it may be slow. Safe to call from another thread."""
    terms: Terms
    for_instructor: bool = False

    def resumed(self, name: str = "") -> QuizRun | None:
        """The run that was left half done. With a name, that student's, even if handed in."""
        if self.terms.restart:
            return None
        name = name or self.terms.name
        for state in stored_runs(self.learner):
            if self.for_instructor and name:
                if state.slot == self._slot_of(name):
                    return self._carried_on(state)
            elif state.slot.partition("/")[0] == self.slot and not state.handed_in:
                return self._carried_on(state)
        return None

    def begin(self, paper: Paper, name: str = "", student_id: str = "") -> QuizRun:
        if not self.for_instructor:
            return self._timed(QuizRun.begin(self.learner, self.slot, paper))
        candidate = Candidate(name, student_id, str(self.terms.folder.resolve()))
        return self._timed(QuizRun.begin(self.learner, self._slot_of(name), paper, candidate))

    def _slot_of(self, name: str) -> str:
        """Students may take turns at one computer."""
        return f"{self.slot}/{name.casefold()}"

    def _carried_on(self, state: RunState) -> QuizRun:
        if who := state.candidate:
            student_id = self.terms.student_id or who.student_id
            state.candidate = Candidate(who.name, student_id, str(self.terms.folder.resolve()))
        return self._timed(QuizRun(self.learner, state))

    def _timed(self, run: QuizRun) -> QuizRun:
        if self.terms.minutes is not None:
            run.set_minutes(self.terms.minutes)
        return run


def choose(learner: Learner, name: str = "", terms: Terms | None = None) -> Choice:
    """`name` is what `handscore quiz` takes; without one, a mock."""
    terms = terms or Terms()
    seed = random.randrange(10**9) if terms.seed is None else terms.seed
    variant = _FIRST_PRACTICE_VARIANT + abs(seed)
    own_numbers = "" if terms.seed is None else f" {seed}"
    if name in ("", MOCK):
        quiz = mock_quiz(learner.mastery, seed)
        make = partial(mock_paper, quiz, variant)
        return Choice(learner, MOCK + own_numbers, quiz.title, make, terms)
    if Path(name).suffix.lower() not in ("", ".toml"):
        paper = _instructors_paper(Path(name), terms.folder)
        return Choice(learner, f"paper {paper.id}", paper.title, lambda: paper, terms, True)
    quiz = find_quiz(name)
    # An edited file is another quiz.
    slot = f"quiz {hashlib.sha256(repr(quiz).encode()).hexdigest()[:16]}{own_numbers}"
    return Choice(learner, slot, quiz.title, partial(paper_of, quiz, variant), terms)


def _instructors_paper(path: Path, folder: Path) -> Paper:
    with naming(path):
        paper = read_file(path)
        if not isinstance(paper, Paper):
            raise InputError(
                f"this is not a paper to sit. Those are in the export's {STUDENTS_FOLDER} folder; "
                "hand-ins are marked with `handscore grade`."
            )
    require_writable(folder, "Your hand-in")
    return paper


def typed_name(text: str, required: bool = True) -> str:
    """A name or an ID, tidied."""
    text = one_line(text)
    if len(text) > LONGEST_NAME:
        raise InputError(f"A name or an ID can be at most {LONGEST_NAME} characters long.")
    if required and not text:
        raise InputError("Your instructor needs a name to put the marks under.")
    return text
