"""When carried answers earn marks: one slip is not punished twice, and no work earns nothing."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from handscore.question.key import Expected, Key
from handscore.question.marking import Mark, Verdict
from handscore.question.text import counted


def with_credit(key: Key, marks: Mapping[str, Mark]) -> dict[str, Mark]:
    """`marks` has every blank of one question, the empty ones too."""
    lucky = [blank for blank, mark in marks.items() if _could_be_luck(key[blank], mark)]
    why = _why_not(key, marks) if lucky else ""
    unearned = dict.fromkeys(lucky if why else (), f"It earns no mark: {why}")
    unearned |= dict.fromkeys(
        _part_of_no_whole(key, marks), "These boxes earn marks only when all of them are right."
    )
    return dict(marks) | {
        b: replace(marks[b], forgiven=False, feedback=f"{marks[b].feedback} {said}".strip())
        for b, said in unearned.items()
    }


def _part_of_no_whole(key: Key, marks: Mapping[str, Mark]) -> list[str]:
    """Almost any count fits a joint blank while the others are empty or wrong."""
    right = [blank for blank, mark in marks.items() if mark.verdict is Verdict.CORRECT]
    return [b for b in right if (joint := key.steps[b].joint) and not {*joint.blanks} <= {*right}]


def _could_be_luck(expected: Expected, mark: Mark) -> bool:
    """A carried answer, or one with too few digits: 0.7 is near one score in five."""
    if mark.verdict is Verdict.IMPRECISE and mark.value is not None:
        return round(mark.value, expected.digits - 1) == mark.value
    return mark.verdict is Verdict.CARRIED


def _why_not(key: Key, marks: Mapping[str, Mark]) -> str:
    answered = {blank for blank, mark in marks.items() if mark.value is not None}
    numbers = [marks[blank] for blank in answered if not key[blank].choices]
    constant = len(numbers) > 2 and len({mark.value for mark in numbers}) == 1
    if constant and any(mark.verdict is Verdict.WRONG for mark in numbers):
        return "every box of this question holds the same number."
    # What follows only from empty boxes is where the learner's own work begins.
    sources = {blank: marks[blank] for blank in sources_of(key, answered)}
    slips = _slips([_habits(key[b], m) for b, m in sources.items() if m.verdict is Verdict.WRONG])
    forgiven = slips_forgiven(len(sources_of(key, marks)))
    if slips <= forgiven or _one_sample_misplaced(key, sources):
        return ""
    return (
        f"this question forgives {counted(forgiven, 'slip')} in the numbers that you start from, "
        f"and there are {slips}."
    )


def slips_forgiven(sources: int) -> int:
    return 1 if sources < 4 else max(2, sources // 3)


def sources_of(key: Key, blanks: Collection[str]) -> list[str]:
    """Those that follow from none of the others, or not from them alone."""
    steps = {blank: key.steps[blank] for blank in blanks}
    return [b for b, s in steps.items() if s.reads_data or not any(i.id in steps for i in s.inputs)]


def _habits(expected: Expected, mark: Mark) -> set[str]:
    return {each.type.id for each in expected.mistakes if each.type.is_habit} & {*mark.mistakes}


def _slips(names: list[set[str]]) -> int:
    """One habit is one slip, however many of the wrong answers it explains."""
    slips = 0
    while commonest := Counter(name for each in names for name in sorted(each)).most_common(1):
        names = [each for each in names if commonest[0][0] not in each]
        slips += 1
    return slips + len(names)


def _one_sample_misplaced(key: Key, sources: Mapping[str, Mark]) -> bool:
    """Whether moving one sample to another box, which changes up to four counts, explains all."""
    off = {
        blank: (mark.value or 0) - key[blank].number
        for blank, mark in sources.items()
        if mark.verdict is Verdict.WRONG
    }
    if any(abs(by) != 1 or not key.steps[blank].boxes for blank, by in off.items()):
        return False
    boxes = {box for blank in sources for box in key.steps[blank].boxes}
    # A box that no count takes in, such as TN where it is not asked, is the empty set.
    holders = {frozenset(b for b in sources if box in key.steps[b].boxes) for box in (None, *boxes)}
    low, high = ({blank for blank in off if off[blank] == by} for by in (-1, 1))
    return any(left - to == low and to - left == high for left in holders for to in holders)
