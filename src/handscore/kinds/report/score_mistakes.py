"""Wrong ways to a score or an average, likeliest first."""

import math
from collections.abc import Iterator
from fractions import Fraction

from handscore.kinds.report import formulas
from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.count_mistakes import count_mistakes, mistake, rivals
from handscore.kinds.report.formulas import COUNTS, RATIOS, class_value, divided, name_of
from handscore.kinds.report.places import Place
from handscore.question.key import DARK, Mistake, Spotlight

_OTHER_SCORE = {"precision": "recall", "recall": "precision"}
WrongWays = Iterator[tuple[str, Fraction | float | None, str]]


def mistakes_at(confusion: Confusion, place: Place) -> tuple[Mistake, ...]:
    k, measure, lit = place.k, place.measure, DARK
    if k is None and place.average:
        wrong_ways = _average_mistakes(confusion, place.average, measure)
    elif k is None:
        wrong_ways = _overall_mistakes(confusion)
        lit = Spotlight(frozenset((each, each) for each in confusion.classes))
    elif measure in COUNTS:
        return tuple(count_mistakes(confusion, k, measure))
    elif measure == "f1":
        wrong_ways = _f1_mistakes(confusion, k)
    elif measure == "accuracy":
        wrong_ways, lit = _class_accuracy_mistakes(confusion, k), confusion.lit(k, "tp", "tn")
    else:
        wrong_ways = _share_mistakes(confusion, k, measure)
        lit = confusion.lit(k, *RATIOS[measure].below)
    found = [mistake(type_id, value, said, lit) for type_id, value, said in wrong_ways]
    if right := place.value(confusion):
        said = "That is the share that went wrong. This score is the share that went right."
        found.append(mistake("error-rate", 1 - right, said, lit))
        said = "That fraction is upside down. The part goes on top, so a score is never above 1."
        found.append(mistake("inverted", 1 / right, said, lit))
    # Only the other score can truly be undefined; elsewhere None is a wrong way that fails.
    return tuple(m for m in found if m.value is not None or m.type.id == "precision-recall-swapped")


def _share_mistakes(confusion: Confusion, k: int, measure: str) -> WrongWays:
    counts, label, plural = confusion.counts[k], confusion.labels[k], confusion.plural
    tp, swapped = counts["tp"], _OTHER_SCORE[measure]
    about = {
        "precision": f"the {plural} called {label}",
        "recall": f"the {plural} that are {label}",
    }
    asks = f"{measure.capitalize()} asks about {about[measure]}."
    yield (
        "precision-recall-swapped",
        RATIOS[swapped].of(counts),
        f"That divides by {about[swapped]}, which gives {swapped}. {asks}",
    )
    if RATIOS[measure].of(counts) is None:
        yield "undefined-as-perfect", 1, f"No errors is not the same as all right. {asks}"
    yield from _other_classes(confusion, k, measure, asks)
    if len(confusion.labels) == 2:
        # Taking the top-left cell as TP keeps the FP and FN cells, so the scores cross over.
        said = f"That takes the hits for {confusion.rest(k)} as TP. {asks}"
        yield "wrong-class", class_value(confusion, 1 - k, swapped), said
    yield from _accuracy_instead(confusion, k, asks)
    yield "over-all-samples", divided(tp, confusion.total), f"That divides by all {plural}. {asks}"
    yield "tn-in-denominator", divided(tp, tp + counts["tn"]), f"That divides by TP + TN. {asks}"
    yield "jaccard", _jaccard(confusion, k), f"That divides by TP + FP + FN. {asks}"


def _f1_mistakes(confusion: Confusion, k: int) -> WrongWays:
    precision, recall, f1 = (class_value(confusion, k, score) for score in formulas.AVERAGED)
    asks = "F1 is their harmonic mean, which stays nearer the lower one."
    both = "precision and recall"
    yield "arithmetic-mean", (precision + recall) / 2, f"That is the plain mean of {both}. {asks}"
    yield (
        "missing-factor-two",
        f1 / 2,
        f"That leaves out the 2 on top. F1 always lies between {both}.",
    )
    yield (
        "product",
        precision * recall,
        f"That only multiplies {both}. Double the product, then divide by their sum.",
    )
    yield (
        "geometric-mean",
        math.sqrt(precision * recall),
        f"That is the geometric mean of {both}. {asks}",
    )
    said = "That is TP / (TP + FP + FN), the Jaccard index. F1 counts TP twice, above and below."
    yield "jaccard", _jaccard(confusion, k), said
    asks = f"F1 combines {both} for {confusion.labels[k]}."
    yield from _other_classes(confusion, k, "f1", asks)
    yield from _accuracy_instead(confusion, k, asks)
    said = f"That divides TP by all {confusion.plural}. {asks}"
    yield "over-all-samples", divided(confusion.counts[k]["tp"], confusion.total), said


def _class_accuracy_mistakes(confusion: Confusion, k: int) -> WrongWays:
    label, plural = confusion.labels[k], confusion.plural
    asks = f"Accuracy for {label} counts both TP and TN as right, out of all {plural}."
    yield (
        "overall-for-class",
        formulas.overall_accuracy(confusion),
        f"That is the overall accuracy. For {label} against the rest, a mix-up between two other "
        "classes still counts as right.",
    )
    said = f"That looks only at the {plural} that are {label}, which gives recall. {asks}"
    yield "recall-as-accuracy", class_value(confusion, k, "recall"), said
    tp = confusion.counts[k]["tp"]
    yield "over-all-samples", divided(tp, confusion.total), f"That leaves out TN. {asks}"
    yield "jaccard", _jaccard(confusion, k), f"That leaves TN out, above and below. {asks}"
    yield from _other_classes(confusion, k, "accuracy", asks)


def _overall_mistakes(confusion: Confusion) -> WrongWays:
    asks = f"Accuracy counts every {confusion.noun} once: the hits of all classes, over the total."
    for type_id, measure, plural in (
        ("one-vs-rest-average", "accuracy", "accuracies"),
        ("mean-recall", "recall", "recalls"),
    ):
        value = formulas.average_value(confusion, "macro-avg", measure)
        yield type_id, value, f"That is the mean of the classes' {plural}. {asks}"
    for k in [0, *rivals(confusion, 0)]:
        said = f"That counts only the hits for {confusion.labels[k]}. {asks}"
        yield "over-all-samples", divided(confusion.counts[k]["tp"], confusion.total), said


def _average_mistakes(confusion: Confusion, average: str, measure: str) -> WrongWays:
    macro = average == "macro-avg"
    asks = (
        "The macro average gives every class the same weight."
        if macro
        else "The weighted average weights each class by its support."
    )
    yield (
        "macro-weighted-swapped",
        formulas.average_value(confusion, "weighted-avg" if macro else "macro-avg", measure),
        f"That weights the classes {'by their support' if macro else 'equally'}. {asks}",
    )
    if measure == "f1":
        averages = [formulas.average_value(confusion, average, score) for score in _OTHER_SCORE]
        said = "That is the F1 of the averaged precision and recall. Average the classes' own F1."
        yield "f1-of-averages", formulas.harmonic_mean(averages), said
    else:
        swapped = _OTHER_SCORE[measure]
        said = f"That averages the {swapped} column. This blank is under {measure}."
        yield "precision-recall-swapped", formulas.average_value(confusion, average, swapped), said
    values = formulas.class_values(confusion, measure)
    weights = formulas.weights_of(confusion, average)
    defined = [RATIOS[measure].of(counts) is not None for counts in confusion.counts]
    for kept in ([value > 0 for value in values], defined):
        said = "That leaves out a class that scores 0. It still counts, and pulls the average down."
        kept_weights = [weight * keep for weight, keep in zip(weights, kept, strict=True)]
        yield "class-left-out", formulas.weighted_mean(values, kept_weights), said
    said = f"That pools all {confusion.plural}: the micro average, which equals accuracy. {asks}"
    yield "micro-instead", formulas.overall_accuracy(confusion), said
    if not macro:
        called = [counts["tp"] + counts["fp"] for counts in confusion.counts]
        said = f"That weights each class by how often it was predicted. {asks}"
        yield "weighted-by-predictions", formulas.weighted_mean(values, called), said


def _other_classes(confusion: Confusion, k: int, measure: str, asks: str) -> WrongWays:
    for other in rivals(confusion, k):
        said = f"That is {name_of(measure)} for {confusion.labels[other]}. {asks}"
        yield "wrong-class", class_value(confusion, other, measure), said


def _accuracy_instead(confusion: Confusion, k: int, asks: str) -> WrongWays:
    said = f"That is accuracy, which takes in every {confusion.noun}. {asks}"
    yield "accuracy-instead", formulas.overall_accuracy(confusion), said
    yield "accuracy-instead", class_value(confusion, k, "accuracy"), said


def _jaccard(confusion: Confusion, k: int) -> Fraction | None:
    counts = confusion.counts[k]
    return divided(counts["tp"], confusion.total - counts["tn"])
