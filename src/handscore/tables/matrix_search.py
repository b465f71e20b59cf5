"""Finds a confusion matrix in a sheet, and what its header says of which way round it is."""

import re

from handscore.tables.cells import is_number, words_of
from handscore.tables.choices import Side
from handscore.tables.labels import label_in
from handscore.tables.matrices import Grid, count_in
from handscore.tables.names import SUMMARY, TOTAL, fit, side_of_word
from handscore.tables.sheet import Numbered, Row, Sheet, padded

_DEEPEST_HEADER = 30
_OTHER = {Side.TRUE: Side.PREDICTED, Side.PREDICTED: Side.TRUE}


def labelled_grid(sheet: Sheet) -> Grid | None:
    """A header of classes over rows that start with the same classes."""
    for at in range(min(len(sheet.head) - 1, _DEEPEST_HEADER)):
        for left in (1, 2, 3):
            if grid := _grid_at(sheet.head, at, left):
                return grid
    return None


def _grid_at(head: list[Numbered], at: int, left: int) -> Grid | None:
    """The matrix whose header is row `at`, and whose counts start in column `left`."""
    above, header, below = [row for _, row in head[:at]], head[at][1], head[at + 1 :]
    # pandas prints the rows' name on a line of its own, and the columns' in the corner.
    under = below[0][1] if len(below[0][1]) <= left and _side_in(below[0][1][-1]) else []
    below = below[bool(under) :]
    if (
        left == 1
        and header[0]
        and any(row[0] == header[0] and len(row) > len(header) for _, row in below)
    ):
        # R leaves the corner out.
        header = ["", *header]
    if len(header) <= left or not header[left]:
        return None
    # The corner of a would-be header among samples is a label or a number, and comes again.
    corner = header[left - 1]
    comes_again = sum(row[left - 1 : left] == [corner] for _, row in head) > 1
    if is_number(corner) or (corner and comes_again and not _side_in(corner)):
        return None
    body = _rows_of_counts(below, header, left)
    down, row_side = _unprefixed([row[left - 1] for _, row in body])
    across, column_side = _unprefixed(header[left:])
    if len(set(down)) < max(2, len(down)) or _is_sample(corner, down, across, above):
        return None
    beside = [*under, *(cell for _, row in body for cell in row[: left - 1])]
    over = above[-1][left:] if above else []
    sides = {row_side, *map(_side_in, beside)}
    sides |= {_OTHER[side] for side in (column_side, *map(_side_in, over)) if side}
    if not any(sides):
        sides = {_corner(" ".join(header[:left]))}
    if not any(sides):
        sides = {_said(" ".join(row)) for row in above}
    if not _share_classes(down, across, is_headed=any(sides)):
        return None
    return Grid(
        down,
        across,
        [row[left : len(header)] for _, row in body],
        [line for line, _ in body],
        {side for side in sides if side},
        [header, *(row for _, row in body)],
        has_more_below=len(below) > len(body),
    )


def _rows_of_counts(below: list[Numbered], header: Row, left: int) -> list[Numbered]:
    rows = []
    for line, typed in below:
        row = padded(typed, len(header))
        name, cells = row[left - 1], [cell for cell in row[left : left + 9] if cell]
        is_counts = sum(count_in(cell) is not None for cell in cells) * 2 >= max(1, len(cells))
        if not name or not (is_counts or (name in header[left:] and len(cells) != 1)):
            break
        rows.append((line, row))
    return rows


def _is_sample(corner: str, down: list[str], across: list[str], above: list[Row]) -> bool:
    """Whether the would-be header is one of many samples, or lies below a table of them."""
    classes = {*down, *across} - {""}
    return (
        corner in down
        or sum(not classes.isdisjoint(row) for row in above) > 1
        or (bool(corner and above) and {*Side} <= set(map(_side_in, above[-1])))
    )


def _share_classes(down: list[str], across: list[str], is_headed: bool) -> bool:
    """A class that is never true, or never predicted, may lack its row or column."""
    rows, columns = ({name.casefold() for name in names if name} for names in (down, across))
    shared = {name for name in rows & columns if not TOTAL.fullmatch(name) or name == "all"}
    rows, columns = (
        shared | {n for n in each if not SUMMARY.fullmatch(n)} for each in (rows, columns)
    )
    if is_headed and rows >= columns:
        return bool(shared) and len(rows) <= 5 * len(columns)
    return bool(shared) and len(shared) * 2 >= max(len(rows), len(columns))


def bare_grid(sheet: Sheet) -> Grid | None:
    """A square of counts with no classes down its side, as `numpy.savetxt` writes it."""
    rows = [row for _, row in sheet.head]
    size = len(rows[-1])
    square, above = rows[-size:], rows[:-size]
    is_counts = all(len(row) == size and all(map(is_number, row)) for row in square)
    if size < 2 or len(square) < size or not is_counts:
        return None
    names, side = [str(k) for k in range(size)], None
    if above and len(above[-1]) == size:
        if all(map(is_number, above[-1])) and above[-1] != names:
            return None
        names, side = _unprefixed(above[-1])
    if len(set(names) - {""}) < size:
        return None
    lines = [line for line, _ in sheet.head[-size:]]
    return Grid(names, names, square, lines, {_OTHER[side]} if side else set(), [names, *square])


def _side_in(cell: str) -> Side | None:
    return next((side for side in Side if fit(cell, side) > 1), None)


def _unprefixed(names: list[str]) -> tuple[list[str], Side | None]:
    """Takes "Predicted: shale" for shale, if every class on that side is named so."""
    sides, bare = set[Side | None](), []
    for name in names:
        parts = re.fullmatch(r"([^\W\d_]+)(?: as)?[\s_:.=]+(.+)", name)
        side = side_of_word(parts[1].lower()) if parts else None
        bare.append(parts[2] if parts and side else name)
        if side or (name and not SUMMARY.fullmatch(name)):
            sides.add(side)
    side = sides.pop() if len(sides) == 1 else None
    return [label_in(name) for name in (bare if side else names)], side


def _corner(text: str) -> Side | None:
    """In "true \\ predicted" the rows come first. An arrow says which way a word points."""
    if said := _said(text):
        return said
    for words, arrow in re.findall(r"([^↓→]+)([↓→])", text) if text.strip()[:1].isalpha() else []:
        if side := _first_side(words):
            return side if arrow == "↓" else _OTHER[side]
    if text.strip().startswith("→") and (side := _first_side(text)):
        return _OTHER[side]
    # "Predicted vs actual" is a title, and says nothing of which is which.
    return None if {"vs", "versus", "and"} & set(words_of(text)) else _first_side(text)


def _first_side(text: str) -> Side | None:
    return next(filter(None, map(side_of_word, words_of(text))), None)


def _said(text: str) -> Side | None:
    """From a remark such as "rows are true" or "predicted (columns)"."""
    axes = [word for word in words_of(text) if word in ("rows", "row", "columns", "cols")]
    sides = [side for word in words_of(text) if (side := side_of_word(word))]
    if not axes or len(axes) != len(sides):
        return None
    return sides[0] if axes[0].startswith("row") else _OTHER[sides[0]]
