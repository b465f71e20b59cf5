"""Makes the predictions speak of the same classes as the true labels, or says why they cannot."""

import re
from collections.abc import Collection

from handscore.question.errors import InputError
from handscore.tables.cells import is_fraction, is_number, quoted, squashed, words_of
from handscore.tables.choices import Choices, one_of
from handscore.tables.labels import check_class_count, in_order, label_in
from handscore.tables.predictions import HIGH, LOW, Predictions, needs_threshold

Names = dict[str, str]
_NEGATIVE_AND_POSITIVE = (
    ("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y"), ("neg", "pos"),
    ("negative", "positive"),
)  # fmt: skip


def match_sides(
    true: Collection[str],
    predicted: Collection[str],
    predictions: Predictions,
    headers: list[str],
    choices: Choices,
    notes: list[str],
) -> tuple[Names, Names]:
    """New names for true labels, and for predicted ones."""
    true_name, name = headers[predictions.true], headers[predictions.columns[0]]
    fractions = [label for label in true if is_fraction(label) and label not in predicted]
    if len(fractions) > len(true) / 2 and len(true) > 2:
        raise InputError(
            f'"{true_name}" holds measurements such as {quoted(fractions[:2])}, not classes. '
            "Name the column of true labels with --true."
        )
    check_class_count(true, f'"{true_name}" holds')
    if predictions.threshold is not None:
        negative, positive = _two_classes(in_order(true), name, choices.positive)
        notes.append(f'Called "{positive}" where "{name}" is {predictions.threshold:g} or more.')
        return {}, {HIGH: positive, LOW: negative}
    if predictions.classes:
        notes.append("Each prediction is the class with the largest score.")
        return _by_column(true, predictions.classes, bool(choices.pred), notes)
    return _by_label(true, predicted, true_name, name, notes)


def _two_classes(labels: list[str], column: str, wanted: str) -> tuple[str, str]:
    if len(labels) > 2:
        raise InputError(
            f"one column of scores can choose between two classes, but the true labels are "
            f"{quoted(labels)}. Give a column of scores for each class, with a --pred for each."
        )
    folded = {label.casefold(): label for label in labels}
    usual = next((pair for pair in _NEGATIVE_AND_POSITIVE if folded.keys() <= set(pair)), ())
    labels = [folded.get(each, each) for each in usual] or labels
    if len(labels) < 2:
        raise InputError(f"every true label is {quoted(labels)}, so the other class has no name.")
    if wanted:
        found = [label for label in labels if label == label_in(wanted)] or [
            label for label in labels if label.casefold() == wanted.casefold()
        ]
        if not found:
            raise InputError(f'--positive: "{wanted}" is not a class. Give {quoted(labels, "or")}.')
    else:
        # The column may name its class, as prob_dolomite does; y_score does not name "y".
        words = " ".join(re.sub(r"(\d+)", r" \1", " ".join(words_of(column))).split())
        found = [label for label in labels if f" {words}".endswith(f" {' '.join(words_of(label))}")]
        found = sorted(found, key=len)[-1:] or labels[1:] * bool(usual)
    if not found:
        raise one_of("positive", f'Which class does a high "{column}" stand for?', labels)
    return labels[1 - labels.index(found[0])], found[0]


def _by_column(
    true: Collection[str], classes: tuple[str, ...], order_is_given: bool, notes: list[str]
) -> tuple[Names, Names]:
    # A column's name often cannot hold a label's spaces or capitals.
    by_spelling = {
        squashed(label): label for label in true if not is_number(label) and label not in classes
    }
    names = {
        each: each if each in true else by_spelling.get(squashed(each), each)
        for each in map(label_in, classes)
    }
    if set(names.values()) & set(true):
        if lacking := [label for label in true if label not in names.values()]:
            notes.append(f"No column scores {quoted(lacking)}, so that is never predicted.")
        return {}, names
    for start in (0, 1):
        codes = {str(code): label_in(name) for code, name in enumerate(classes, start)}
        # Without its lowest or highest code, a numbering could start from either 0 or 1.
        if set(true) <= codes.keys() and ("0" in true or str(len(classes)) in true):
            # Codes follow the names' alphabetical order as often as they follow the columns.
            if not order_is_given and list(classes) not in (
                in_order(classes),
                sorted(classes, key=str.casefold),
            ):
                raise InputError(
                    f"the true labels are codes, and nothing says which of {quoted(classes)} has "
                    f"which. Give a --pred for each score column, from that of code {start} on."
                )
            pairs = [f"{code} = {name}" for code, name in codes.items()]
            notes.append(f"Took the true codes in the order of the columns: {quoted(pairs)}.")
            return codes, {}
    raise InputError(
        f"the score columns are for {quoted(classes)}, but the true labels are "
        f"{quoted(in_order(true))}. Name each column after its class."
    )


def _by_label(
    true: Collection[str], predicted: Collection[str], true_name: str, name: str, notes: list[str]
) -> tuple[Names, Names]:
    unknown = [label for label in predicted if label not in true]
    fractions = [label for label in unknown if is_fraction(label)]
    if fractions and not any(map(is_fraction, true)):
        raise needs_threshold(name, fractions)
    if len(true) <= 2 and sum(map(is_number, unknown)) > 5:
        raise needs_threshold(name, unknown)
    check_class_count({**dict.fromkeys(true), **dict.fromkeys(predicted)}, f'with "{name}", it has')
    if len(unknown) < len(predicted):
        return {}, {}
    for side, (words, codes) in enumerate(((true, predicted), (predicted, true))):
        digits = {word: {"true": "1", "false": "0"}.get(word.casefold(), "") for word in words}
        if all(digits.values()) and set(codes) <= {"0", "1"}:
            notes.append("Counted True as 1 and False as 0.")
            return ({}, digits) if side else (digits, {})
    if len(true) + len(predicted) > 2:
        raise InputError(
            f'"{true_name}" and "{name}" share no label: one has {quoted(in_order(true)[:4])}, '
            f"the other {quoted(in_order(predicted)[:4])}. Spell the classes alike in both, or "
            "choose other columns with --true and --pred."
        )
    return {}, {}
