"""What a learner is shown once an exercise is over."""

from dataclasses import dataclass

from handscore.question.task import Block, Cell


@dataclass(frozen=True)
class Frame:
    caption: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Slider:
    """Something to move, with what to show at each of its positions."""

    name: str
    frames: tuple[Frame, ...]
    start: int = 0


@dataclass(frozen=True)
class Debrief:
    meaning: str
    """What the scores say about the classifier."""
    code: str = ""
    """Python that prints `printout`."""
    printout: str = ""
    beside: tuple[tuple[Cell, ...], ...] = ()
    """The learner's blanks to set beside `printout`, a row for each of its lines."""
    blocks: tuple[Block, ...] = ()
    slider: Slider | None = None
