"""A class's marker and ground in SVG. Shape and texture tell classes apart without colour."""

import cmath
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from handscore.question.symbols import HUES, hues
from handscore.question.task import REST

INK, MUTED, FAINT = "#1d2030", "#555a6b", "#dcdde3"


class Colours(NamedTuple):
    marker: str
    texture: str
    ground: str


# The markers differ in lightness as well as in hue.
COLOURS = dict(
    zip(
        HUES,
        (
            Colours("#5b21b6", "#a98ae0", "#e6dcf8"),
            Colours("#f59a23", "#d9964a", "#fff6e8"),
            Colours("#0f9488", "#6dbdb3", "#ebf9f6"),
            Colours("#1d5fc2", "#7fa9e3", "#edf4fe"),
            Colours("#ee6aae", "#e093bc", "#fdf0f7"),
        ),
        strict=True,
    )
)
_PLAIN = Colours("#ffffff", "#a9abb5", "#ffffff")


def _star(reaches: Sequence[float], corners: int, turn: float = 0) -> list[complex]:
    return [
        cmath.rect(reaches[n % len(reaches)], cmath.tau * ((n + turn) / corners - 0.25))
        for n in range(corners)
    ]


# In the order of `symbols.MARKERS`, after the circle; sized to look as heavy as one another.
_SHAPES = (_star([1.25], 3), _star([1.2], 4, 0.5), _star([1.2], 4), _star([1.35, 0.62], 10))


def colours_of(classes: Sequence[str], index: int | None) -> Colours:
    named = hues(classes)
    return COLOURS[named[index]] if index is not None and 0 <= index < len(named) else _PLAIN


def path(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def marker(actual: int, fill: str, at: complex, radius: float) -> str:
    paint = f'fill="{fill}" stroke="{INK}" stroke-width="0.9"'
    if actual in (0, REST):
        return f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius * 0.92:.1f}" {paint}/>'
    corners = (at + radius * corner for corner in _SHAPES[actual - 1])
    return f'<path d="{path(corners)}Z" {paint} stroke-linejoin="round"/>'


def texture(predicted: int, colour: str, width: int, height: int) -> str:
    """Strokes over a rectangle at the origin: none, dots, slants, dashes or upright dashes."""
    if predicted in (0, REST):
        return ""
    if predicted == 1:
        lines = [f"M{2 + y % 2 * 5},{y}H{width}" for y in range(3, height, 11)]
        look = 'stroke-width="1.7" stroke-dasharray="1.7 9.3"'
    elif predicted == 2:
        starts = ((n, max(0, n - height), min(n, width)) for n in range(4, width + height, 8))
        lines = [f"M{left},{n - left}L{right},{n - right}" for n, left, right in starts]
        look = 'stroke-width="0.8"'
    else:
        lines = (
            [f"M{1 + y % 2 * 5},{y}H{width}" for y in range(2, height, 7)]
            if predicted == 3
            else [f"M{x},{1 + x % 2 * 5}V{height}" for x in range(3, width, 7)]
        )
        look = 'stroke-width="0.9" stroke-dasharray="5 5"'
    return f'<path d="{"".join(lines)}" fill="none" stroke="{colour}" {look}/>'
