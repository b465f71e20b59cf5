"""Samples that a fitted model never saw, and picking those that are easy to read on a plot."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from handscore.kinds.shared.plane import Plane
from handscore.models.classifiers import Codes, Features
from handscore.question.task import Sample

# About the places that an 80×24 terminal has for samples.
_COARSE_COLUMNS, _COARSE_ROWS = 20, 8
_AROUND = ((0.03, 0), (-0.03, 0), (0, 0.05), (0, -0.05))


class _Spot(NamedTuple):
    sample: Sample
    place: tuple[int, int]
    near_border: bool


class HeldOut:
    def __init__(self, plane: Plane, fitted: Any, features: Features, codes: Codes) -> None:
        self._plot = plane.scatter(())
        self._spot = cache(self._spot_of)
        by_pair = defaultdict(list)
        columns = (codes, fitted.predict(features), *features.T)
        for sample in map(Sample, *(column.tolist() for column in columns)):
            # A sample right on the boundary could be drawn on the wrong side of it.
            if self._plot.ground_under(sample) == sample.predicted:
                by_pair[sample.actual or 0, sample.predicted or 0].append(sample)
        self._by_pair = dict(by_pair)
        self.counts = {pair: len(samples) for pair, samples in by_pair.items()}
        """How many samples have each true and predicted class."""

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Each sample's true and predicted class."""
        return [pair for pair, count in self.counts.items() for _ in range(count)]

    def pick(self, matrix: Sequence[Sequence[int]], random: Random) -> list[Sample]:
        """Samples with these counts, from left to right, as easy to read as can be had."""
        taken: set[tuple[int, int]] = set()
        picked = []
        for pair in sorted(self.counts, key=self.counts.__getitem__):
            count, available = matrix[pair[0]][pair[1]], self.counts[pair]
            drawn = random.sample(range(available), min(available, 4 * count + 4))
            spots = sorted((self._spot(pair, at) for at in drawn), key=attrgetter("near_border"))
            for _ in range(count):
                spot = spots.pop(next((n for n, s in enumerate(spots) if s.place not in taken), 0))
                taken.add(spot.place)
                picked.append(spot.sample)
        return sorted(picked, key=attrgetter("x", "y"))

    def _spot_of(self, pair: tuple[int, int], at: int) -> _Spot:
        plot, sample = self._plot, self._by_pair[pair][at]
        across, up = plot.x.share(sample.x), plot.y.share(sample.y)
        place = int(across * _COARSE_COLUMNS), int(up * _COARSE_ROWS)
        grounds = {plot.ground(across + dx, up + dy) for dx, dy in _AROUND}
        return _Spot(sample, place, grounds != {sample.predicted})
