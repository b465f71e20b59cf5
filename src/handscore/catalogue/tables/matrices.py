"""Finds a confusion matrix in a sheet, and which way round it is."""

import re
from dataclasses import dataclass

from handscore.catalogue.tables.cells import is_number, number_in, quoted, words_of
from handscore.catalogue.tables.choices import Side, Undecided
from handscore.catalogue.tables.labels import Pairs, check_class_count, label_in
from handscore.catalogue.tables.names import SUMMARY, TOTAL, fit, side_of_word
from handscore.catalogue.tables.sheet import Row, Sheet, padded
from handscore.question.errors import InputError

_DEEPEST_HEADER = 30
_OTHER = {Side.TRUE: Side.PREDICTED, Side.PREDICTED: Side.TRUE}
_NOUGHTS = ("", "-", "–", "—", ".")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*")


@dataclass(frozen=True)
class Grid:
    """A matrix as it is typed, with any totals."""

    down: list[str]
    across: list[str]
    cells: list[Row]
    lines: list[int]
    sides: set[Side]
    """What the sheet says that the rows are. Two is as little help as none."""
    preview: list[Row]

    def pairs(self, rows: Side | None, notes: list[str]) -> Pairs:
        check_class_count(dict.fromkeys(self.down[:-1]), "the matrix has")
        down = _classes(self.down, self.across, self.cells)
        across = _classes(self.across, self.down, [*map(list, zip(*self.cells, strict=True))])
        extra = [
            *(name for k, name in enumerate(self.down) if k not in down),
            *(name for k, name in enumerate(self.across) if k not in across),
        ]
        # 1,000 is a thousand beside 12, and one beside 0,500.
        cells = [self.cells[r][c] for r in down for c in across]
        grouped = any(re.fullmatch(r"\d+|.*\d\D\d{3}\D\d{3}", cell) for cell in cells)
        counts = {(r, c): self._count(r, c, grouped) for r in down for c in across}
        side = self._side(rows, notes)
        if extra:
            notes.append(f"Left out the matrix's margins: {quoted(list(dict.fromkeys(extra)))}.")
        pairs = Pairs()
        for (r, c), count in counts.items():
            row, column = self.down[r], self.across[c]
            pairs[(row, column) if side is Side.TRUE else (column, row)] += count
        return pairs

    def _side(self, given: Side | None, notes: list[str]) -> Side:
        stated = next(iter(self.sides)) if len(self.sides) == 1 else None
        if given and stated and given is not stated:
            notes.append(f"Took the rows as {given}, although the header says {stated}.")
        if side := given or stated:
            return side
        raise Undecided(
            "rows",
            "This is a confusion matrix. Are its rows the true or the predicted classes?",
            list(Side),
            "Give --rows true (as scikit-learn writes it) or --rows predicted (as R's caret does).",
        )

    def _count(self, row: int, column: int, grouped: bool) -> int:
        cell = self.cells[row][column]
        count = _count_in(cell, grouped)
        if count is None or count < 0 or not count.is_integer() or cell.endswith("%"):
            raise InputError(
                f"line {self.lines[row]}: {quoted([cell])} is not a count. A confusion matrix "
                "needs whole numbers of samples, not shares or percentages."
            )
        return int(count)


def _count_in(cell: str, grouped: bool = True) -> float | None:
    if _GROUPED.fullmatch(cell) and (grouped or not is_number(cell)):
        cell = re.sub(r"\D", "", cell)
    return 0.0 if cell in _NOUGHTS else number_in(cell)


def _classes(names: list[str], opposite: list[str], cells: list[Row]) -> list[int]:
    """The rows that are classes. One called "Total" on both sides is a margin if it adds up."""
    kept: list[int] = []
    for k, name in enumerate(names):
        if not name or (SUMMARY.fullmatch(name) and name not in opposite):
            continue
        if TOTAL.fullmatch(name):
            others = [row for at, row in enumerate(cells) if at in kept or (not kept and at > k)]
            is_sum = sum(_count_in(row[0]) or 0 for row in others) == _count_in(cells[k][0])
            if is_sum or name.lower() != "all":
                continue
        kept.append(k)
    return kept


def labelled_grid(sheet: Sheet) -> Grid | None:
    """A header of classes over rows that start with the same classes."""
    for at in range(min(len(sheet.head) - 1, _DEEPEST_HEADER)):
        for left in (1, 2, 3):
            if grid := _grid_at(sheet, at, left):
                return grid
    return None


def _grid_at(sheet: Sheet, at: int, left: int) -> Grid | None:
    """The matrix whose header is row `at`, and whose counts start in column `left`."""
    header, below = sheet.head[at][1], sheet.head[at + 1 :]
    # pandas prints the rows' name on a line of its own, and the columns' in the corner.
    under = below[0][1] if len(below[0][1]) <= left and _side_in(below[0][1][-1]) else []
    below = below[bool(under) :]
    if not below:
        return None
    if left == 1 and header[0] and all(len(row) == len(header) + 1 for _, row in below[:2]):
        header = ["", *header]
    width, body = len(header), []
    if width <= left or not header[left]:
        return None
    for line, row in below:
        row = padded(row, width)
        counts = [cell for cell in row[left:width] if cell]
        is_counts = sum(_count_in(cell) is not None for cell in counts[:9]) * 2 >= len(counts[:9])
        if not row[left - 1] or not is_counts or (not counts and row[left - 1] not in header):
            break
        body.append((line, row))
        if len(body) > 3 * width:
            return None
    down, row_side = _unprefixed([row[left - 1] for _, row in body])
    across, column_side = _unprefixed(header[left:])
    rows, columns = (
        {n.casefold() for n in names if not SUMMARY.fullmatch(n)} for names in (down, across)
    )
    shared = {name.casefold() for name in down} & {name.casefold() for name in across}
    shared = {name for name in shared if not TOTAL.fullmatch(name)}
    if not shared or len(set(down)) < len(down) or len(down) < 2:
        return None
    beside = [*under, *(cell for _, row in body for cell in row[: left - 1])]
    over = sheet.head[at - 1][1] if at else []
    sides = {row_side, *map(_side_in, beside)}
    sides |= {_OTHER[side] for side in (column_side, *map(_side_in, over[left:])) if side}
    if not any(sides):
        sides = {_corner(" ".join(header[:left]))}
    if not any(sides):
        sides = {_said(" ".join(row)) for _, row in sheet.head[:at]}
    if len(shared) * 2 < max(len(rows), len(columns)) and not (any(sides) and rows >= columns):
        return None
    # Samples without a header, such as 1,0,1 over 0,0,1, are not a matrix.
    if is_number(header[left - 1]):
        return None
    for line, row in below[len(body) :]:
        [name], _ = _unprefixed([padded(row, left)[left - 1]])
        if name in across and name not in down and not SUMMARY.fullmatch(name) and name:
            raise InputError(
                f'line {line}: the row for "{name}" is cut off from the matrix above it, or holds '
                "something other than counts. Give a whole number in every cell."
            )
    return Grid(
        down,
        across,
        [row[left:width] for _, row in body],
        [line for line, _ in body],
        {side for side in sides if side},
        [header, *(row for _, row in body)],
    )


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
