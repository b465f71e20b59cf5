"""Whether a learner who makes a mistake would find out: the one filter behind every drill."""

import math
from collections.abc import Collection, Iterable
from typing import TypeVar

from handscore.question.step import Step, Wrong, exact

# Further apart than this many units of the last digit, two numbers cannot round to one answer.
_APART = 1.25
_MOST_FINALISTS = 12

Drawn = TypeVar("Drawn")


def shows(step: Step, mistake: str, units: float = _APART) -> bool:
    """Whether the likeliest way to make the mistake gives this step a wrong answer."""
    way = next((wrong for wrong in step.wrong() if wrong.type.id == mistake), None)
    return way is not None and _apart(step, _value(step, way), step.exact, units)


def indistinguishable(steps: Iterable[Step], mistakes: Collection[str]) -> float:
    """How many of the mistakes have no blank on which their answer is theirs alone.

    Infinite if one always gives the right answer. Those that cannot be made here do not count.
    """
    possible, wrong_somewhere, told_apart = set(), set(), set()
    for step in steps if mistakes else ():
        ways = [(w.type.id, _value(step, w)) for w in step.wrongs if w.type.id in mistakes]
        for mistake, value in ways:
            possible.add(mistake)
            if _apart(step, value, step.exact):
                wrong_somewhere.add(mistake)
                if all(_apart(step, value, other) for name, other in ways if name != mistake):
                    told_apart.add(mistake)
    return len(possible - told_apart) if possible == wrong_somewhere else math.inf


def clearest(candidates: Iterable[tuple[float, Drawn]]) -> Drawn | None:
    """Of drills and their counts of indistinguishable mistakes: one with none, or the best."""
    finalists = []
    for candidate in candidates:
        if candidate[0] < math.inf:
            finalists.append(candidate)
        if not candidate[0] or len(finalists) == _MOST_FINALISTS:
            break
    return min(finalists, key=lambda each: each[0])[1] if finalists else None


def _value(step: Step, wrong: Wrong) -> float | None:
    return step.choices.index(wrong.way) + 1 if isinstance(wrong.way, str) else exact(wrong.way)


def _apart(step: Step, one: float | None, other: float | None, units: float = _APART) -> bool:
    if one is None or other is None:
        return one is not None
    if math.isnan(one) or math.isnan(other):
        return math.isnan(one) != math.isnan(other)
    return abs(one - other) > (units / 10**step.places if step.places else 0.5)
