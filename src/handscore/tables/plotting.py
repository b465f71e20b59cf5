"""Plots a table's own predictions, on ground that is shaded from all of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random

import numpy as np
from numpy.typing import NDArray

from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane, padded
from handscore.kinds.shared.validation_set import rows_of
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.task import Sample
from handscore.scores.confusion import matrix_of
from handscore.tables.cells import quoted
from handscore.tables.exercises import sampled_cells
from handscore.tables.labels import in_order
from handscore.tables.measurements import Measurements
from handscore.tables.reading import MOST_LISTED
from handscore.tables.samples import Lines

Points = NDArray[np.float64]
Mask = NDArray[np.bool_]
_MOST_NEIGHBOURS = 15
_PATCH = 0.035
"""How far a sample's own ground reaches, as a share of the plot."""
_PLACES = (np.arange(REGION_COLUMNS) + 0.5) / REGION_COLUMNS + 1j * (
    1 - (np.arange(REGION_ROWS)[:, None] + 0.5) / REGION_ROWS
)


@dataclass(frozen=True)
class Plotted:
    labels: tuple[str, ...]
    axes: Plane
    samples: list[Sample]
    """Those that can be drawn: no two of them ask for different grounds in one spot."""
    ground: NDArray[np.int64]
    total: int

    def exercise(self, id: str, name: str, size: int | None, random: Random) -> ReportExercise:
        by_pair = defaultdict(list)
        for sample in self.samples:
            by_pair[sample.actual or 0, sample.predicted or 0].append(sample)
        pairs = [pair for pair, samples in by_pair.items() for _ in samples]
        size = size or (len(pairs) if len(pairs) <= MOST_LISTED else 10 + 4 * len(self.labels))
        cells = Counter(sampled_cells(matrix_of(pairs, len(self.labels)), size, random))
        drawn = [each for pair, n in cells.items() for each in random.sample(by_pair[pair], n)]
        which = "All" if len(drawn) == self.total else f"{len(drawn)} of the"
        return ReportExercise(
            id=id,
            title=name,
            story=(
                f"{which} {self.total:,} samples of {name}, with its own predictions. The ground "
                "shows what the table's samples were called near each place."
            ),
            labels=self.labels,
            samples=rows_of(sorted(drawn, key=attrgetter("x", "y")), self.labels),
            plot=Plane(
                self.axes.x, self.axes.y, self.axes.x_range, self.axes.y_range, self._regions(drawn)
            ),
        )

    def _regions(self, drawn: list[Sample]) -> tuple[str, ...]:
        """The model may have used other features, so a call can differ from those round it."""
        ground, places = self.ground.copy(), _places(self.axes, drawn)
        called = np.array([sample.predicted for sample in drawn])
        distances = abs(_PLACES[..., None] - places)
        is_near = distances.min(axis=2) < _PATCH
        ground[is_near] = called[distances.argmin(axis=2)][is_near]
        for place, predicted in zip(places, called, strict=True):
            ground[_spot(place)] = predicted
        return tuple("".join(map(str, row)) for row in ground)


def plot_predictions(table: Measurements, classes: int | None, notes: list[str]) -> Plotted:
    sizes = Counter(table.labels + table.predicted)
    labels = in_order(label for label, _ in sizes.most_common(classes or MOST_DRAWN_CLASSES))
    if others := [label for label in sizes if label not in labels]:
        notes.append(f"Kept the {len(labels)} commonest classes, and left out {quoted(others)}.")
    actual, called = (
        np.array([labels.index(each) if each in labels else -1 for each in side])
        for side in (table.labels, table.predicted)
    )
    points, (x, y) = np.array(table.values, dtype=float), table.features
    usable = with_both_features(points, (actual >= 0) & (called >= 0), table.lines, (x, y), notes)
    if len({*actual[usable], *called[usable]}) < 2:
        raise InputError(f'a plot needs two classes with numbers for both "{x}" and "{y}".')
    axes = Plane(x, y, axis_range(points[usable, 0]), axis_range(points[usable, 1]))
    columns = (actual[usable], called[usable], *points[usable].T)
    samples = [*map(Sample, *(column.tolist() for column in columns))]
    places = _places(axes, samples)
    ground = _ground(places, called[usable], len(labels))
    owners, drawable, crowded = dict[tuple[int, int], int | None](), [], Lines()
    for line, sample, place in zip(np.array(table.lines)[usable], samples, places, strict=True):
        if not (0 < place.real < 1 and 0 < place.imag < 1):
            continue
        if owners.setdefault(_spot(place), sample.predicted) == sample.predicted:
            drawable.append(sample)
        else:
            crowded.add(int(line))
    if len(samples) <= MOST_LISTED:
        notes += crowded.left_out("in the same spot as another prediction")
    return Plotted(tuple(labels), axes, drawable, ground, len(table.lines))


def _ground(
    places: NDArray[np.complex128], called: NDArray[np.int64], classes: int
) -> NDArray[np.int64]:
    """The commonest prediction of the samples nearest to each place."""
    count, rows = min(_MOST_NEIGHBOURS, 1 + 2 * (len(places) // 100)), []
    for row in _PLACES:
        nearest = abs(row[:, None] - places).argpartition(count - 1, axis=1)[:, :count]
        rows.append(np.eye(classes)[called[nearest]].sum(axis=1).argmax(axis=1))
    return np.array(rows)


def _places(axes: Plane, samples: Sequence[Sample]) -> NDArray[np.complex128]:
    plot = axes.scatter(())
    return np.array([complex(plot.x.share(each.x), plot.y.share(each.y)) for each in samples])


def _spot(place: complex) -> tuple[int, int]:
    return int((1 - place.imag) * REGION_ROWS), int(place.real * REGION_COLUMNS)


def with_both_features(
    points: Points, among: Mask, lines: list[int], names: tuple[str, str], notes: list[str]
) -> Mask:
    usable, lacking = among & ~np.isnan(points).any(axis=1), Lines()
    for index in np.flatnonzero(among & ~usable):
        lacking.add(lines[index])
    notes += lacking.left_out(f"without a number for {quoted(names, 'or')}")
    return np.asarray(usable)


def axis_range(values: Points) -> tuple[float, float]:
    """Without the few outliers that would squeeze every other sample into a corner."""
    ends = np.quantile(values, [0.005, 0.995], method="nearest").tolist()
    low, high = (float(f"{end:.9g}") for end in padded(ends))
    return low, high
