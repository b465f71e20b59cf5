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
    shade: str
    """The ground of the first class, which has no texture: grey in a photocopy."""


# The markers differ in lightness as well as in hue.
COLOURS = dict(
    zip(
        HUES,
        (
            Colours("#5b21b6", "#8f6bd4", "#f7f3fe", "#d6c6f4"),
            Colours("#f59a23", "#bd7a26", "#fff8ec", "#f8cb8e"),
            Colours("#0f9488", "#4aa69a", "#effaf8", "#a5ded6"),
            Colours("#1d5fc2", "#5f8fd4", "#f1f6fe", "#b7d1f6"),
            Colours("#ee6aae", "#cc6a9e", "#fef4f9", "#f6bedb"),
        ),
        strict=True,
    )
)
_PLAIN = Colours("#ffffff", "#a9abb5", "#ffffff", "#ffffff")


def _star(reaches: Sequence[float], corners: int, turn: float = 0) -> list[complex]:
    return [
        cmath.rect(reaches[n % len(reaches)], cmath.tau * ((n + turn) / corners - 0.25))
        for n in range(corners)
    ]


# In the order of `symbols.MARKERS`, after the circle; sized to look as heavy as one another.
_SHAPES = (_star([1.25], 3), _star([1.2], 4, 0.5), _star([1.2], 4), _star([1.35, 0.62], 10))
FARTHEST_CORNER = max(abs(corner) for shape in _SHAPES for corner in shape)
"""Of any marker, in radii."""


def colours_of(classes: Sequence[str], index: int | None) -> Colours:
    named = hues(classes)
    colours = COLOURS[named[index]] if index is not None and 0 <= index < len(named) else _PLAIN
    return colours._replace(ground=colours.shade) if index == 0 else colours


def path(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def marker(actual: int, fill: str, at: complex, radius: float) -> str:
    paint = f'fill="{fill}" stroke="{INK}" stroke-width="0.9"'
    if actual in (0, REST):
        return f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius * 0.92:.1f}" {paint}/>'
    corners = (at + radius * corner for corner in _SHAPES[actual - 1])
    return f'<path d="{path(corners)}Z" {paint} stroke-linejoin="round"/>'


def texture(predicted: int, colour: str, width: int, height: int, weight: float = 1) -> str:
    """Strokes over a rectangle at the origin: none, dots, slants, dashes or upright dashes."""
    if predicted in (0, REST):
        return ""
    if predicted == 1:
        lines = [f"M{2 + y % 2 * 5},{y}H{width}" for y in range(3, height, 11)]
        pen, dashes = 1.7, f"{1.7 * weight:g} {11 - 1.7 * weight:g}"
    elif predicted == 2:
        starts = ((n, max(0, n - height), min(n, width)) for n in range(4, width + height, 8))
        lines = [f"M{left},{n - left}L{right},{n - right}" for n, left, right in starts]
        pen, dashes = 0.8, "none"
    else:
        lines = (
            [f"M{1 + y % 2 * 5},{y}H{width}" for y in range(2, height, 7)]
            if predicted == 3
            else [f"M{x},{1 + x % 2 * 5}V{height}" for x in range(3, width, 7)]
        )
        pen, dashes = 0.9, "5 5"
    look = f'stroke-width="{pen * weight:g}" stroke-dasharray="{dashes}"'
    return f'<path d="{"".join(lines)}" fill="none" stroke="{colour}" {look}/>'
