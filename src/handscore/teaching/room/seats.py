"""A student's place in a class."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Event
from handscore.catalogue.rosters import Student, name_words


@dataclass(eq=False)
class Seat:
    number: int
    """From 0, in the order of joining."""
    name: str
    student_id: str
    token: str
    student: Student | None = None
    """Who the roster says it is."""
    joined_at: float = 0.0
    """By an exam's clock."""
    moves: int = 0
    """How often it has gone to another browser."""
    removed: bool = False
    served: set[str] = field(default_factory=set)
    """Requests that are not to be served again."""
    events: dict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))
    """By sheet."""
    attempts: dict[str, Attempt] = field(default_factory=dict)

    @cached_property
    def name_words(self) -> Hashable:
        return name_words(self.name)

    @property
    def has_started(self) -> bool:
        return any(self.events.values())
