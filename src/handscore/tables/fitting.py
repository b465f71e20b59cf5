"""Fits a classifier on half of a table, and makes plotted exercises from the other half."""

from dataclasses import dataclass
from random import Random

import numpy as np
from msgspec import structs

from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.held_out import HeldOut
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane
from handscore.kinds.shared.validation_set import rows_of
from handscore.models.classifiers import MODELS, regions_of
from handscore.question.errors import InputError, require_known
from handscore.question.text import capitalised
from handscore.scores.confusion import matrix_of
from handscore.tables.points import Points
from handscore.tables.sampling import draw_sample, usual_sample


@dataclass(frozen=True)
class Fitted:
    labels: tuple[str, ...]
    model_name: str
    trained_on: int
    plane: Plane
    held_out: HeldOut

    def exercise(
        self, id: str, name: str, size: int | None, random: Random, notes: list[str]
    ) -> ReportExercise:
        labels, classes = self.labels, len(self.labels)
        matrix = matrix_of(self.held_out.pairs, classes)
        drawn = draw_sample(matrix, size or usual_sample(classes), random, notes)
        rows = rows_of(self.held_out.pick(matrix_of(drawn.cells, classes), random), labels)
        story = (
            f"{capitalised(self.model_name)} was fitted on {self.trained_on:,} samples of {name}. "
            f"Here are its calls on {len(rows)} others, picked for practice. {drawn.shortfall}"
        )
        return ReportExercise(
            id=id, title=name, story=story.strip(), labels=labels, samples=rows, plot=self.plane
        )


def fit_points(points: Points, model: str, random: Random) -> Fitted:
    require_known("model", model, MODELS)
    features, codes, train = points.features, points.codes, points.training
    both = f'"{points.x}" and "{points.y}"'
    members = [train & (codes == k) for k in range(len(points.labels))]
    for k, label in enumerate(points.labels):
        if members[k].sum() < 3 or not (~train & (codes == k)).any():
            raise InputError(
                f'too few samples of "{label}" have both {both}. Choose other columns with '
                "--feature, or fewer --classes."
            )
    if not any(np.ptp(features[each], axis=0).any() for each in members):
        raise InputError(f"{both} do not vary within a class. Choose with --feature.")
    fitted = MODELS[model].fit(features[train], codes[train], random.randrange(2**31))
    axes = points.plane().scatter(())
    x, y = (axes.x.low, axes.x.high), (axes.y.low, axes.y.high)
    regions = regions_of(fitted, x, y, REGION_COLUMNS, REGION_ROWS)
    plane = structs.replace(points.plane(), regions=regions)
    low, high = np.transpose([x, y])
    rest = ~train & ((low < features) & (features < high)).all(axis=1)
    held_out = HeldOut(plane, fitted, features[rest], codes[rest]) if rest.any() else None
    if not (held_out and held_out.counts):
        raise InputError("no held-out sample can be plotted. Try another --model or --feature.")
    return Fitted(points.labels, MODELS[model].name, int(train.sum()), plane, held_out)
