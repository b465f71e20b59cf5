"""Tells samples from the rows that people put round them: units, totals and summaries."""

from collections import Counter
from collections.abc import Sequence

from handscore.tables.cells import is_number, number_in, tidy
from handscore.tables.columns import Columns
from handscore.tables.labels import label_in, may_be_missing
from handscore.tables.names import SUMMARY, TOTAL, UNIT
from handscore.tables.sheet import Numbered, Row


def lead_of(row: Row) -> str:
    return next((cell for cell in map(str.strip, row) if cell), "")


class Strays:
    """No word decides alone, because a class may be called "accuracy" and a token "total"."""

    def __init__(self, columns: Columns, labelled: Sequence[int]) -> None:
        self._header, self._labelled = columns.header, labelled
        self._numeric = set(columns.numeric)
        self._has_ids = 0 in self._numeric and 0 not in labelled

    def is_anywhere(self, row: Row) -> bool:
        """A subtotal, or the header again where files were joined."""
        if all(tidy(row[k]) == self._header[k] for k in self._labelled) and any(self._header):
            return len(self._labelled) > 1 or self._clashes(row)
        lead = lead_of(row)
        if not SUMMARY.fullmatch(lead):
            return False
        if any(row[k].strip() == lead for k in self._labelled):
            return bool(TOTAL.fullmatch(lead)) and lead.lower() != "all" and self._clashes(row)
        return self._clashes(row)

    def at_edges(self, rows: list[Numbered], counted: Counter[str], samples: int) -> set[int]:
        """The lines of units and summaries among a table's first and last rows.

        `counted` has the labels of the rows between them, and `samples` is how many those are.
        """
        uses = counted + Counter(label for _, row in rows for label in set(self._labels(row)))
        lines = set[int]()
        if len(rows) < 3:
            return lines
        for line, row in rows[:2]:
            labels = self._labels(row)
            like_units = all(UNIT.fullmatch(each) for each in labels) or self._clashes(row)
            is_numbered = self._has_ids and is_number(row[0])
            is_class = any(uses[label] > 1 or label[0].isdigit() for label in labels)
            if not like_units or is_numbered or is_class:
                break
            lines.add(line)
        for start in range(len(rows) - 1, 1, -1):
            after_gap = rows[start][0] > rows[start - 1][0] + 1
            if self._is_summary(rows[start][1], uses, samples + start):
                if after_gap or all(line in lines for line, _ in rows[start + 1 :]):
                    lines.add(rows[start][0])
                elif not any(self._is_sample(row, uses) for _, row in rows[start:]):
                    lines.update(line for line, _ in rows[start:])
            block = rows[start:]
            # Below a gap, a block without one ordinary sample: notes, or a pasted matrix.
            if after_gap and not any(self._is_sample(row, uses) for _, row in block):
                lines.update(line for line, _ in block if any(self._clashes(r) for _, r in block))
        return lines

    def _labels(self, row: Row) -> list[str]:
        return [label for k in self._labelled if (label := label_in(row[k]))]

    def _clashes(self, row: Row) -> bool:
        """Text in a column of numbers, or a number in a column of names."""
        cells = {k: row[k].strip() for k in (*self._numeric, *self._labelled)}
        return any(
            cell and not may_be_missing(cell) and is_number(cell) != (k in self._numeric)
            for k, cell in cells.items()
        )

    def _is_sample(self, row: Row, uses: Counter[str]) -> bool:
        if self._has_ids:
            return is_number(row[0])
        labels = self._labels(row)
        usual = not self._clashes(row) or all(uses[label] > 3 for label in labels)
        return usual and len(labels) == len(self._labelled)

    def _is_summary(self, row: Row, uses: Counter[str], above: int) -> bool:
        lead, labels = lead_of(row), self._labels(row)
        new = [label for label in labels if uses[label] == 1]
        if SUMMARY.fullmatch(lead):
            if label_in(lead) in labels:
                beside_number = any(is_number(cell) for cell in row[self._labelled[0] + 1 :])
                is_total = TOTAL.fullmatch(lead) and lead.lower() != "all"
                return lead in new and bool(is_total or self._clashes(row) or beside_number)
            is_total = TOTAL.fullmatch(lead) and all(map(is_number, labels))
            return bool(is_total) or self._clashes(row) or len(labels) < len(self._labelled)
        if not labels or new != labels or (self._has_ids and is_number(row[0])):
            return False
        # Totals with no word beside them.
        numbers = [number_in(label) for label in labels]
        counts_rows = above > 5 and all(number == above for number in numbers)
        dwarfs = all(n is not None and n > 1 for n in numbers) and set(uses) - set(new) == {
            "0",
            "1",
        }
        return None not in numbers and (
            self._clashes(row) or self._has_ids or dwarfs or (counts_rows and len(uses) < above / 2)
        )
