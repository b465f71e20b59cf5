"""A real classifier's probabilities for samples that it never saw. Importing this is slow."""

from dataclasses import dataclass
from random import Random

import numpy as np

from handscore.kinds.shared.fitted import population
from handscore.kinds.shared.options import choose_setting
from handscore.kinds.shared.settings import Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.models.classifiers import MODELS
from handscore.question.errors import InputError, require_known
from handscore.question.text import capitalised

# The others give no probabilities, or only a few different ones.
GRADED_MODELS = ("logistic", "lda", "naive-bayes", "neural-net", "forest")
_TRAINED_ON_EACH = 15


@dataclass(frozen=True)
class Forecasts:
    setting: Setting
    labels: tuple[str, ...]
    origin: str
    """A sentence on how the model came about."""
    by_class: tuple[list[tuple[float, ...]], ...]
    """Each true class's samples, as probabilities in whole hundredths that add up to 1."""


def forecasts_for(spec: DrillSpec, classes: int, random: Random) -> Forecasts:
    if spec.model:
        require_known("model", spec.model, MODELS)
        if spec.model not in GRADED_MODELS:
            raise InputError(
                f"This drill needs finely graded probabilities, which {spec.model} does not "
                f"give. Choose from: {', '.join(GRADED_MODELS)}."
            )
    model = spec.model or random.choice(GRADED_MODELS[:3])
    return _fitted(choose_setting(spec, classes, random), classes, model, random.randrange(2**32))


def _fitted(setting: Setting, classes: int, model_name: str, seed: int) -> Forecasts:
    model = MODELS[model_name]
    features, codes = population(setting, classes, seed)
    members = [np.flatnonzero(codes == k) for k in range(classes)]
    train = np.concatenate([each[:_TRAINED_ON_EACH] for each in members])
    shares = model.fit(features[train], codes[train], seed).predict_proba(features)
    # No class is ruled out, or its loss would be infinite; the likeliest takes up the rounding.
    hundredths = np.maximum(1, (shares * 100).round())
    hundredths[np.arange(len(codes)), shares.argmax(axis=1)] += 100 - hundredths.sum(axis=1)
    by_class = tuple(
        [*map(tuple, (hundredths[each[_TRAINED_ON_EACH:]] / 100).tolist())] for each in members
    )
    plural = setting.plural
    origin = f"{capitalised(model.name)} was fitted on {len(train)} {plural}."
    return Forecasts(setting, setting.labels[:classes], origin, by_class)
