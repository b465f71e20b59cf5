"""What a drill is asked to be."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscore.kinds.shared.settings import AmountSetting, Setting


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class DrillSpec:
    """A drill to make. The kind chooses from `seed` whatever is left unset.

    Specs that differ only in `variant` give different numbers with the same classes, size and
    blanks, which is what makes the variants of a quiz equally hard.
    """

    seed: int
    variant: int = 0
    skill: str = ""
    setting: "str | Setting | AmountSetting" = ""
    """A bundled one's name, or one from a user's file."""
    classes: int | None = None
    size: int | None = None
    difficulty: Difficulty = Difficulty.MEDIUM
    shape: str = ""
    """Which of the kind's layouts to use, such as a whole report or one row."""
    model: str = ""
    edge: str = ""
    """An edge case to build on purpose, such as a class that is never predicted."""
    expose: str = ""
    """The id of a mistake that must lead to an answer of its own."""
    preferred: "tuple[Setting | AmountSetting, ...]" = field(default=(), compare=False)
    """A course's own settings, for where none is asked for and one of them can serve."""

    def choosing(self, attempt: int = 0) -> Random:
        """For what all variants share: setting, model, size, blanks."""
        return Random(f"choosing {self.seed} {attempt}")

    def drawing(self) -> Random:
        """For this variant's own numbers."""
        return Random(f"drawing {self.seed} {self.variant}")
