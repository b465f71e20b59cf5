"""What drills are set in: classes, measurements and stakes. See `exercises/drills/`."""

import re
import tomllib
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from handscore.kinds.shared.bundled import bundled_folder
from handscore.question.errors import InputError

SYNTHETIC = "Synthetic data."
Costlier = Literal["", "misses", "false alarms"]
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]
Prose = Annotated[str, msgspec.Meta(max_length=400)]
Content = TypeVar("Content")


class Feature(msgspec.Struct, frozen=True):
    name: str
    range: tuple[float, float]
    decimals: int


class Cloud(msgspec.Struct, frozen=True):
    """A synthetic class: the mean and spread of each feature, and how they go together."""

    x: tuple[float, float]
    y: tuple[float, float]
    correlation: float


class Setting(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True, dict=True):
    """It holds all its data and no path, so it is the same wherever its file is."""

    title: str
    noun: str
    plural: str
    labels: tuple[str, ...]
    """Smaller drills take the first few."""
    story: str
    stakes: str
    credit: str
    costlier: Costlier
    """Which error about the first class hurts more, where the stakes say so."""
    to_find: bool
    """The first class is worth finding, so it can be made the rare one."""
    shares: tuple[float, ...]
    """How common each class is. They add up to 1."""
    x: Feature
    y: Feature
    sources: tuple[Cloud | int | tuple[tuple[float, float], ...], ...]
    """For each class: a cloud, its code in `dataset`, or its measured samples."""
    dataset: str = ""
    """One that scikit-learn ships."""

    @property
    def name(self) -> str:
        """What messages call it."""
        return str(vars(self).get("file", f'"{self.title}"'))

    def read_from(self, file: object) -> "Setting":
        """Not a field, so that it is neither compared nor stored."""
        vars(self)["file"] = file
        return self

    @property
    def obstacle(self) -> str:
        """For when no drill can be found."""
        fix = (
            "Change x.spread and y.spread so that they overlap a little"
            if isinstance(self.sources[0], Cloud)
            else "Add rows, or choose columns (x.column, y.column) in which they overlap a little"
        )
        return (
            "a model makes too few errors here, or too many, for this drill to show a wrong "
            f"method. The classes decide that. {fix}; or leave the drill's size and model open."
        )

    @property
    def lopsided(self) -> bool:
        """The first class is always rare."""
        return max(self.shares) >= 3 * self.shares[0]

    @property
    def fields(self) -> dict[str, Any]:
        """Those of an exercise that is set here."""
        irregular = {} if self.plural == f"{self.noun}s" else {"plural": self.plural}
        return {"title": self.title, "credit": self.credit, "noun": self.noun, **irregular}


class AmountSetting(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """For a model that predicts an amount."""

    format: Literal[1] = 1
    title: Name
    noun: Name
    plural: Prose = ""
    story: Prose = ""
    quantity: Name
    reading: Name
    """What the line predicts from."""
    span: tuple[int, int]
    noise: float
    """How far a reading strays, in the quantity's own units."""

    def __post_init__(self) -> None:
        low, high = self.span
        if not -(10**6) <= low <= high - 10 <= 10**6:
            raise InputError(
                "span: give the least and the greatest amount, at least 10 apart and below a "
                "million, such as [10, 42]. Change the unit if need be."
            )
        if not 1 <= self.noise <= (high - low) / 2:
            raise InputError(f"noise: give a number from 1 to {(high - low) / 2:g}, half the span.")


AnySetting = Setting | AmountSetting


def plural_of(noun: str) -> str:
    """By the regular rules of English. A setting's `plural` is for the rest."""
    if re.search(r"(s|x|z|ch|sh)$", noun):
        return f"{noun}es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def drill_content(folder: str, schema: type[Content]) -> dict[str, Content]:
    """By each file's name without the number in front, in the order of those numbers."""
    return {
        path.stem.lstrip("0123456789-"): msgspec.convert(
            tomllib.loads(path.read_text("utf-8")), schema
        )
        for path in sorted((bundled_folder() / "drills" / folder).glob("*.toml"))
    }
