"""Plots a table's own predictions, on ground that is shaded from all of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from random import Random

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane
from handscore.kinds.shared.validation_set import rows_of
from handscore.question.task import Sample
from handscore.scores.confusion import matrix_of
from handscore.tables.measurements import Measurements
from handscore.tables.points import points_of
from handscore.tables.reading import MOST_LISTED
from handscore.tables.samples import Lines
from handscore.tables.sampling import draw_sample, usual_sample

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
    is_models_own: bool = False
    """The ground is a fitted model's true regions, and not a guess from its calls."""

    def with_regions(self, predict: Callable[[NDArray[np.float64]], Sequence[int]]) -> "Plotted":
        plot, places = self.axes.scatter(()), _PLACES.ravel()
        x, y = (
            a.low + s * (a.high - a.low) for a, s in ((plot.x, places.real), (plot.y, places.imag))
        )
        ground = np.reshape(predict(np.column_stack([x, y])), _PLACES.shape)
        return replace(self, ground=ground, is_models_own=True)

    def exercise(
        self, id: str, name: str, size: int | None, random: Random, notes: list[str]
    ) -> ReportExercise:
        by_pair = defaultdict(list)
        for sample in self.samples:
            by_pair[sample.actual or 0, sample.predicted or 0].append(sample)
        pairs = [pair for pair, samples in by_pair.items() for _ in samples]
        classes = len(self.labels)
        size = size or (len(pairs) if len(pairs) <= MOST_LISTED else usual_sample(classes))
        drawn = draw_sample(matrix_of(pairs, classes), size, random, notes)
        counts = Counter(drawn.cells).items()
        picked = [each for pair, count in counts for each in random.sample(by_pair[pair], count)]
        return ReportExercise(
            id=id,
            title=name,
            story=f"{replace(drawn, total=self.total).told(name)} The ground shows "
            + (
                "the model's regions." if self.is_models_own else "the predictions near each place."
            ),
            labels=self.labels,
            samples=rows_of(sorted(picked, key=attrgetter("x", "y")), self.labels),
            plot=structs.replace(self.axes, regions=self._regions(picked)),
        )

    def _regions(self, drawn: list[Sample]) -> tuple[str, ...]:
        """The model may have used other features, so a call can differ from those round it."""
        ground, places = self.ground.copy(), _places(self.axes, drawn)
        called = np.array([sample.predicted for sample in drawn])
        distances = abs(_PLACES[..., None] - places)
        is_near = distances.min(axis=2) < (0 if self.is_models_own else _PATCH)
        ground[is_near] = called[distances.argmin(axis=2)][is_near]
        for place, predicted in zip(places, called, strict=True):
            ground[_spot(place)] = predicted
        return tuple("".join(map(str, row)) for row in ground)


def plot_predictions(table: Measurements, classes: int | None, notes: list[str]) -> Plotted:
    points = points_of(table, classes, 0, Random(0), notes)
    axes, columns = points.plane(), (points.codes, points.called, *points.features.T)
    samples = [*map(Sample, *(column.tolist() for column in columns))]
    places = _places(axes, samples)
    ground = _ground(places, points.called, len(points.labels))
    owners, drawable, crowded = dict[tuple[int, int], int | None](), [], Lines()
    for line, sample, place in zip(points.lines, samples, places, strict=True):
        if not (0 < place.real < 1 and 0 < place.imag < 1):
            continue
        if owners.setdefault(_spot(place), sample.predicted) == sample.predicted:
            drawable.append(sample)
        else:
            crowded.add(int(line))
    if len(samples) <= MOST_LISTED:
        notes += crowded.left_out("in the same spot as another prediction")
    return Plotted(points.labels, axes, drawable, ground, table.total)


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
