"""Gives each sample of a plot a cell of its own, with its own prediction's ground on both sides."""

from dataclasses import dataclass, replace
from functools import lru_cache

from handscore.question.task import Scatter

# Any further, and a sample would no longer show its measurements.
_NUDGES = [(across, down) for down in (0, -1, 1) for across in (0, -1, 1, -2, 2, -3, 3)]
Position = tuple[int, int]


@dataclass(frozen=True)
class Placement:
    grounds: list[list[int | None]]
    """The prediction to shade each cell with, row by row."""
    samples: dict[Position, int]
    """The index of the sample at each (column, row) that has one."""


@lru_cache(maxsize=16)
def place(plot: Scatter, columns: int, rows: int) -> Placement | None:
    """None where there is not room to tell the truth."""
    if columns < 12 or rows < 4:
        return None
    grounds = _grounds(plot, columns, rows)
    options = [_options(plot, index, grounds) for index in range(len(plot.samples))]
    order = list(range(len(options)))
    # A sample that finds no room chooses first in the next round.
    for _ in range(12):
        taken: dict[Position, int] = {}
        stuck = [index for index in order if not _settle(plot, index, options[index], taken)]
        if not stuck:
            break
        order = list(dict.fromkeys([*stuck, *order]))
    else:
        return None
    return _shaded(plot, grounds, taken)


def place_steadily(plot: Scatter, columns: int, rows: int) -> Placement | None:
    """Where there is room, in cells that stay the same whatever the samples are called."""
    # With a prediction of its own, no sample shares a cell of ground with another.
    apart = tuple(replace(sample, predicted=n) for n, sample in enumerate(plot.samples))
    if steady := place(Scatter(plot.x, plot.y, apart), columns, rows):
        return _shaded(plot, _grounds(plot, columns, rows), steady.samples)
    return place(plot, columns, rows)


def place_some(plot: Scatter, columns: int, rows: int) -> Placement:
    """As many as there is room for. Whoever draws it must say that the rest are left out."""
    grounds, taken = _grounds(plot, columns, rows), dict[Position, int]()
    for index in range(len(plot.samples)):
        _settle(plot, index, _options(plot, index, grounds), taken)
    return _shaded(plot, grounds, taken)


def _grounds(plot: Scatter, columns: int, rows: int) -> list[list[int | None]]:
    across = [(column + 0.5) / columns for column in range(columns)]
    return [plot.grounds_along(across, 1 - (row + 0.5) / rows) for row in range(rows)]


def _shaded(
    plot: Scatter, grounds: list[list[int | None]], taken: dict[Position, int]
) -> Placement:
    for (column, row), index in taken.items():
        if (predicted := plot.samples[index].predicted) is not None:
            grounds[row][column - 1 : column + 2] = [predicted] * 3
    return Placement(grounds, taken)


def _options(plot: Scatter, index: int, grounds: list[list[int | None]]) -> list[Position]:
    """Cells near a sample, best first: close by, and already shaded as it was called."""
    sample, columns, rows = plot.samples[index], len(grounds[0]), len(grounds)
    x, y = plot.x.share(sample.x) * columns, (1 - plot.y.share(sample.y)) * rows
    home_column, home_row = min(columns - 1, int(x)), min(rows - 1, int(y))

    def cost(position: Position) -> float:
        column, row = position
        around = grounds[row][column - 1 : column + 2]
        foreign = 0 if sample.predicted is None else 3 - around.count(sample.predicted)
        return abs(column + 0.5 - x) + 3 * abs(row + 0.5 - y) + 1.5 * foreign

    nearby = ((home_column + across, home_row + down) for across, down in _NUDGES)
    return sorted(((c, r) for c, r in nearby if 0 < c < columns - 1 and 0 <= r < rows), key=cost)


def _settle(plot: Scatter, index: int, options: list[Position], taken: dict[Position, int]) -> bool:
    predicted = plot.samples[index].predicted
    for column, row in options:
        if any((column + step, row) in taken for step in (-1, 0, 1)):
            continue
        # Two samples may share the cell between them only if they agree on its ground.
        sharing = (taken.get((column + step, row)) for step in (-2, 2))
        if all(other is None or plot.samples[other].predicted == predicted for other in sharing):
            taken[column, row] = index
            return True
    return False
