"""Which of several mistakes is behind an answer, by the learner's other answers and record."""

from collections.abc import Sequence
from typing import NamedTuple

from handscore.question.key import Expected, Mistake


class Witness(NamedTuple):
    """Another answer on the same sheet."""

    expected: Expected
    is_right: bool
    fitting: Sequence[Mistake]


def support(mistake: Mistake, witnesses: Sequence[Witness]) -> int:
    """Up for each answer that the habit explains, down for each right one that it would spoil."""
    if not mistake.type.is_habit:
        return 0

    def includes_it(others: Sequence[Mistake], only_made_there: bool = False) -> bool:
        return any(m.type == mistake.type and not (only_made_there and m.changed) for m in others)

    # People mislabel FP and FN and still get recall right, so a later step clears no earlier one.
    spoilt = (
        w for w in witnesses if w.is_right and includes_it(w.expected.mistakes, not mistake.changed)
    )
    return sum(includes_it(each.fitting) for each in witnesses) - len([*spoilt])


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
