"""Concept checks: choices with a reason for each option, and a bank of cases to draw them from."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import structs

from handscore.kinds.shared.checks import Check, Option
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import refuse_options, within
from handscore.kinds.shared.settings import drill_content
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.errors import naming, require_known
from handscore.question.lazy import lazy
from handscore.question.step import Step
from handscore.question.task import Paragraph, Task


class _Answer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    means: str
    """Opens the reason, whether this answer is right or wrong."""
    mistaken_for: dict[str, str] = {}
    """When this answer is right: the mistake behind each other one, where it has a name."""


class _Case(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    answer: str
    clue: str
    """The fact that decides the case, without naming the answer."""
    without: tuple[str, ...] = ()
    """Answers that could be argued for too, and so are not offered."""


class Topic(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A skill's file in `exercises/drills/concepts/`."""

    format: Literal[1] = 1
    title: str
    story: str
    question: str
    idea: str
    rule: str
    usual_mistake: str
    """The name for a wrong option that has none of its own."""
    answers: dict[str, _Answer]
    cases: tuple[_Case, ...]


@cache
def topics() -> dict[str, Topic]:
    return drill_content("concepts", Topic)


class ConceptExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "concepts"

    checks: Annotated[tuple[Check, ...], msgspec.Meta(min_length=1, max_length=50)]

    def __post_init__(self) -> None:
        for number, check in enumerate(self.checks, 1):
            with naming(f"checks, item {number}"):
                require_known("skill for a check", check.skill, topics())
                check.verify()

    @lazy
    def steps(self) -> Mapping[str, Step]:
        checks = ((f"q{n}", each, topics()[each.skill]) for n, each in enumerate(self.checks, 1))
        return by_id(
            check.step(blank, topic.usual_mistake, topic.idea, topic.rule)
            for blank, check, topic in checks
        )

    def task(self) -> Task:
        return self.task_of((), (step.blank for step in self.steps.values()))

    def debrief(self) -> Debrief:
        first, *others = (topics()[skill] for skill in dict.fromkeys(c.skill for c in self.checks))
        if others:
            return Debrief(first.idea, blocks=tuple(Paragraph(topic.idea) for topic in others))
        return Debrief(f"{first.idea} {first.rule}")

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        refuse_options(spec, "setting", "classes", "model")
        return variant_of(spec, _prepare)


EXERCISE = ConceptExercise

# The checks in a drill, and the most options in a check.
_LEVELS = {Difficulty.EASY: (3, 3), Difficulty.MEDIUM: (3, 4), Difficulty.HARD: (4, 6)}


def checks_of(skill: str) -> list[Check]:
    """Every case, with all the options that it can offer."""
    topic = topics()[skill]
    return [
        Check(
            skill,
            f"{case.text} {topic.question}".strip(),
            tuple(
                Option(
                    answer.text,
                    f"{answer.means} {case.clue}",
                    right=name == case.answer,
                    mistake=topic.answers[case.answer].mistaken_for.get(name, ""),
                )
                for name, answer in topic.answers.items()
                if name not in case.without
            ),
            hint=case.clue,
        )
        for case in topic.cases
    ]


def _prepare(spec: DrillSpec, _: Random) -> Draw:
    usual, options = _LEVELS[spec.difficulty]
    topic, checks = topics()[spec.skill], checks_of(spec.skill)
    size = within(spec.size, usual, 1, len(checks), "questions")

    def draw(random: Random) -> ConceptExercise | None:
        picked = [_shuffled(check, options, random) for check in random.sample(checks, size)]
        answers = {option.text for check in picked for option in check.options if option.right}
        # Giving one answer to everything must not pass.
        if len(answers) < min(2, size):
            return None
        return ConceptExercise(title=topic.title, story=topic.story, checks=tuple(picked))

    return draw


def _shuffled(check: Check, most: int, random: Random) -> Check:
    """The right option and the most tempting wrong ones, which are those with a named mistake."""
    options = random.sample(check.options, len(check.options))
    kept = sorted(options, key=lambda option: (not option.right, not option.mistake))[:most]
    return structs.replace(check, options=tuple(random.sample(kept, len(kept))))
