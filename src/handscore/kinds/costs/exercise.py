"""An exercise that chooses between models by what their errors cost."""

from functools import cached_property
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from handscore.kinds.costs.debrief import debrief
from handscore.kinds.costs.field import MEASURES, SCORE, WINNER, Field
from handscore.kinds.costs.key import key_of
from handscore.kinds.report.confusion import ROLES, Confusion, Matrix
from handscore.kinds.report.formulas import name_of, overall_accuracy
from handscore.kinds.report.validation_set import LONGEST_LABEL, Label, ValidationSet
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Digits, Exercise
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError, naming
from handscore.question.key import Key
from handscore.question.rounding import shown
from handscore.question.task import Block, Paragraph, Table, Task, View
from handscore.question.text import capitalised, one_line

Price = Annotated[int, Meta(ge=1, le=10**9)]
# A cost is checked as a float, which holds whole numbers exactly up to here.
_DEAREST = 10**15


class Candidate(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    matrix: Matrix
    about: str = ""
    """What kind of classifier it is, told at the end: "a decision tree"."""


class CostsExercise(Exercise, frozen=True, kw_only=True, dict=True):
    kind: ClassVar[str] = "costs"

    noun: str = "sample"
    plural: str = ""
    labels: tuple[Label, Label]
    """The positive class first."""
    miss_cost: Price
    false_alarm_cost: Price
    unit: str = "points"
    ask: tuple[str, ...] = (SCORE, "cost", WINNER)
    digits: Digits = 2
    model: Annotated[tuple[Candidate, ...], Meta(min_length=2, max_length=6)]

    def __post_init__(self) -> None:
        names = [one_line(each.name).casefold() for each in self.model]
        if len(set(names)) < len(names) or not all(0 < len(n) <= LONGEST_LABEL for n in names):
            raise InputError(
                f"model.name: give each model its own name, of 1 to {LONGEST_LABEL} characters."
            )
        field = self.field
        if len({(each.support(0), each.support(1)) for each in field.models.values()}) > 1:
            raise InputError(
                "model.matrix: the models share one validation set, so each row must add up to "
                "the same in every matrix. Rows are true, and columns predicted."
            )
        if max(map(field.cost, field.models)) > _DEAREST:
            raise InputError(f"unit: a total cost is above {_DEAREST:,}. Use a larger unit.")
        if not self._asked:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["cost"].')

    @cached_property
    def field(self) -> Field:
        models = {one_line(each.name): self._confusion(each) for each in self.model}
        return Field(models, self.miss_cost, self.false_alarm_cost, one_line(self.unit))

    def task(self) -> Task:
        field, asked = self.field, self._asked
        blanks = {
            name: {measure: field.blank(name, measure, self.digits) for measure in MEASURES}
            for name in field.models
        }
        measures = [m for m in MEASURES if any(row[m].id in asked for row in blanks.values())]
        rows = tuple(
            (name, *(row[m] if row[m].id in asked else "" for m in measures))
            for name, row in blanks.items()
        )
        header = ("", *(f"cost in {field.unit}" if m == "cost" else m for m in measures))
        questions: list[Block] = [
            *[field.score_blank] * (SCORE in asked),
            *[Table(header, tuple(row for row in rows if any(row[1:])))] * bool(measures),
            *[field.winner_blank] * (WINNER in asked),
        ]
        return Task(
            title=self.title,
            story=self.story,
            views=(View("models", self._data()),),
            questions=tuple(questions),
            noun=self.noun,
            credit=self.credit,
            digits=self.digits,
        )

    def key(self) -> Key:
        return key_of(self.field, self.digits)

    def debrief(self) -> Debrief:
        about = {one_line(each.name): one_line(each.about) for each in self.model}
        return debrief(self.field, about, self.digits)

    def _data(self) -> tuple[Block, ...]:
        field = self.field
        positive, negative = field.data.labels
        rows = tuple(
            (
                name,
                *(str(confusion.counts[0][role]) for role in ROLES),
                shown(overall_accuracy(confusion), self.digits),
            )
            for name, confusion in field.models.items()
        )
        return (
            Table(
                ("", *map(name_of, ROLES), "accuracy"),
                rows,
                across=f"{positive} (positive) or {negative}",
                lists_samples=True,
            ),
            Paragraph(f"{capitalised(field.prices)}."),
        )

    def _confusion(self, model: Candidate) -> Confusion:
        with naming(f'model "{one_line(model.name)}"'):
            return ValidationSet(
                title=self.title,
                noun=self.noun,
                plural=self.plural,
                labels=self.labels,
                matrix=model.matrix,
            ).confusion

    @cached_property
    def _asked(self) -> list[str]:
        cells = {f"{name}.{each}": (each,) for name in self.field.models for each in MEASURES}
        return blanks_named(self.ask, {SCORE: (), **cells, WINNER: ()}, "ask")
