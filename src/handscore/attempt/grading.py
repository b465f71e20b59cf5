"""Marks raw answers against a paper, and says what a class found hard."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from handscore.attempt.papers import Paper, Question
from handscore.kinds import all_mistakes, all_skills
from handscore.question.credit import with_credit
from handscore.question.key import MistakeType, Skill
from handscore.question.marking import Mark, Verdict, mark
from handscore.question.text import one_line, trimmed


@dataclass(frozen=True)
class Result:
    """One student's paper, marked."""

    paper: Paper
    marks: tuple[dict[str, Mark], ...]
    """For each question, a mark for every blank."""
    name: str = ""
    student_id: str = ""
    source: str = ""
    """The file that it came in."""
    note: str = ""
    """Anything unusual about how it was sat."""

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


def grade(
    paper: Paper, answers: Sequence[Mapping[str, str]], name: str = "", student_id: str = ""
) -> Result:
    """Answers go question by question. What is missing is empty; what is not asked is ignored."""
    marks = []
    for number, question in enumerate(paper.questions):
        typed = answers[number] if number < len(answers) else {}
        texts = {blank: typed.get(blank, "") for blank in question.task.blanks}
        marks.append(with_credit(question.key, mark(question.key, texts)))
    return Result(paper, tuple(marks), one_line(name), one_line(student_id))


def common_mistakes(results: Sequence[Result]) -> list[CommonMistake]:
    """By how many students made each, the most first."""
    students = Counter(mistake for result in results for mistake in result.mistakes)
    return [CommonMistake(*each) for each in students.most_common()]


def hardest_blanks(results: Sequence[Result]) -> list[HardBlank]:
    """By the marks lost on the answers given. Variants' blanks are matched by position."""
    credits: dict[tuple[int, int], list[float]] = defaultdict(list)
    labels: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for result in results:
        for index, question in enumerate(result.paper.questions):
            for position, blank in enumerate(question.scored):
                if (given := result.marks[index][blank]).verdict is Verdict.EMPTY:
                    continue
                credits[index, position].append(given.credit)
                labels[index, position][question.task.blanks[blank].label] += 1
    blanks = (
        HardBlank(place[0] + 1, labels[place].most_common(1)[0][0], sum(won) / len(won), len(won))
        for place, won in credits.items()
    )
    return sorted((b for b in blanks if b.share < 1), key=lambda b: (b.share - 1) * b.answers)


def points_text(points: float) -> str:
    return trimmed(f"{points:.2f}")
