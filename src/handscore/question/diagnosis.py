"""Which of several mistakes is behind an answer, by the learner's other answers and record."""

from collections.abc import Sequence
from typing import NamedTuple

from handscore.question.key import Mistake
from handscore.question.step import Step, inputs_of


class Witness(NamedTuple):
    """Another answer on the same sheet."""

    step: Step
    is_right: bool
    fitting: Sequence[Mistake]


def support(mistake: Mistake, witnesses: Sequence[Witness]) -> int:
    """Up for each answer that the habit explains, down for each right one that it would spoil."""
    if not mistake.type.is_habit:
        return 0

    def would_spoil(step: Step) -> bool:
        # People mislabel FP and FN and still get recall right, so that clears no slip in FP itself.
        places = (step, *inputs_of(step.formula)) if mistake.changed else (step,)
        return any(mistake.type in each.spoilt_by for each in places)

    explained = sum(any(m.type == mistake.type for m in each.fitting) for each in witnesses)
    return explained - sum(each.is_right and would_spoil(each.step) for each in witnesses)


def ranked(
    fitting: Sequence[Mistake], witnesses: Sequence[Witness], record: Sequence[str]
) -> tuple[list[Mistake], bool]:
    """One for each type, likeliest first, and whether nothing but custom puts the first ahead.

    `record` lists the mistakes that this learner has made before, the commonest first.
    """
    doubts: dict[str, tuple[tuple[int, int], Mistake]] = {}
    for each in fitting:
        place = record.index(each.type.id) if each.type.id in record else len(record)
        doubts.setdefault(each.type.id, ((-support(each, witnesses), place), each))
    order = sorted(doubts.values(), key=lambda pair: pair[0])
    return [each for _, each in order], len(order) > 1 and order[0][0] == order[1][0]
