"""An exercise that scores the majority baseline beside a model."""

from functools import cached_property
from itertools import product
from typing import ClassVar

from handscore.kinds.baseline.contest import MEASURES, ROWS, Contest
from handscore.kinds.baseline.debrief import debrief
from handscore.kinds.baseline.scores import expected_score
from handscore.kinds.baseline.verdict import VERDICT, expected_verdict
from handscore.kinds.report.validation_set import Label, ValidationSet
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Digits
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.rounding import shown
from handscore.question.task import Block, Cell, Table, Task

_GROUPS = {
    **{f"{row}.{measure}": (row, measure) for row, measure in product(ROWS, MEASURES)},
    VERDICT.id: (),
}


class BaselineExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "baseline"

    positive: Label | None = None
    """The class to be found; the rarest, unless it is named."""
    ask: tuple[str, ...] = ("all",)
    show: tuple[str, ...] = ()
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        confusion = self.confusion
        supports = sorted(map(confusion.support, confusion.classes))
        if not supports[0] or supports[-1] == supports[-2]:
            raise InputError(
                "matrix: every class needs a true member, and one class needs more than any "
                "other, for the baseline to call. Mend the counts."
            )
        if self.contest.positive == self.contest.majority:
            raise InputError("positive: that is the commonest class. Name a rarer one.")
        blanks_named(self.show, _GROUPS, "show")
        if not blanks_named(self.ask, _GROUPS, "ask"):
            raise InputError('ask: nothing is asked. Name some blanks, such as ["accuracy"].')

    @cached_property
    def contest(self) -> Contest:
        confusion = self.confusion
        if self.positive is None:
            return Contest(confusion, min(confusion.classes, key=confusion.support))
        return Contest(confusion, self.class_index(self.positive, "positive"))

    def task(self) -> Task:
        asked = blanks_named(self.ask, _GROUPS, "ask")
        used = {*asked, *blanks_named(self.show, _GROUPS, "show")}

        def cell(row: str, measure: str) -> Cell:
            blank = self.contest.blank(row, measure, self.digits)
            if blank.id in asked:
                return blank
            return shown(self.contest.value(row, measure), self.digits) if blank.id in used else ""

        measures = [m for m in MEASURES if any(f"{row}.{m}" in used for row in ROWS)]
        names = (f"baseline: all {self.contest.common}", "model")
        rows = (
            (name, *(cell(row, measure) for measure in measures))
            for name, row in zip(names, ROWS, strict=True)
        )
        table = Table(
            (f"to find: {self.contest.rare}", *(m.replace("-accuracy", " acc.") for m in measures)),
            tuple(row for row in rows if any(row[1:])),
        )
        questions: list[Block] = [table] if measures else []
        return self.task_asking(questions + [VERDICT] * (VERDICT.id in asked), self.digits)

    def key(self) -> Key:
        scores = {
            f"{row}.{measure}": expected_score(self.contest, row, measure, self.digits)
            for row, measure in product(ROWS, MEASURES)
        }
        return {**scores, VERDICT.id: expected_verdict(self.contest, self.digits)}

    def debrief(self) -> Debrief:
        return debrief(self.contest, self.digits)
