"""An exercise on a handful of samples and the probabilities that a model gave them."""

from functools import cached_property
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from handscore.kinds.cross_entropy.losses import GUESSING_LABEL, Losses
from handscore.kinds.report.validation_set import Label, true_classes
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Exercise, Share
from handscore.kinds.shared.steps import Steps, with_values
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.task import Blank, Block, Cell, Sample, Swatch, Table, Task, View

_COLUMNS = {"probability": "p of true class", "loss": "loss"}
_SUMMARIES = {"cross-entropy": "cross-entropy", "guessing": GUESSING_LABEL}


class Forecast(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One sample in a file: ["granite", [0.2, 0.7, 0.1]], or with two classes ["ill", 0.8]."""

    actual: Label
    probabilities: Share | tuple[Share, ...]


class CrossEntropyExercise(Exercise, frozen=True, kw_only=True, dict=True):
    kind: ClassVar[str] = "cross-entropy"

    noun: str = "sample"
    labels: Annotated[tuple[Label, ...], Meta(min_length=2, max_length=10)]
    ask: Annotated[tuple[str, ...], Meta(min_length=1)] = ("loss", "cross-entropy")
    samples: Annotated[tuple[Forecast, ...], Meta(min_length=1, max_length=20)]

    def __post_init__(self) -> None:
        losses, classes = self._losses, len(self.labels)
        for number, (k, row) in enumerate(zip(losses.actual, losses.shares, strict=True), 1):
            where = f"samples: sample {number}"
            if len(row) != classes:
                raise InputError(f"{where} needs a list of {classes} probabilities, one a label.")
            if any(round(share, 2) != share for share in row):
                raise InputError(f"{where}: give at most two decimals, such as 0.85.")
            if round(sum(row), 2) != 1:
                raise InputError(f"{where}: its probabilities add up to {sum(row):.2f}. Make it 1.")
            if not row[k]:
                raise InputError(f"{where}: 0 for the true class is an infinite loss. Give 0.01.")
        self._asked()

    def task(self) -> Task:
        losses = self._losses
        listed = losses.labels[:1] if losses.first_only else losses.labels
        rows: tuple[tuple[Cell, ...], ...] = tuple(
            (str(number), Swatch(losses.labels[k], k), *(f"{p:.2f}" for p in row[: len(listed)]))
            for number, (k, row) in enumerate(zip(losses.actual, losses.shares, strict=True), 1)
        )
        header = (self.noun, "really is", *(f"p({label})" for label in listed))
        return Task(
            title=self.title,
            story=self.story,
            views=(View("probabilities", (Table(header, rows, lists_samples=True),)),),
            questions=self._questions(),
            classes=losses.labels,
            samples=tuple(Sample(k, None) for k in losses.actual),
            noun=self.noun,
            credit=self.credit,
        )

    def steps(self) -> Steps:
        return self._losses.steps()

    def key(self) -> Key:
        from handscore.models.probabilities import log_loss

        actual, shares, classes = self._losses.actual, self._losses.shares, len(self.labels)
        values = {f"{i + 1}.loss": log_loss([k], [shares[i]]) for i, k in enumerate(actual)}
        values["cross-entropy"] = log_loss(actual, shares)
        values["guessing"] = log_loss(actual, [[1 / classes] * classes] * len(actual))
        return with_values(self.steps(), values)

    def debrief(self) -> Debrief:
        from handscore.kinds.cross_entropy.debrief import debrief

        return debrief(self._losses)

    def _asked(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys([*_COLUMNS, *_SUMMARIES], ()), "ask")

    def _questions(self) -> tuple[Block, ...]:
        asked, losses = self._asked(), self._losses
        columns = [column for column in _COLUMNS if column in asked]
        summaries = [Blank(name, label) for name, label in _SUMMARIES.items() if name in asked]
        if not columns:
            return tuple(summaries)
        rows: list[tuple[Cell, ...]] = [
            (
                str(i + 1),
                *(Blank(f"{i + 1}.{each}", losses.label(i, each), sample=i) for each in columns),
            )
            for i in range(len(self.samples))
        ]
        # A summary is the mean of the last column, so it stands under it.
        gaps = [""] * (len(columns) - 1)
        under: list[tuple[Cell, ...]] = [
            (blank.label.removeprefix("cross-entropy of "), *gaps, blank) for blank in summaries
        ]
        return (Table((self.noun, *map(_COLUMNS.__getitem__, columns)), (*rows, *under)),)

    @cached_property
    def _losses(self) -> Losses:
        labels, actual = true_classes(self.labels, (sample.actual for sample in self.samples))
        given = [sample.probabilities for sample in self.samples]
        return Losses(
            labels,
            self.noun,
            actual,
            tuple(row if isinstance(row, tuple) else (row, round(1 - row, 2)) for row in given),
            first_only=not any(isinstance(row, tuple) for row in given),
        )
