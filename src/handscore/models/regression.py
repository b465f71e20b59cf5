"""scikit-learn's own scores for predicted quantities, and a real line to predict them with."""

from collections.abc import Sequence

import numpy as np
from sklearn import dummy, linear_model, metrics


def regression_scores(measured: Sequence[float], predicted: Sequence[float]) -> dict[str, float]:
    return {
        "mae": float(metrics.mean_absolute_error(measured, predicted)),
        "mse": float(metrics.mean_squared_error(measured, predicted)),
        "r2": float(metrics.r2_score(measured, predicted)),
    }


def squared_errors(measured: Sequence[float], predicted: Sequence[float]) -> list[float]:
    # As one sample with many outputs, each gets a score of its own.
    each = metrics.mean_squared_error([measured], [predicted], multioutput="raw_values")
    return [*map(float, each)]


def mean_baseline(measured: Sequence[float]) -> float:
    """What a model predicts that knows nothing but these values."""
    nothing = np.zeros((len(measured), 1))
    return float(dummy.DummyRegressor(strategy="mean").fit(nothing, measured).predict(nothing)[0])


def predicted_by_line(
    readings: Sequence[float], measured: Sequence[float], trained_on: int
) -> list[float]:
    """Fit a line to the first samples, and predict the rest."""
    column = np.reshape(readings, (-1, 1))
    line = linear_model.LinearRegression().fit(column[:trained_on], measured[:trained_on])
    return [*map(float, line.predict(column[trained_on:]))]
