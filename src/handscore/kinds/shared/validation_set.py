"""The data of an exercise about one classifier: a confusion matrix, or samples and their plot."""

from collections.abc import Iterable, Sequence
from typing import Self

import msgspec

from handscore import models
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.plane import Plane
from handscore.kinds.shared.report_tables import matrix_table
from handscore.question.errors import InputError, suggestion
from handscore.question.lazy import lazy
from handscore.question.sample_table import sample_table
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.task import Block, Sample, Task, View
from handscore.question.text import class_names, one_line
from handscore.scores.confusion import Confusion, Matrix, matrix_of
from handscore.scores.report import AVERAGES

MOST_CLASSES = 200
MOST_SAMPLES = 500
MOST_COUNTS = 10**12
LONGEST_LABEL = 100
Label = str | int


class Row(
    msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True
):
    """One sample in a file: ["dolomite", "sandstone", 41, 2.62]."""

    actual: Label
    predicted: Label
    x: float | None = None
    y: float | None = None


def rows_of(samples: Iterable[Sample], labels: Sequence[str]) -> tuple[Row, ...]:
    """Samples as a file lists them."""
    return tuple(
        Row(labels[s.actual], labels[s.predicted], s.x, s.y)
        for s in samples
        if s.actual is not None and s.predicted is not None
    )


class ValidationSet(Exercise, frozen=True, kw_only=True):
    noun: str = "sample"
    plural: str = ""
    labels: tuple[Label, ...] = ()
    matrix: Matrix = ()
    samples: tuple[Row, ...] = ()
    plot: Plane | None = None

    def __post_init__(self) -> None:
        if not self.matrix and not self.samples:
            raise InputError(
                "matrix: the exercise has no data. Give labels and a matrix, such as "
                "matrix = [[24, 7], [1, 54]], or a list of samples. For a setting, which makes "
                'its own numbers, add a noun, such as noun = "bird".'
            )
        if len(self.samples) > MOST_SAMPLES:
            raise InputError(f"samples: at most {MOST_SAMPLES} can be listed. Give a matrix.")
        if len(self._labels) < 2:
            raise InputError(
                f"labels: found {len(self._labels)}, and a report needs two classes or more, such "
                'as labels = ["dolomite", "sandstone"].'
            )
        check_labels(self._labels)
        if self.matrix:
            check_matrix(self.matrix, len(self._labels))
        if self.matrix and self.matrix != self.confusion.matrix:
            raise InputError(
                f"matrix: the samples count up to {[*map(list, self.confusion.matrix)]}, with "
                "true classes as rows. Mend the samples or the matrix, or leave the matrix out."
            )
        if self.plot:
            self._check_plot(self.plot)

    @classmethod
    def expect_keys(cls, exercises: Sequence[Self]) -> None:
        models.report.score_together(each.confusion.matrix for each in exercises)

    @lazy
    def confusion(self) -> Confusion:
        matrix = matrix_of(self.pairs, len(self._labels)) if self.samples else self.matrix
        return Confusion(self._labels, matrix, self.noun, self.plural or f"{self.noun}s")

    @lazy
    def pairs(self) -> list[tuple[int, int]]:
        """Each sample's true and predicted class."""
        return [
            (
                self.class_index(row.actual, f"samples: sample {number}"),
                self.class_index(row.predicted, f"samples: sample {number}"),
            )
            for number, row in enumerate(self.samples, 1)
        ]

    def class_index(self, typed: Label, field: str) -> int:
        """The class that a name stands for, whatever its letter case where that is clear."""
        name, labels = one_line(str(typed)), self._labels
        if name in labels:
            return labels.index(name)
        alike = [k for k, label in enumerate(labels) if label.casefold() == name.casefold()]
        if len(alike) != 1:
            raise InputError(
                f'{field}: "{name}" is not one of the labels.'
                + (suggestion(name, labels) or " Add it to labels.")
            )
        return alike[0]

    def task_asking(
        self, questions: Sequence[Block], digits: int = 2, counted: tuple[str, ...] = ()
    ) -> Task:
        """A task over this data. The matrix stays shut until the `counted` blanks are right."""
        confusion, samples, views = self.confusion, self._samples, []
        if self.plot:
            views.append(View("plot", (self.plot.scatter(samples),)))
        if samples:
            features = (self.plot.x, self.plot.y) if self.plot else ()
            table = sample_table(samples, confusion.labels, self.noun, features)
            views.append(View("table", (table,)))
        views.append(View("matrix", (matrix_table(confusion),), counted if samples else ()))
        about = {"classes": confusion.labels, "samples": samples, "noun": self.noun}
        return self.task_of(views, questions, digits=digits, **about)

    @lazy
    def _labels(self) -> tuple[str, ...]:
        if self.labels:
            return class_names(self.labels)
        first_spellings: dict[str, str] = {}
        for typed in [row.actual for row in self.samples] + [r.predicted for r in self.samples]:
            name = one_line(str(typed))
            # Single letters may differ in case on purpose, as alleles do.
            first_spellings.setdefault(name.casefold() if len(name) > 1 else name, name)
        return tuple(first_spellings.values())

    @lazy
    def _samples(self) -> tuple[Sample, ...]:
        return tuple(
            Sample(actual, predicted, row.x or 0.0, row.y or 0.0)
            for (actual, predicted), row in zip(self.pairs, self.samples, strict=True)
        )

    def _check_plot(self, plot: Plane) -> None:
        if not self.samples or any(row.x is None or row.y is None for row in self.samples):
            raise InputError(
                "samples: a plot needs two measurements for every sample, such as "
                '["dolomite", "sandstone", 41, 2.62]. Add them, or leave the plot out.'
            )
        if len(self._labels) > MOST_DRAWN_CLASSES:
            raise InputError(f"plot: it can show {MOST_DRAWN_CLASSES} classes. Leave the plot out.")
        plot.check(self._samples, len(self._labels))


def true_classes(
    labels: tuple[Label, ...], actual: Iterable[Label]
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """For samples without predictions: the labels, checked, and each sample's index among them."""
    truth = ValidationSet(title="", labels=labels, samples=tuple(Row(a, a) for a in actual))
    return truth.confusion.labels, tuple(index for index, _ in truth.pairs)


def check_labels(labels: tuple[str, ...]) -> None:
    if len(labels) > MOST_CLASSES:
        raise InputError(f"labels: found {len(labels)} classes, and the limit is {MOST_CLASSES}.")
    for label in labels:
        if not 0 < len(label) <= LONGEST_LABEL:
            raise InputError(f"labels: give each class a name of 1 to {LONGEST_LABEL} characters.")
        if labels.count(label) > 1:
            raise InputError(f'labels: "{label}" is there twice. Give each class its own name.')
        if label in AVERAGES:
            raise InputError(f'labels: "{label}" names a row of the report. Rename the class.')


def check_matrix(matrix: Matrix, classes: int) -> None:
    if len(matrix) != classes or any(len(row) != classes for row in matrix):
        raise InputError(
            f"matrix: with {classes} labels it needs {classes} rows of {classes} counts, a row "
            "for each true class and a column for each predicted one, without totals."
        )
    if min(map(min, matrix)) < 0 or not 0 < sum(map(sum, matrix)) <= MOST_COUNTS:
        raise InputError(
            f"matrix: counts must be 0 or more, and add up to between 1 and {MOST_COUNTS:,}."
        )
