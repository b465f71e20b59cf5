"""An exercise on a validation curve. Its `matrix` is the chosen model's, on the test set."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from handscore.kinds.report.debrief import debrief
from handscore.kinds.report.formulas import overall_accuracy
from handscore.kinds.report.validation_set import ValidationSet
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Digits, Share
from handscore.kinds.tuning import sheet
from handscore.kinds.tuning.curve import DIALS, Curve, Point, rounded
from handscore.kinds.tuning.key import expected_best, expected_fit, expected_test
from handscore.kinds.tuning.sheet import BEST, TEST
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.rounding import near
from handscore.question.task import Block, Paragraph, Task
from handscore.question.text import counted, listed


class Scores(
    msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True
):
    """One setting in a file: [5, 0.91, 0.84]."""

    value: Annotated[int, Meta(ge=1, le=10**6)]
    training: Share
    validation: Share
    test: Share | None = None

    def point(self, digits: int) -> Point:
        test = None if self.test is None else rounded(self.test, digits)
        training, validation = rounded(self.training, digits), rounded(self.validation, digits)
        return Point(self.value, training, validation, test)


class TuningExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "tuning"

    parameter: Literal["k", "depth"] = "k"
    scores: Annotated[tuple[Scores, ...], Meta(min_length=2, max_length=30)]
    diagnose: Annotated[tuple[int, ...], Meta(max_length=4)] = ()
    """The settings at which to ask whether the model overfits, underfits or fits well."""
    ask: tuple[str, ...] = (BEST, TEST)
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.plot:
            raise InputError("plot: this kind plots its scores, not samples. Leave the plot out.")
        if len({row.value for row in self.scores}) < len(self.scores):
            raise InputError(f"scores: a {self.parameter} is there twice. Give each one row.")
        if len({row.test is None for row in self.scores}) > 1:
            raise InputError("scores: give a test score in every row, or in none.")
        curve, accuracy = self.curve, overall_accuracy(self.confusion)
        if curve.best.test is not None and not near(curve.best.test, accuracy, self.digits):
            raise InputError(
                f"matrix: its accuracy is {curve.shown(accuracy)}, which is not the test score at "
                f"{curve.named(curve.best)}. Give the chosen model's matrix on the test set."
            )
        clear = [point.value for point in curve.points if curve.diagnosis(point)]
        for value in self.diagnose:
            if value not in clear:
                way_out = f"Choose from {listed([*map(str, clear)])}" if clear else "Leave it out"
                raise InputError(
                    f"diagnose: the scores give no clear verdict at {self.parameter} = {value}. "
                    f"{way_out}."
                )
        if not self._asked and not self.diagnose:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["best"].')

    @cached_property
    def curve(self) -> Curve:
        rows = sorted(self.scores, key=lambda row: row.value)
        return Curve(DIALS[self.parameter], tuple(r.point(self.digits) for r in rows), self.digits)

    def task(self) -> Task:
        curve, test, questions = self.curve, self.confusion, list[Block]()
        if self.diagnose:
            questions.append(sheet.fit_table(curve, [*map(curve.at, self.diagnose)]))
        if BEST in self._asked:
            questions.append(sheet.best_blank(curve))
        if TEST in self._asked:
            if not curve.best_on_test:
                right, wrong = counted(test.hits, test.noun, test.plural), test.total - test.hits
                opened = f"Now the test set, once: that model gets {right} right, {wrong:,} wrong."
                questions.append(Paragraph(opened))
            questions.append(sheet.report_blank(curve))
        return Task(
            title=self.title,
            story=self.story,
            views=(sheet.view(curve),),
            questions=tuple(questions),
            noun=self.noun,
            credit=self.credit,
            digits=self.digits,
        )

    def key(self) -> Key:
        curve, key = self.curve, {}
        for number, point in enumerate(map(curve.at, self.diagnose), 1):
            blank = sheet.fit_blank(curve, number, point)
            key[blank.id] = expected_fit(curve, point, blank.label)
        return {**key, BEST: expected_best(curve), TEST: expected_test(curve, self.confusion)}

    def debrief(self) -> Debrief:
        curve, test = self.curve, self.confusion
        best, accuracy = curve.best, rounded(float(overall_accuracy(test)), self.digits)
        if accuracy < best.validation:
            lesson = "A drop is usual: the winner of a contest was partly lucky."
        else:
            lesson = f"With {test.total:,} {test.plural}, luck can go either way."
        meaning = (
            f"Validation chose {curve.named(best)}, at {curve.shown(best.validation)}. The "
            f"printed report is that model's one run on the test set: {curve.shown(accuracy)}. "
            f"{lesson} Report it, and tune no more."
        )
        return replace(debrief(test, (), self.digits), meaning=meaning)

    @cached_property
    def _asked(self) -> list[str]:
        return blanks_named(self.ask, {BEST: (), TEST: ()}, "ask")
