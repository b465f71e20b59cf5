"""A class's own variants of a quiz, so that its worked solutions give no other paper away."""

from dataclasses import dataclass, replace
from random import Random

from handscore.catalogue.quizzes import Item, Quiz
from handscore.kinds.shared.exercise import Exercise

# Far above the variants of any export, redrawn ones included.
_OFFSETS = 10**9, 10**12


@dataclass(frozen=True)
class _OffsetItem(Item):
    offset: int = 0

    def exercise(self, variant: int) -> Exercise:
        return super().exercise(self.offset + variant)


def drawn_for(quiz: Quiz, class_key: str) -> Quiz:
    """The same models and difficulty. Variants still count from 1, but have other numbers."""
    offset = Random(class_key).randrange(*_OFFSETS)
    return replace(quiz, items=tuple(_OffsetItem(i.source, i.points, offset) for i in quiz.items))
