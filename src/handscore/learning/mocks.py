"""A fresh quiz over what the learner has studied so far."""

from dataclasses import dataclass, replace
from random import Random

from handscore.attempt.papers import Paper, Question, paper_of
from handscore.catalogue.quizzes import Item, Quiz, find_quiz
from handscore.kinds import DEFAULT_KIND, kind_named, kind_teaching
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.mastery import Mastery
from handscore.learning.planning import MANY_CLASSES

MOCK = "mock"
_FEWEST_DRILLS, _MOST_DRILLS, _WEAKEST = 3, 5, 3
# Whoever has met all of these can fill in a whole report, as a real quiz would ask.
_REPORT_SKILLS = {"tp-tn", "fp-fn", "precision", "recall", "f1", "accuracy"}


@dataclass(frozen=True)
class _TwoClassItem(Item):
    def exercise(self, variant: int) -> Exercise:
        from handscore.learning.drill_making import generate_within

        assert isinstance(self.source, DrillSpec)
        return generate_within(replace(self.source, variant=variant), many_classes=False)


def mock_quiz(mastery: Mastery, seed: int) -> Quiz:
    """The weakest skills and a random few of the rest; the basics for a newcomer."""
    random = Random(seed)
    studied = mastery.studied
    if not studied:
        return replace(find_quiz("basics"), id=MOCK, title="Mock quiz: the basics")
    shuffled = random.sample(studied, len(studied))
    weakest = sorted(
        shuffled, key=lambda s: (not mastery.is_shaky(s), len(mastery.skill(s).streak))
    )[:_WEAKEST]
    chosen = [*dict.fromkeys(weakest + shuffled)][:_MOST_DRILLS]
    chosen += (chosen * _FEWEST_DRILLS)[: max(0, _FEWEST_DRILLS - len(chosen))]
    orders = [
        DrillSpec(random.randrange(10**9), skill=skill, shape=_shape(skill))
        for skill in sorted(chosen, key=studied.index)
    ]
    if set(studied) >= _REPORT_SKILLS:
        orders.append(DrillSpec(random.randrange(10**9), classes=2))
    return Quiz(
        MOCK, "Mock quiz", tuple(map(Item if MANY_CLASSES in studied else _TwoClassItem, orders))
    )


def _shape(skill: str) -> str:
    """Left open, a counting drill may be one of tagging samples, which real quizzes seldom ask."""
    return "skill" if kind_teaching(skill) is kind_named(DEFAULT_KIND) else ""


def mock_paper(quiz: Quiz, variant: int) -> Paper:
    """A point for each blank, and a minute for each blank and each question."""
    paper = paper_of(quiz, variant)
    questions = tuple(Question(each.exercise, len(each.scored)) for each in paper.questions)
    minutes = quiz.minutes or sum(question.points + 1 for question in questions)
    return replace(paper, questions=questions, minutes=minutes)
