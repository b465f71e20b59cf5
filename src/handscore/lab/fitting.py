"""A model fitted on the lab's samples: the slow part, which any thread may do."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handscore.catalogue.missions import SampleSets
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS
from handscore.models.classifiers import cell_centres
from handscore.models.scorers import Scorer

MODEL_NAMES = {
    "logistic": "logistic regression",
    "knn": "nearest neighbours",
    "tree": "decision tree",
    "forest": "random forest",
    "naive-bayes": "naive Bayes",
    "neural-net": "neural network",
}
"""The models that give scores."""
TUNED_BY = {"knn": "k", "tree": "depth"}


class Recipe(NamedTuple):
    """All that a fit depends on."""

    samples: SampleSets
    positive: int
    model: str
    tuning: tuple[str, int] | None


@dataclass(frozen=True, eq=False)
class Fit:
    recipe: Recipe
    scores: dict[str, tuple[float, ...]]
    """Of the training and of the validation set."""
    ground: NDArray[np.float64]
    """The score at each place of the plot, in rows from the top."""


@lru_cache(maxsize=64)
def fit(recipe: Recipe) -> Fit:
    samples = recipe.samples
    training = np.array(samples.training_set, dtype=float)
    codes = (training[:, 0] == recipe.positive).astype(np.int64)
    scorer = Scorer(recipe.model, recipe.tuning, training[:, 1:], codes)
    x, y = ((axis.low, axis.high) for axis in (samples.x, samples.y))
    ground = scorer.scores(cell_centres(x, y, REGION_COLUMNS, REGION_ROWS))
    if samples.validation_set:
        validation = scorer.scores(np.array(samples.validation_set, dtype=float)[:, 1:])
    else:
        validation = scorer.cross_validated()
    scores = {"training": scorer.scores(training[:, 1:]), "validation": validation}
    return Fit(
        recipe,
        {name: tuple(each.tolist()) for name, each in scores.items()},
        ground.reshape(REGION_ROWS, REGION_COLUMNS),
    )
