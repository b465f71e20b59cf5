"""Finds counts on which a wrong method gives a wrong answer, so that the learner finds out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice
from random import Random

from handscore.kinds.report.confusion import Confusion, Matrix
from handscore.kinds.report.formulas import COUNTS
from handscore.kinds.report.places import Place
from handscore.kinds.report.score_mistakes import mistakes_at
from handscore.kinds.shared.exposure import least_gap

EDGES = ("never-predicted", "perfect-class", "absent-class")
FEWEST_SAMPLES = {2: 8, 3: 10, 4: 14, 5: 20}
"""Fewer leave no room for a different TP in each class, and errors too."""

_SHARE = ("precision-recall-swapped", "wrong-class", "accuracy-instead", "over-all-samples")
MISTAKES_OF_SKILL = {
    "tp-tn": ("wrong-class", "errors-included"),
    "fp-fn": ("fp-fn-swapped", "hits-included"),
    "support": ("predicted-as-support", "hits-as-support"),
    "precision": (*_SHARE, "tn-in-denominator", "error-rate", "inverted", "jaccard"),
    "recall": (*_SHARE, "tn-in-denominator", "error-rate", "inverted", "jaccard"),
    "f1": ("arithmetic-mean", "geometric-mean", "product", "missing-factor-two", "jaccard"),
    "accuracy": ("mean-recall", "error-rate", "over-all-samples"),
    "multiclass-counts": ("other-errors-counted", "tn-only-diagonal", "fp-fn-swapped"),
    "class-accuracy": ("overall-for-class", "recall-as-accuracy", "one-vs-rest-average"),
    "macro-avg": ("macro-weighted-swapped", "micro-instead", "f1-of-averages"),
    "weighted-avg": ("macro-weighted-swapped", "weighted-by-predictions"),
    "zero-denominator": ("undefined-as-perfect", "class-left-out"),
}
_DRAWS, _FINALISTS = 1500, 4


@dataclass(frozen=True)
class Wanted:
    size: int
    lopsidedness: float
    """How many times as common the last class is as the first."""
    edge: str
    places: tuple[Place, ...]
    mistakes: frozenset[str]
    """Each must give an answer of its own on at least one of `places`."""
    both_errors: bool = False
    """Some class must have false alarms and misses, so that there are two things to tell apart."""


def find_matrix(
    available: Mapping[tuple[int, int], int], classes: int, wanted: Wanted, random: Random
) -> Matrix | None:
    """The clearest of a few matrices that the available samples can fill."""
    labels = tuple(map(str, range(classes)))

    def candidates() -> Iterator[tuple[int, Matrix]]:
        seen = set()
        for _ in range(_DRAWS):
            matrix = _draw(available, classes, wanted, random)
            if matrix is None or matrix in seen:
                continue
            seen.add(matrix)
            confusion = Confusion(labels, matrix)
            fits = _shows_edge(confusion, wanted.edge) if wanted.edge else can_tell(confusion)
            if wanted.both_errors and not any(c["fp"] and c["fn"] for c in confusion.counts):
                continue
            if fits and (muddle := _muddle(confusion, wanted.places, wanted.mistakes)) is not None:
                yield muddle, matrix

    finalists = list(islice(candidates(), _FINALISTS))
    return min(finalists, key=lambda each: each[0])[1] if finalists else None


def can_tell(confusion: Confusion) -> bool:
    """Precision and recall apart in each class, F1 clear of their mean in one, no TP twice."""
    hits = {counts["tp"] for counts in confusion.counts}
    if 0 in hits or len(hits) < len(confusion.labels):
        return False
    pairs = [
        (c["tp"] / (c["tp"] + c["fp"]), c["tp"] / (c["tp"] + c["fn"])) for c in confusion.counts
    ]
    return all(abs(p - r) > 0.0201 for p, r in pairs) and any(
        (p + r) / 2 - 2 * p * r / (p + r) > 0.0101 for p, r in pairs
    )


def _shows_edge(confusion: Confusion, edge: str) -> bool:
    if not 0 < confusion.hits < confusion.total and edge != "perfect-class":
        return False
    if confusion.has_unseen_class:
        return False
    return any(
        {
            "never-predicted": c["fn"] and not c["tp"] + c["fp"],
            "perfect-class": c["tp"] and not c["fp"] + c["fn"],
            "absent-class": c["fp"] and not c["tp"] + c["fn"],
        }[edge]
        for c in confusion.counts
    )


def _draw(
    available: Mapping[tuple[int, int], int], classes: int, wanted: Wanted, random: Random
) -> Matrix | None:
    # The odd class out is one that the model never predicts, where there is such a class.
    unpredicted = [k for k in range(classes) if (k, k) not in available]
    odd = unpredicted[0] if unpredicted else 0
    error_rate = random.uniform(0.15, 0.4)
    cells, weights = [], []
    for actual, predicted in available:
        barred = {
            "never-predicted": predicted == odd,
            "absent-class": actual == odd,
            "perfect-class": (actual == odd) != (predicted == odd),
        }
        if barred.get(wanted.edge):
            continue
        common = wanted.lopsidedness ** (actual / (classes - 1))
        share = 1 - error_rate if actual == predicted else error_rate / (classes - 1)
        cells.append((actual, predicted))
        weights.append(common * share * random.uniform(0.3, 1.7))
    if not cells:
        return None
    counts = [[0] * classes for _ in range(classes)]
    left = wanted.size
    for actual, predicted in random.choices(cells, weights, k=2 * wanted.size):
        if left and counts[actual][predicted] < available[actual, predicted]:
            counts[actual][predicted] += 1
            left -= 1
    hits = sum(counts[k][k] for k in range(classes))
    # A model that is mostly wrong would not be worth scoring.
    if left or (hits * 2 <= wanted.size and not wanted.edge):
        return None
    return tuple(map(tuple, counts))


@lru_cache(maxsize=4096)
def _muddle(
    confusion: Confusion, places: tuple[Place, ...], mistakes: frozenset[str]
) -> int | None:
    """How often wanted mistakes meet the answer or one another; None if one never shows."""
    possible, shown, muddle = set(), set(), 0
    for place in places if mistakes else ():
        gap = least_gap(0 if place.measure in COUNTS else 2)
        right = float(place.value(confusion))
        wrong = [
            (mistake.type.id, float(mistake.value))
            for mistake in mistakes_at(confusion, place)
            if mistake.type.id in mistakes and mistake.value is not None
        ]
        possible |= {type_id for type_id, _ in wrong}
        clear = [(type_id, value) for type_id, value in wrong if abs(value - right) > gap]
        shown |= {type_id for type_id, _ in clear}
        muddle += 10 * (len(wrong) - len(clear))
        muddle += sum(a != b and abs(x - y) < gap for (a, x), (b, y) in combinations(clear, 2))
    return muddle if possible <= shown else None
