"""Where a table's predictions are: a column of labels, one of scores, or a column per class."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from handscore.question.errors import InputError
from handscore.tables.cells import is_fraction, number_in, quoted, squashed, words_of
from handscore.tables.choices import Answer, Choices, Side, Undecided, either
from handscore.tables.columns import Columns
from handscore.tables.headings import COUNT, SCORE, aptness, is_score_name
from handscore.tables.labels import Pair, label_in
from handscore.tables.worksheet import Row

HIGH, LOW = "high", "low"
_PIECES = re.compile(r"([\s_.:=()\[\]])")


@dataclass(frozen=True)
class Predictions:
    true: int
    columns: tuple[int, ...]
    threshold: float | None = None
    classes: tuple[str, ...] = ()
    """The class of each column, where there is a column per class."""
    counts: int | None = None
    """The column that says how many samples each row stands for, as in R's `Freq`."""

    @property
    def labelled(self) -> list[int]:
        """The columns that hold labels."""
        return sorted({self.true, *self.columns[: self.are_labels]})

    @property
    def are_labels(self) -> bool:
        return self.threshold is None and not self.classes

    def reader(self) -> Callable[[Row], Pair]:
        """Gives a row's true and predicted label as typed, or "" for one that is missing."""
        true, first, threshold = self.true, self.columns[0], self.threshold

        def by_threshold(row: Row) -> Pair:
            score = number_in(row[first])
            assert threshold is not None
            return row[true], "" if score is None else HIGH if score >= threshold else LOW

        def by_largest(row: Row) -> Pair:
            scores = [s for k in self.columns if (s := number_in(row[k])) is not None]
            complete = len(scores) == len(self.columns)
            return row[true], self.classes[scores.index(max(scores))] if complete else ""

        if self.are_labels:
            return itemgetter(true, first)
        return by_largest if self.classes else by_threshold


def find_predictions(columns: Columns, choices: Choices) -> Predictions:
    predictions = _predictions(columns, choices)
    return replace(predictions, counts=_counts(columns, predictions, choices))


def has_predictions(columns: Columns, choices: Choices) -> bool:
    """Whether any column might hold them, whatever it is called."""
    true = columns.true_column(choices)
    try:
        _predictions(columns, choices)
    except Undecided as undecided:
        labels = set(map(label_in, columns.values(true)))
        return undecided.option != "pred" or any(
            aptness(name, Side.PREDICTED) or set() < set(map(label_in, columns.values(k))) <= labels
            for k, name in enumerate(columns.header)
            if k != true
        )
    return True


def _predictions(columns: Columns, choices: Choices) -> Predictions:
    true, threshold = columns.true_column(choices), choices.threshold
    if threshold is not None and not math.isfinite(threshold):
        raise InputError("--threshold: give an ordinary number, such as 0.5.")
    named = tuple(dict.fromkeys(columns.find(name, "pred") for name in choices.pred))
    if true in named:
        raise InputError("--true and --pred name the same column. Give each its own.")
    if len(named) > 1:
        if threshold is not None:
            raise InputError("--threshold goes with one column of scores. Give one --pred.")
        return Predictions(true, named, classes=_classes([columns.header[k] for k in named]))
    others = [k for k in range(len(columns.header)) if k != true and columns.values(k)]
    # Half-star ratings are classes, and then the true column has fractions too.
    has_fractions = sum(map(is_fraction, columns.values(true)[:-3])) or true in columns.fractional
    scores = [k for k in others if k in columns.fractional and not has_fractions]
    found = list(named)
    if not found and threshold is None:
        plain = [k for k in others if k not in scores and not _says_score(columns, k)]
        found = columns.named_for(Side.PREDICTED, plain)
        if len(found) > 1 and true not in columns.numeric:
            # Weka has "predicted" for the class, and "prediction" for its probability.
            found = [k for k in found if k not in columns.numeric]
        if not found and (per_class := _per_class(columns, true)):
            return per_class
    if not found:
        numeric = [k for k in others if k in columns.numeric and is_score_name(columns.header[k])]
        found = [k for k in numeric if k in scores] or numeric
    if len(found) != 1:
        raise columns.which(
            "pred",
            "the predictions",
            others,
            "Name it with --pred. If there is none, `handscore new FILE --model knn --out DIR` "
            "fits a classifier on the other columns.",
        )
    if threshold is None and found[0] in scores:
        raise needs_threshold(columns.names[found[0]], columns.values(found[0]))
    if threshold is not None and found[0] not in columns.numeric:
        raise InputError(f'"{columns.names[found[0]]}" holds no scores. Leave --threshold out.')
    return Predictions(true, (found[0],), threshold)


def needs_threshold(name: str, examples: Sequence[str]) -> Undecided:
    return Undecided(
        "threshold",
        f'"{name}" holds scores such as {quoted(examples[:2])}, not classes. From which score '
        "up is a sample called positive?",
        "Give a threshold, such as --threshold 0.5.",
    )


def _counts(columns: Columns, predictions: Predictions, choices: Choices) -> int | None:
    if choices.counts:
        return None if choices.counts == "none" else columns.find(choices.counts, "counts")
    used = (predictions.true, *predictions.columns)
    for k in columns.numeric:
        name, values = squashed(columns.header[k]), columns.values(k)
        numbering = [number_in(value) for value in values[:3]] in ([0, 1, 2], [1, 2, 3])
        if k in used or name not in COUNT or (numbering and name == "n"):
            continue
        pairs = [predictions.reader()(row) for _, row in columns.preview.rows]
        if len(set(pairs)) == len(pairs):
            return k
        if name != "n":
            raise either(
                f'Does "{columns.names[k]}" say how many samples each row stands for?',
                Answer("Yes", "counts", columns.names[k]),
                Answer("No: each row is one sample", "counts", "none"),
            )
    return None


def _says_score(columns: Columns, column: int) -> bool:
    return column in columns.numeric and bool(SCORE & set(words_of(columns.header[column])))


def _per_class(columns: Columns, true: int) -> Predictions | None:
    """Columns that are named after the classes, or are named alike and add up to 1."""
    labels = {squashed(label_in(cell)) for cell in columns.values(true)}
    numeric = [k for k in columns.numeric if k != true and columns.header[k]]
    alike = defaultdict(list)
    for k in numeric:
        words = words_of(columns.header[k])
        for end in (0, -1):
            if words and is_score_name(words[end]):
                alike[end, words[end]].append(k)
    shares = [k for k in numeric if all(0 <= (number_in(v) or 0) <= 1 for v in columns.values(k))]
    by_name = [k for k in numeric if squashed(columns.header[k]) in labels]
    for group in (*alike.values(), shares, by_name):
        # Whole numbers beside a row for each class are the counts of a matrix.
        like_counts = len(labels) == len(columns.values(true)) and not {*group} & {
            *columns.fractional
        }
        if len(group) < 2 or like_counts:
            continue
        classes = _classes([columns.header[k] for k in group])
        matches = len(labels & set(map(squashed, classes)))
        sums = [sum(number_in(row[k]) or 0 for k in group) for _, row in columns.preview.rows[:40]]
        add_up = sum(abs(total - 1) < 0.03 for total in sums) * 2 > len(sums)
        fits = (add_up or matches) if group in alike.values() else (matches + add_up > 1)
        if fits and len(set(classes)) == len(classes):
            return Predictions(true, tuple(group), classes=classes)
    return None


def _classes(names: list[str]) -> tuple[str, ...]:
    """What is left of each name without the words for a score that all of them start or end in."""
    pieces = [_PIECES.split(name) for name in names]
    for end in (0, -1):
        while all(len(each) > 1 and each[end] == pieces[0][end] for each in pieces):
            piece = pieces[0][end]
            if words_of(piece) and not is_score_name(piece) and piece not in ("y", "class", "for"):
                break
            pieces = [each[:-1] if end else each[1:] for each in pieces]
    classes = ["".join(each) for each in pieces]
    if all(re.fullmatch(r"(p|prob|proba|pred|score|logit)\d+", name) for name in classes):
        return tuple(re.sub(r"\D", "", name) for name in classes)
    return tuple(classes)
