"""An exercise on a handful of measured values and a model's predictions of them."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, ClassVar

from msgspec import Meta

from handscore.kinds.regression.fit import Fit
from handscore.kinds.regression.names import COLUMNS, SCORES, SUMMARIES, sample_label
from handscore.kinds.regression.working import steps_of
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.steps import Steps, with_values
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.task import Blank, Cell, Form, Table, Task, View
from handscore.question.text import one_line

Value = Annotated[float, Meta(ge=-10_000, le=10_000)]


class RegressionExercise(Exercise, frozen=True, kw_only=True, dict=True):
    kind: ClassVar[str] = "regression"

    noun: str = "sample"
    quantity: str = "value"
    """With its unit: "soil moisture (%)"."""
    ask: Annotated[tuple[str, ...], Meta(min_length=1)] = (
        "baseline.mean",
        "baseline.mse",
        "model.mae",
        "model.mse",
        "model.r2",
    )
    samples: Annotated[tuple[tuple[Value, Value], ...], Meta(min_length=2, max_length=20)]
    """Each sample's measured and predicted value."""

    def __post_init__(self) -> None:
        if any(round(value, 1) != value for pair in self.samples for value in pair):
            raise InputError(
                "samples: give at most one decimal, so that squares can be worked by hand. Round "
                "the values, or change the unit: 0.23 is 23%."
            )
        if len(set(self._fit.measured)) < 2:
            raise InputError("samples: R² needs measured values that differ. Change one.")
        self._asked()

    def task(self) -> Task:
        rows = tuple(
            (str(number), *(f"{value:.{self._fit.places}f}" for value in pair))
            for number, pair in enumerate(self.samples, 1)
        )
        header = (self.noun, "measured", "predicted")
        data = Table(header, rows, across=one_line(self.quantity), lists_samples=True)
        tables = (self._sample_blanks(), self._score_blanks())
        return Task(
            title=self.title,
            story=self.story,
            views=(View("values", (data,)),),
            questions=tuple(table for table in tables if len(table.header) > 1),
            noun=self.noun,
            credit=self.credit,
        )

    def steps(self) -> Steps:
        return steps_of(self._fit)

    def key(self) -> Key:
        from handscore.kinds.regression.debrief import scores_of
        from handscore.models.regression import squared_errors

        squares = squared_errors(*zip(*self.samples, strict=True))
        values = {f"{number}.squared": square for number, square in enumerate(squares, 1)}
        for who, scores in scores_of(self._fit).items():
            values |= {f"{who}.{name}": value for name, value in scores.items()}
        return with_values(self.steps(), values)

    def debrief(self) -> Debrief:
        from handscore.kinds.regression.debrief import debrief

        return debrief(self._fit, one_line(self.quantity))

    def _asked(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys([*COLUMNS, *SUMMARIES], ()), "ask")

    def _sample_blanks(self) -> Table:
        columns = [column for column in COLUMNS if column in self._asked()]
        rows: tuple[tuple[Cell, ...], ...] = tuple(
            (
                str(i + 1),
                *(
                    Blank(f"{i + 1}.{each}", sample_label(self.noun, i, each), form=Form.NUMBER)
                    for each in columns
                ),
            )
            for i in range(len(self.samples))
        )
        return Table((self.noun, *(COLUMNS[column] for column in columns)), rows)

    def _score_blanks(self) -> Table:
        asked = self._asked()
        blanks = {
            id_: Blank(id_, label, size=5, form=Form.SCORE if id_.endswith("r2") else Form.NUMBER)
            for id_, label in SUMMARIES.items()
            if id_ in asked
        }
        names = [name for name in SCORES if any(id_.endswith(f".{name}") for id_ in blanks)]
        rows = (
            (head, *(blanks.get(f"{who}.{name}", "") for name in names))
            for who, head in (("baseline", "mean baseline"), ("model", "model"))
        )
        return Table(("", *(SCORES[name] for name in names)), tuple(r for r in rows if any(r[1:])))

    @cached_property
    def _fit(self) -> Fit:
        measured, predicted = zip(*self.samples, strict=True)
        return Fit(self.noun, _exact(measured), _exact(predicted))


def _exact(values: tuple[float, ...]) -> tuple[Fraction, ...]:
    return tuple(Fraction(round(10 * value), 10) for value in values)
