"""An exercise of a few questions, each with options and a reason for every option."""

from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from handscore.kinds.concepts.topics import MISTAKE_TYPES, TOPICS
from handscore.kinds.shared.exercise import Exercise
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError, naming, require_known
from handscore.question.key import Expected, Hint, Key, Mistake
from handscore.question.task import Blank, Form, Paragraph, Task
from handscore.question.text import capitalised, one_line

Text = Annotated[str, Meta(min_length=1, max_length=1000)]


class Option(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    text: Text
    why: Text
    right: bool = False
    mistake: str = ""


class Check(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    skill: str
    text: Text
    options: Annotated[tuple[Option, ...], Meta(min_length=2, max_length=9)]
    hint: str = ""
    """Follows the skill's two general hints."""

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(one_line(option.text) for option in self.options)

    def verify(self) -> None:
        require_known("skill for a check", self.skill, TOPICS)
        if sum(option.right for option in self.options) != 1:
            raise InputError("Mark exactly one option with right = true.")
        if len({choice.casefold() for choice in self.choices}) < len(self.options):
            raise InputError("Two options read the same. Reword one.")
        for option in self.options:
            if option.mistake:
                require_known("mistake for a check", option.mistake, MISTAKE_TYPES)

    def expected(self) -> Expected:
        topic, right = TOPICS[self.skill], next(each for each in self.options if each.right)
        answer, why = one_line(right.text), one_line(right.why)
        opening = capitalised(answer).rstrip(".")
        return Expected(
            label=one_line(self.text),
            form=Form.CHOICE,
            value=answer,
            skill=self.skill,
            hints=tuple(map(Hint, filter(None, (topic.idea, topic.rule, one_line(self.hint))))),
            worked=why if why.startswith(opening) else f"{opening}. {why}",
            mistakes=tuple(
                Mistake(
                    MISTAKE_TYPES[each.mistake or topic.usual_mistake], text, one_line(each.why)
                )
                for each, text in zip(self.options, self.choices, strict=True)
                if not each.right
            ),
            choices=self.choices,
            note=why,
        )


class ConceptExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "concepts"

    checks: Annotated[tuple[Check, ...], Meta(min_length=1, max_length=50)]

    def __post_init__(self) -> None:
        for number, check in enumerate(self.checks, 1):
            with naming(f"checks, item {number}"):
                check.verify()

    def task(self) -> Task:
        blanks = (Blank(id_, one_line(c.text), c.choices) for id_, c in self._by_id().items())
        return Task(self.title, self.story, (), tuple(blanks), credit=self.credit)

    def key(self) -> Key:
        return {blank: check.expected() for blank, check in self._by_id().items()}

    def debrief(self) -> Debrief:
        first, *others = dict.fromkeys(TOPICS[check.skill] for check in self.checks)
        if others:
            return Debrief(first.idea, blocks=tuple(Paragraph(topic.idea) for topic in others))
        return Debrief(f"{first.idea} {first.rule}")

    def _by_id(self) -> dict[str, Check]:
        return {f"q{number}": check for number, check in enumerate(self.checks, 1)}
