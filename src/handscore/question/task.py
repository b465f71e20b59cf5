"""What a learner is shown. A task holds no answers, and its text holds no markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from handscore.question.text import capitalised, counted

REST = -1
"""Stands for "any other class" where a class index is expected."""
_MOST_MARKED_POINTS = 16


class Form(StrEnum):
    COUNT = "count"
    SCORE = "score"
    """A share, so 63% is 0.63."""
    NUMBER = "number"
    """An amount, whose unit may be percent: 2.5% is 2.5."""
    CHOICE = "choice"

    @property
    def is_rounded(self) -> bool:
        return self in (Form.SCORE, Form.NUMBER)


class Name(NamedTuple):
    """A word that may stand for a number in an answer, as in TP/(TP+FN)."""

    word: str
    blank: str
    given: str = ""
    """The number, where the sheet shows it and does not ask for it."""


@dataclass(frozen=True)
class Blank:
    """One thing to answer: a number, or one of `choices`."""

    id: str
    label: str
    """Stands alone, as in "recall for dolomite"."""
    choices: tuple[str, ...] = ()
    focus: int | None = None
    """The class that the question sets against the rest."""
    sample: int | None = None
    """The sample that the question is about."""
    size: int = 4
    """About how many characters an answer takes."""
    scored: bool = True
    """False for the learner's own call, which is recorded but is neither right nor wrong."""
    form: Form = Form.SCORE
    """How a number is read, where there are no `choices`."""
    names: tuple[Name, ...] = ()


@dataclass(frozen=True)
class Swatch:
    """Text beside the marker of a true class, the ground of a prediction, or one on the other."""

    text: str = ""
    actual: int | None = None
    predicted: int | None = None


Cell = str | Swatch | Blank


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class ArrayRow(Paragraph):
    """A line of a printed confusion matrix."""

    pairs: tuple[tuple[int, int], ...]
    """The true and the predicted class that each of its numbers counts, so that it can be lit."""

    @property
    def pieces(self) -> list[tuple[str, tuple[int, int] | None]]:
        """Its text, cut at the numbers."""
        parts, pairs = re.split(r"(\d+)", self.text), iter(self.pairs)
        return [(part, next(pairs, None) if at % 2 else None) for at, part in enumerate(parts)]


@dataclass(frozen=True)
class Crowd(Paragraph):
    """A caption over a run of like markers. Where nothing is drawn, the caption says it all."""

    actual: int
    predicted: int
    markers: int

    @property
    def tens(self) -> list[int]:
        """The markers stand in groups, to be counted and to wrap."""
        return [min(10, left) for left in range(self.markers, 0, -10)]


@dataclass(frozen=True)
class Table:
    """The first cell of each row names the row."""

    header: tuple[str | Swatch, ...]
    rows: tuple[tuple[Cell, ...], ...]
    across: str = ""
    """What the columns have in common, such as "predicted"."""
    lists_samples: bool = False
    """Row i is the task's sample i, so it can be lit and ticked off."""
    errors: tuple[tuple[float, float], ...] = ()
    """The truth and the prediction of each sample, to draw beside its row where there is room."""


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Sample:
    """Classes are indexes into the task's `classes`; None where the learner is not told."""

    actual: int | None
    predicted: int | None
    x: float = 0.0
    y: float = 0.0
    name: str = ""
    """One character, drawn in place of the marker when the true class is not told."""


@dataclass(frozen=True)
class Scatter:
    x: Axis
    y: Axis
    samples: tuple[Sample, ...]
    regions: tuple[str, ...] = ()
    """The classifier's prediction over the plane: rows from the top, one digit a class index."""

    def ground(self, across: float, up: float) -> int | None:
        """The prediction at a place given as shares of the two axes."""
        return self.grounds_along([across], up)[0]

    def grounds_along(self, across: Sequence[float], up: float) -> list[int | None]:
        """A row at a time, since a large window has thousands of cells to shade as it starts."""
        if not self.regions:
            return [None] * len(across)
        row = self.regions[_index(1 - up, len(self.regions))]
        cells, last = len(row), len(row) - 1
        return [
            int(row[last if share >= 1 else int(share * cells) * (share > 0)]) for share in across
        ]

    def ground_under(self, sample: Sample) -> int | None:
        return self.ground(self.x.share(sample.x), self.y.share(sample.y))


def _index(share: float, length: int) -> int:
    return max(0, min(length - 1, int(share * length)))


@dataclass(frozen=True)
class Series:
    name: str
    points: tuple[tuple[float, float], ...]
    joined: bool = True

    @property
    def is_marked(self) -> bool:
        """Whether each point gets a marker. A smooth or nameless curve has none."""
        return not self.joined or (bool(self.name) and len(self.points) <= _MOST_MARKED_POINTS)


@dataclass(frozen=True)
class LinePlot:
    x: Axis
    y: Axis
    series: tuple[Series, ...]


Block = Paragraph | ArrayRow | Crowd | Table | Scatter | LinePlot | Blank


@dataclass(frozen=True)
class View:
    """One way of looking at the data. A task's first view is its best."""

    name: str
    blocks: tuple[Block, ...]
    opens_after: tuple[str, ...] = ()
    """Blanks that this view would give away; it stays shut until they are right."""


@dataclass(frozen=True)
class Task:
    title: str
    story: str
    views: tuple[View, ...]
    questions: tuple[Block, ...]
    classes: tuple[str, ...] = ()
    samples: tuple[Sample, ...] = ()
    noun: str = "sample"
    credit: str = ""
    digits: int = 2
    """The decimal places asked for."""

    @cached_property
    def blanks(self) -> dict[str, Blank]:
        """Every blank by its id, in the order of asking."""
        return {blank.id: blank for blank in blanks_in(self.questions)}

    def prompt_for(self, blank: Blank) -> str:
        """Too few decimals cost marks, so an unusual number of them is asked for."""
        is_unusual = blank.form.is_rounded and self.digits != Task.digits
        return capitalised(blank.label) + f", to {counted(self.digits, 'decimal')}" * is_unusual

    @property
    def can_be_tallied(self) -> bool:
        """Whether there are samples, and each shows both what it is and what it was called."""
        return bool(self.samples) and all(None not in (s.actual, s.predicted) for s in self.samples)

    @property
    def lists_samples(self) -> bool:
        blocks = (block for view in self.views for block in view.blocks)
        return any(isinstance(block, Table) and block.lists_samples for block in blocks)


def blanks_in(blocks: Iterable[Block]) -> Iterator[Blank]:
    for block in blocks:
        if isinstance(block, Blank):
            yield block
        elif isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row if isinstance(cell, Blank))
