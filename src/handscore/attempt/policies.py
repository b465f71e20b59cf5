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
    """The learner says when it is over, and then sees the answers, if there is a key."""


PRACTICE = Policy(hints=True, instant=True, counts=False)
QUIZ = Policy()
SELF_PACED = Policy(hints=True, instant=True)
LED = EXAM = Policy(finishes=False)
