"""What every exercise has, whatever its kind."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Self

import msgspec

from handscore.question.debrief import Debrief
from handscore.question.key import Key
from handscore.question.task import Task

Digits = Annotated[int, msgspec.Meta(ge=1, le=6)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Exercise(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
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

    def task(self) -> Task:
        """What to show. It is on screen before scikit-learn has loaded, so must not import it."""
        raise NotImplementedError

    def key(self) -> Key:
        raise NotImplementedError

    def debrief(self) -> Debrief:
        raise NotImplementedError

    def sequel(self, answers: Mapping[str, str]) -> "Exercise | None":
        """An exercise to go on to, made from the learner's answers to this one."""
        return None

    def answers(self) -> list[object]:
        """What sets one variant's answers apart from another's. A kind may have a quicker way."""
        key = self.key()
        return [key[blank.id].answer for blank in self.task().blanks.values() if blank.scored]

    @classmethod
    def expect_keys(cls, exercises: Sequence[Self]) -> None:
        """All of these are about to be marked, which a kind may do quicker together."""
