"""Lines of styled text. Text is never parsed as markup, and is measured in terminal cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style


class Span(NamedTuple):
    text: str
    style: Style | None = None
    target: Any = None
    """What a click on it picks."""


Line = list[Span]


@dataclass(frozen=True)
class Drawing:
    lines: list[Line]
    frozen_rows: int = 0
    frozen_columns: int = 0
    """How many rows and cells stay in place when the rest scrolls."""
    edges: tuple[int, ...] = ()
    """Where a table's columns meet. A column is shown whole or not at all: half of 24 is 4."""

    @cached_property
    def width(self) -> int:
        return widest(self.lines)

    @cached_property
    def targets(self) -> list[tuple[Any, int, int, int]]:
        """Each target with its column, row and width."""
        found = []
        for row, line in enumerate(self.lines):
            column = 0
            for span in line:
                width = cell_len(span.text)
                if span.target is not None:
                    found.append((span.target, column, row, width))
                column += width
        return found


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def widest(lines: Iterable[Line]) -> int:
    return max(map(width_of, lines), default=0)


def gap(width: int, style: Style | None = None) -> Span:
    return Span(" " * width, style)


def clipped(line: Line, width: int) -> Line:
    """The line, ending in an ellipsis if it is too wide."""
    if width_of(line) <= width:
        return line
    kept: Line = []
    for span in line:
        if cell_len(span.text) >= width:
            text = set_cell_size(span.text, width - 1) + "…" if width > 0 else ""
            return [*kept, span._replace(text=text)]
        kept.append(span)
        width -= cell_len(span.text)
    return kept


def fitted(line: Line, width: int, align: float = 0.0, style: Style | None = None) -> Line:
    """Exactly `width` wide. `align` is 0 for left, 0.5 for centre and 1 for right."""
    line = clipped(line, width)
    spare = width - width_of(line)
    before = int(spare * align)
    return [gap(before, style), *line, gap(spare - before, style)]


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left one gives way."""
    right = clipped(right, width - min(width_of(left), width // 3) - 1)
    return [*fitted(left, width - width_of(right) - 1), gap(1), *right]


def aimed(line: Line, target: object) -> Line:
    return [span._replace(target=target) for span in line]


def wrapped(spans: Sequence[Span], width: int, lead: Span | None = None) -> list[Line]:
    """Broken between words. Later lines hang under the first word that follows `lead`."""
    indent = cell_len(lead.text) if lead else 0
    width = max(2, width - indent)
    lines: list[Line] = [[]]
    used = 0
    for span in spans:
        for word in re.findall(r"\n| +|[^ \n]+", span.text):
            for piece in chop_cells(word, width) if cell_len(word) > width else [word]:
                if piece == "\n" or used + cell_len(piece) > width:
                    lines.append([])
                    used = 0
                if piece != "\n" and (used or piece.strip()):
                    lines[-1].append(span._replace(text=piece))
                    used += cell_len(piece)
    return [[gap(indent) if row or not lead else lead, *line] for row, line in enumerate(lines)]


def beside(left: Sequence[Line], right: Sequence[Line], left_width: int) -> list[Line]:
    pairs = zip_longest(left, right, fillvalue=Line())
    return [[*fitted(one, left_width), *other] for one, other in pairs]


def centred(lines: Sequence[Line], width: int, height: int = 0) -> list[Line]:
    """The lines as one block in the middle of a space."""
    margin = gap(max(0, width - widest(lines)) // 2)
    return [[] for _ in range((height - len(lines)) // 2)] + [[margin, *line] for line in lines]


def boxed(title: str, lines: Sequence[Line], frame: Style, heading: Style) -> list[Line]:
    inner = max(widest(lines), cell_len(title) + 2)
    rule = "─" * (inner - cell_len(title) - 2)
    return [
        [Span("╭ ", frame), Span(title, heading), Span(f" {rule}╮", frame)],
        *([Span("│", frame), *fitted(line, inner), Span("│", frame)] for line in lines),
        [Span(f"╰{'─' * inner}╯", frame)],
    ]
