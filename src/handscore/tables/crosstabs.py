"""The layout of a table that is already a confusion matrix, and the counts in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from handscore.question.errors import InputError
from handscore.tables.cells import count_in, has_thousands, is_number, quoted, words_of
from handscore.tables.choices import Answer, Choices, Preview, Side, Undecided, either
from handscore.tables.headings import SUMMARY, TOTAL, aptness, names_both_sides, side_of_word
from handscore.tables.labels import Pairs, check_class_count, label_in
from handscore.tables.worksheet import Numbered, Row, padded

_DEEPEST_HEADER = 30
_NOUGHTS = ("", "-", "–", "—", ".")


@dataclass(frozen=True)
class Crosstab:
    """A matrix as it is typed or printed, with any margins."""

    down: list[str]
    across: list[str]
    rows: list[Numbered]
    side: Side | None = None
    """What the file says that the rows are."""
    notes: tuple[str, ...] = ()
    is_typed: bool = False
    """It may have margins. A program's own printout has none, and its classes keep their order."""
    report_digits: int | None = None
    """The decimals of the printed report that it was worked out from."""

    @property
    def preview(self) -> Preview:
        named = zip(self.down, self.rows, strict=True)
        return Preview(["", *self.across], [(line, [name, *row]) for name, (line, row) in named])

    def pairs(self, choices: Choices, notes: list[str]) -> Pairs:
        check_class_count(dict.fromkeys(self.down[:-1]), "the matrix has")
        cells = [row for _, row in self.rows]
        columns = [*map(list, zip(*cells, strict=True))]
        down = [*self._classes(self.down, self.across, cells, choices)]
        across = [*self._classes(self.across, self.down, columns, choices)]
        typed = [cells[r][c] for r in down for c in across]
        grouped = has_thousands(typed)
        counts = {(r, c): self._count(r, c, grouped) for r in down for c in across}
        rows, columns_kept = {self.down[r] for r in down}, {self.across[c] for c in across}
        margins = [name for name in self.down if name not in rows]
        margins += [name for name in self.across if name not in {*columns_kept, *margins}]
        for name in {*margins} & (rows | columns_kept):
            raise self._doubt(name)
        side = self._side(choices.rows, notes)
        notes += self.notes
        if margins:
            notes.append(f"Left out the matrix's margins: {quoted(margins)}.")
        if "" in typed:
            notes.append("Counted the matrix's empty cells as 0.")
        if lone := sorted({*map(str.casefold, rows)} ^ {*map(str.casefold, columns_kept)}):
            notes.append(f"Only one side of the matrix has {quoted(lone)}; check the spelling.")
        pairs = Pairs()
        for (r, c), count in counts.items():
            row, column = self.down[r], self.across[c]
            pairs[(row, column) if side is Side.TRUE else (column, row)] += count
        return pairs

    def _classes(
        self, names: list[str], opposite: list[str], cells: list[Row], choices: Choices
    ) -> Iterator[int]:
        """Of the rows, or of the columns, those that are classes and not totals or scores."""
        own, facing = ([name.casefold() for name in each] for each in (names, opposite))
        shared = [c for c, name in enumerate(facing) if name in own]
        last_paired = max((k for k, name in enumerate(own) if name in facing), default=0)
        kept: list[int] = []
        for k, name in enumerate(names):
            if not name or name in choices.skip:
                continue
            is_lone = own[k] not in facing
            if self.is_typed and name not in choices.keep and (is_lone or k == last_paired):
                # Where the totals meet, people may put the accuracy instead.
                counts = {c: n for c in shared if (n := _count_in(cells[k][c])) is not None}
                above = {c: [_count_in(cells[r][c]) or 0 for r in kept] for c in counts}
                follows = len(kept) > 1 and k >= last_paired
                adds_up = follows and all(n == sum(above[c]) for c, n in counts.items())
                is_summary = bool((SUMMARY if is_lone else TOTAL).fullmatch(name))
                if (is_lone and len(counts) < len(shared)) or (is_summary and adds_up):
                    continue
                if adds_up or (is_summary and (is_lone or follows)):
                    raise self._doubt(name)
            kept.append(k)
            yield k

    def _doubt(self, name: str) -> Undecided:
        marked = [line for line, row in self.preview.rows if row[0] == name]
        place = f", on line {marked[0]}," if marked else ""
        return either(
            f"Is {quoted([name])}{place} a class of the matrix, or its totals or scores?",
            Answer("Totals or scores: leave it out", "skip", name),
            Answer("A class", "keep", name),
            self.preview._replace(marked=marked),
        )

    def _side(self, given: Side | None, notes: list[str]) -> Side:
        if given and self.side and given is not self.side:
            notes.append(f"Took the rows as {given}, although the file says {self.side}.")
        if side := given or self.side:
            return side
        raise either(
            "This is a confusion matrix. Are its rows the true or the predicted classes?",
            Answer("Rows are true", "rows", Side.TRUE, "as scikit-learn writes it"),
            Answer("Rows are predicted", "rows", Side.PREDICTED, "as R's caret writes it"),
        )

    def _count(self, row: int, column: int, grouped: bool) -> int:
        line, cells = self.rows[row]
        if (count := _count_in(cells[column], grouped)) is None:
            raise InputError(
                f"line {line}: {quoted([cells[column]])} is not a count. A confusion matrix "
                "needs whole numbers of samples, not shares or percentages."
            )
        return count


def _count_in(cell: str, grouped: bool = True) -> int | None:
    return 0 if cell in _NOUGHTS else count_in(cell, grouped)


def named_crosstab(head: list[Numbered]) -> Crosstab | None:
    """A header of classes, over rows that start with the same classes."""
    places = ((at, left) for at in range(min(len(head) - 1, _DEEPEST_HEADER)) for left in (1, 2, 3))
    return next(filter(None, (crosstab_at(head, at, left) for at, left in places)), None)


def crosstab_at(head: list[Numbered], at: int, left: int) -> Crosstab | None:
    """The matrix whose header is row `at`, and whose counts start in column `left`."""
    above, header, below = [row for _, row in head[:at]], head[at][1], head[at + 1 :]
    # pandas prints the rows' name on a line of its own, and then the columns' is in the corner.
    *empty, lone = below[0][1]
    under = [lone] if len(empty) == left - 1 and not any(empty) and lone not in header else []
    below = below[bool(under) :]
    if left == 1 and any(row[0] == header[0] != "" and len(row) > len(header) for _, row in below):
        # R leaves the corner out.
        header = ["", *header]
    if len(header) < left + 1 or not header[left] or is_number(header[left - 1]):
        return None
    padded_rows = ((line, padded(row, len(header))) for line, row in below)
    body = [
        *takewhile(lambda each: _is_matrix_row(each[1][left - 1 :], header[left:]), padded_rows)
    ]
    down, across = [row[left - 1] for _, row in body], header[left:]
    sides = set[Side | None]()
    if all(map(TOTAL.fullmatch, {*down} & {*across})):
        (down, row_side), (across, column_side) = _unprefixed(down), _unprefixed(across)
        sides = {row_side, column_side and column_side.other}
    down, across = [*map(label_in, down)], [*map(label_in, across)]
    beside = [*under, *(cell for _, row in body for cell in row[: left - 1])]
    over = [*(above[-1][left:] if above else []), *(header[:left] if under else [])]
    sides |= {*map(_side_in, beside), *(side.other for side in map(_side_in, over) if side)}
    if not any(sides):
        sides = {None if under else _corner(" ".join(header[:left]))}
    stated = [*filter(None, sides if any(sides) else {_remarked(" ".join(row)) for row in above})]
    if (
        len({*down}) < max(1 if under else 2, len(down))
        or not _share_classes(down, across, bool(stated), bool(under))
        or _is_a_sample(header[left - 1], down, across, above, left)
        or (not under and names_both_sides(header) and len({*down} & {*across}) < 2)
    ):
        return None
    rest = [row for _, row in below[len(body) :]]
    if len(across) < len(down) and sum(row[left - 1 :][:1] == down[:1] for row in rest):
        raise InputError("the matrix is printed in pieces. Save it as CSV, or print it wider.")
    ending = (f"Read the matrix that ends on line {body[-1][0]}, and nothing below.",) * bool(rest)
    rows = [(line, row[left : len(header)]) for line, row in body]
    side = stated[0] if len(stated) == 1 else None
    return Crosstab(down, across, rows, side, ending, is_typed=True)


def _is_matrix_row(row: Row, across: Row) -> bool:
    """A name and mostly counts, or a class of the header, whose cells then have to be counts."""
    name, cells = row[0], [*filter(None, row[1:10])]
    counts = [cell for cell in cells if is_number(cell) or _count_in(cell) is not None]
    return bool(name) and (
        len(counts) * 2 >= max(1, len(cells)) or (name in across and len(cells) != 1)
    )


def _is_a_sample(corner: str, down: Row, across: Row, above: list[Row], left: int) -> bool:
    """Whether what looks like a matrix's header is only one of a table's samples."""
    # Among samples, a class comes again in its column, and has been in the rows above.
    if sum(not {*down, *across}.isdisjoint(filter(None, row)) for row in above) > 1:
        return True
    if corner and any(map(names_both_sides, above)):
        return True
    follows_full_row = any(all(row) and row[left + 1 :] for row in above[-1:])
    return bool(corner) and not _side_in(corner) and (corner in down or follows_full_row)


def _share_classes(down: list[str], across: list[str], is_headed: bool, is_printed: bool) -> bool:
    """A class that is never true, or never predicted, may lack its row or column."""
    rows, columns = ({name.casefold() for name in names if name} for names in (down, across))
    shared = rows & columns
    rows, columns = (
        {n for n in each if n in shared or not SUMMARY.fullmatch(n)} for each in (rows, columns)
    )
    if all(map(TOTAL.fullmatch, shared)) and rows != columns:
        return False
    if is_headed and (is_printed or shared in (rows, columns)):
        return len(rows | columns) <= 5 * len(shared) and bool(shared)
    return len(shared) * 2 >= max(len(rows), len(columns), 1)


def bare_crosstab(head: list[Numbered]) -> Crosstab | None:
    """A square of counts with no classes down its side, as `numpy.savetxt` writes it."""
    size = len(head[-1][1])
    square, above = head[-size:], [row for _, row in head[:-size]]
    is_counts = all(len(row) == size and all(map(is_number, row)) for _, row in square)
    if size < 2 or len(square) < size or not is_counts:
        return None
    names, side = [str(k) for k in range(size)], None
    is_title = above and re.search(r"(?i)matrix|[:=]$", " ".join(above[-1]))
    if above and len(above[-1]) == size and not is_title:
        if all(map(is_number, above[-1])) and above[-1] != names:
            return None
        names, side = _unprefixed(above[-1])
    names = [*map(label_in, names)]
    if len({*names} - {""}) < size:
        return None
    return Crosstab(names, names, square, side and side.other, is_typed=True)


def _side_in(cell: str) -> Side | None:
    return next((side for side in Side if aptness(cell, side) > 1), None)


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
    return bare if side else names, side


def _corner(text: str) -> Side | None:
    """In "true \\ predicted" the rows come first. An arrow says which way a word points."""
    first = next(filter(None, map(side_of_word, words_of(text))), None)
    if arrow := re.search("[↓→]", text):
        return first if arrow[0] == "↓" else first and first.other
    # "Predicted vs actual" is a title, and says nothing of which is which.
    return _remarked(text) or (None if {"vs", "versus", "and"} & {*words_of(text)} else first)


def _remarked(text: str) -> Side | None:
    """From a remark such as "rows are true" or "predicted (columns)"."""
    axes = [word for word in words_of(text) if word in ("rows", "row", "columns", "cols")]
    sides = [side for word in words_of(text) if (side := side_of_word(word))]
    if not axes or len(axes) != len(sides):
        return None
    return sides[0] if axes[0].startswith("row") else sides[0].other
