"""What every exercise has, whatever its kind."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self, cast

import msgspec

from handscore.kinds.shared.checks import Check
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.debrief import Debrief
from handscore.question.key import Key
from handscore.question.lazy import lazy
from handscore.question.step import Step
from handscore.question.task import Block, Task, View

MOST_DIGITS = 6
Digits = Annotated[int, msgspec.Meta(ge=1, le=MOST_DIGITS)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Exercise(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    dict=True,
):
    """A kind subclasses this, and the subclass's fields are its file format.

    Data is held in full, never as a seed: random streams and fitted models change between
    library versions. `__post_init__` refuses bad data with an `InputError` that names the field.
    """

    kind: ClassVar[str]

    id: str = ""
    title: str
    story: str = ""
    credit: str = ""
    follow_up: Annotated[tuple[Check, ...], msgspec.Meta(max_length=9)] = ()
    """Written questions on what the numbers mean, asked after the kind's own."""

    def task(self) -> Task:
        """What to show. It is on screen before scikit-learn has loaded, so must not import it."""
        raise NotImplementedError

    @lazy
    def steps(self) -> Mapping[str, Step]:
        """By blank id. There may be more than the task asks."""
        raise NotImplementedError

    def key(self) -> Key:
        return self._key

    @lazy
    def _key(self) -> Key:
        return Key(chained(self._follow_ups, self.steps) if self.follow_up else self.steps)

    @lazy
    def _follow_ups(self) -> list[Step]:
        idea = "Say each number as a sentence first: out of what, how many?"
        checks = enumerate(self.follow_up, 1)
        return [check.step(f"follow-up-{n}", "misread-number", idea) for n, check in checks]

    def debrief(self) -> Debrief:
        raise NotImplementedError

    def sequel(self, answers: Mapping[str, str]) -> "Exercise | None":
        """An exercise to go on to, made from the learner's answers to this one."""
        return None

    def narrowed(self, blanks: Sequence[str]) -> "Exercise":
        """The same, asking only these blanks, where a kind can leave the others out."""
        return self

    def answers(self) -> list[object]:
        """What sets one variant's answers apart from another's."""
        return [step.answer for step in self.asked_steps() if step.scored]

    def asked_steps(self) -> list[Step]:
        return [self._key.steps[blank] for blank in self.task().blanks]

    def task_of(self, views: Sequence[View], questions: Iterable[Block], **more: Any) -> Task:
        asked = (*questions, *(step.blank for step in self._follow_ups))
        return Task(self.title, self.story, tuple(views), asked, credit=self.credit, **more)

    @classmethod
    def drill(cls, spec: DrillSpec) -> "Exercise":
        """A fresh one, on which each mistake of the spec's skill gives an answer of its own."""
        raise NotImplementedError

    @classmethod
    def expect_keys(cls, exercises: Sequence[Self]) -> None:
        """All of these are about to be marked, which a kind may do quicker together."""


def by_id(steps: Iterable[Step]) -> dict[str, Step]:
    return {step.id: step for step in steps}


def chained(own: Iterable[Step], others: Mapping[str, Step]) -> Mapping[str, Step]:
    """Not merged, so that the others are never made in vain."""
    return ChainMap(by_id(own), cast(dict[str, Step], others))
