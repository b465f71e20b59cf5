"""A setting's samples, and a classifier fitted on some of them. Importing this is slow."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from handscore.kinds.shared.held_out import HeldOut
from handscore.kinds.shared.options import choose_setting
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane
from handscore.kinds.shared.settings import Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.models.classifiers import BASELINE, MODELS, Codes, Features, regions_of
from handscore.models.datasets import real_data
from handscore.question.errors import require_known
from handscore.question.text import capitalised

_SYNTHETIC_SAMPLES = 1500
_RAREST = 8


def choose_model(spec: DrillSpec, random: Random) -> str:
    """The spec's model, or any that learns."""
    if spec.model:
        require_known("model", spec.model, MODELS)
    return spec.model or random.choice([name for name in MODELS if name != BASELINE])


def population(setting: Setting, classes: int, seed: int) -> tuple[Features, Codes]:
    """Samples of the setting's first classes, shuffled, rounded as shown and inside its plot."""
    generator = np.random.default_rng(seed)
    # However rare a class is, there must be enough of it to fit on and to draw from.
    weights = [max(share, max(setting.shares[:classes]) / _RAREST) for share in setting.shares]
    counts = [round(_SYNTHETIC_SAMPLES * each / sum(weights[:classes])) for each in weights]
    groups = [_members(setting, k, counts[k], generator) for k in range(classes)]
    features = np.vstack(groups)
    codes = np.repeat(np.arange(classes), [len(group) for group in groups])
    inside = np.ones(len(codes), dtype=bool)
    for column, feature in zip(features.T, (setting.x, setting.y), strict=True):
        # Adding zero turns -0.0 into 0.0.
        column[:] = column.round(feature.decimals) + 0.0
        inside &= (feature.range[0] < column) & (column < feature.range[1])
    kept = generator.permutation(np.flatnonzero(inside))
    return features[kept], codes[kept]


def _members(setting: Setting, k: int, count: int, generator: np.random.Generator) -> Features:
    source = setting.sources[k]
    if isinstance(source, tuple):
        return generator.permutation(np.array(source))[:count]
    if isinstance(source, int):
        features, codes = real_data(setting.dataset)
        return np.compress(codes == source, features, axis=0)
    (x, x_spread), (y, y_spread) = source.x, source.y
    shared = source.correlation * x_spread * y_spread
    covariance = [[x_spread**2, shared], [shared, y_spread**2]]
    return generator.multivariate_normal([x, y], covariance, count)


@dataclass(frozen=True)
class FittedSetting:
    setting: Setting
    labels: tuple[str, ...]
    model_name: str
    trained_on: int
    plane: Plane
    held_out: HeldOut

    @property
    def origin(self) -> str:
        return (
            f"{capitalised(self.model_name)} was fitted on {self.trained_on} {self.setting.plural}"
        )


def fitted_for(spec: DrillSpec, classes: int, random: Random) -> FittedSetting:
    setting, model = choose_setting(spec, classes, random), choose_model(spec, random)
    return fitted_setting(setting, classes, model, random.randrange(2**32))


@lru_cache(maxsize=64)
def fitted_setting(setting: Setting, classes: int, model_name: str, seed: int) -> FittedSetting:
    model = MODELS[model_name]
    features, codes = population(setting, classes, seed)
    # Small real sets keep most samples back, or too few errors would be left to count.
    trained_on = min(150, len(codes) // Random(seed).choice((3, 4, 6)))
    # Two of each class go first, so that every model can learn all of them.
    first = np.concatenate([np.flatnonzero(codes == k)[:2] for k in range(classes)])
    order = np.concatenate([first, np.setdiff1d(np.arange(len(codes)), first)])
    train, rest = order[:trained_on], order[trained_on:]
    fitted = model.fit(features[train], codes[train], seed)
    x, y = setting.x.range, setting.y.range
    regions = regions_of(fitted, x, y, REGION_COLUMNS, REGION_ROWS)
    plane = Plane(setting.x.name, setting.y.name, x, y, regions)
    held_out = HeldOut(plane, fitted, features[rest], codes[rest])
    labels = setting.labels[:classes]
    return FittedSetting(setting, labels, model.name, trained_on, plane, held_out)
