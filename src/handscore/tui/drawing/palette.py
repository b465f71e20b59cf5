"""Colours. They are RGB throughout, because an ANSI theme under NO_COLOR is black on black."""

from dataclasses import dataclass
from functools import cache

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

    def hue(self, name: str) -> str:
        return self.hues[HUES.index(name)]

    def of_verdict(self, verdict: str) -> str:
        return {"correct": self.good, "wrong": self.bad}.get(verdict, self.near)

    def tint(self, colour: str, strength: float) -> str:
        return _blend(self.background, colour, strength)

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


DARK = Palette(
    "dark", "#13151e", "#1e2231", "#2a3045", "#e4e7f2", "#9aa1ba", "#555c78", "#8ab4ff",
    "#7ee0a0", "#ffd479", "#ff8592", ("#c49bff", "#ffa94d", "#4fdbc8", "#6cb6ff", "#ff8fc7"),
)  # fmt: skip
LIGHT = Palette(
    "light", "#fcfbf8", "#eceae3", "#e0dfda", "#22242e", "#5c6070", "#a9abb5", "#1f5bc4",
    "#14733a", "#8a5a00", "#c0223b", ("#7433cc", "#b85500", "#00796f", "#1565c0", "#c2187a"),
)  # fmt: skip


@cache
def style(colour: str | None = None, on: str | None = None, bold: bool = False) -> Style:
    return Style(color=colour, bgcolor=on, bold=bold or None)


@cache
def _blend(base: str, colour: str, strength: float) -> str:
    return Color.parse(base).blend(Color.parse(colour), strength).hex6
