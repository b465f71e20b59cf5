"""A table's counts as an exercise: all its samples, a few of them, its matrix or its report."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from handscore.kinds.matrix.exercise import MatrixExercise
from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.validation_set import Row
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.text import counted
from handscore.tables.choices import Choices
from handscore.tables.columns import Columns
from handscore.tables.layout import find_layout
from handscore.tables.measurements import Measurements, feature_columns
from handscore.tables.predictions import has_predictions
from handscore.tables.reading import MOST_LISTED, Tally, tally_of
from handscore.tables.sampling import draw_sample, usual_sample
from handscore.tables.worksheet import Progress

if TYPE_CHECKING:
    from handscore.tables.plotting import Plotted

_MOST_DIGITS = 4


@dataclass(frozen=True)
class Wanted:
    """The exercises to make from a table."""

    count: int
    seed: int
    size: int | None = None
    model: str = ""
    classes: int | None = None


def new_exercises(
    path: Path, id: str, name: str, choices: Choices, wanted: Wanted, progress: Progress
) -> tuple[list[Exercise], list[str]]:
    """From a table's predictions, or where it has none, from a classifier fitted on it."""
    random, size, notes = Random(wanted.seed), wanted.size, list[str]()
    ids = [f"{id}-{number + 1}" for number in range(wanted.count)] if wanted.count > 1 else [id]
    layout = find_layout(path, choices, notes)
    if isinstance(layout, Columns) and _needs_fitting(layout, choices, wanted.model, notes):
        from handscore.tables.fitting import fit_points
        from handscore.tables.points import labelled_points

        points = labelled_points(layout, choices, wanted.classes, random, progress, notes)
        fitted = fit_points(points, wanted.model or "logistic", random)
        return [fitted.exercise(each, name, size, random, notes) for each in ids], notes
    if wanted.model:
        raise InputError("a matrix has no features to fit on. Leave out --model.")
    tally = tally_of(layout, choices, progress, notes)
    if tally.measured and (choices.feature or wanted.classes):
        from handscore.tables.plotting import plot_predictions

        plot = plot_predictions(tally.measured, wanted.classes, notes)
        return [plot.exercise(each, name, size, random, notes) for each in ids], notes
    if wanted.classes:
        raise InputError("its predictions settle the classes. Leave out --classes.")
    if wanted.count > 1 or (can_plot(tally) and not tally.samples):
        size = size or usual_sample(len(tally.labels))
    return [table_exercise(tally, each, name, size, random.random(), notes) for each in ids], notes


def _needs_fitting(columns: Columns, choices: Choices, model: str, notes: list[str]) -> bool:
    if choices.pred or choices.threshold is not None:
        if model:
            raise InputError(
                "--model fits a new classifier. To plot your own predictions, leave it out; to fit "
                "one, leave out --pred and --threshold."
            )
        return False
    if not has_predictions(columns, choices):
        features = feature_columns(columns, [columns.true_column(choices)])
        return bool(model or choices.feature or features[1:])
    if model:
        notes.append("Fitted a new classifier; without --model, the table's own predictions count.")
    return bool(model)


def table_exercise(
    tally: Tally, id: str, name: str, sample: int | None, seed: float, notes: list[str]
) -> ReportExercise | MatrixExercise:
    """`name` is what the title and the story call the table. Without `sample`, no row is lost."""
    random, size = Random(seed), min(sample or tally.total, tally.total)
    plot = _plot(tally.measured) if can_plot(tally) and size <= MOST_LISTED else None
    if plot and plot.labels == tally.labels and len(plot.samples) >= size:
        return plot.exercise(id, name, sample, random, notes)
    if not sample:
        return backwards_exercise(tally, id, name) or _whole(tally, id, name)
    drawn, labels = draw_sample(tally.matrix, sample, random, notes), tally.labels
    rows = tuple(Row(labels[actual], labels[called]) for actual, called in drawn.cells)
    title = f"{name}, a sample of {len(rows)}"
    return ReportExercise(id=id, title=title, story=drawn.told(name), labels=labels, samples=rows)


def can_plot(tally: Tally) -> bool:
    return bool(tally.measured) and len(tally.labels) <= MOST_DRAWN_CLASSES


@lru_cache(maxsize=1)
def _plot(measured: Measurements) -> "Plotted | None":
    """None unless it would keep every class."""
    from handscore.tables.plotting import plot_predictions

    with suppress(InputError):
        plot = plot_predictions(measured, None, [])
        drawable = {k for each in plot.samples for k in (each.actual, each.predicted)}
        return plot if len(drawable) == len(plot.labels) else None
    return None


def backwards_exercise(tally: Tally, id: str, name: str) -> MatrixExercise | None:
    """From a printed report to its counts, asking for as many as its lines settle one by one."""
    for ask in (("cells",), ("tp", "fp", "fn"), ("tp", "fn")) if tally.report_digits else ():
        with suppress(InputError):
            return MatrixExercise(
                id=id,
                title=f"{name}, backwards",
                story="Work back from this printed report to the counts behind it.",
                labels=tally.labels,
                matrix=tally.matrix,
                given="report",
                ask=ask,
                digits=min(tally.report_digits or 2, _MOST_DIGITS),
            )
    return None


def _whole(tally: Tally, id: str, name: str) -> ReportExercise:
    samples = counted(tally.total, "sample")
    if tally.samples:
        rows = tuple(Row(*pair) for pair in tally.samples)
        story = f"All {samples} of {name}."
        return ReportExercise(id=id, title=name, story=story, labels=tally.labels, samples=rows)
    return ReportExercise(
        id=id,
        title=f"{name}, from its matrix",
        story=f"All {samples} of {name}, already counted into their confusion matrix.",
        labels=tally.labels,
        matrix=tally.matrix,
    )
