"""A student in a class, and all that one student may see of a question."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Event
from handscore.attempt.papers import Question
from handscore.catalogue.rosters import name_words
from handscore.question.marking import Mark
from handscore.question.task import View


@dataclass(eq=False)
class Member:
    number: int
    """From 0, in the order of joining."""
    name: str
    student_id: str
    token: str
    removed: bool = False
    request: str = ""
    """The request that is being served."""
    served: set[str] = field(default_factory=set)
    events: dict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))
    """By sheet."""
    attempts: dict[str, Attempt] = field(default_factory=dict)

    @cached_property
    def name_words(self) -> Hashable:
        return name_words(self.name)


@dataclass(frozen=True)
class Sheet:
    """A question as one student may see it just now. The server sends nothing else of a key."""

    id: str
    question: Question
    texts: Mapping[str, str]
    marks: Mapping[str, Mark]
    views: Sequence[View]
    """Those that give nothing away any more."""
    takes_answers: bool
    hints: Mapping[str, int] = field(default_factory=dict)
    """For each blank, the number of the hint that was last given."""
    worked: Sequence[str] = ()
    """The blanks whose worked steps are revealed."""
    outcome: str = ""
    """How it went, once the question is over and nothing of it is secret."""
    leads_on: bool = False
    """It has a sequel, whose answers its debrief would give away."""
