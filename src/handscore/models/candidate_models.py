"""Classifiers to choose between: one model at several settings, or with its classes weighted."""

from typing import Any

from sklearn import neighbors, tree

from handscore.models.classifiers import MODELS

WEIGHABLE = ("logistic", "linear-svm", "rbf-svm", "tree")
"""The models that take class weights and fit in a moment."""


def tuned(parameter: str, value: int, seed: int) -> Any:
    """`parameter` is k, for nearest neighbours, or depth, for a tree."""
    if parameter == "k":
        return neighbors.KNeighborsClassifier(value)
    return tree.DecisionTreeClassifier(max_depth=value, random_state=seed)


def weighted(model: str, weights: tuple[int, int], seed: int) -> Any:
    """A class with more weight is called more readily."""
    return MODELS[model].build(seed).set_params(class_weight=dict(enumerate(weights)))
