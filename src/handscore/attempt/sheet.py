"""All that one person may see of a question just now. Front ends draw it, and decide nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from handscore.kinds.shared.exercise import Exercise
from handscore.question.hints import Hint
from handscore.question.marking import Mark
from handscore.question.task import Task, View


class Help(NamedTuple):
    headline: str
    hint: Hint
    left: int | None
    """How many more hints there are before the worked step. None for that step itself."""


@dataclass(frozen=True)
class Sheet:
    task: Task
    asked: tuple[str, ...]
    """The blanks that are the learner's to fill. The others in `texts` were given."""
    texts: Mapping[str, str]
    marks: Mapping[str, Mark]
    """Of the texts as they stand, where their verdicts may be told."""
    done: frozenset[str]
    """Blanks that are given or known to be right, and take no more answers."""
    hints: Mapping[str, Help]
    """What each blank's latest request for help brought."""
    worked: Mapping[str, Hint]
    """The steps of the solution that are out."""
    views: tuple[View, ...]
    """Those that give nothing away any more."""
    ticked: frozenset[int]
    """The samples that the learner has counted off."""
    mistakes_made: tuple[str, ...]
    """The likeliest behind each wrong answer so far, those since put right included."""
    takes_answers: bool
    finished: bool
    may_help: bool
    """Whether formulas and tallies may be shown: in a quiz, not until its review."""
    next_blank: str | None
    """Where to go now: on, back to a slip, or to the same blank again. None if none is left."""
    outcome: str
    """How it went, once it is over and nothing of it is secret."""
    sequel: Exercise | None
    """What the answers lead on to, once they are in."""

    @property
    def answered(self) -> int:
        return sum(bool(self.texts.get(blank)) for blank in self.asked)

    @property
    def solved(self) -> bool:
        return self.done.issuperset(self.asked)

    def open_after(self, blank: str, direction: int = 1) -> list[str]:
        """Those that are not done, going round from a blank's neighbour. It comes last itself."""
        asked, at = self.asked, self.asked.index(blank)
        ahead = (asked[(at + direction * n) % len(asked)] for n in range(1, len(asked) + 1))
        return [each for each in ahead if each not in self.done]
