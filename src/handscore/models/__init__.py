"""The only importer of scikit-learn. It takes a second to load, so import these modules late.

Modules here write `from sklearn import svm`, which waits for a `load` on another thread to end.
`from sklearn.svm import SVC` would go ahead in a half-imported package.
"""

from importlib import import_module


def load() -> None:
    """Most of the time that a first verdict or drill takes, spent ahead of need."""
    import_module("sklearn")
