"""The written explanations and smallest cases of the commonest mistakes."""

from functools import cache
from typing import Any

import msgspec

from handscore.catalogue.exercise_files import exercise_from_fields
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.settings import SYNTHETIC, drill_content


class Contrast(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A mistake's file in `exercises/drills/habits/`."""

    rule: str
    """What someone with the habit does."""
    right: str
    case: dict[str, Any]
    """The smallest exercise on which it goes wrong."""
    why: str
    """What that case shows."""
    again: tuple[str, ...]
    """Other explanations, one for each setback."""


@cache
def contrasts() -> dict[str, Contrast]:
    return drill_content("habits", Contrast)


def smallest_case(mistake: str) -> Exercise | None:
    if mistake not in contrasts():
        return None
    return exercise_from_fields({"format": 1, "credit": SYNTHETIC, **contrasts()[mistake].case})
