"""A setting's samples split 60/20/20 at random, with none picked out. Importing this is slow."""

from dataclasses import dataclass
from random import Random
from typing import Any

from handscore.kinds.shared.kind import DrillSpec
from handscore.kinds.shared.options import choose_setting, within
from handscore.kinds.shared.settings import SETTINGS, Setting
from handscore.kinds.shared.worlds import population
from handscore.models.classifiers import Codes, Features, fit_scaled

FEWEST_VALIDATED, MOST_VALIDATED = 20, 200


@dataclass(frozen=True)
class Fit:
    training_accuracy: float
    pairs: list[tuple[int, int]]
    """The true and predicted class of each sample that was kept out of training."""


@dataclass(frozen=True)
class Split:
    """The training set is fixed, so fits are shared. Each variant halves the rest afresh."""

    setting: Setting
    labels: tuple[str, ...]
    features: Features
    codes: Codes

    @property
    def size(self) -> int:
        """Of the validation set, and of the test set."""
        return len(self.codes) // 5

    @property
    def trained_on(self) -> int:
        return 3 * self.size

    @property
    def has_every_class(self) -> bool:
        return len(set(self.codes[: self.trained_on].tolist())) == len(self.labels)

    @property
    def described(self) -> str:
        plural = self.setting.plural
        return f"{len(self.codes)} {plural} were split 60/20/20"

    def fit(self, estimator: Any) -> Fit:
        cut = self.trained_on
        fitted = fit_scaled(estimator, self.features[:cut], self.codes[:cut])
        called = fitted.predict(self.features[cut:]).tolist()
        return Fit(
            float(fitted.score(self.features[:cut], self.codes[:cut])),
            list(zip(self.codes[cut:].tolist(), called, strict=True)),
        )

    def halves(self, random: Random) -> tuple[list[int], list[int]]:
        """The validation and the test set, as places in a fit's `pairs`."""
        places = random.sample(range(2 * self.size), 2 * self.size)
        return places[: self.size], places[self.size :]


def split_for(order: DrillSpec, classes: int, usual: int, random: Random) -> Split:
    """The order's size is that of the validation set."""
    size = within(order.size, usual, FEWEST_VALIDATED, MOST_VALIDATED, "validation samples")
    while True:
        name = choose_setting(order, classes, random)
        features, codes = population(SETTINGS[name], classes, random.randrange(2**32))
        if order.setting:
            what = f"validation samples in {name}"
            size = within(order.size, size, FEWEST_VALIDATED, len(codes) // 5, what)
        # A small real set may not have enough, but every synthetic one does.
        if len(codes) >= 5 * size:
            labels = tuple(SETTINGS[name].classes)[:classes]
            return Split(SETTINGS[name], labels, features[: 5 * size], codes[: 5 * size])
