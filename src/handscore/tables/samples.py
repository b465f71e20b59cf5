"""Streams a table's samples and counts their labels, so that memory does not grow with the rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple

from handscore.kinds.report.validation_set import MOST_CLASSES
from handscore.question.errors import InputError
from handscore.question.text import as_argument, counted, listed
from handscore.tables.cells import is_number, number_in, quoted, tidy
from handscore.tables.choices import Answer, Choices, Preview, Undecided
from handscore.tables.columns import Columns
from handscore.tables.labels import Pair, Pairs, label_in, may_be_missing
from handscore.tables.non_data_rows import Position, Sifter, Standing, lead_of
from handscore.tables.predictions import Predictions
from handscore.tables.worksheet import Batch, Numbered, Progress, Row, is_decoration, padded

_MOST_LINES_NAMED = 5
_MOST_PAIRS = (2 * MOST_CLASSES) ** 2
_MOST_LABELS = 5 * MOST_CLASSES
_MOST_DOUBTS = 500
_LINES = re.compile(r"(\d{1,12})(?:-(\d{1,12}))?")


@dataclass
class Lines:
    """How many rows something happened to, and where the first few are."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, line: int) -> None:
        self.count += 1
        self.first += [line] * (self.count <= _MOST_LINES_NAMED)

    def __str__(self) -> str:
        more = self.count - len(self.first)
        named = listed([*map(str, self.first), *[f"{more:,} more"] * bool(more)])
        return f"line{'s' * (self.count > 1)} {named}"

    def left_out(self, why: str) -> list[str]:
        return [f"Left out {counted(self.count, 'row')} {why}: {self}."] * bool(self.count)


class _Doubt(NamedTuple):
    line: int
    row: Row
    position: Position
    around: list[Numbered]


class Samples:
    """Iterate once for batches of samples. Then `counted` has their labels and the notes."""

    def __init__(
        self, columns: Columns, predictions: Predictions, choices: Choices, progress: Progress
    ) -> None:
        self._columns, self._predictions, self._choices = columns, predictions, choices
        self._progress, self._read = progress, predictions.reader()
        self._missing = {"", *map(label_in, choices.missing)}
        self._sifter = Sifter(columns, predictions.labelled, predictions.classes)
        self._skip, self._keep = _lines_in(choices.skip), _lines_in(choices.keep)
        self._typed, self._ordinary, self._labels = Pairs(), set[Pair](), set[str]()
        self._line, self._after_gap, self._last_gap = 0, False, 0
        self._doubts: list[_Doubt] = []
        self._left_out: dict[str, Lines] = defaultdict(Lines)
        self._leads: dict[str, None] = {}
        self._maybe_missing: dict[str, Lines] = defaultdict(Lines)

    def __iter__(self) -> Iterator[Batch]:
        """Stops early at far too many labels, which the caller then refuses."""
        for batch, following in pairwise(chain(self._columns.worksheet.batches(), [None])):
            assert batch
            self._progress(batch.share)
            if following and self._count_at_once(batch):
                yield batch
            else:
                yield self._count_singly(batch, following.rows[0] if following else None)
            if len(self._labels) > _MOST_LABELS:
                return
            if len(self._doubts) > _MOST_DOUBTS:
                self._ask_about_doubts()
        self._ask_about_doubts()

    def counted(self, notes: list[str]) -> Pairs:
        pairs, sides = Pairs(), len(self._predictions.labelled)
        for (actual, called), count in self._typed.items():
            pairs[label_in(actual), label_in(called)] += count
        for why, lines in self._left_out.items():
            notes += lines.left_out(why.format(leads=quoted([*self._leads][:3])))
        # Among numbered classes, NA cannot be a name.
        is_coded = all(map(is_number, self._labels - self._maybe_missing.keys()))
        for label, lines in self._maybe_missing.items():
            if is_coded and self._labels - self._maybe_missing.keys():
                notes += lines.left_out(f'with "{label}" for a label')
                pairs = Pairs({pair: n for pair, n in pairs.items() if label not in pair[:sides]})
            else:
                notes.append(
                    f'Counted "{label}" as a class, first on line {lines.first[0]}; '
                    f'--missing "{label}" leaves it out.'
                )
        if not pairs:
            raise InputError(f"no row has both a true label and a prediction. {' '.join(notes)}")
        return pairs

    def _count_at_once(self, batch: Batch) -> bool:
        """The usual batch holds nothing new, and is counted without a line of Python per row."""
        lines, rows, _ = batch
        width, lengths = len(self._columns.header), set(map(len, rows))
        if (
            self._predictions.counts is not None
            or min(lengths) <= max(self._predictions.true, *self._predictions.columns)
            or (max(lengths) > width and any(map(any, map(itemgetter(slice(width, None)), rows))))
            or any(low <= lines[-1] and lines[0] <= high for low, high in self._skip)
            or self._sifter.may_hide_totals(map(itemgetter(0), rows))
        ):
            return False
        found = Counter(map(self._read, rows))
        if is_ordinary := found.keys() <= self._ordinary:
            self._typed.update(found)
            self._line, self._after_gap = lines[-1], False
        return is_ordinary

    def _count_singly(self, batch: Batch, following: Row | None) -> Batch:
        width, kept = len(self._columns.header), list[Numbered]()
        rows = [
            (line, padded(row, width))
            for line, row in zip(batch.lines, batch.rows, strict=True)
            if line >= self._columns.first_line
        ]
        step = min((b - a for a, b in pairwise(batch.lines)), default=1)
        for at, (line, row) in enumerate(rows):
            if self._typed and line > self._line + step:
                self._after_gap, self._last_gap = True, line
            self._line, pair = line, self._read(row)
            below = rows[at + 1][1] if at + 1 < len(rows) else following
            if self._is_sample(line, row, pair, below, rows[max(0, at - 4) : at + 8]):
                self._typed[pair] += self._weight(line, row)
                kept.append((line, row))
        return Batch([line for line, _ in kept], [row for _, row in kept], batch.share)

    def _is_sample(
        self, line: int, row: Row, pair: Pair, below: Row | None, around: list[Numbered]
    ) -> bool:
        if _is_among(line, self._skip):
            self._left_out["that you chose to skip"].add(line)
            return False
        if is_decoration(row):
            return False
        is_ordinary, labels = self._sifter.learn(line, row), self._sifter.labels(row)
        if not is_ordinary and not _is_among(line, self._keep):
            position = Position(not self._typed, self._after_gap, below, self._adds_up(row))
            standing, lead = self._sifter.standing(row, position), lead_of(row)
            if standing is Standing.DOUBTFUL and lead not in self._choices.keep:
                if lead in self._choices.skip:
                    standing = Standing.NON_DATA
                elif self._missing.isdisjoint(labels):
                    self._doubts.append(_Doubt(line, row, position, around))
                    self._labels.update(labels)
                    return True
            if standing is Standing.NON_DATA:
                self._left_out["of totals, units or notes ({leads})"].add(line)
                self._leads.update({lead: None} if len(self._leads) < 3 else {})
                return False
        width = len(self._columns.header)
        if not self._columns.worksheet.name and any(map(str.strip, row[width:])):
            raise InputError(
                f"line {line} has more cells than the header's {width}, so its labels may have "
                "shifted. Put quotes round any cell that holds the separator, or name every "
                f"column. If it is no sample, give --skip {line}."
            )
        if not self._missing.isdisjoint(map(label_in, pair)):
            lacking = "a label" if self._predictions.are_labels else "a label or a score"
            self._left_out[f"without {lacking}"].add(line)
            return False
        self._labels.update(labels)
        for label in (suspects := {*filter(may_be_missing, labels)}):
            self._maybe_missing[label].add(line)
        if is_ordinary and not suspects and len(self._ordinary) < _MOST_PAIRS:
            self._ordinary.add(pair)
        self._after_gap = False
        return True

    def _adds_up(self, row: Row) -> bool:
        columns = (self._predictions.true, self._predictions.columns[0])
        numbers = [(side, n) for side, k in enumerate(columns) if (n := number_in(row[k]))]
        return bool(numbers) and all(
            number == self._typed.total()
            or number == sum((number_in(p[side]) or 0) * n for p, n in self._typed.items())
            for side, number in numbers
        )

    def _weight(self, line: int, row: Row) -> int:
        if (column := self._predictions.counts) is None:
            return 1
        count = number_in(row[column])
        if count is None or count < 0 or not count.is_integer():
            raise InputError(
                f"line {line}: {quoted([tidy(row[column])])} is not a count. Give whole "
                "numbers, or --counts none to count each row once."
            )
        return int(count)

    def _ask_about_doubts(self) -> None:
        """A label that was new may since have turned out to be a class."""
        standing = self._sifter.standing
        self._doubts = [d for d in self._doubts if standing(d.row, d.position) != Standing.SAMPLE]
        if not self._doubts:
            return
        line, row, _, around = self._doubts[0]
        lead, what, these, marked = lead_of(row), f"Is line {line} a sample?", str(line), [line]
        alike = [doubt.line for doubt in self._doubts if lead_of(doubt.row) == lead]
        if line == self._last_gap < self._line:
            what, these = f"Are lines {line} to {self._line} samples?", f"{line}-{self._line}"
            marked = [each for each, _ in around if each >= line]
        elif len(alike) > 1 and not _LINES.fullmatch(lead):
            what, these, marked = f"Are line {line} and those like it samples?", lead, alike
        raise Undecided(
            "skip",
            f"{what} It reads {quoted([*filter(None, map(tidy, row))])}, which may also be "
            "totals, units or a note.",
            f"Give --skip {as_argument(these)} to leave that out, or --keep {as_argument(these)} "
            "to count it.",
            [Answer("No: leave that out", "skip", these), Answer("Yes: count it", "keep", these)],
            Preview(self._columns.names, [(n, [*map(tidy, row)]) for n, row in around], marked),
        )


def _lines_in(typed: Sequence[str]) -> list[tuple[int, int]]:
    """From "2" and "12-15", or "2,12-15". Anything else is a row's first cell."""
    found = (_LINES.fullmatch(part.strip()) for each in typed for part in each.split(","))
    return [(int(each[1]), int(each[2] or each[1])) for each in found if each]


def _is_among(line: int, spans: list[tuple[int, int]]) -> bool:
    return any(low <= line <= high for low, high in spans)
