"""A table's counts as an exercise: all its samples, a few of them, its matrix or its report."""

from collections import Counter
from contextlib import suppress
from random import Random

from handscore.kinds.matrix.exercise import MatrixExercise
from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.validation_set import Row
from handscore.question.errors import InputError
from handscore.question.text import counted
from handscore.scores.confusion import Matrix
from handscore.tables.reading import Tally

_USUAL_SAMPLE = 20
_MOST_DIGITS = 4


def usual_sample(tally: Tally) -> int:
    return max(_USUAL_SAMPLE, 2 * len(tally.labels))


def table_exercise(
    tally: Tally, id: str, name: str, sample: int | None = None, seed: float = 0
) -> ReportExercise | MatrixExercise:
    """`name` is what the title and the story call the table."""
    if sample:
        return _sampled(tally, id, name, sample, Random(seed))
    return backwards_exercise(tally, id, name) or _whole(tally, id, name)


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


def _sampled(tally: Tally, id: str, name: str, size: int, random: Random) -> ReportExercise:
    cells = sampled_cells(tally.matrix, size, random)
    if len(cells) == tally.total:
        story = f"All {counted(tally.total, 'sample')} of {name}."
    else:
        story = (
            f"{len(cells)} of the {tally.total:,} samples of {name}, drawn at random but with "
            "every class kept. Their scores differ from the whole table's."
        )
    return ReportExercise(
        id=id,
        title=f"{name}, a sample of {len(cells)}",
        story=story,
        labels=tally.labels,
        samples=tuple(Row(tally.labels[actual], tally.labels[called]) for actual, called in cells),
    )


def sampled_cells(matrix: Matrix, size: int, random: Random) -> list[tuple[int, int]]:
    """Samples drawn without replacement, as true and predicted class.

    Every class is among them, and so is an error if there is one: without, nothing is learnt.
    """
    left = Counter({(a, p): n for a, row in enumerate(matrix) for p, n in enumerate(row) if n})
    drawn: list[tuple[int, int]] = []

    def draw(cells: list[tuple[int, int]], count: int = 1) -> None:
        if cells := [cell for cell in cells if left[cell]]:
            found = random.sample(cells, count, counts=[left[cell] for cell in cells])
            drawn.extend(found)
            left.subtract(found)

    classes = range(len(matrix))
    for k in classes:
        draw([(k, called) for called in classes])
    for k in classes:
        if not any(k in cell for cell in drawn):
            draw([(actual, k) for actual in classes])
    if len(drawn) > size:
        raise InputError(
            f"a sample that keeps every class needs {len(drawn)} samples, not {size}. Ask for "
            "more, or play the whole table from its matrix."
        )
    if len(drawn) < size and all(actual == called for actual, called in drawn):
        draw([cell for cell in left if cell[0] != cell[1]])
    draw(list(left), min(size - len(drawn), left.total()))
    random.shuffle(drawn)
    return drawn
