"""Fresh matrices: a fitted model's where they are small, and made up where they are large."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from random import Random

from handscore.kinds.matrix.backwards import RECOVERABLE, settles
from handscore.kinds.matrix.cells import CELLS
from handscore.kinds.matrix.confused import PAIR, confused_steps
from handscore.kinds.matrix.margins import SHARES
from handscore.kinds.shared.options import (
    choose_setting,
    classes_of,
    refuse_options,
    with_stakes,
    within,
)
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import ValidationSet, rows_of
from handscore.kinds.shared.variants import Draw
from handscore.question.distinguishable import shows
from handscore.scores.confusion import ROLES, Confusion, Matrix, matrix_of
from handscore.scores.counts import Scoring
from handscore.scores.report import AVERAGED, Report

Make = Callable[..., ValidationSet]
"""Makes the exercise from its fields."""
_MOST_HELD_OUT, _MOST_MADE_UP = 150, 1_000_000
# The usual classes and samples for easy, medium and hard, and what there is to do.
_HEADINGS_FIRST = "Read the headings before the numbers."
_DRILLS = {
    "fill-matrix": (
        ((2, 12), (3, 18), (3, 28)),
        "Count them into the matrix, and mind which way round it is.",
    ),
    "read-matrix": (((2, 30), (3, 50), (4, 80)), _HEADINGS_FIRST),
    "turned-matrix": (((2, 30), (3, 50), (4, 80)), _HEADINGS_FIRST),
    PAIR: (((3, 60), (4, 80), (4, 120)), "Which two classes does it find hardest to tell apart?"),
    "report-to-counts": (
        ((2, 25), (2, 45), (3, 60)),
        "Only the report was kept. Work back to the counts.",
    ),
}
# Each with the scores that it is built from or taken for. A dot stands for the class to be found.
_MORE_SCORES = {
    "error-rate": ".fp .fn error-rate",
    "npv": ".precision .specificity .npv",
    "fpr": ".recall .specificity .fpr",
    "fnr": ".recall .fpr .fnr",
    "f2": ".precision .recall .f1 .f2",
    "micro-avg": "precision macro-avg.precision micro-avg.precision",
    "kappa": "accuracy kappa",
    "mcc": ".tp .fp .fn .tn mcc",
}
_USUAL_CLASSES = {
    "class-share": (2, 3, 4),
    "micro-avg": (3, 3, 4),
    "training-gap": (2, 2, 2),
    "mcc": (2, 2, 2),
}


def prepare(make: Make, spec: DrillSpec, random: Random) -> Draw:
    is_large = spec.size > _MOST_HELD_OUT if spec.size else spec.difficulty is Difficulty.HARD
    reading = spec.skill in ("read-matrix", "turned-matrix")
    if spec.skill not in _DRILLS or (reading and is_large and not spec.model):
        return _made_up(make, spec, random)
    return _from_a_model(make, spec, random)


def _from_a_model(make: Make, spec: DrillSpec, random: Random) -> Draw:
    from handscore.kinds.shared.fitted import fitted_for

    skill, easy = spec.skill, spec.difficulty is Difficulty.EASY
    filling, backwards = skill == "fill-matrix", skill == "report-to-counts"
    classes, size = _dimensions(spec, skill)
    fitted = fitted_for(spec, classes, random)
    pairs, labels = fitted.held_out.pairs, fitted.labels
    size = spec.size or min(size, len(pairs) * 2 // 3)
    either_way = (filling or skill == PAIR) and not easy and random.random() < 0.5
    measures = RECOVERABLE if backwards else ("fp", "fn", "precision", "recall")
    rows = random.sample(labels, 1 if easy else 2)
    scores = tuple(f"{row}.{measure}" for row in rows for measure in measures)

    def draw(random: Random) -> ValidationSet | None:
        if len(pairs) <= size:
            return None
        confusion = Confusion(labels, matrix_of(random.sample(pairs, size), classes))
        if not _suits(skill, Report(Scoring(confusion))):
            return None
        samples = fitted.held_out.pick(confusion.matrix, random) if filling else ()
        return make(
            **fitted.setting.fields,
            story=f"{fitted.origin}, then scored on {size} others, picked for practice. "
            + _DRILLS[skill][1],
            labels=labels,
            matrix=confusion.matrix,
            samples=rows_of(samples, labels),
            plot=fitted.plane if filling else None,
            ask=(CELLS,) if filling else (PAIR,) if skill == PAIR else scores,
            transpose=skill == "turned-matrix" or either_way,
            given="report" if backwards else "data",
        )

    return draw


def _dimensions(spec: DrillSpec, skill: str) -> tuple[int, int]:
    classes, size = _DRILLS[skill][0][list(Difficulty).index(spec.difficulty)]
    filling = skill == "fill-matrix"
    if spec.size:
        classes = min(classes, spec.size // (6 if filling else 7))
    classes = classes_of(spec, classes, 3 if skill == PAIR else 2, 5)
    least, most = (7 if skill == PAIR else 4) * classes, 40 if filling else _MOST_HELD_OUT
    usual = max(size, (6 if filling else 12) * classes)
    return classes, within(spec.size, usual, least, most, f"samples with {classes} classes")


def _suits(skill: str, report: Report) -> bool:
    confusion = report.confusion
    if confusion.hits * 2 <= confusion.total or not all(c["tp"] for c in confusion.counts):
        return False
    if skill == "fill-matrix":
        return confusion.hits <= 0.8 * confusion.total
    if skill == PAIR:
        pair, _ = confused_steps(report.scoring)
        # The largest cell belongs to another pair, so that a glance is not enough.
        return len(pair.also_right) == 1 and shows(pair, "one-way-only")
    rows = map(report.row, confusion.classes if skill == "report-to-counts" else ())
    return report.is_distinguishable and all(settles(row, "fp") for row in rows)


def _made_up(make: Make, spec: DrillSpec, random: Random) -> Draw:
    """Counts as an exam gives them. No setting has samples by the thousand."""
    refuse_options(spec, "model")
    skill, level = spec.skill, list(Difficulty).index(spec.difficulty)
    usual = _USUAL_CLASSES.get(skill, (2, 2, 3))[level]
    classes = classes_of(spec, usual, 2, 5)
    setting = choose_setting(
        with_stakes(spec, 2, random) if classes == 2 else spec, classes, random
    )
    # A new score is learnt on small counts.
    is_large = level > (skill in _MORE_SCORES)
    size = 100 * random.randint(12, 120) if is_large else 50 * (classes + level)
    size = within(spec.size, size, 12 * classes, _MOST_MADE_UP, f"samples with {classes} classes")
    labels, is_bare = setting.labels[:classes], skill == "bare-matrix"
    coded = not is_bare or level < 2
    order = [*range(classes)]
    if is_bare:
        # The class to be found is coded 1.
        order = order[::-1] if coded else sorted(order, key=labels.__getitem__)
    is_turned = (is_bare or skill == "class-share") and level > 0 and random.random() < 0.3
    ask, task = _asked_of(skill, level, labels, random)

    def draw(random: Random) -> ValidationSet | None:
        weights = [random.uniform(1, 2) * (2 if k else 1) for k in order]
        error_rates = [random.uniform(0.05, 0.45 if k == 0 else 0.3) for k in order]
        matrix = _counts(size, weights, error_rates, random)
        learnt = [rate * random.uniform(0, 0.5) for rate in error_rates]
        exercise = make(
            **setting.fields | {"credit": "Synthetic data: the counts are made up."},
            story=f"A model was scored on {size:,} {setting.plural}. {task}",
            labels=tuple(labels[k] for k in order),
            matrix=matrix,
            training=_counts(3 * size, weights, learnt, random) if skill == "training-gap" else (),
            ask=ask,
            transpose=is_turned or skill == "turned-matrix",
            given="array" if is_bare else "data",
            coded=coded,
        )
        return exercise if Report(Scoring(exercise.confusion)).is_distinguishable else None

    return draw


def _asked_of(
    skill: str, level: int, labels: Sequence[str], random: Random
) -> tuple[tuple[str, ...], str]:
    """The blanks, and what there is to do."""
    first = labels[0]
    if skill in _MORE_SCORES:
        names = _MORE_SCORES[skill].split()
        return tuple(first * name.startswith(".") + name for name in names), _HEADINGS_FIRST
    if skill == "class-share":
        shares = zip(random.sample(labels, 2), SHARES, strict=True)
        return tuple(map(".".join, shares)), "Add up a row or a column for each share."
    if skill == "training-gap":
        scores = [f"{first}.{measure}" for measure in ("recall", "precision")[:level]]
        return (*scores, "accuracy"), "It was fitted on three times as many. Score it on both."
    if skill != "bare-matrix":
        scores = [f"{label}.{m}" for label in random.sample(labels, 2) for m in AVERAGED]
        return (*scores, "accuracy"), _HEADINGS_FIRST
    if level == 2:
        return (*AVERAGED, "support", "accuracy", "macro-avg"), "Write its report from the array."
    measures = (*ROLES, "precision", "recall", *("f1",) * level)
    ask = (*(f"{first}.{measure}" for measure in measures), *("accuracy",) * level)
    return ask, f"scikit-learn prints its matrix with no names. The positive class is {first}."


def _counts(
    size: int, weights: Sequence[float], error_rates: Sequence[float], random: Random
) -> Matrix:
    rows = []
    for k, support in enumerate(_split(size, weights)):
        errors = round(support * error_rates[k])
        row = _split(errors, [random.uniform(1, 4) for _ in weights[1:]])
        rows.append((*row[:k], support - errors, *row[k:]))
    return tuple(rows)


def _split(count: int, weights: Sequence[float]) -> list[int]:
    ends = [round(count * each / sum(weights)) for each in accumulate(weights, initial=0.0)]
    return [end - start for start, end in pairwise(ends)]
