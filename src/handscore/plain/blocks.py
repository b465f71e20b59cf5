"""Blocks as lines of plain text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

from rich.cells import cell_len

from handscore.question.hints import Spotlight
from handscore.question.sample_table import table_instead_of
from handscore.question.task import (
    Blank,
    Block,
    Cell,
    LinePlot,
    Paragraph,
    Scatter,
    Swatch,
    Table,
    Task,
    View,
)
from handscore.question.text import capitalised, listed

_MOST_LIT = 40
_POINTS_TOLD = 8


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of text in columns."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def heading(blank: Blank) -> str:
    """A blank's label may be a name, or a whole question."""
    return capitalised(blank.label) + ":" * (blank.label[-1] not in ".?")


def readable_views(task: Task) -> list[View]:
    """A scatter plot is left out where a table lists the same samples."""
    return [
        view
        for view in task.views
        if not (task.lists_samples and all(isinstance(block, Scatter) for block in view.blocks))
    ]


def lines_of(blocks: Iterable[Block], task: Task, filled: Mapping[str, str]) -> Iterator[str]:
    """`filled` gives the text to show in blanks."""

    def text(cell: Cell) -> str:
        if isinstance(cell, Blank):
            return filled.get(cell.id) or "?"
        return cell.text if isinstance(cell, Swatch) else cell

    for block in blocks:
        match block:
            case Paragraph():
                yield block.text
            case Blank():
                if block.id in filled:
                    yield f"{heading(block)} {filled[block.id]}"
            case Table():
                if block.across:
                    down = text(block.header[0])
                    yield (
                        f"Rows: {down}. Columns: {block.across}."
                        if down
                        else f"Columns: {block.across}."
                    )
                yield from aligned([[*map(text, row)] for row in (block.header, *block.rows)])
            case Scatter():
                yield from lines_of([table_instead_of(block, task)], task, filled)
            case LinePlot():
                for number, series in enumerate(block.series):
                    # A smooth curve is told by a few of its points.
                    step = max(1, len(series.points) // _POINTS_TOLD)
                    points = ", ".join(f"({x:.3g}, {y:.3g})" for x, y in series.points[::step])
                    name = series.name or ("A guide line" if number else "The curve")
                    yield f"{name}, as ({block.x.name}, {block.y.name}): {points}."
            case _:
                assert_never(block)


def lit_in_words(spotlight: Spotlight, task: Task) -> str:
    """What a screen would light up."""
    if task.samples:
        found = [s.name or str(i + 1) for i, s in enumerate(task.samples) if spotlight.covers(i, s)]
        where = f"{task.noun} "
    elif spotlight.samples:
        found, where = [str(index + 1) for index in sorted(spotlight.samples)], "row "
    else:
        found = [f"{task.classes[a]} called {task.classes[p]}" for a, p in sorted(spotlight.pairs)]
        found, where = found if len(found) <= _MOST_LIT else [], ""
    return f"Lit: {where}{listed(found)}." if found else ""
