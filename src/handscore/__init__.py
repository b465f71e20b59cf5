"""A tutor for working out a classification report by hand."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscore.notebook.cell import exercise
    from handscore.notebook.marks import mark

__all__ = ["exercise", "mark"]
_HOMES = {"exercise": "cell", "mark": "marks"}


def __getattr__(name: str) -> object:
    # Every command imports this package, so it loads nothing until asked.
    if name in _HOMES:
        return getattr(import_module(f"handscore.notebook.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
