"""Tables, drawn whole: a widget for each cell would take seconds to mount."""

from collections.abc import Sequence, Set
from itertools import accumulate

from handscore.question.task import Blank, Cell, Swatch, Table, blanks_in
from handscore.tui.drawing.blanks import Filling, cell_width, draw_cell
from handscore.tui.drawing.errors import draw_errors
from handscore.tui.drawing.lines import (
    Drawing,
    Line,
    Span,
    aimed,
    clipped,
    fitted,
    gap,
    widest,
    width_of,
)
from handscore.tui.drawing.lists import shaded
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen

_NARROWEST_NAMES, _WIDEST_NAMES = 10, 30
_MOST_PADDING = 4
_SHORTEST_HEADER = 9


def draw_table(table: Table, pen: Pen, filling: Filling, width: int) -> Drawing:
    """As roomy as `width` allows. Long row names give way first; after that it scrolls."""
    palette = pen.palette
    cursor_columns = {
        column for row in table.rows for column, cell in enumerate(row) if _is(cell, filling.cursor)
    }
    header = [
        pen.swatch(cell)
        if isinstance(cell, Swatch)
        else [Span(cell, style(palette.accent, bold=True))]
        if column in cursor_columns
        else [Span(cell, style(palette.muted))]
        for column, cell in enumerate(table.header)
    ]
    lit = pen.spotlight.phrases.union(filling.lit)
    body = [
        [
            _content(cell, pen, lit, (row[0], head))
            for head, cell in zip(table.header, row, strict=True)
        ]
        for row in table.rows
    ]
    spilling: dict[int, Line] = {}
    if table.lists_samples:
        # Where there are blanks, their cursor says which row is meant.
        has_margin = not any(blanks_in([table])) and (
            pen.task.can_be_tallied or any(b.sample is not None for b in pen.task.blanks.values())
        )
        header[0] = [gap(2 * has_margin), *header[0]]
        for index, row in enumerate(body):
            row[0] = name = _sample_name(index, row[0], pen)[0 if has_margin else 2 :]
            # A long name under the samples, such as "cross-entropy", runs on into empty cells.
            if table.rows[index][1:3] == ("", ""):
                spilling[index], row[0] = name, []
        _shorten(header, body, width)
    columns = list(zip(header, *body, strict=True))
    # A header with a swatch lines up with the swatches under it.
    contents = [
        max(map(_width, column[isinstance(head, str) :]), default=0)
        for head, column in zip(table.header, columns, strict=True)
    ]
    boxes = [max(_width(c) * isinstance(c, Blank) for c in column) for column in columns]
    # Figures line up on their last digit.
    figures = [
        max((_width(cell) for cell in column[1:] if _is_figure(cell)), default=0)
        for column in columns
    ]
    picture = []
    if table.errors:
        # It comes before padding, and takes most of what is spare.
        spare = width - sum(_widths(columns, width, 0)[0])
        picture = draw_errors(table.errors, palette, spare * 5 // 6)
    widths, padding = _widths(columns, width - widest(picture))

    def line(
        cells: Sequence[Line | Blank], striped: bool = False, name: Line | None = None
    ) -> Line:
        spans = fitted(name, sum(widths[:3])) if name else []
        for column in range(3 if name else 0, len(cells)):
            cell, room = cells[column], widths[column]
            if isinstance(cell, Blank):
                own = boxes[column] + padding
                box = draw_cell(cell, filling, palette, own, pen.task.digits, striped)
                spare = room - own
                spans += (
                    [gap(spare // 2), *box, gap(spare - spare // 2)]
                    if column and spare >= 0
                    else fitted(box, room)
                )
                continue
            if column and len(cell) > 1:
                # Markers line up under one another.
                cell = fitted(cell, contents[column])
            elif column and cells is not header and _is_figure(cell):
                cell = fitted(cell, figures[column], 1)
            spans += fitted(cell, room, 0.5 if column else 0)
        return spans

    beside = iter(picture)
    lines = [line(header) + next(beside, [])]
    if table.across:
        title = [Span(table.across, style(palette.muted))]
        lines.insert(0, [gap(widths[0]), *fitted(title, min(sum(widths), width) - widths[0], 0.5)])
    frozen = len(lines)
    for index, row in enumerate(body):
        drawn = line(row, index % 2 == 1, spilling.get(index)) + next(beside, [])
        if table.lists_samples and _is_lit(index, pen):
            drawn = shaded(drawn, palette.tint(palette.text, 0.2), bold=True)
        # A click on a box goes to the box.
        is_sample = table.lists_samples and not any(isinstance(cell, Blank) for cell in row)
        lines.append(aimed(drawn, index) if is_sample else drawn)
    return Drawing(lines, frozen, widths[0], tuple(accumulate(widths)))


def _is(cell: Cell, blank_id: str) -> bool:
    return isinstance(cell, Blank) and cell.id == blank_id


def _content(cell: Cell, pen: Pen, lit: Set[Cell], headings: tuple[Cell, Cell]) -> Line | Blank:
    """A phrase lights the cell that says it, and the row or the column that it names."""
    if isinstance(cell, Blank):
        return cell
    if isinstance(cell, Swatch):
        return pen.swatch(cell)
    is_lit = bool(lit) and not lit.isdisjoint((cell, *headings))
    return [Span(cell, pen.palette.lit if is_lit else None)]


def _is_figure(cell: Line | Blank) -> bool:
    return not isinstance(cell, Blank) and len(cell) == 1 and cell[0].text[-1:].isdecimal()


def _is_lit(index: int, pen: Pen) -> bool:
    samples, spotlight = pen.task.samples, pen.spotlight
    return index in spotlight.samples or (
        index < len(samples) and spotlight.covers(index, samples[index])
    )


def _sample_name(index: int, name: Line | Blank, pen: Pen) -> Line:
    assert not isinstance(name, Blank)
    palette = pen.palette
    look = style(palette.muted if _is_figure(name) else palette.text)
    look = palette.lit if _is_lit(index, pen) else look
    return [
        Span("▸" if index == pen.pointer else " ", style(palette.accent, bold=True)),
        Span("✓" if index in pen.ticked else " ", style(palette.good)),
        *(span._replace(style=look) for span in name),
    ]


def _shorten(header: list[Line], body: list[list[Line | Blank]], width: int) -> None:
    """Long names of measurements give way, so that a list of samples scrolls one way only."""
    needs = [max(map(_width, column)) + 1 for column in zip(*body, strict=True)]
    for most in range(max(map(width_of, header)), _SHORTEST_HEADER - 1, -1):
        heads = [min(most, width_of(head)) + 1 for head in header]
        if sum(map(max, needs, heads)) <= width or most == _SHORTEST_HEADER:
            header[:] = [clipped(head, most) for head in header]
            return


def _width(cell: Line | Blank) -> int:
    return cell_width(cell) if isinstance(cell, Blank) else width_of(cell)


def _widths(
    columns: Sequence[Sequence[Line | Blank]], width: int, most_padding: int = _MOST_PADDING
) -> tuple[list[int], int]:
    """Each column's width, and how much of that is padding."""
    # A blank brings its own margin, in the places of the cursor's brackets.
    names, *rest = (
        max(_width(cell) + (not isinstance(cell, Blank)) for cell in column) for column in columns
    )
    if sum(rest) + names > width and rest:
        rest[-1] = max(map(_width, columns[-1]))
    names = min(names, _WIDEST_NAMES, max(_NARROWEST_NAMES, width - sum(rest)))
    padding = max(0, min(most_padding, (width - names - sum(rest)) // max(1, len(rest))))
    return [names, *(each + padding for each in rest)], padding
