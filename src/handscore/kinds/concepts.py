"""Concept checks: choices with a reason for each option, and a bank of cases to draw them from."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import structs

from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import refuse_options, within
from handscore.kinds.shared.settings import drill_content
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError, naming, require_known
from handscore.question.lazy import lazy
from handscore.question.step import Step, choice
from handscore.question.task import Paragraph, Task
from handscore.question.text import capitalised, one_line
from handscore.scores.mistakes import MISTAKES, wrong

Text = Annotated[str, msgspec.Meta(min_length=1, max_length=1000)]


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


class Option(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    text: Text
    why: Text
    right: bool = False
    mistake: str = ""


class Check(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    skill: str
    text: Text
    options: Annotated[tuple[Option, ...], msgspec.Meta(min_length=2, max_length=9)]
    hint: str = ""
    """Follows the skill's two general hints."""

    def verify(self) -> None:
        require_known("skill for a check", self.skill, topics())
        if sum(option.right for option in self.options) != 1:
            raise InputError("Mark exactly one option with right = true.")
        if len({one_line(option.text).casefold() for option in self.options}) < len(self.options):
            raise InputError("Two options read the same. Reword one.")
        own = [name for name, mistake in MISTAKES.items() if mistake.skill in topics()]
        for option in self.options:
            if option.mistake and option.mistake not in MISTAKES:
                require_known("mistake for a check", option.mistake, own)

    def step(self, blank: str) -> Step:
        topic, right = topics()[self.skill], next(each for each in self.options if each.right)
        answer, why = one_line(right.text), one_line(right.why)
        opening = capitalised(answer).rstrip(".")
        return choice(
            [one_line(option.text) for option in self.options],
            answer,
            id=blank,
            label=one_line(self.text),
            skill=self.skill,
            idea=topic.idea,
            rule=topic.rule,
            pointer=one_line(self.hint),
            worked=why if why.startswith(opening) else f"{opening}. {why}",
            note=why,
            wrong=lambda: (
                wrong(each.mistake or topic.usual_mistake, one_line(each.text), one_line(each.why))
                for each in self.options
                if not each.right
            ),
        )


class ConceptExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "concepts"

    checks: Annotated[tuple[Check, ...], msgspec.Meta(min_length=1, max_length=50)]

    def __post_init__(self) -> None:
        for number, check in enumerate(self.checks, 1):
            with naming(f"checks, item {number}"):
                check.verify()

    @lazy
    def steps(self) -> Mapping[str, Step]:
        return by_id(check.step(f"q{number}") for number, check in enumerate(self.checks, 1))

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
