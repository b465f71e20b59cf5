"""Two-class models that give each sample a score."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from handscore.models.candidate_models import tuned
from handscore.models.classifiers import BASELINE, MODELS, Codes, Features, fit_scaled

_FOLDS = 3


class Scorer:
    """`codes` are 1 for the positive class and 0 for the rest."""

    def __init__(
        self, model: str, tuning: tuple[str, int] | None, features: Features, codes: Codes
    ) -> None:
        self._learnt_from = model, tuning, features, codes
        if not np.ptp(codes) or not np.ptp(features, axis=0).any():
            # Nothing tells the classes apart, as can happen in a fold of very few samples.
            estimator = MODELS[BASELINE].build(0).set_params(strategy="prior")
        elif tuning:
            estimator = tuned(tuning[0], min(tuning[1], len(codes)), 0)
        else:
            estimator = MODELS[model].build(0)
        self._fitted: Any = fit_scaled(estimator, features, codes)

    def scores(self, features: Features) -> NDArray[np.float64]:
        """Rounded, so that three trees in five are at a threshold of 0.6 and not just under it."""
        scores: NDArray[np.float64] = self._fitted.predict_proba(features) @ self._fitted.classes_
        return scores.round(12)

    def cross_validated(self) -> NDArray[np.float64]:
        """Each training sample's score from a model that never saw it. Folds are dealt by class."""
        model, tuning, features, codes = self._learnt_from
        folds = np.argsort(np.argsort(codes, kind="stable")) % _FOLDS
        scores = np.zeros(len(codes))
        for fold in np.unique(folds):
            out = folds == fold
            scores[out] = Scorer(model, tuning, features[~out], codes[~out]).scores(features[out])
        return scores
