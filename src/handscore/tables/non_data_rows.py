"""Tells samples from the rows that people put round them: units, totals and summaries.

A row that could be a sample is one. No label alone leaves a row out, since a class may be called
anything: that takes two signs, such as its wording and its place. With one, we ask.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from handscore.tables.cells import is_fraction, is_number, number_in, tidy
from handscore.tables.columns import Columns
from handscore.tables.headings import SUMMARY, TOTAL
from handscore.tables.labels import Pairs, label_in, may_be_missing
from handscore.tables.predictions import Predictions
from handscore.tables.worksheet import Numbered, Row

_LIKE_A_UNIT = re.compile(r"[-–—]+|\(.{1,8}\)|\[[^A-Z]{1,8}\]|<(chr|fct|int|dbl)>|[Uu]nits?")
# The look-ahead passes quickly over names such as "s12".
_TOTAL_AMONG_LINES = re.compile(rf"\n(?!.?.?\d)(?:{TOTAL.pattern})\n", re.IGNORECASE)


class Place(Enum):
    FIRST = auto()
    AMONG = auto()
    LAST = auto()
    """Below the last ordinary row."""
    APART = auto()
    """Below that, and below an empty row."""


class _Sign(Enum):
    HEADER = auto()
    """The header again, where files were joined."""
    WORDS = auto()
    """Beside its labels it starts with a word such as "Total", or has words in place of numbers."""
    SUMMARY = auto()
    """A word such as "Total" is its first label, and the other is a number."""
    UNNUMBERED = auto()


def lead_of(row: Row) -> str:
    return tidy(next(filter(str.strip, row), ""))


class NonDataRows:
    def __init__(self, columns: Columns, predictions: Predictions) -> None:
        self._header, self._labelled = columns.header, predictions.labelled
        self._read = predictions.reader()
        self._numeric = [k for k in columns.numeric if k not in self._labelled][:20]
        # For each label, two lines that have it and show no sign. The header may name it too.
        self._lines = defaultdict(set, {label_in(name): {0} for name in predictions.classes})
        leads = [lead_of(row) for _, row in columns.preview.rows]
        # Where most samples have names such as "source 1", such a name is no sign.
        self._heeds_titles = sum(map(bool, map(SUMMARY.fullmatch, leads))) < 0.8 * len(leads)
        has_ids = sum(lead[-1:].isdigit() for lead in leads) > 0.8 * len(leads)
        self._has_ids = 0 in self._numeric or (has_ids and 0 not in self._labelled)
        self.learn(columns.preview.rows)

    def learn(self, rows: Iterable[Numbered]) -> None:
        for line, row in rows:
            wanting = [label for label in self.labels(row) if len(self._lines.get(label, ())) < 2]
            for label in wanting if wanting and not self._sign(row) else ():
                self._lines[label].add(line)

    def labels(self, row: Row) -> list[str]:
        return [label for k in self._labelled if (label := label_in(row[k]))]

    def new_labels(self, line: int, row: Row) -> list[str]:
        return [label for label in self.labels(row) if self._lines.get(label, {line}) == {line}]

    def is_ordinary(self, line: int, row: Row) -> bool:
        return bool(self.labels(row)) and not self.new_labels(line, row) and not self._sign(row)

    def may_be_among(self, leads: Iterable[str]) -> bool:
        """Whether rows with ordinary labels, and these first cells, need a closer look."""
        text = "" if 0 in self._labelled else "\n".join(["", *leads, ""])
        if 0 in self._numeric:
            return "\n\n" in text or bool(text.encode().translate(None, b"\n0123456789.,- "))
        return bool(_TOTAL_AMONG_LINES.search(text))

    def is_plainly_one(self, line: int, row: Row, place: Place, below: Row, above: Pairs) -> bool:
        sign, new = self._sign(row), self.new_labels(line, row)
        all_new, at_end = new == self.labels(row), place in (Place.LAST, Place.APART)
        if sign is _Sign.HEADER:
            return all_new or bool(self._numeric)
        if sign is _Sign.WORDS and (self._is_no_id(row[0]) or self._are_alien(new)):
            return True
        if sign is _Sign.WORDS and place is Place.FIRST and self._numeric:
            # A row of units.
            return all_new and not any(is_number(row[k]) for k in self._numeric)
        if sign is _Sign.UNNUMBERED and place is Place.APART and below:
            # The header of a matrix that is pasted below the samples.
            return self._sign(below) is _Sign.WORDS
        if len(self._labelled) == 1 and new and at_end and SUMMARY.fullmatch(new[0]):
            # Scores or features are for classes that have more than this one row.
            return len(self._lines) > 2
        is_apart = place is Place.APART and sign is not _Sign.UNNUMBERED
        return bool(sign) and all_new and at_end and (is_apart or self._adds_up(row, above))

    def may_be_one(self, line: int, row: Row, place: Place, after_gap: bool, above: Pairs) -> bool:
        sign, new, labels = self._sign(row), self.new_labels(line, row), self.labels(row)
        are_codes = all(map(is_number, labels))
        if sign is _Sign.HEADER or place is Place.APART or (sign and after_gap):
            return True
        if sign in (_Sign.WORDS, _Sign.SUMMARY):
            is_placed_so = place is Place.LAST or bool(TOTAL.fullmatch(lead_of(row)))
            return bool(new) or (are_codes and is_placed_so)
        codes = {number_in(label) for label in self._lines if label not in new}
        if are_codes:
            # The next code in line is a rare class more likely than a sum.
            is_next = all((number_in(label) or 0) - 1 in codes for label in new)
            return place is Place.LAST and not is_next and bool(sign or self._adds_up(row, above))
        is_odd = all(map(_LIKE_A_UNIT.fullmatch, labels)) or None not in codes
        is_numbered = any(is_number(row[k]) for k in self._numeric)
        return place is not Place.AMONG and new == labels and is_odd and not is_numbered

    def _is_no_id(self, first: str) -> bool:
        """Whether it is a word such as "Total", in a column that numbers the samples."""
        words = SUMMARY if 0 in self._numeric else TOTAL
        return self._has_ids and bool(words.fullmatch(tidy(first)))

    def _adds_up(self, row: Row, above: Pairs) -> bool:
        """Whether each number among its labels counts the rows above, or is its column's sum."""
        numbers = [(k, n) for k, cell in enumerate(self._read(row)) if (n := number_in(cell))]
        return bool(numbers) and all(
            number in (above.total(), sum((number_in(p[k]) or 0) * n for p, n in above.items()))
            for k, number in numbers
        )

    def _are_alien(self, new: list[str]) -> bool:
        """Whether one is a number among named classes, or a fraction among whole ones."""
        kinds = {(is_number(label), is_fraction(label)) for label in self._lines}
        return bool(kinds) and any(
            is_number(x) and (True, is_fraction(x)) not in kinds for x in new
        )

    def _sign(self, row: Row) -> _Sign | None:
        pairs = zip(row, self._header, strict=False)
        if any(self._header) and all(tidy(cell) == name for cell, name in pairs):
            return _Sign.HEADER
        at = next((k for k, cell in enumerate(row) if cell.strip()), 0)
        is_summary = not row[at][:1].isdigit() and SUMMARY.fullmatch(tidy(row[at]))
        beside = [cell for k in self._numeric if (cell := row[k].strip())]
        is_worded = not any(map(is_number, beside)) and not all(map(may_be_missing, beside))
        if is_worded or (is_summary and at not in self._labelled and self._heeds_titles):
            return _Sign.WORDS
        is_scored = any(is_number(row[k]) for k in self._labelled[1:])
        if is_summary and at in self._labelled and is_scored:
            return _Sign.SUMMARY
        return _Sign.UNNUMBERED if self._numeric and not beside else None
