"""Counts over a whole room: which blanks go wrong, which mistakes are made, what was answered."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from handscore.attempt.grading import CommonMistake
from handscore.kinds import all_mistakes
from handscore.question.choices import read_choice
from handscore.question.key import Expected
from handscore.question.marking import Mark, Verdict
from handscore.question.rounding import shown
from handscore.question.task import Form


@dataclass
class BlankTally:
    question: str
    labels: Counter[str] = field(default_factory=Counter)
    tried: int = 0
    wrong: int = 0

    @property
    def label(self) -> str:
        """Variants may word a blank differently."""
        return self.labels.most_common(1)[0][0]


class Tally:
    def __init__(self) -> None:
        self._blanks: dict[tuple[str, int], BlankTally] = {}
        self._students: dict[str, set[int]] = defaultdict(set)

    def count_try(self, question: str, position: int, label: str, wrong: bool) -> None:
        """Variants' blanks are matched by position."""
        if (question, position) not in self._blanks:
            self._blanks[question, position] = BlankTally(question)
        blank = self._blanks[question, position]
        blank.labels[label] += 1
        blank.tried += 1
        blank.wrong += wrong

    def count_mistakes(self, student: int, mistakes: Iterable[str]) -> None:
        for mistake in mistakes:
            self._students[mistake].add(student)

    @property
    def wrong_blanks(self) -> list[BlankTally]:
        """Those that anyone got wrong at first, the worst first."""
        in_order = (self._blanks[place] for place in sorted(self._blanks))
        return sorted((blank for blank in in_order if blank.wrong), key=lambda b: -b.wrong)

    @property
    def mistakes(self) -> list[CommonMistake]:
        """By how many students made each, the most first."""
        known = all_mistakes()
        made = (
            CommonMistake(known[m], len(who)) for m, who in self._students.items() if m in known
        )
        return sorted(made, key=lambda each: (-each.students, each.type.id))


@dataclass
class Bar:
    """The students who gave one answer to a blank, before and after they talked."""

    answer: str
    mark: Mark
    before: int = 0
    after: int = 0


def spread_of(
    expected: Expected, before: Iterable[tuple[str, Mark]], after: Iterable[tuple[str, Mark]]
) -> list[Bar]:
    """The most popular first. Nothing that a student typed is repeated, so it can be projected."""
    bars: dict[str, Bar] = {}
    for answers, is_after in ((before, False), (after, True)):
        for text, mark in answers:
            if mark.verdict is not Verdict.EMPTY:
                answer = _as_shown(expected, text, mark)
                bar = bars.setdefault(answer, Bar(answer, mark))
                bar.before += not is_after
                bar.after += is_after
    return sorted(bars.values(), key=lambda bar: (-bar.before, -bar.after, bar.answer))


def _as_shown(expected: Expected, text: str, mark: Mark) -> str:
    if mark.verdict is Verdict.UNREADABLE:
        return "unreadable"
    if expected.form is Form.CHOICE:
        return read_choice(text, expected.choices)
    if mark.verdict is Verdict.CORRECT:
        return expected.answer
    if mark.value is None:
        return "undefined"
    whole = expected.form is Form.COUNT and mark.value.denominator == 1
    answer = shown(mark.value, 0 if whole else expected.digits)
    # 12/19 rounds as 7/11 does, and 64 stands for 64%: neither belongs in the right answer's bar.
    return f"≈{answer}" if answer == expected.answer else answer
