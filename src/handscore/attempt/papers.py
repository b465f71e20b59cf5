"""A paper is one variant of a quiz, with every exercise in full."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, repeat

import msgspec

from handscore.catalogue.quizzes import Item, Quiz
from handscore.catalogue.rosters import Student
from handscore.kinds.shared.exercise import Exercise
from handscore.question.errors import naming
from handscore.question.key import Key
from handscore.question.marking import Mark
from handscore.question.task import Task

_MOST_DRAWS = 5
_MOST_SHARED = 0.03
_REDRAW_STEP = 10**6


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    points: float
    number: int = 0
    """Its number in the quiz, where the paper leaves some questions out."""

    @cached_property
    def task(self) -> Task:
        return self.exercise.task()

    @cached_property
    def key(self) -> Key:
        return self.exercise.key()

    @cached_property
    def scored(self) -> list[str]:
        """The blanks that share the points equally."""
        return [blank.id for blank in self.task.blanks.values() if blank.scored]

    def score(self, marks: Mapping[str, Mark]) -> float:
        credit = sum(marks[blank].credit for blank in self.scored if blank in marks)
        return self.points * credit / max(1, len(self.scored))


@dataclass(frozen=True)
class Paper:
    quiz_id: str
    title: str
    variant: int
    """From 1."""
    questions: tuple[Question, ...]
    minutes: float | None = None
    review: bool = False
    """Whether a student who sits this for an instructor sees the answers after handing in."""
    id: str = ""
    """Ties a hand-in to its paper. It is made from the data once, and stored from then on."""
    student: Student | None = None
    """Whose it is, if it was made for someone on a roster."""
    checked: bool = False
    """Its answers were checked as they were given, in a class."""

    def __post_init__(self) -> None:
        if not self.id:
            data = (self.title, self.variant, [question.exercise for question in self.questions])
            digest = hashlib.sha256(msgspec.json.encode(data))
            if self.student:
                digest.update(msgspec.json.encode(self.student))
            object.__setattr__(self, "id", digest.hexdigest()[:16])

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def numbers(self) -> list[int]:
        return [question.number or place for place, question in enumerate(self.questions, 1)]

    def named_for(self, student: Student) -> "Paper":
        return replace(self, student=student, id="")

    def for_student(self) -> "Paper | KeylessPaper":
        """What the student's computer may hold. An exercise is enough to make its key."""
        if self.review:
            return self
        questions = (KeylessQuestion(_unrevealing(q.task), q.points) for q in self.questions)
        return KeylessPaper(
            self.quiz_id, self.title, tuple(questions), self.minutes, self.id, self.student
        )


@dataclass(frozen=True)
class KeylessQuestion:
    task: Task
    points: float


@dataclass(frozen=True)
class KeylessPaper:
    """A paper that can be answered, and cannot be marked."""

    quiz_id: str
    title: str
    questions: tuple[KeylessQuestion, ...]
    minutes: float | None
    id: str
    student: Student | None = None


def _unrevealing(task: Task) -> Task:
    return replace(task, views=tuple(view for view in task.views if not view.opens_after))


def papers_of(quiz: Quiz, variants: int, made: Sequence[Paper] = ()) -> Iterator[Paper]:
    """The variants after those already `made`, each when asked for, with answers that differ."""
    series = [
        _differing(item, index + 1, [paper.questions[index] for paper in made])
        for index, item in enumerate(quiz.items)
    ]
    for variant in range(len(made) + 1, variants + 1):
        yield _paper(quiz, variant, map(next, series))


def paper_of(quiz: Quiz, variant: int) -> Paper:
    """One variant alone. Unlike those of `papers_of`, it may share its answers with another."""
    questions = (_question(item, number, variant) for number, item in enumerate(quiz.items, 1))
    return _paper(quiz, variant, questions)


def expect_keys(questions: Iterable[Question]) -> None:
    """Call this before marking many questions: it spares a call into scikit-learn for each."""
    by_kind: dict[type[Exercise], list[Exercise]] = defaultdict(list)
    for question in questions:
        by_kind[type(question.exercise)].append(question.exercise)
    for kind, exercises in by_kind.items():
        kind.expect_keys(exercises)


def _paper(quiz: Quiz, variant: int, questions: Iterable[Question]) -> Paper:
    return Paper(quiz.id, quiz.title, variant, tuple(questions), quiz.minutes, quiz.review)


def _question(item: Item, number: int, variant: int) -> Question:
    with naming(f"question {number}"):
        return Question(item.exercise(variant), item.points)


def _differing(item: Item, number: int, earlier: Sequence[Question]) -> Iterator[Question]:
    """New samples alone are not enough: a neighbour's answers must not fit.

    A small question has few sets of answers. In a large class, a small share may have the same.
    """
    if not item.varies:
        yield from repeat(_question(item, number, 1))
    uses = Counter(tuple(question.exercise.answers()) for question in earlier)
    for variant in count(len(earlier) + 1):
        drawn = {}
        for redraw in range(_MOST_DRAWS if item.is_drill else 1):
            question = _question(item, number, variant + redraw * _REDRAW_STEP)
            drawn[answers := tuple(question.exercise.answers())] = question
            if not uses[answers] or uses[answers] + 1 <= _MOST_SHARED * uses.total():
                break
        answers = min(drawn, key=uses.__getitem__)
        uses[answers] += 1
        yield drawn[answers]
