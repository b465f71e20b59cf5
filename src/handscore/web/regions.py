"""Where a scatter plot's markers go, and the outlines of the ground they stand on.

A place is a complex number: pixels right of, and down from, the plot's top left corner.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, product
from math import inf
from operator import itemgetter, ne

from handscore.question.task import REST, Scatter

WIDTH, HEIGHT = 400, 280
_CELL = 5
_COLUMNS, _ROWS = WIDTH // _CELL, HEIGHT // _CELL
_BARE = " "
_SMOOTHING_ROUNDS = 8
_NUDGES = sorted((complex(x, y) for x, y in product(range(-42, 43, 3), repeat=2)), key=abs)


def marker_places(plot: Scatter, radius: float) -> list[complex]:
    """Each sample's place, moved as little as it takes for no marker to hide another."""
    apart = 2 * radius + 1
    places: list[complex] = []
    for sample in plot.samples:
        true = complex(plot.x.share(sample.x) * WIDTH, (1 - plot.y.share(sample.y)) * HEIGHT)
        near = [place for place in places if abs(place - true) < abs(_NUDGES[-1]) + apart]
        free = (
            place
            for nudge in _NUDGES
            if _inside(place := true + nudge) and all(abs(place - o) >= apart for o in near)
        )
        places.append(next(free, true))
    return places


def outlines(
    plot: Scatter, places: Sequence[complex], radius: float
) -> dict[int, list[list[complex]]]:
    """The closed curves round each predicted class, to be filled by the even-odd rule."""
    borders = _borders(_grounds(plot, places, radius + _CELL))
    coarseness = (
        max(WIDTH / len(plot.regions[0]), HEIGHT / len(plot.regions)) if plot.regions else 0
    )
    moved = _smoothed(borders, places, max(coarseness, _CELL))
    return {
        int(digit): [[moved.get(corner, corner) for corner in loop] for loop in _loops(steps)]
        for digit, steps in sorted(borders.items())
        if digit != _BARE
    }


def _inside(place: complex) -> bool:
    return 0 <= place.real <= WIDTH and 0 <= place.imag <= HEIGHT


def _grounds(plot: Scatter, places: Sequence[complex], reach: float) -> list[list[str]]:
    """The regions on our own grid, with room made round each sample for its prediction.

    A marker astride a border could be read either way, so there the border gives way.
    """
    regions = plot.regions or (_BARE,)
    pick = itemgetter(*(int((n + 0.5) / _COLUMNS * len(regions[0])) for n in range(_COLUMNS)))
    grid = [list(pick(regions[int((n + 0.5) / _ROWS * len(regions))])) for n in range(_ROWS)]
    rooms = [
        (
            place,
            _BARE if sample.predicted == REST else str(sample.predicted),
            _cells(place.imag, reach, _ROWS),
            _cells(place.real, reach, _COLUMNS),
        )
        for sample, place in zip(plot.samples, places, strict=True)
        if sample.predicted is not None
    ]
    astride = [
        place
        for place, digit, rows, columns in rooms
        if any(set(grid[row][columns.start : columns.stop]) != {digit} for row in rows)
    ]
    nearest: dict[tuple[int, int], float] = {}
    for place, digit, rows, columns in rooms:
        # Most samples stand well inside their ground, with no neighbour that could change it.
        if all(abs(place - other) > 2 * reach for other in astride):
            continue
        for row, column in product(rows, columns):
            distance = abs(complex(column + 0.5, row + 0.5) * _CELL - place)
            if distance < nearest.get((row, column), reach):
                nearest[row, column], grid[row][column] = distance, digit
    return grid


def _cells(centre: float, reach: float, cells: int) -> range:
    first, last = int((centre - reach) // _CELL), int((centre + reach) // _CELL)
    return range(max(0, first), min(cells, last + 1))


_Steps = dict[complex, list[complex]]
"""From each corner of the grid, the corners to which a border leads."""


def _borders(grid: list[list[str]]) -> dict[str, _Steps]:
    """The sides of cells that part two grounds, clockwise round each ground."""
    borders: dict[str, _Steps] = defaultdict(lambda: defaultdict(list))
    for lines, along, across in ((grid, 1, 1j), (list(map(list, zip(*grid, strict=True))), 1j, 1)):
        outside = [""] * len(lines[0])
        for line, (before, after) in enumerate(
            zip([outside, *lines], [*lines, outside], strict=True)
        ):
            for cell in compress(count(), map(ne, before, after)):
                start = complex(line * across + cell * along) * _CELL
                ends = (start, start + along * _CELL)[:: 1 if along == 1 else -1]
                borders[after[cell]][ends[0]].append(ends[1])
                borders[before[cell]][ends[1]].append(ends[0])
    del borders[""]
    return borders


def _smoothed(
    borders: dict[str, _Steps], samples: Sequence[complex], slack: float
) -> dict[complex, complex]:
    """Pull each corner towards its two neighbours. Grounds share corners, so no gap opens.

    A corner moves less than its distance from any sample, less a cell's side, so no part of a
    border can sweep across a sample.
    """
    neighbours: dict[complex, set[complex]] = defaultdict(set)
    for steps in borders.values():
        for start, ends in steps.items():
            for end in ends:
                neighbours[start].add(end)
                neighbours[end].add(start)
    index = {corner: number for number, corner in enumerate(neighbours)}
    loose = []
    for corner, others in neighbours.items():
        if len(others) == 2 and 0 < corner.real < WIDTH and 0 < corner.imag < HEIGHT:
            leash = min(slack, min(map(abs, map(corner.__sub__, samples)), default=inf) - _CELL - 1)
            if leash > 0:
                loose.append(
                    (corner, index[corner], index[others.pop()], index[others.pop()], leash)
                )
    at = list(neighbours)
    for _ in range(_SMOOTHING_ROUNDS):
        for corner, own, one, other, leash in loose:
            pull = (at[one] + at[other]) / 2 - corner
            at[own] = corner + (pull if abs(pull) <= leash else pull * leash / abs(pull))
    return dict(zip(neighbours, at, strict=True))


def _loops(steps: _Steps) -> Iterator[list[complex]]:
    for start, ends in steps.items():
        while ends:
            loop = [start, ends.pop()]
            while loop[-1] != start:
                loop.append(steps[loop[-1]].pop())
            # Along the frame only the turns matter.
            yield [
                corner
                for before, corner, after in zip([loop[-2], *loop], loop, loop[1:], strict=False)
                if not _along_frame(before, after)
            ]


def _along_frame(one: complex, other: complex) -> bool:
    return one.real == other.real in (0, WIDTH) or one.imag == other.imag in (0, HEIGHT)
