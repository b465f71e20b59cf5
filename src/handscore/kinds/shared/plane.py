"""The `[plot]` table of an exercise file: two axes and the classifier's regions."""

from collections.abc import Sequence

import msgspec

from handscore.question.errors import InputError
from handscore.question.task import Axis, Sample, Scatter

REGION_COLUMNS, REGION_ROWS = 80, 40
_LARGEST_VALUE = 1e12


class Plane(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    x: str
    y: str
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    regions: tuple[str, ...] = ()

    def scatter(self, samples: tuple[Sample, ...]) -> Scatter:
        """Without regions, each place is shaded as the sample nearest to it was called."""
        x, y = self._axes(samples)
        return Scatter(x, y, samples, self.regions or _nearest_regions(x, y, samples))

    def check(self, samples: tuple[Sample, ...], classes: int) -> None:
        """Refuse a plot that would lie about its samples."""
        digits = "".join(map(str, range(classes)))
        for number, row in enumerate(self.regions, 1):
            if not row or len(row) != len(self.regions[0]) or row.strip(digits):
                raise InputError(
                    f"plot.regions: row {number} must be as long as the first and hold only the "
                    f"digits 0 to {classes - 1}, one for each label in order."
                )
        if not all(abs(v) < _LARGEST_VALUE for sample in samples for v in (sample.x, sample.y)):
            raise InputError("samples: measurements must be ordinary numbers, below 1e12 in size.")
        x, y = self._axes(samples)
        for field, axis in (("x_range", x), ("y_range", y)):
            if not 1e-9 * max(1, abs(axis.low)) < axis.high - axis.low < 10 * _LARGEST_VALUE:
                raise InputError(f"plot.{field}: give the lower end first, such as [0, 120].")
        plot = Scatter(x, y, samples, self.regions)
        for number, sample in enumerate(samples, 1):
            across, up = x.share(sample.x), y.share(sample.y)
            if not (0 <= across <= 1 and 0 <= up <= 1):
                raise InputError(
                    f"samples: sample {number} lies outside the plot. Widen plot.x_range or "
                    "plot.y_range, or leave them out."
                )
            if self.regions and sample.predicted not in (None, plot.ground(across, up)):
                raise InputError(
                    f"plot.regions: sample {number} stands on the ground of another class than "
                    "its prediction. Move it, mend the regions, or leave the regions out."
                )

    def _axes(self, samples: Sequence[Sample]) -> tuple[Axis, Axis]:
        return (
            Axis(self.x, *(self.x_range or padded([sample.x for sample in samples]))),
            Axis(self.y, *(self.y_range or padded([sample.y for sample in samples]))),
        )


def padded(values: Sequence[float]) -> tuple[float, float]:
    """A range that holds the values with a little room at each end."""
    low, high = min(values), max(values)
    margin = max((high - low) * 0.07, abs(high) * 1e-6) if high > low else max(abs(high) * 0.1, 1)
    return low - margin, high + margin


def trimmed_range(values: Sequence[float]) -> tuple[float, float]:
    """Without the few outliers that would squeeze every other sample into a corner."""
    ordered, outliers = sorted(values), round(0.005 * (len(values) - 1))
    low, high = (float(f"{end:.9g}") for end in padded([ordered[outliers], ordered[~outliers]]))
    return low, high


def _nearest_regions(x: Axis, y: Axis, samples: Sequence[Sample]) -> tuple[str, ...]:
    columns, rows = REGION_COLUMNS // 2, REGION_ROWS // 2
    called = [
        (complex(x.share(sample.x), y.share(sample.y)), str(sample.predicted))
        for sample in samples
        if sample.predicted is not None
    ]
    if not called:
        return ()

    def nearest(column: int, row: int) -> str:
        place = complex((column + 0.5) / columns, 1 - (row + 0.5) / rows)
        return min((abs(point - place), digit) for point, digit in called)[1]

    return tuple("".join(nearest(column, row) for column in range(columns)) for row in range(rows))
