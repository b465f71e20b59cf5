"""A written question: its options, each with the reason why it is right or wrong."""

from typing import Annotated

import msgspec

from handscore.question.errors import InputError, require_known
from handscore.question.step import Step, choice
from handscore.question.text import capitalised, one_line
from handscore.scores.mistakes import MISTAKES, wrong
from handscore.scores.skills import SKILLS

Text = Annotated[str, msgspec.Meta(min_length=1, max_length=1000)]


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
    """Follows the general hints."""

    def verify(self) -> None:
        require_known("skill", self.skill, SKILLS)
        if sum(option.right for option in self.options) != 1:
            raise InputError("Mark exactly one option with right = true.")
        if len({one_line(option.text).casefold() for option in self.options}) < len(self.options):
            raise InputError("Two options read the same. Reword one.")
        for option in self.options:
            if option.mistake:
                require_known("mistake", option.mistake, MISTAKES)

    def step(self, blank: str, usual_mistake: str, idea: str, rule: str = "") -> Step:
        """`usual_mistake` names a wrong option that has no name of its own."""
        right = next(each for each in self.options if each.right)
        answer, why = one_line(right.text), one_line(right.why)
        opening = capitalised(answer).rstrip(".")
        return choice(
            [one_line(option.text) for option in self.options],
            answer,
            id=blank,
            label=one_line(self.text),
            skill=self.skill,
            idea=idea,
            rule=rule,
            pointer=one_line(self.hint),
            worked=why if why.startswith(opening) else f"{opening}. {why}",
            note=why,
            wrong=lambda: (
                wrong(each.mistake or usual_mistake, one_line(each.text), one_line(each.why))
                for each in self.options
                if not each.right
            ),
        )
