"""Attributes that are worked out when first read."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        """Python 3.11's `cached_property` takes one lock for all instances. Steps refer to one
        another in every order, so two threads that make drills would deadlock on it."""

        def __init__(self, work_out):
            self._work_out = work_out

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self._work_out.__name__, self._work_out(instance))


__all__ = ["lazy"]
