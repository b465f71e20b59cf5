"""A table's counts as an exercise: all its samples, a few of them, its matrix or its report."""

from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from handscore.kinds.matrix.exercise import MatrixExercise
from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.validation_set import Row
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.text import counted
from handscore.tables.measurements import Measurements
from handscore.tables.reading import MOST_LISTED, Tally
from handscore.tables.sampling import draw_sample

if TYPE_CHECKING:
    from handscore.tables.plotting import Plotted

_MOST_DIGITS = 4


def table_exercise(
    tally: Tally, id: str, name: str, sample: int | None, seed: float, notes: list[str]
) -> ReportExercise | MatrixExercise:
    """`name` is what the title and the story call the table. Without `sample`, no row is lost."""
    random, size = Random(seed), min(sample or tally.total, tally.total)
    plot = _plot(tally.measured) if can_plot(tally) and size <= MOST_LISTED else None
    if plot and plot.labels == tally.labels and len(plot.samples) >= size:
        return plot.exercise(id, name, sample, random, notes)
    if sample:
        return _sampled(tally, id, name, sample, random, notes)
    return backwards_exercise(tally, id, name) or _whole(tally, id, name)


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


def _sampled(
    tally: Tally, id: str, name: str, size: int, random: Random, notes: list[str]
) -> ReportExercise:
    drawn, labels = draw_sample(tally.matrix, size, random, notes), tally.labels
    return ReportExercise(
        id=id,
        title=f"{name}, a sample of {len(drawn.cells)}",
        story=drawn.told(name),
        labels=labels,
        samples=tuple(Row(labels[actual], labels[called]) for actual, called in drawn.cells),
    )
