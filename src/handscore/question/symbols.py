"""How classes are drawn, the same in every front end."""

import math
from collections.abc import Sequence

from handscore.question.task import REST, Axis

MARKERS = "●▲■◆★"
GROUNDS = "░·╱~:"
"""Textures that keep the predicted regions apart without colour."""
MOST_DRAWN_CLASSES = len(MARKERS)
HUES = ("purple", "orange", "teal", "blue", "pink")
_USUAL_HUES = {"dolomite": "purple", "sandstone": "orange"}


def hues(classes: Sequence[str]) -> list[str]:
    """A hue for each class that can be drawn. The course's two rocks always keep theirs."""
    spare = [hue for hue in HUES if hue not in map(_USUAL_HUES.get, classes)]
    if len(classes) > MOST_DRAWN_CLASSES:
        return []
    return [_USUAL_HUES.get(name) or spare.pop(0) for name in classes]


def marker(actual: int) -> str:
    return "○" if actual == REST else MARKERS[actual]


def ground(predicted: int | None) -> str:
    return " " if predicted is None or predicted == REST else GROUNDS[predicted]


def ticks(axis: Axis, most: int) -> list[float]:
    """At most `most` round values along an axis."""
    power = 10.0 ** math.floor(math.log10((axis.high - axis.low) / most))
    for step in (power * factor for factor in (1, 2, 5, 10, 20)):
        first, last = math.ceil(axis.low / step - 1e-9), math.floor(axis.high / step + 1e-9)
        if last - first < most:
            break
    return [float(f"{index * step:.12g}") for index in range(first, last + 1)]
