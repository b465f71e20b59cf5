"""Counting samples into the cells of a matrix."""

from collections.abc import Iterator
from fractions import Fraction

from handscore.kinds.matrix.layout import Layout
from handscore.kinds.matrix.names import FILL, LINE_TOTAL, TRANSPOSED
from handscore.kinds.report.count_mistakes import mistake
from handscore.question.key import Expected, Hint, Mistake, Picture, Route, Spotlight
from handscore.question.task import Form, Swatch


def expected_cell(layout: Layout, actual: int, predicted: int, count: int) -> Expected:
    confusion = layout.confusion
    true, called = confusion.labels[actual], confusion.labels[predicted]
    which = f"{confusion.plural} that are {true} and were called {called}"
    lit = Spotlight(frozenset({(actual, predicted)}))
    return Expected(
        label=layout.blank(actual, predicted).label,
        form=Form.COUNT,
        value=count,
        skill=FILL.id,
        hints=(
            Hint(
                f"Each {confusion.noun} goes in one cell, by what it is and what it was called. "
                + layout.named
            ),
            Hint(
                f"This cell is in the {layout.true_line} of all that is {true}, and the "
                f"{layout.called_line} of all that was called {called}.",
                Picture("this cell", (Swatch("", actual, predicted),)),
            ),
            Hint(f"The {which} are lit, if there are any. Count them.", spotlight=lit),
        ),
        worked=f"Count the {which}: {count}.",
        mistakes=tuple(_mistakes(layout, actual, predicted, f"This cell is for the {which}.", lit)),
        most=confusion.total,
        boxes=lit.pairs,
        routes=_by_subtraction(layout) if (actual, predicted) == layout.cells[-1] else (),
    )


def _mistakes(
    layout: Layout, actual: int, predicted: int, asks: str, lit: Spotlight
) -> Iterator[Mistake]:
    confusion = layout.confusion
    matrix, true, called = confusion.matrix, confusion.labels[actual], confusion.labels[predicted]
    if actual != predicted:
        said = f"That counts {called} called {true}, the cell across the diagonal. {layout.named}"
        yield Mistake(TRANSPOSED, matrix[predicted][actual], said, lit)
    said = f"That counts all that is {true}, the whole {layout.true_line}. {asks}"
    yield Mistake(LINE_TOTAL, confusion.support(actual), said, lit)
    said = f"That counts all that was called {called}, the whole {layout.called_line}. {asks}"
    yield Mistake(LINE_TOTAL, sum(row[predicted] for row in matrix), said, lit)
    for value in (matrix[actual][predicted] - 1, matrix[actual][predicted] + 1):
        if value >= 0:
            yield mistake("miscount", value, f"That is one off, so count again. {asks}", lit)


def _by_subtraction(layout: Layout) -> tuple[Route]:
    """The last cell holds whatever the others leave."""
    others = tuple(layout.blank(*cell).id for cell in layout.cells[:-1])
    return (Route(others, lambda counts: Fraction(layout.confusion.total - sum(counts))),)
