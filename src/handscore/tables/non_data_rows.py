"""Tells samples from the rows that people put round them: units, totals and summaries.

A row that could be a sample is one. No label alone leaves a row out, since a class may be called
anything: that takes a second sign, such as a word in a column of numbers. With less, we ask.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from handscore.tables.cells import is_fraction, is_number, number_in, tidy
from handscore.tables.columns import Columns
from handscore.tables.headings import SUMMARY, TOTAL
from handscore.tables.labels import label_in, may_be_missing
from handscore.tables.worksheet import Row, padded

_LIKE_A_UNIT = re.compile(r"[-–—]+|\(.{1,8}\)|\[[^A-Z]{1,8}\]|<(chr|fct|int|dbl)>|[Uu]nits?")
_TOTAL_AMONG_LINES = re.compile(rf"\n(?:{TOTAL.pattern})\n", re.IGNORECASE)


class Standing(Enum):
    SAMPLE = auto()
    DOUBTFUL = auto()
    NON_DATA = auto()


class Position(NamedTuple):
    is_first: bool
    after_gap: bool
    """An empty row is above it, and no sample since."""
    below: Row | None
    adds_up: bool
    """Each of its labels is the number of samples above, or the sum of its column."""


class _Signs(NamedTuple):
    """What a row shows, apart from whether its labels are classes."""

    wordy: bool
    """Words, and no numbers, in the columns of numbers beside the labels."""
    unnumbered: bool
    """Nothing at all in those columns."""
    titled: bool
    """It starts with a word such as "Total", in a column that holds no labels."""
    summary: bool
    """Such a word is its first label, and a number follows."""
    repeats_header: bool


def lead_of(row: Row) -> str:
    return tidy(next(filter(str.strip, row), ""))


class Sifter:
    def __init__(self, columns: Columns, labelled: Sequence[int], scored: Sequence[str]) -> None:
        """`scored` has the classes that the header names, where there is a column for each."""
        self._header, self._labelled = columns.header, labelled
        self._numeric = [k for k in columns.numeric if k not in labelled][:20]
        self.classes = {*map(label_in, scored)}
        """The labels that two ordinary rows have. Only the others can make a row suspect."""
        self._first_lines: dict[str, int] = {}
        for line, row in columns.preview.rows:
            self.learn(line, row)

    def learn(self, line: int, row: Row) -> bool:
        """Note a row's labels. Returns whether it is ordinary, and all of them are classes."""
        if any(self._signs(row)):
            return False
        labels = self.labels(row)
        self.classes.update(x for x in labels if self._first_lines.setdefault(x, line) != line)
        return self.classes.issuperset(labels)

    def labels(self, row: Row) -> list[str]:
        return [label for k in self._labelled if (label := label_in(row[k]))]

    def may_hide_totals(self, leads: Iterable[str]) -> bool:
        """Whether rows with ordinary labels, and these first cells, need a closer look."""
        if 0 in self._labelled:
            return False
        text = "\n".join(["", *leads, ""])
        if 0 in self._numeric:
            return "\n\n" in text or bool(text.encode().translate(None, b"\n0123456789.,- "))
        return bool(_TOTAL_AMONG_LINES.search(text))

    def standing(self, row: Row, position: Position) -> Standing:
        signs, labels = self._signs(row), self.labels(row)
        # A row that shows a sign was not learnt from, so any row that was is another.
        known = self._first_lines.keys() if any(signs) else ()
        new = [label for label in labels if label not in self.classes and label not in known]
        if signs.repeats_header:
            return Standing.NON_DATA if signs.wordy or new == labels else Standing.DOUBTFUL
        if self._cannot_be_sample(row, signs, labels, new, position):
            return Standing.NON_DATA
        if len(labels) == len(self._labelled) and self._is_suspect(
            row, signs, labels, new, position
        ):
            return Standing.DOUBTFUL
        return Standing.SAMPLE

    def _cannot_be_sample(
        self, row: Row, signs: _Signs, labels: list[str], new: list[str], position: Position
    ) -> bool:
        is_first, after_gap, below, adds_up = position
        all_new = new == labels
        if signs.titled and (row[0].strip() and 0 in self._numeric):
            return True
        if signs.titled and (len(labels) < len(self._labelled) or self._has_alien_number(new)):
            return True
        if signs.wordy and (self._has_alien_number(new) or (all_new and (is_first or after_gap))):
            return True
        is_last = below is None or any(self._signs(below)) or not all(below)
        if any(signs) and adds_up and all_new and (is_last or not signs.summary):
            return True
        if signs.summary and len(self._labelled) == 1:
            return all_new and len(self.classes) > 1 and is_last
        if signs.summary or signs.titled:
            return after_gap and all_new and is_last
        # The header of a matrix that is pasted below the samples.
        return signs.unnumbered and after_gap and bool(below and self._signs(below).wordy)

    def _is_suspect(
        self, row: Row, signs: _Signs, labels: list[str], new: list[str], position: Position
    ) -> bool:
        is_first, after_gap, below, adds_up = position
        if after_gap and (new or signs.wordy or signs.unnumbered or signs.titled):
            return True
        if new and (signs.wordy or signs.summary):
            return True
        if all(map(is_number, labels)):
            if signs.titled and (new or below is None or TOTAL.fullmatch(lead_of(row))):
                return True
            # The next code in line is a rare class more likely than a sum.
            codes = {number_in(label) for label in self.classes}
            is_next = all((number_in(label) or 0) - 1 in codes for label in new)
            return below is None and (signs.wordy or (not is_next and (adds_up or any(signs))))
        is_numbered = any(is_number(row[k]) for k in self._numeric)
        like_units = all(map(_LIKE_A_UNIT.fullmatch, labels)) or (
            len(self.classes) > 1 and all(map(is_number, self.classes))
        )
        return is_first and new == labels and like_units and not is_numbered

    def _has_alien_number(self, new: list[str]) -> bool:
        """A number among named classes, or a fraction among whole ones."""
        kinds = Counter((is_number(label), is_fraction(label)) for label in self.classes)
        return bool(kinds) and any(is_number(x) and not kinds[True, is_fraction(x)] for x in new)

    def _signs(self, row: Row) -> _Signs:
        row = padded(row, len(self._header))
        at = next((k for k, cell in enumerate(row) if cell.strip()), 0)
        is_summary = not row[at][:1].isdigit() and bool(SUMMARY.fullmatch(tidy(row[at])))
        beside = [cell for k in self._numeric if (cell := row[k].strip())]
        following = [row[k] for k in self._labelled[1:]] or row[at + 1 :]
        return _Signs(
            wordy=not any(map(is_number, beside)) and not all(map(may_be_missing, beside)),
            unnumbered=bool(self._numeric) and not beside,
            titled=is_summary and at not in self._labelled,
            summary=is_summary and at in self._labelled and any(map(is_number, following)),
            repeats_header=tidy(row[0]) == self._header[0]
            and any(self._header)
            and [*map(tidy, row[: len(self._header)])] == self._header,
        )
