"""What the tutor says between exercises, for any front end to set out."""

from dataclasses import dataclass, field
from enum import Enum, auto

from handscore.question.hints import Hint
from handscore.question.text import capitalised


class Tone(Enum):
    HEADING = auto()
    GOOD = auto()
    BAD = auto()
    QUIET = auto()


@dataclass(frozen=True)
class Remark:
    """A line that stands out, and what follows close under it."""

    text: str
    tone: Tone = Tone.HEADING
    detail: Hint = field(default_factory=lambda: Hint(""))

    @property
    def symbol(self) -> str:
        return {Tone.GOOD: "✓ ", Tone.BAD: "✗ "}.get(self.tone, "")


Part = str | Remark | tuple[Remark, ...]
"""Parts stand apart from each other; the remarks of one part stand together."""


@dataclass(frozen=True)
class Page:
    title: str
    parts: tuple[Part, ...]


def labelled(label: str, text: str) -> str:
    """A blank's label may be a name, or a whole question."""
    label = capitalised(label)
    return f"{label} {capitalised(text)}" if label[-1] in ".?" else f"{label}: {text}"
