"""A tutor for working out a classification report by hand."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscore.notebook import mark

__all__ = ["mark"]


def __getattr__(name: str) -> object:
    # Every command imports this package, so it loads nothing until asked.
    if name == "mark":
        from handscore.notebook import mark

        return mark
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
