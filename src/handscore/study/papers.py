"""A paper is one variant of a quiz, with every exercise in full."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from handscore.catalogue.quizzes import Quiz
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Order
from handscore.question.marking import Mark
from handscore.study.drilling import generate


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    points: float

    def score(self, marks: Mapping[str, Mark]) -> float:
        """The points are shared equally between the blanks that are scored."""
        scored = [blank.id for blank in self.exercise.task().blanks.values() if blank.scored]
        credit = sum(marks[blank].verdict.credit for blank in scored if blank in marks)
        return self.points * credit / max(1, len(scored))


@dataclass(frozen=True)
class Paper:
    quiz_id: str
    title: str
    variant: int
    """From 1."""
    questions: tuple[Question, ...]
    minutes: float | None = None

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


def papers_of(quiz: Quiz, variants: int) -> Iterator[Paper]:
    return (paper_of(quiz, variant) for variant in range(1, variants + 1))


def paper_of(quiz: Quiz, variant: int) -> Paper:
    questions = (
        Question(
            generate(replace(item.source, variant=variant))
            if isinstance(item.source, Order)
            else item.source,
            item.points,
        )
        for item in quiz.items
    )
    return Paper(quiz.id, quiz.title, variant, tuple(questions), quiz.minutes)
