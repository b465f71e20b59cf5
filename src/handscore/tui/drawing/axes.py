"""The named, ticked frame round a plot."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rich.cells import cell_len

from handscore.question.symbols import ticks
from handscore.question.task import Axis
from handscore.question.text import with_same_decimals
from handscore.tui.drawing.lines import Line, Span, clipped, fitted, gap, spread
from handscore.tui.drawing.palette import Palette, style

SHORTEST_PLOT = 7
_ROOMY = 14
# Steps between ticks, the roundest first.
_STEPS = (10, 50, 20, 25, 40, 30, 15, 60, 80, 12)
# Less than a sample may be nudged to give it a cell of its own.
_MOST_ROWS_OUT = 0.75


@dataclass(frozen=True)
class Axes:
    x: Axis
    y: Axis
    width: int
    height: int

    @property
    def rows(self) -> int:
        """A short plot names both axes in its top line, to leave a row more for samples."""
        return max(1, self.height - (3 if self.height >= _ROOMY else 2))

    @property
    def columns(self) -> int:
        return max(1, self.width - self._margin - 1)

    def around(self, inside: list[Line], palette: Palette) -> list[Line]:
        muted, faint = style(palette.muted), style(palette.faint)
        roomy, names = self.height >= _ROOMY, [self.y.name, self.x.name]
        if not roomy and cell_len(f"↑ {names[0]}   {names[1]} →") > self.width:
            # The units give way to the names.
            names = [name.partition(" (")[0] for name in names]
        y_name, x_name = [Span(f"↑ {names[0]}", muted)], [Span(f"  {names[1]} →", muted)]
        lines = [clipped(y_name, self.width) if roomy else spread(y_name, x_name, self.width)]
        for row, line in enumerate(inside):
            label = self._y_labels.get(row, "")
            edge = Span("┤" if label else "│", faint)
            lines.append([Span(label.rjust(self._margin), muted), edge, *line])
        base, used = [gap(self._margin), Span("└", faint)], 0
        for value, label in _labelled(self.x, max(3, self.columns // 7)):
            centre = int(self.x.share(value) * self.columns)
            start = max(0, min(self.columns - len(label), centre - len(label) // 2))
            if start > used or not used:
                base += [Span("─" * (start - used), faint), Span(label, muted)]
                used = start + len(label)
        lines.append([*base, Span("─" * (self.columns - used), faint)])
        return [*lines, fitted(x_name, self.width, 1)] if roomy else lines

    @property
    def _y_labels(self) -> dict[int, str]:
        return _even_ticks(self.y, self.rows)

    @property
    def _margin(self) -> int:
        return max(map(len, self._y_labels.values()), default=0)


@lru_cache(maxsize=64)
def _even_ticks(axis: Axis, rows: int) -> dict[int, str]:
    """Round values, all equally many rows apart.

    A round step is seldom a whole number of rows, so the best of many is taken.
    """
    power = 10.0 ** math.floor(math.log10(axis.high - axis.low))
    least, best = math.inf, {}
    for (rank, size), unit in product(enumerate(_STEPS), (power / 10, power / 100)):
        step = size * unit
        for shift in range(0, size, 10 if size % 10 == 0 else size):
            first = math.ceil((axis.low - shift * unit) / step - 1e-9)
            last = math.floor((axis.high - shift * unit) / step + 1e-9)
            values = [index * step + shift * unit for index in range(first, last + 1)]
            for kept in (
                (values, values[1:], values[:-1], values[1:-1]) if len(values) <= rows else ()
            ):
                at, error = _spaced([(1 - axis.share(value)) * rows - 0.5 for value in kept], rows)
                if error > _MOST_ROWS_OUT:
                    continue
                bare = 1 - (at[0] - at[-1]) / rows
                cost = rank / 3 + 2 * bool(shift) + 4 * bare + 12 / len(at) + len(at) / 2
                cost += 4 * max(0, error - 0.5) + 4 * (len(at) == 2)
                if cost < least:
                    least, best = cost, dict(zip(at, kept, strict=True))
    labels = with_same_decimals([float(f"{v:z.12f}") for v in best.values()], most=4, figures=3)
    return dict(zip(best, labels, strict=True))


def _spaced(places: list[float], rows: int) -> tuple[list[int], float]:
    """The evenly spaced rows nearest to these places, and how far out the worst of them is."""
    if len(places) < 2 or (apart := round(places[0] - places[1])) < 2:
        return [], math.inf
    span = apart * (len(places) - 1)
    top = max(0, min(rows - 1 - span, round((places[0] + places[-1] - span) / 2)))
    at = [*range(top + span, top - 1, -apart)]
    return at, max(abs(at[0] - places[0]), abs(top - places[-1])) if at[0] < rows else math.inf


def _labelled(axis: Axis, most: int) -> list[tuple[float, str]]:
    values = ticks(axis, most)
    return list(zip(values, with_same_decimals(values, most=4, figures=3), strict=True))
