"""Real classifiers, set up for two features and a few hundred samples."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import (
    discriminant_analysis,
    dummy,
    ensemble,
    exceptions,
    linear_model,
    naive_bayes,
    neighbors,
    neural_network,
    pipeline,
    preprocessing,
    svm,
    tree,
)

Features = NDArray[np.float64]
Codes = NDArray[np.int64]
BASELINE = "baseline"

# A network stopped early is still a real model. Set once: `catch_warnings` is not thread-safe.
warnings.filterwarnings("ignore", category=exceptions.ConvergenceWarning)


@dataclass(frozen=True)
class Model:
    name: str
    """As it reads in a story: "a decision tree"."""
    build: Callable[[int], Any]
    """Makes an unfitted estimator from a seed."""

    def fit(self, features: Features, codes: Codes, seed: int) -> Any:
        return fit_scaled(self.build(seed), features, codes)


def fit_scaled(estimator: Any, features: Features, codes: Codes) -> Any:
    """Features come in any units, so they are standardised on the training samples."""
    return pipeline.make_pipeline(preprocessing.StandardScaler(), estimator).fit(features, codes)


MODELS = {
    "knn": Model("a 5-nearest-neighbours classifier", lambda _: neighbors.KNeighborsClassifier(5)),
    "logistic": Model("a logistic regression", lambda _: linear_model.LogisticRegression()),
    "linear-svm": Model("a linear SVM", lambda _: svm.SVC(kernel="linear")),
    "rbf-svm": Model("an SVM with an RBF kernel", lambda _: svm.SVC(kernel="rbf")),
    "lda": Model(
        "a linear discriminant (LDA)", lambda _: discriminant_analysis.LinearDiscriminantAnalysis()
    ),
    "naive-bayes": Model("a naive Bayes classifier", lambda _: naive_bayes.GaussianNB()),
    "tree": Model(
        "a decision tree", lambda seed: tree.DecisionTreeClassifier(max_depth=4, random_state=seed)
    ),
    "forest": Model(
        "a random forest",
        lambda seed: ensemble.RandomForestClassifier(15, min_samples_leaf=3, random_state=seed),
    ),
    "neural-net": Model(
        "a small neural network",
        lambda seed: neural_network.MLPClassifier(
            (8,), solver="lbfgs", alpha=0.3, max_iter=60, random_state=seed
        ),
    ),
    BASELINE: Model(
        "the majority baseline", lambda _: dummy.DummyClassifier(strategy="most_frequent")
    ),
}


def cell_centres(
    x: tuple[float, float], y: tuple[float, float], columns: int, rows: int
) -> Features:
    """Of a grid, row by row from the top."""
    across = x[0] + (np.arange(columns) + 0.5) / columns * (x[1] - x[0])
    down = y[1] - (np.arange(rows) + 0.5) / rows * (y[1] - y[0])
    return np.column_stack([np.tile(across, rows), np.repeat(down, columns)])


def regions_of(
    fitted: Any, x: tuple[float, float], y: tuple[float, float], columns: int, rows: int
) -> tuple[str, ...]:
    """The prediction at the middle of each cell of a grid: rows from the top, a digit a cell."""
    digits = "".join(map(str, fitted.predict(cell_centres(x, y, columns, rows)).tolist()))
    return tuple(digits[start : start + columns] for start in range(0, len(digits), columns))
