"""Marks raw answers against a paper, and says what a class found hard."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from statistics import fmean, mode

from handscore.attempt.events import Action, Event
from handscore.attempt.papers import Paper, Question
from handscore.attempt.policies import SELF_PACED
from handscore.attempt.work import Answer, Work
from handscore.kinds import all_mistakes, all_skills
from handscore.question.marking import Mark, Verdict
from handscore.question.step import MistakeType
from handscore.question.text import one_line, trimmed
from handscore.scores.skills import Skill


@dataclass(frozen=True)
class Result:
    """One student's paper, marked."""

    paper: Paper
    answers: tuple[Mapping[str, Answer], ...]
    """For each question, the answer that counts in every blank."""
    name: str = ""
    student_id: str = ""
    source: str = ""
    """The file that it came in."""
    note: str = ""
    """Anything unusual about how it was sat."""

    @cached_property
    def marks(self) -> tuple[dict[str, Mark], ...]:
        return tuple({b: each.mark for b, each in answers.items()} for answers in self.answers)

    @cached_property
    def scores(self) -> list[float]:
        """The points won on each question."""
        return [q.score(marks) for q, marks in zip(self.paper.questions, self.marks, strict=True)]

    @property
    def score(self) -> float:
        return sum(self.scores)

    @property
    def share(self) -> float:
        return self.score / self.paper.points

    @property
    def is_empty(self) -> bool:
        return all(each.verdict is Verdict.EMPTY for marks in self.marks for each in marks.values())

    def scored_marks(self) -> Iterator[tuple[Question, str, Mark]]:
        for question, marks in zip(self.paper.questions, self.marks, strict=True):
            yield from ((question, blank, marks[blank]) for blank in question.scored)

    @cached_property
    def mistakes(self) -> list[MistakeType]:
        """The likeliest mistake behind each wrong answer, once each, the most frequent first."""
        made = Counter(each.mistakes[0] for *_, each in self.scored_marks() if each.mistakes)
        return [all_mistakes()[mistake] for mistake, _ in made.most_common()]

    @cached_property
    def skills(self) -> list["SkillScore"]:
        """In the order of teaching."""
        credits = defaultdict(list)
        for question, blank, each in self.scored_marks():
            credits[question.key[blank].skill].append(each.credit)
        return [
            SkillScore(skill, sum(credits[skill.id]), len(credits[skill.id]))
            for skill in all_skills().values()
            if skill.id in credits
        ]


@dataclass(frozen=True)
class SkillScore:
    skill: Skill
    right: float
    """In blanks; an imprecise answer is half of one."""
    asked: int


@dataclass(frozen=True)
class CommonMistake:
    type: MistakeType
    students: int


@dataclass(frozen=True)
class HardBlank:
    question: int
    """From 1."""
    label: str
    share: float
    """Of the blank's marks, won by those who answered it."""
    answers: int
    missed: int
    """How many of the answers lost any of them."""


def grade(
    paper: Paper, answers: Sequence[Mapping[str, str]], name: str = "", student_id: str = ""
) -> Result:
    """Answers go question by question. What is missing is empty; what is not asked is ignored."""
    events = ([Event(Action.DRAFT, *box) for box in boxes.items()] for boxes in answers)
    return grade_events(paper, events, name, student_id)


def grade_events(
    paper: Paper, events: Iterable[Iterable[Event]], name: str = "", student_id: str = ""
) -> Result:
    """Verdicts among the events stand, so those must come from the instructor's own class."""
    answers = tuple(
        Work(SELF_PACED, happened).graded(question.task, question.key)
        for question, happened in zip(paper.questions, chain(events, repeat(())), strict=False)
    )
    return Result(paper, answers, one_line(name), one_line(student_id))


def sat(results: Iterable[Result]) -> list[Result]:
    """Those to average: an empty paper says nothing about the class."""
    return [result for result in results if not result.is_empty]


def common_mistakes(results: Sequence[Result]) -> list[CommonMistake]:
    """By how many students made each, the most first."""
    students = Counter(mistake for result in results for mistake in result.mistakes)
    return [CommonMistake(*each) for each in students.most_common()]


def hardest_blanks(results: Sequence[Result]) -> list[HardBlank]:
    """By the marks lost on the answers given. Variants' blanks are matched by position."""
    credits: dict[tuple[int, int], list[float]] = defaultdict(list)
    labels: dict[tuple[int, int], list[str]] = defaultdict(list)
    for result in results:
        paper = result.paper
        for number, question, marks in zip(
            paper.numbers, paper.questions, result.marks, strict=True
        ):
            for position, blank in enumerate(question.scored):
                if marks[blank].verdict is not Verdict.EMPTY:
                    credits[number, position].append(marks[blank].credit)
                    labels[number, position].append(question.task.blanks[blank].label)
    blanks = (
        HardBlank(place[0], mode(labels[place]), fmean(won), len(won), sum(c < 1 for c in won))
        for place, won in sorted(credits.items())
    )
    return sorted((b for b in blanks if b.missed), key=lambda b: (b.share - 1) * b.answers)


def points_text(points: float) -> str:
    return trimmed(f"{points:.2f}")
