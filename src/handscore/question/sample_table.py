"""Samples as a table: a view of their own, and what stands in where a plot cannot be drawn."""

from collections.abc import Sequence

from handscore.question.task import Cell, Sample, Scatter, Swatch, Table, Task
from handscore.question.text import with_same_decimals


def sample_table(
    samples: Sequence[Sample], classes: Sequence[str], noun: str, features: Sequence[str] = ()
) -> Table:
    columns: list[tuple[str, Sequence[Cell]]] = [
        (noun, [sample.name or str(number) for number, sample in enumerate(samples, 1)]),
        ("is", ["" if s.actual is None else Swatch(classes[s.actual], s.actual) for s in samples]),
        (
            "called",
            [
                "" if s.predicted is None else Swatch(classes[s.predicted], predicted=s.predicted)
                for s in samples
            ],
        ),
        *zip(
            features,
            (_aligned([s.x for s in samples]), _aligned([s.y for s in samples])),
            strict=False,
        ),
    ]
    header, cells = zip(*(column for column in columns if any(column[1])), strict=True)
    return Table(header, tuple(zip(*cells, strict=True)), lists_samples=True)


def table_instead_of(plot: Scatter, task: Task) -> Table:
    return sample_table(plot.samples, task.classes, task.noun, (plot.x.name, plot.y.name))


def _aligned(values: Sequence[float]) -> list[str]:
    return with_same_decimals(values, most=5, figures=4)
