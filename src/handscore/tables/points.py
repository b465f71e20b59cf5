"""A table's samples as points on two axes, in no more classes than a plot can show."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from handscore.kinds.shared.plane import Plane, trimmed_range
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.tables.cells import quoted
from handscore.tables.choices import Choices
from handscore.tables.columns import Columns
from handscore.tables.labels import in_order
from handscore.tables.measurements import MOST_ROWS_PLOTTED, Measurements
from handscore.tables.reading import labels_and_features
from handscore.tables.samples import Lines
from handscore.tables.worksheet import Progress

Features = NDArray[np.float64]
Codes = NDArray[np.int64]
_FEWEST_TO_FIT = 6
"""Samples of a class."""


@dataclass(frozen=True)
class Points:
    labels: tuple[str, ...]
    x: str
    y: str
    features: Features
    codes: Codes
    called: Codes
    lines: Codes
    training: NDArray[np.bool_]
    """Half of each class. The axes were chosen without a look at the other half."""

    def plane(self) -> Plane:
        across, up = (trimmed_range(each.tolist()) for each in self.features.T)
        return Plane(self.x, self.y, across, up)


def labelled_points(
    columns: Columns,
    choices: Choices,
    classes: int | None,
    random: Random,
    progress: Progress,
    notes: list[str],
) -> Points:
    """The true classes, to fit a model on."""
    measured = labels_and_features(columns, columns.true_column(choices), choices, progress, notes)
    return points_of(measured, classes, _FEWEST_TO_FIT, random, notes)


def points_of(
    table: Measurements, classes: int | None, fewest: int, random: Random, notes: list[str]
) -> Points:
    """Of the commonest classes that have the `fewest` samples."""
    if table.total > MOST_ROWS_PLOTTED:
        notes.append(f"Used {len(table.lines):,} of the {table.total:,} rows, drawn at random.")
    sizes = Counter(table.labels if fewest else table.labels + table.predicted)
    common = sizes.most_common(classes or MOST_DRAWN_CLASSES)
    labels = in_order(label for label, size in common if size >= fewest)
    if len(labels) < 2:
        raise InputError(
            f"a plot needs two classes with {fewest or 1} samples each. Give more rows, or name "
            "the column of labels with --true."
        )
    if others := [label for label in sizes if label not in labels]:
        notes.append(f"Kept the {len(labels)} commonest classes, and left out {quoted(others)}.")
    codes, called = (
        np.array([labels.index(each) if each in labels else -1 for each in side])
        for side in (table.labels, table.predicted)
    )
    values, training = np.array(table.values, dtype=float), np.zeros(len(codes), dtype=bool)
    for k in range(len(labels)):
        members = np.flatnonzero(codes == k).tolist()
        training[random.sample(members, len(members) // 2)] = True
    pair = _best_pair(values[training], codes[training]) if table.features[2:] else [0, 1]
    x, y = (table.features[column] for column in pair)
    if table.features[2:]:
        notes.append(f'Plotted "{x}" and "{y}", which part the classes best; --feature chooses.')
    features, lines, lacking = values[:, pair], np.array(table.lines), Lines()
    among, is_measured = (codes >= 0) & (called >= 0), ~np.isnan(features).any(axis=1)
    for line in lines[among & ~is_measured].tolist():
        lacking.add(line)
    notes += lacking.left_out(f"without a number for {quoted((x, y), 'or')}")
    kept = among & is_measured
    if len({*codes[kept], *called[kept]}) < 2:
        raise InputError(f'a plot needs two classes with numbers for both "{x}" and "{y}".')
    return Points(
        tuple(labels), x, y, features[kept], codes[kept], called[kept], lines[kept], training[kept]
    )


def _best_pair(values: Features, codes: Codes) -> list[int]:
    """The two features whose nearest class centre is most often the right one, in training."""
    known = np.ma.masked_invalid(values)
    centres = np.ma.stack([known[codes == k].mean(axis=0) for k in np.unique(codes)])
    spread = (known - centres[codes]).std(axis=0) + 1e-12
    distances = np.ma.filled(((known[:, None] - centres) / spread) ** 2, np.inf)

    def hits(pair: tuple[int, int]) -> int:
        summed = distances[:, :, pair].sum(axis=2)
        return int(((summed.argmin(axis=1) == codes) & np.isfinite(summed).all(axis=1)).sum())

    return list(max(combinations(range(values.shape[1]), 2), key=hits))
