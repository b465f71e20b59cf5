"""Colours. They are RGB throughout, because an ANSI theme under NO_COLOR is black on black."""

from dataclasses import dataclass
from functools import cache

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from handscore.question.symbols import HUES


@dataclass(frozen=True, eq=False)
class Palette:
    name: str
    background: str
    panel: str
    field: str
    text: str
    muted: str
    faint: str
    accent: str
    good: str
    near: str
    bad: str
    hues: tuple[str, ...]
    """In the order of `symbols.HUES`."""
    grounds: tuple[str, ...]
    """One for each hue. Plain tints would run together in a terminal with 256 colours."""

    def hue(self, name: str) -> str:
        return self.hues[HUES.index(name)]

    def of_verdict(self, verdict: str) -> str:
        return {"correct": self.good, "wrong": self.bad}.get(verdict, self.near)

    @property
    def lit(self) -> Style:
        """For what a hint or a verdict speaks of. Dark and light swap, so it needs no colour."""
        return style(self.background, self.text, bold=True)

    def tint(self, colour: str, strength: float) -> str:
        return _blend(self.background, colour, strength)

    def ground(self, colour: str) -> str:
        """What lies under samples called the class of this colour, or called any other."""
        if colour not in self.hues:
            return self.tint(colour, 0.08)
        return self.grounds[self.hues.index(colour)]

    def texture(self, colour: str, strength: float) -> str:
        return _showing_on(self.ground(colour), colour, strength)

    @property
    def theme(self) -> Theme:
        return Theme(
            name=self.name,
            primary=self.accent,
            foreground=self.text,
            background=self.background,
            surface=self.field,
            panel=self.panel,
            success=self.good,
            warning=self.near,
            error=self.bad,
            dark=self is DARK,
        )


# The greys are dull enough for 256 colours to keep them grey, and not make them navy and teal.
DARK = Palette(
    "dark", "#15161b", "#22242c", "#30333f", "#e6e7eb", "#9fa3b4", "#595d70", "#8ab4ff",
    "#7ee0a0", "#ffd479", "#ff8592", ("#c49bff", "#ffa94d", "#4fdbc8", "#6cb6ff", "#ff8fc7"),
    ("#322a48", "#3b3024", "#1c3439", "#1f2c45", "#3b242f"),
)  # fmt: skip
LIGHT = Palette(
    "light", "#fcfbf8", "#eceae3", "#e0dfda", "#22242e", "#5c6070", "#a9abb5", "#1f5bc4",
    "#14733a", "#8a5a00", "#c0223b", ("#7433cc", "#b85500", "#00796f", "#1565c0", "#c2187a"),
    ("#e6dbf0", "#faecd8", "#d6eee4", "#dcecfa", "#f4d8e4"),
)  # fmt: skip


@cache
def style(colour: str | None = None, on: str | None = None, bold: bool = False) -> Style:
    return Style(color=colour, bgcolor=on, bold=bold or None)


@cache
def _blend(base: str, colour: str, strength: float) -> str:
    return Color.parse(base).blend(Color.parse(colour), strength).hex6


@cache
def _showing_on(ground: str, colour: str, strength: float) -> str:
    """The faintest ink, from `strength` up, that 256 colours tell from its ground."""
    ink = _blend(ground, colour, strength)
    seen = {RichColor.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in (ink, ground)}
    return ink if len(seen) == 2 else _showing_on(ground, colour, strength + 0.02)
