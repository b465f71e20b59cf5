"""Fits a classifier on half of a table, and makes plotted exercises from the other half."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random

import numpy as np

from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.held_out import HeldOut
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane
from handscore.kinds.shared.validation_set import rows_of
from handscore.models.classifiers import MODELS, Codes, Features, regions_of
from handscore.question.errors import InputError, require_known
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.text import capitalised
from handscore.scores.confusion import matrix_of
from handscore.tables.cells import quoted
from handscore.tables.exercises import sampled_cells
from handscore.tables.labels import in_order
from handscore.tables.measurements import Measurements
from handscore.tables.plotting import axis_range, with_both_features

_FEWEST_IN_A_CLASS = 6


@dataclass(frozen=True)
class Fitted:
    labels: tuple[str, ...]
    model_name: str
    trained_on: int
    plane: Plane
    held_out: HeldOut

    def exercise(self, id: str, name: str, size: int | None, random: Random) -> ReportExercise:
        labels = self.labels
        matrix = matrix_of(self.held_out.pairs, len(labels))
        cells = sampled_cells(matrix, size or 10 + 4 * len(labels), random)
        samples = self.held_out.pick(matrix_of(cells, len(labels)), random)
        rows = rows_of(samples, labels)
        return ReportExercise(
            id=id,
            title=name,
            story=(
                f"{capitalised(self.model_name)} was fitted on {self.trained_on:,} samples of "
                f"{name}. Here are its calls on {len(rows)} others, which it never saw."
            ),
            labels=labels,
            samples=rows,
            plot=self.plane,
        )


def fit_table(
    table: Measurements, model: str, classes: int | None, random: Random, notes: list[str]
) -> Fitted:
    require_known("model", model, MODELS)
    labels = _classes(table, classes or MOST_DRAWN_CLASSES, notes)
    codes = np.array([labels.index(each) if each in labels else -1 for each in table.labels])
    values = np.array(table.values, dtype=float)
    training = np.zeros(len(codes), dtype=bool)
    for k in range(len(labels)):
        members = np.flatnonzero(codes == k).tolist()
        training[random.sample(members, len(members) // 2)] = True
    pair = _best_pair(values[training], codes[training])
    x, y = (table.features[column] for column in pair)
    if len(table.features) > 2:
        notes.append(f'Plotted "{x}" and "{y}", which part the classes best; --feature chooses.')
    points = values[:, pair]
    usable = with_both_features(points, codes >= 0, table.lines, (x, y), notes)
    train, rest = usable & training, usable & ~training
    for k, label in enumerate(labels):
        if (train & (codes == k)).sum() < 3 or not (rest & (codes == k)).any():
            raise InputError(
                f'too few samples of "{label}" have both "{x}" and "{y}". Choose other columns '
                "with --feature, or fewer --classes."
            )
    if not any(np.ptp(points[train & (codes == k)], axis=0).any() for k in range(len(labels))):
        raise InputError(f'"{x}" and "{y}" do not vary within a class. Choose with --feature.')
    fitted = MODELS[model].fit(points[train], codes[train], random.randrange(2**31))
    x_range, y_range = (axis_range(column) for column in points[usable].T)
    regions = regions_of(fitted, x_range, y_range, REGION_COLUMNS, REGION_ROWS)
    plane = Plane(x, y, x_range, y_range, regions)
    low, high = np.transpose([x_range, y_range])
    rest &= ((low < points) & (points < high)).all(axis=1)
    held_out = HeldOut(plane, fitted, points[rest], codes[rest]) if rest.any() else None
    if not (held_out and held_out.counts):
        raise InputError("no held-out sample can be plotted. Try another --model or --feature.")
    return Fitted(tuple(labels), MODELS[model].name, int(train.sum()), plane, held_out)


def _classes(table: Measurements, most: int, notes: list[str]) -> list[str]:
    sizes = Counter(table.labels)
    kept = [label for label, size in sizes.most_common(most) if size >= _FEWEST_IN_A_CLASS]
    if len(kept) < 2:
        raise InputError(
            f"a classifier needs two classes with {_FEWEST_IN_A_CLASS} samples each. Give more "
            "rows, or name the column of labels with --true."
        )
    if others := [label for label in sizes if label not in kept]:
        notes.append(f"Kept the {len(kept)} commonest classes, and left out {quoted(others)}.")
    return in_order(kept)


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
