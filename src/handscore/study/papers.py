"""A paper is one variant of a quiz, with every exercise in full."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from handscore.catalogue.quizzes import Item, Quiz
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Order
from handscore.question.key import Key
from handscore.question.marking import Mark
from handscore.question.task import Task
from handscore.study.drilling import generate


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    points: float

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
        credit = sum(marks[blank].verdict.credit for blank in self.scored if blank in marks)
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

    def __post_init__(self) -> None:
        if not self.id:
            data = (self.title, self.variant, [question.exercise for question in self.questions])
            digest = hashlib.sha256(msgspec.json.encode(data)).hexdigest()
            object.__setattr__(self, "id", digest[:16])

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


def papers_of(quiz: Quiz, variants: int) -> Iterator[Paper]:
    return (paper_of(quiz, variant) for variant in range(1, variants + 1))


def paper_of(quiz: Quiz, variant: int) -> Paper:
    questions = tuple(_question(item, variant) for item in quiz.items)
    return Paper(quiz.id, quiz.title, variant, questions, quiz.minutes)


def _question(item: Item, variant: int) -> Question:
    if isinstance(item.source, Order):
        return Question(generate(replace(item.source, variant=variant)), item.points)
    return Question(item.source, item.points)
