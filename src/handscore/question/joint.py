"""Blanks with no one right answer: any counts are right that meet some conditions together."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

Objection = TypeVar("Objection")
Counts = Mapping[str, int]
"""By blank id. Those left out are still free."""


@dataclass(frozen=True, eq=False)
class Joint(Generic[Objection]):
    """Each blank's own step gives its part of one example."""

    blanks: tuple[str, ...]
    can_hold: Callable[[Counts], bool]
    """Whether the free blanks can be filled so that all the conditions are met."""
    objection: Callable[[str, Counts], Objection]
    """Why a blank's count cannot hold with the others that are passed."""

    def objection_to(self, blank: str, counts: Counts) -> Objection | None:
        """A count is wrong if it spoils any of the other answers that could hold without it.

        So no blank is blamed for another's fault, and in whatever order the blanks are checked,
        those found right can still be completed. The most answers that it spoils are named, since
        they leave the least to explain.
        """
        for others in _subsets({b: count for b, count in counts.items() if b != blank}):
            together = {**others, blank: counts[blank]}
            if not self.can_hold(together) and self.can_hold(others):
                return self.objection(blank, together)
        return None


def _subsets(counts: Counts) -> Iterator[Counts]:
    for size in range(len(counts), -1, -1):
        yield from map(dict, combinations(counts.items(), size))
