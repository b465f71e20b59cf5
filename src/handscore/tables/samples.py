"""Streams a table's samples and counts their labels, so that memory does not grow with the rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from operator import itemgetter

from handscore.kinds.shared.validation_set import MOST_CLASSES
from handscore.question.errors import InputError
from handscore.question.text import counted, listed
from handscore.tables.cells import count_in, has_thousands, is_number, quoted, tidy
from handscore.tables.choices import Answer, Choices, Preview, Undecided, either
from handscore.tables.columns import Columns
from handscore.tables.headings import SUMMARY
from handscore.tables.labels import Pairs, label_in, may_be_missing
from handscore.tables.non_data_rows import NonDataRows, Place, lead_of
from handscore.tables.predictions import Predictions
from handscore.tables.worksheet import Batch, Numbered, Progress, Row, is_decoration, padded

_MOST_LINES_NAMED = 5
_MOST_LABELS = 5 * MOST_CLASSES
_LONGEST_ENDING = 100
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


class Samples:
    def __init__(self, columns: Columns, predictions: Predictions, choices: Choices) -> None:
        self._columns, self._predictions, self._choices = columns, predictions, choices
        self._read, self._non_data = predictions.reader(), NonDataRows(columns, predictions)
        self._missing = {"", *map(label_in, choices.missing)}
        counts = predictions.counts
        self._is_grouped = counts is not None and has_thousands(columns.values(counts))
        self._skip, self._keep = _spans_in(choices.skip), _spans_in(choices.keep)
        self._typed, self._ordinary, self._labels = Pairs(), set[str](), set[str]()
        self._line, self._leads, self._notes = 0, list[str](), list[str]()
        self._left_out: dict[str, Lines] = defaultdict(Lines)
        self._maybe_missing: dict[str, Lines] = defaultdict(Lines)

    def count(self, progress: Progress, keep: Callable[[Batch], object], notes: list[str]) -> Pairs:
        """`keep` is shown every sample. Stops early at far too many labels, which are refused."""
        for batch, is_end in _with_ending(self._columns.worksheet.batches()):
            if len(self._labels) > _MOST_LABELS:
                break
            progress(batch.share)
            is_counted = not is_end and self._count_at_once(batch)
            keep(batch if is_counted else self._count_singly(batch, is_end))
        return self._counted(notes)

    def _counted(self, notes: list[str]) -> Pairs:
        pairs, sides = Pairs(), len(self._predictions.labelled)
        for (actual, called), count in self._typed.items():
            pairs[label_in(actual), label_in(called)] += count
        for why, lines in self._left_out.items():
            notes += lines.left_out(why.format(leads=quoted([*dict.fromkeys(self._leads)])))
        notes += self._notes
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
            or self._non_data.may_be_among(map(itemgetter(0), rows))
        ):
            return False
        found = Counter(map(self._read, rows))
        if is_ordinary := self._ordinary.issuperset(chain(*found)):
            self._typed.update(found)
            self._line = lines[-1]
        return is_ordinary

    def _count_singly(self, batch: Batch, is_end: bool) -> Batch:
        """Gives back the rows that are samples."""
        rows = [
            (line, padded(row, len(self._columns.header)))
            for line, row in zip(batch.lines, batch.rows, strict=True)
            if line >= self._columns.first_line and not is_decoration(row)
        ]
        self._non_data.learn(rows)
        ordinary = [self._non_data.is_ordinary(*each) for each in rows]
        ending = len(rows) - [*reversed(ordinary), True].index(True)
        step = min((b - a for (a, _), (b, _) in pairwise(rows)), default=1)
        kept, place = list[Numbered](), Place.AMONG
        for at, (line, row) in enumerate(rows):
            after_gap, self._line = bool(self._typed) and line > self._line + step, line
            if is_end and at >= ending and self._typed:
                place = Place.APART if after_gap or place is Place.APART else Place.LAST
            is_vouched = ordinary[at] or _is_among(line, self._keep)
            if _is_among(line, self._skip):
                self._left_out["that you chose to skip"].add(line)
            elif not is_vouched and self._is_non_data(rows, at, place, after_gap):
                self._left_out["of totals, units or notes ({leads})"].add(line)
                self._leads += [lead_of(row)][: 3 - len(self._leads)]
            elif self._take(line, row, ordinary[at]):
                kept.append((line, row))
        return Batch([line for line, _ in kept], [row for _, row in kept], batch.share)

    def _is_non_data(self, rows: list[Numbered], at: int, place: Place, after_gap: bool) -> bool:
        (line, row), rules = rows[at], self._non_data
        place, lead = place if self._typed else Place.FIRST, lead_of(row)
        below = rows[at + 1][1] if at + 1 < len(rows) else []
        if rules.is_plainly_one(line, row, place, below, self._typed):
            return True
        if lead in self._choices.keep or not self._is_labelled(row):
            return False
        if rules.may_be_one(line, row, place, after_gap, self._typed):
            if lead in self._choices.skip:
                return True
            raise _doubt(self._columns.names, rows, at, place)
        if place is not Place.AMONG and rules.new_labels(line, row) == rules.labels(row):
            self._notes[2:] = [
                f"Counted line {line}, whose labels no other row has; --skip {line} leaves it out."
            ]
        return False

    def _is_labelled(self, row: Row) -> bool:
        return self._missing.isdisjoint(map(label_in, self._read(row)))

    def _take(self, line: int, row: Row, is_ordinary: bool) -> bool:
        width, labels = len(self._columns.header), self._non_data.labels(row)
        if not self._columns.worksheet.name and any(map(str.strip, row[width:])):
            raise InputError(
                f"line {line} has more cells than the header's {width}, so its labels may have "
                "shifted. Put quotes round any cell that holds the separator, or name every "
                f"column. If it is no sample, give --skip {line}."
            )
        if not self._is_labelled(row):
            lacking = "a label" if self._predictions.are_labels else "a label or a score"
            self._left_out[f"without {lacking}"].add(line)
            return False
        self._labels.update(labels)
        for label in (suspects := {*filter(may_be_missing, labels)}):
            self._maybe_missing[label].add(line)
        if is_ordinary and not suspects:
            self._ordinary.update(self._read(row))
        self._typed[self._read(row)] += self._weight(line, row)
        return True

    def _weight(self, line: int, row: Row) -> int:
        if (column := self._predictions.counts) is None:
            return 1
        if (count := count_in(tidy(row[column]), self._is_grouped)) is None:
            raise InputError(
                f"line {line}: {quoted([tidy(row[column])])} is not a count. Give whole "
                "numbers, or --counts none to count each row once."
            )
        return count


def _with_ending(batches: Iterator[Batch]) -> Iterator[tuple[Batch, bool]]:
    """The last rows, where people put totals and notes, come as one batch that is marked True."""
    held = list[Batch]()
    for batch in batches:
        held.append(batch)
        while sum(len(each.rows) for each in held[1:]) >= _LONGEST_ENDING:
            yield held.pop(0), False
    lines, rows = [n for each in held for n in each.lines], [r for each in held for r in each.rows]
    if len(rows) > _LONGEST_ENDING:
        yield Batch(lines[:-_LONGEST_ENDING], rows[:-_LONGEST_ENDING], 1), False
    yield Batch(lines[-_LONGEST_ENDING:], rows[-_LONGEST_ENDING:], 1), True


def _doubt(names: list[str], rows: list[Numbered], at: int, place: Place) -> Undecided:
    (line, row), (last, _), lead = rows[at], rows[-1], lead_of(rows[at][1])
    what, these, marked = f"Is line {line} a sample?", str(line), [line]
    if place is Place.APART and line < last == line + len(rows) - at - 1:
        what, these = f"Are lines {line} to {last} samples?", f"{line}-{last}"
        marked = [*range(line, last + 1)]
    elif SUMMARY.fullmatch(lead) and sum(lead_of(each) == lead for _, each in rows) > 1:
        what, these = f"Are line {line} and those like it samples?", lead
    around = [(n, [*map(tidy, each)]) for n, each in rows[max(0, at - 4) : at + 30]]
    return either(
        f"{what} Line {line} reads {quoted([*filter(None, map(tidy, row))])}, which may also "
        "be totals, units or a note.",
        Answer("No: leave that out", "skip", these),
        Answer("Yes: count it", "keep", these),
        Preview(names, around, marked),
    )


def _spans_in(typed: Sequence[str]) -> list[tuple[int, int]]:
    """From "2" and "12-15", or "2,12-15". Anything else is a row's first cell."""
    found = (_LINES.fullmatch(part.strip()) for each in typed for part in each.split(","))
    return [(int(each[1]), int(each[2] or each[1])) for each in found if each]


def _is_among(line: int, spans: list[tuple[int, int]]) -> bool:
    return any(low <= line <= high for low, high in spans)
