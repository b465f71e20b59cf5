"""What drills are set in: classes, measurements and stakes. See `exercises/drills/`."""

import tomllib
from functools import cache
from typing import Any, Literal, TypeVar

import msgspec

from handscore.kinds.shared.bundled import bundled_folder

SYNTHETIC = "Synthetic data."
Content = TypeVar("Content")


class Feature(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    range: tuple[float, float]
    decimals: int


class Cloud(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A synthetic class: the mean and spread of each feature, and how they go together."""

    x: tuple[float, float]
    y: tuple[float, float]
    correlation: float = 0.0
    weight: float = 1.0


class Setting(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    title: str
    noun: str
    labels: tuple[str, ...]
    """Smaller drills take the first few."""
    stakes: str
    costlier: Literal["", "misses", "false alarms"] = ""
    """Which error about the first class hurts more, where the stakes say so."""
    to_find: bool = False
    """The first class is worth finding, so it can be made the rare one."""
    lopsided: bool = False
    """The first class is always rare."""
    x: Feature
    y: Feature
    clouds: dict[str, Cloud] = {}
    credit: str = SYNTHETIC
    dataset: str = ""
    codes: tuple[int, ...] = ()
    """Each label's code in `dataset`, which is one that scikit-learn ships."""

    @property
    def plural(self) -> str:
        return f"{self.noun}s"

    @property
    def sources(self) -> list[Cloud | int]:
        return [*self.codes] or [self.clouds[label] for label in self.labels]

    @property
    def fields(self) -> dict[str, Any]:
        """Those of an exercise that is set here."""
        return {"title": self.title, "credit": self.credit, "noun": self.noun}


@cache
def settings() -> dict[str, Setting]:
    return drill_content("settings", Setting)


def drill_content(folder: str, schema: type[Content]) -> dict[str, Content]:
    """By each file's name without the number in front, in the order of those numbers."""
    return {
        path.stem.lstrip("0123456789-"): msgspec.convert(
            tomllib.loads(path.read_text("utf-8")), schema
        )
        for path in sorted((bundled_folder() / "drills" / folder).glob("*.toml"))
    }
