"""Wrong ways to a count or to a sample's tag, likeliest first."""

from collections.abc import Iterator
from fractions import Fraction

from handscore.kinds.report.confusion import ROLES, Confusion, role_of
from handscore.kinds.report.formulas import class_value, name_of
from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.question.key import DARK, Mistake, Spotlight

OPPOSITE = {"tp": "tn", "tn": "tp", "fp": "fn", "fn": "fp"}
# With more classes than this, some other class fits almost any number.
MOST_RIVALS = 4


def mistake(
    type_id: str, value: Fraction | float | str | None, feedback: str, lit: Spotlight = DARK
) -> Mistake:
    return Mistake(MISTAKE_TYPES[type_id], value, feedback, lit)


def rivals(confusion: Confusion, k: int) -> list[int]:
    """The classes that a learner may have answered for instead: the nearest rows."""
    others = confusion.others(k)
    if len(others) <= MOST_RIVALS:
        return others
    return [other for other in others if abs(other - k) == 1]


def count_mistakes(confusion: Confusion, k: int, measure: str) -> Iterator[Mistake]:
    name, label = name_of(measure), confusion.labels[k]
    roles = ("tp", "fn") if measure == "support" else (measure,)
    lit = confusion.lit(k, *roles)
    if measure == "support":
        asks = f"Support counts all the {confusion.plural} that really are {label}."
        wrong_ways = _support_mistakes(confusion, k)
    else:
        asks = f"{name} counts the {confusion.described(k, measure)}."
        wrong_ways = (_error_mistakes if measure[0] == "f" else _hit_mistakes)(
            confusion, k, measure
        )
    for type_id, value, said in wrong_ways:
        yield mistake(type_id, value, f"{said} {asks}", lit)
    for other in rivals(confusion, k):
        said = f"That is {name} for {confusion.labels[other]}."
        value = int(class_value(confusion, other, measure))
        yield mistake("wrong-class", value, f"{said} {asks}", lit)
    right = int(class_value(confusion, k, measure))
    for value in (right - 1, right + 1):
        if value >= 0:
            yield mistake("miscount", value, f"That is one off, so count again. {asks}", lit)


WrongWays = Iterator[tuple[str, int, str]]


def _error_mistakes(confusion: Confusion, k: int, role: str) -> WrongWays:
    counts, other_role = confusion.counts[k], OPPOSITE[role]
    nickname = "the misses" if other_role == "fn" else "the false alarms"
    yield "fp-fn-swapped", counts[other_role], f"That counts {nickname}, {name_of(other_role)}."
    if len(confusion.labels) > 2:
        errors = confusion.total - confusion.hits
        said = f"That takes in mix-ups that have nothing to do with {confusion.labels[k]}."
        yield "other-errors-counted", errors - counts[other_role], said
        if errors - counts[other_role] != counts[role]:
            yield "other-errors-counted", errors, said
        cells = [confusion.matrix[a][p] for a, p in confusion.cells(k, role)]
        for count in {*cells} - {0} if len(cells) <= MOST_RIVALS else ():
            yield "one-cell-only", count, "That counts only one of the other classes."
    yield "hits-included", counts[role] + counts["tp"], "That takes in the hits, TP, as well."


def _hit_mistakes(confusion: Confusion, k: int, role: str) -> WrongWays:
    counts, label = confusion.counts[k], confusion.labels[k]
    if role == "tn" and len(confusion.labels) > 2:
        said = "That counts only the other classes' hits, but a mix-up between them is a TN too."
        yield "tn-only-diagonal", confusion.hits - counts["tp"], said
    other_role = name_of(OPPOSITE[role])
    said = f"That is {other_role}. In this row {label} is the positive class."
    yield "wrong-class", counts[OPPOSITE[role]], said
    # Everything on one side of the truth, whatever it was called.
    error = "fn" if role == "tp" else "fp"
    said = f"That takes in the {name_of(error)} as well, which were called wrongly."
    yield "errors-included", counts[role] + counts[error], said


def _support_mistakes(confusion: Confusion, k: int) -> WrongWays:
    counts = confusion.counts[k]
    said = f"That counts the {confusion.plural} called {confusion.labels[k]}."
    yield "predicted-as-support", counts["tp"] + counts["fp"], said
    yield "hits-as-support", counts["tp"], "That leaves out the ones that the model missed."


def tag_mistakes(
    confusion: Confusion, actual: int, predicted: int, k: int, lit: Spotlight
) -> Iterator[Mistake]:
    right, labels = role_of(actual, predicted, k), confusion.labels
    facts = f"This {confusion.noun} is {labels[actual]} and was called {labels[predicted]}."
    for role in ROLES:
        if role == right:
            continue
        if role == OPPOSITE[right]:
            type_id = "fp-fn-swapped" if role[0] == "f" else "wrong-class"
        elif k not in (actual, predicted) and actual != predicted:
            type_id = "other-errors-counted"
        else:
            type_id = "right-wrong-swapped"
        means = f"{name_of(role)} is for {confusion.described(k, role)}."
        yield mistake(type_id, name_of(role), f"{means} {facts}", lit)
