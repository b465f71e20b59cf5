"""What a learner asked to sit: a mock, a quiz with fresh numbers, or an instructor's paper."""

import hashlib
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import msgspec

from handscore.attempt.kept_settings import quiz_to_run
from handscore.attempt.paper_files import LONGEST_NAME, STUDENTS_FOLDER, read_file
from handscore.attempt.papers import KeylessPaper, Paper, paper_of
from handscore.catalogue.quizzes import Quiz
from handscore.catalogue.rosters import Student, id_key, name_words, typed_keys
from handscore.catalogue.saving import require_writable
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.learner import Learner
from handscore.learning.mocks import MOCK, mock_paper, mock_quiz
from handscore.learning.quiz_run import QuizRun
from handscore.learning.quiz_state import RunState, Signature, forget_run, stored_runs
from handscore.question.errors import InputError, naming
from handscore.question.text import counted, one_line

NAME_PROMPT = "Your full name, as on the class list"
ID_PROMPT = "Your student ID or email address, if you have one"
# Far above the variants that a seeded quiz exports, so that practice never shows one of those.
_FIRST_PRACTICE_VARIANT = 10**9


@dataclass(frozen=True)
class Terms:
    """What the command line can change about a run."""

    minutes: float | None = None
    """None keeps the paper's own limit, and 0 is no limit."""
    restart: bool = False
    seed: int | None = None
    signature: Signature = field(default_factory=Signature)
    folder: Path = Path()


@dataclass(frozen=True)
class QuizChoice:
    learner: Learner
    slots: tuple[str, ...]
    """The one that a new run is kept in, and any that earlier releases used."""
    title: str
    make: Callable[[], Paper | KeylessPaper]
    """May fit models, so it may be slow. Safe to call from another thread."""
    terms: Terms
    for_instructor: bool = False
    is_named: bool = False
    """The paper says whose it is, so nobody is asked."""
    outline: str = ""
    """What can be said of the paper while it is being made."""

    def resumed(self, who: Signature | None = None) -> QuizRun | None:
        """The run that was left half done. With a name, that student's, even if handed in."""
        who = who or self.terms.signature
        runs = [state for state in self._earlier() if _could_be(state, who)]
        if self.for_instructor and not who.name:
            runs = [state for state in runs if not state.handed_in]
        if self.terms.restart or not runs or (runs[0].handed_in and not self.for_instructor):
            return None
        run = QuizRun(self.learner, msgspec.structs.replace(runs[0], folder=self._folder))
        if (signed := run.state.signature) and not signed.student_id:
            run.store(signature=Signature(signed.name, who.student_id))
        return self._timed(run)

    def begin(self, paper: Paper | KeylessPaper, who: Signature | None = None) -> QuizRun:
        """Or carry on, if the name is known or another window has begun in the meantime."""
        if run := self.resumed(who):
            return run
        learner, earlier = self.learner, self._earlier()
        if not (self.for_instructor and who):
            for state in earlier:
                forget_run(learner.log, state)
            return self._timed(QuizRun.begin(learner, self.slots[0], paper))
        # Solutions that were shown under any name were shown to whoever sits here.
        shown = isinstance(paper, Paper)
        restarts = sum(_could_be(each, who) or (shown and bool(each.handed_in)) for each in earlier)
        return self._timed(
            QuizRun.begin(
                learner, self.slots[0], paper, signature=who, folder=self._folder, restarts=restarts
            )
        )

    @property
    def _folder(self) -> str:
        return str(self.terms.folder.resolve())

    def _earlier(self) -> list[RunState]:
        return [state for state in stored_runs(self.learner.log) if state.slot in self.slots]

    def _timed(self, run: QuizRun) -> QuizRun:
        if self.terms.minutes is not None:
            run.set_minutes(self.terms.minutes)
        return run


def _could_be(state: RunState, who: Signature) -> bool:
    """Students may take turns at one computer. What either has left out tells nobody apart."""
    signed = state.signature or Signature()
    return not any(
        one and other and key(one) != key(other)
        for key, one, other in (
            (name_words, signed.name, who.name),
            (id_key, signed.student_id, who.student_id),
        )
    )


def choose(learner: Learner, name: str = "", terms: Terms | None = None) -> QuizChoice:
    """`name` is what `handscore quiz` takes; without one, a mock."""
    terms = terms or Terms()
    seed = random.randrange(10**9) if terms.seed is None else terms.seed
    variant = _FIRST_PRACTICE_VARIANT + abs(seed)
    own_numbers = "" if terms.seed is None else f" {seed}"
    if name in ("", MOCK):
        quiz = mock_quiz(learner.mastery, seed)
        make = partial(mock_paper, quiz, variant)
        return QuizChoice(
            learner, (MOCK + own_numbers,), quiz.title, make, terms, outline=_outline(quiz)
        )
    if Path(name).suffix.lower() not in ("", ".toml"):
        return _instructors_paper(learner, Path(name), terms)

    def choice_of(quiz: Quiz) -> QuizChoice:
        slots = tuple(f"quiz {each}{own_numbers}" for each in (_fingerprint(quiz), quiz.id))
        make = partial(paper_of, quiz, variant)
        return QuizChoice(learner, slots, quiz.title, make, terms, outline=_outline(quiz))

    return choice_of(quiz_to_run(name, lambda quiz: bool(choice_of(quiz).resumed())))


def _outline(quiz: Quiz) -> str:
    return f"{counted(len(quiz.items), 'question')}, with no hints or marks until you hand in."


def _fingerprint(quiz: Quiz) -> str:
    """An edited file is another quiz. An option that a later release adds is no edit."""
    unset, questions = vars(DrillSpec(0)).items(), []
    for item in quiz.items:
        source = item.source
        is_drill = isinstance(source, DrillSpec)
        questions.append([item.points, dict(vars(source).items() - unset) if is_drill else source])
    described = msgspec.json.encode([quiz.id, quiz.title, quiz.minutes, questions], order="sorted")
    return hashlib.sha256(described).hexdigest()[:16]


def _instructors_paper(learner: Learner, path: Path, terms: Terms) -> QuizChoice:
    with naming(path):
        found = read_file(path)
        if not isinstance(found, Paper | KeylessPaper):
            raise InputError(
                f"this is not a paper to sit. Those are in the export's {STUDENTS_FOLDER} folder; "
                "hand-ins are marked with `handscore grade`."
            )
    require_writable(terms.folder, "Your hand-in")
    paper = found.for_student() if isinstance(found, Paper) else found
    if paper.student:
        terms = replace(terms, signature=_signed_by(paper.student, terms.signature))
    slots, is_named = (f"paper {paper.id}",), bool(paper.student)
    return QuizChoice(learner, slots, paper.title, lambda: paper, terms, True, is_named)


def _signed_by(owner: Student, typed: Signature) -> Signature:
    other_name = owner.name and typed.name and not name_words(typed.name) <= name_words(owner.name)
    keys = {*typed_keys(typed.student_id)} - {""}
    if other_name or (owner.ids and keys and keys.isdisjoint(owner.id_keys)):
        raise InputError(
            f"This paper is for {owner}, and its marks go to nobody else. If that is you, leave "
            "out --name and --id. If not, ask your instructor for your own file."
        )
    first_id = next(iter(owner.ids), "")
    return Signature((owner.name or first_id)[:LONGEST_NAME], first_id[:LONGEST_NAME])


def typed_name(text: str, required: bool = True) -> str:
    """A name or an ID, tidied."""
    text = one_line(text)
    if len(text) > LONGEST_NAME:
        raise InputError(f"A name or an ID can be at most {LONGEST_NAME} characters long.")
    if required and not text:
        raise InputError("Your instructor needs a name to put the marks under.")
    return text
