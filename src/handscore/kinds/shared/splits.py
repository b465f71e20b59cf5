"""A setting's samples split 60/20/20 at random, with none picked out. Importing this is slow."""

from dataclasses import dataclass
from random import Random
from typing import Any

from handscore.kinds.shared.fitted import population
from handscore.kinds.shared.options import choose_setting, within
from handscore.kinds.shared.settings import Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.models.classifiers import Codes, Features, fit_scaled
from handscore.question.errors import InputError

FEWEST_VALIDATED, MOST_VALIDATED = 20, 200


@dataclass(frozen=True)
class Trial:
    training_accuracy: float
    pairs: list[tuple[int, int]]
    """The true and predicted class of each sample that was kept out of training."""

    def accuracy_on(self, places: list[int]) -> float:
        return round(sum(self.pairs[at][0] == self.pairs[at][1] for at in places) / len(places), 4)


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

    def fit(self, estimator: Any) -> Trial:
        cut = self.trained_on
        fitted = fit_scaled(estimator, self.features[:cut], self.codes[:cut])
        called = fitted.predict(self.features[cut:]).tolist()
        return Trial(
            float(fitted.score(self.features[:cut], self.codes[:cut])),
            list(zip(self.codes[cut:].tolist(), called, strict=True)),
        )

    def halves(self, random: Random) -> tuple[list[int], list[int]]:
        """The validation and the test set, as places in a trial's `pairs`."""
        places = random.sample(range(2 * self.size), 2 * self.size)
        return places[: self.size], places[self.size :]


def split_for(spec: DrillSpec, classes: int, usual: int, random: Random) -> Split:
    """The spec's size is that of the validation set."""
    size = within(spec.size, usual, FEWEST_VALIDATED, MOST_VALIDATED, "validation samples")
    is_bundled = isinstance(spec.setting, str)
    while True:
        setting = choose_setting(spec, classes, random)
        features, codes = population(setting, classes, random.randrange(2**32))
        if spec.setting:
            if len(codes) < 5 * FEWEST_VALIDATED:
                raise InputError(
                    f"This drill needs {5 * FEWEST_VALIDATED} samples to split, and "
                    f"{setting.name} has {len(codes)}. Give it more, or choose another skill."
                )
            what = f"validation samples in {spec.setting if is_bundled else setting.name}"
            size = within(spec.size, size, FEWEST_VALIDATED, len(codes) // 5, what)
        # A small real set may not have enough, but every synthetic one does.
        if len(codes) >= 5 * size:
            labels = setting.labels[:classes]
            return Split(setting, labels, features[: 5 * size], codes[: 5 * size])
