"""Where a scatter plot's markers go, and the outlines of the ground they stand on.

A place is a complex number: pixels right of, and down from, the plot's top left corner.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, count, product, takewhile
from math import inf, sqrt
from operator import itemgetter, ne

from handscore.question.task import REST, Scatter

WIDTH, HEIGHT = 400, 280
_CELL = 5
_COLUMNS, _ROWS = WIDTH // _CELL, HEIGHT // _CELL
_BARE, _OUTSIDE = " ", "#"
_SMOOTHING_ROUNDS = 8
_GAP = 1.5
_SHORT_STEP = 9.5
_NUDGES = sorted((complex(x, y) for x, y in product(range(-42, 43, 3), repeat=2)), key=abs)


def marker_places(plot: Scatter, extent: float) -> list[complex]:
    """Each sample's place, moved as little as it takes to touch no other, and not the frame.

    A short step also takes it off a border. Failing that, the border gives way: see `_grounds`.
    """
    grid, margin, reach = _grid(plot), extent + _GAP, _reach(extent)
    placed: list[tuple[complex, int | None]] = []
    for sample in plot.samples:
        true = complex(plot.x.share(sample.x) * WIDTH, (1 - plot.y.share(sample.y)) * HEIGHT)
        true = _within_frame(true, margin)
        # A border must pass between two that were called differently.
        near = [
            (place, 1.8 * extent if predicted == sample.predicted else 2 * reach)
            for place, predicted in placed
            if abs(place - true) < abs(_NUDGES[-1]) + 2 * reach
        ]
        free = (
            place
            for nudge in _NUDGES
            if all(abs(true + nudge - other) >= apart for other, apart in near)
            and (place := true + nudge) == _within_frame(place, margin)
        )
        best = next(free, true)
        if plot.regions:
            called = plot.ground_under(sample) if sample.predicted is None else sample.predicted
            steps = takewhile(_is_within(_SHORT_STEP, true), chain([best], free))
            best = next((at for at in steps if _is_clear(grid, at, reach, str(called))), best)
        placed.append((best, sample.predicted))
    return [place for place, _ in placed]


def outlines(
    plot: Scatter, places: Sequence[complex], extent: float
) -> dict[int, list[list[complex]]]:
    """The closed curves round each predicted class, to be filled by the even-odd rule."""
    borders = _borders(tuple(map("".join, _grounds(plot, places, _reach(extent)))))
    coarseness = (
        max(WIDTH / len(plot.regions[0]), HEIGHT / len(plot.regions)) if plot.regions else 0
    )
    moved = _smoothed(borders, places, max(coarseness, _CELL), extent + _GAP)
    return {
        int(digit): [[moved.get(corner, corner) for corner in loop] for loop in _loops(steps)]
        for digit, steps in sorted(borders.items())
        if digit != _BARE
    }


def _reach(extent: float) -> float:
    """With every cell whose centre is this near, a marker has a gap all round it."""
    return extent + _GAP + _CELL / sqrt(2)


def _within_frame(place: complex, margin: float) -> complex:
    x, y = max(place.real, margin), max(place.imag, margin)
    return complex(min(x, WIDTH - margin), min(y, HEIGHT - margin))


def _is_within(distance: float, centre: complex) -> Callable[[complex], bool]:
    return lambda place: abs(place - centre) <= distance


def _grid(plot: Scatter) -> list[list[str]]:
    return [*map(list, _resampled(plot.regions or (_BARE,)))]


@lru_cache(maxsize=16)
def _resampled(regions: tuple[str, ...]) -> list[str]:
    pick = itemgetter(*(int((n + 0.5) / _COLUMNS * len(regions[0])) for n in range(_COLUMNS)))
    return ["".join(pick(regions[int((n + 0.5) / _ROWS * len(regions))])) for n in range(_ROWS)]


def _is_clear(grid: list[list[str]], place: complex, reach: float, digit: str) -> bool:
    columns = _cells(place.real, reach, _COLUMNS)
    for row in _cells(place.imag, reach, _ROWS):
        if grid[row][columns.start : columns.stop].count(digit) < len(columns):
            others = (column for column in columns if grid[row][column] != digit)
            if any(abs(complex(n + 0.5, row + 0.5) * _CELL - place) < reach for n in others):
                return False
    return True


def _grounds(plot: Scatter, places: Sequence[complex], reach: float) -> list[list[str]]:
    """The regions on our own grid, with room made round each sample for its prediction.

    A marker astride a border could be read either way, so there the border gives way.
    """
    grid = _grid(plot)
    rooms = [
        (place, _BARE if sample.predicted == REST else str(sample.predicted))
        for sample, place in zip(plot.samples, places, strict=True)
        if sample.predicted is not None
    ]
    astride = [place for place, digit in rooms if not _is_clear(grid, place, reach, digit)]
    nearest: dict[tuple[int, int], float] = {}
    for place, digit in rooms:
        # Most samples stand well inside their ground, with no neighbour that could change it.
        if all(abs(place - other) > 2 * reach for other in astride):
            continue
        rows, columns = _cells(place.imag, reach, _ROWS), _cells(place.real, reach, _COLUMNS)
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


@lru_cache(maxsize=16)
def _borders(grid: tuple[str, ...]) -> dict[str, _Steps]:
    """The sides of cells that part two grounds, clockwise round each ground.

    A quiz's variants share a model, and so mostly their grounds.
    """
    borders: dict[str, _Steps] = defaultdict(lambda: defaultdict(list))
    for lines, along, across in (
        (grid, 1, 1j),
        (tuple(map("".join, zip(*grid, strict=True))), 1j, 1),
    ):
        outside = _OUTSIDE * len(lines[0])
        for line, (before, after) in enumerate(
            zip([outside, *lines], [*lines, outside], strict=True)
        ):
            for cell in compress(count(), map(ne, before, after)):
                start = complex(line * across + cell * along) * _CELL
                ends = (start, start + along * _CELL)[:: 1 if along == 1 else -1]
                borders[after[cell]][ends[0]].append(ends[1])
                borders[before[cell]][ends[1]].append(ends[0])
    del borders[_OUTSIDE]
    return borders


def _smoothed(
    borders: dict[str, _Steps], samples: Sequence[complex], slack: float, margin: float
) -> dict[complex, complex]:
    """Pull each corner towards its two neighbours. Grounds share corners, so no gap opens.

    A corner moves less than its distance from any sample, less the margin, so no border comes
    to touch a marker.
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
            leash = min(slack, min(map(abs, map(corner.__sub__, samples)), default=inf) - margin)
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
    steps = {start: ends.copy() for start, ends in steps.items()}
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
