"""What a kind tells the rest of the program about itself."""

from dataclasses import dataclass
from enum import StrEnum
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscore.kinds.shared.exercise import Exercise
    from handscore.question.key import MistakeType, Skill


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class DrillSpec:
    """A drill to make. The kind chooses from `seed` whatever is left unset.

    Orders that differ only in `variant` give different numbers with the same classes, size and
    blanks, which is what makes the variants of a quiz equally hard.
    """

    seed: int
    variant: int = 0
    skill: str = ""
    setting: str = ""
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

    def choosing(self, attempt: int = 0) -> Random:
        """For what all variants share: setting, model, size, blanks."""
        return Random(f"choosing {self.seed} {attempt}")

    def drawing(self) -> Random:
        """For this variant's own numbers."""
        return Random(f"drawing {self.seed} {self.variant}")


@dataclass(frozen=True)
class Kind:
    """Home lists every kind's skills, so the rest of a kind is imported only when it is used."""

    package: str
    exercise_name: str
    """The `Exercise` subclass in the package's `exercise` module."""
    rank: int
    """Its place in the order of teaching."""
    skills: tuple["Skill", ...]
    mistakes: tuple["MistakeType", ...]

    @property
    def exercise(self) -> type["Exercise"]:
        found: type[Exercise] = resolve_name(f"{self.package}.exercise:{self.exercise_name}")
        return found

    def generate(self, order: DrillSpec) -> "Exercise":
        """By `generate` in the package's `drills` module."""
        made: Exercise = resolve_name(f"{self.package}.drills:generate")(order)
        return made
