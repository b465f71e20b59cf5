"""What an attempt allows, and when it tells."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    hints: bool = False
    instant: bool = False
    """An answer gets its verdict when it is checked. Otherwise checking only keeps it."""
    counts: bool = True
    """Marks count, so nothing gives one away that has not been asked for on purpose."""
    finishes: bool = True
    """The learner says when it is over. Otherwise an instructor or a clock does."""
    reviews: bool = True
    """Finishing shows the answers."""


PRACTICE = Policy(hints=True, instant=True, counts=False)
QUIZ = Policy()
UNMARKED = Policy(reviews=False)
"""An instructor's paper without review. It never asks for a key."""
SELF_PACED = Policy(hints=True, instant=True)
LED = EXAM = Policy(finishes=False, reviews=False)
