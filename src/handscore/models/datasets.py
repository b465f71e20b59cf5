"""Two features from each of the real data sets that scikit-learn ships."""

from functools import cache

import numpy as np
from sklearn import datasets

from handscore.models.classifiers import Codes, Features

_COLUMNS = {
    "wine": ("alcohol", "malic_acid"),
    "iris": ("sepal length (cm)", "sepal width (cm)"),
    "breast_cancer": ("mean radius", "mean texture"),
}


@cache
def real_data(name: str) -> tuple[Features, Codes]:
    """`name` is wine, iris, breast_cancer or digits."""
    bunch = getattr(datasets, f"load_{name}")()
    if name == "digits":
        ink = bunch.images.sum(axis=(1, 2))
        top, middle = bunch.images[:, :4].sum(axis=(1, 2)), bunch.images[:, :, 3:5].sum(axis=(1, 2))
        return np.column_stack([top / ink, middle / ink]) * 100, bunch.target
    columns = [list(bunch.feature_names).index(column) for column in _COLUMNS[name]]
    return bunch.data[:, columns], bunch.target
