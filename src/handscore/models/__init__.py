"""The only importer of scikit-learn. It takes a second to load, so import these modules late.

Modules here write `from sklearn import svm`, which waits for a `load` on another thread to end.
`from sklearn.svm import SVC` would go ahead in a half-imported package.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscore.models import (
        candidate_models,
        classifiers,
        probabilities,
        regression,
        report,
        simple_rules,
    )  # fmt: skip

__all__ = [
    "candidate_models",
    "classifiers",
    "probabilities",
    "regression",
    "report",
    "simple_rules",
]


def load() -> None:
    """Most of the time that a first verdict or drill takes, spent ahead of need."""
    import_module("sklearn")


if not TYPE_CHECKING:

    def __getattr__(name):
        """So a step can name `models.report` as its judge, and load it only for a verdict."""
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
