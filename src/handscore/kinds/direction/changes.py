"""Things that can happen to a classifier or its data, and the matrices that each can lead to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from handscore.scores.four_counts import FourCounts

Outcomes = Callable[[FourCounts, int], Iterator[FourCounts]]


@dataclass(frozen=True)
class Change:
    """Its sentences have gaps for {plural}, {noun}, {positive}, {negative} and {amount}."""

    said: str
    effect: str
    """What it does to the four counts."""
    outcomes: Outcomes
    amount: int = 0
    """The usual one; 0 where the change has no size."""
    way: int = 0
    """Where the threshold moves by no known distance: 1 for up, and −1 for down."""
    keeps_roc: bool = False


def _called_less(counts: FourCounts, _: int) -> Iterator[FourCounts]:
    """The simplest first. A ratio of sums of counts is at its extremes when none or all cross."""
    tp, fp, fn, tn = counts
    usual = min(tp, 2), min(fp, 5)
    for hits, alarms in ((1, 0), (0, 1), usual, (0, 0), (tp, 0), (0, fp), (tp, fp)):
        yield FourCounts(tp - hits, fp - alarms, fn + hits, tn + alarms)


def _called_more(counts: FourCounts, amount: int) -> Iterator[FourCounts]:
    return map(_flipped, _called_less(_flipped(counts), amount))


def _flipped(counts: FourCounts) -> FourCounts:
    return FourCounts(counts.fn, counts.tn, counts.tp, counts.fp)


def _swapped(counts: FourCounts) -> FourCounts:
    return FourCounts(*reversed(counts))


def _added(role: str, counts: FourCounts, amount: int) -> Iterator[FourCounts]:
    yield counts._replace(**{role: getattr(counts, role) + amount})


def _multiplied(roles: str, counts: FourCounts, amount: int) -> Iterator[FourCounts]:
    yield counts._replace(**{role: getattr(counts, role) * amount for role in roles.split()})


def _adding(role: str, actual: str, called: str) -> Change:
    return Change(
        f"{{amount}} more {{plural}} are scored. All are {{{actual}}}, and all are called "
        f"{{{called}}}.",
        f"The new {{plural}} are all {role.upper()}. The other three counts do not change.",
        partial(_added, role),
        amount=100,
    )


_LOWERED = "FN can only turn into TP, and TN into FP. You do not know how many of each do."
CHANGES = {
    "raise-threshold": Change(
        "The threshold is raised, so it takes a higher score to be called {positive}.",
        "TP can only turn into FN, and FP into TN. You do not know how many of each do.",
        _called_less,
        way=1,
        keeps_roc=True,
    ),
    "lower-threshold": Change(
        "The threshold is lowered, so a lower score is enough to be called {positive}.",
        _LOWERED,
        _called_more,
        way=-1,
        keeps_roc=True,
    ),
    "weight-up": Change(
        "The model is trained again, with more weight on {positive}. Suppose that it still says "
        "{positive} wherever it did before.",
        f"That acts like a lower threshold. {_LOWERED}",
        _called_more,
        way=-1,
    ),
    "add-tp": _adding("tp", "positive", "positive"),
    "add-fp": _adding("fp", "negative", "positive"),
    "add-fn": _adding("fn", "positive", "negative"),
    "add-tn": _adding("tn", "negative", "negative"),
    "rarer": Change(
        "The positive class becomes rarer: there are {amount} times as many {plural} that are "
        "{negative}. The model gets the same share of them right.",
        "FP and TN both grow {amount} times. TP and FN do not change.",
        partial(_multiplied, "fp tn"),
        amount=10,
        keeps_roc=True,
    ),
    "commoner": Change(
        "The positive class becomes commoner: there are {amount} times as many {plural} that are "
        "{positive}. The model finds the same share of them.",
        "TP and FN both grow {amount} times. FP and TN do not change.",
        partial(_multiplied, "tp fn"),
        amount=10,
        keeps_roc=True,
    ),
    "copy-all": Change(
        "By mistake, every {noun} is entered {amount} times.",
        "All four counts grow {amount} times.",
        partial(_multiplied, "tp fp fn tn"),
        amount=2,
        keeps_roc=True,
    ),
    "swap-classes": Change(
        "The classes swap roles: {negative} is now the positive class. No call changes.",
        "TP and TN change places, and so do FP and FN.",
        lambda counts, _: iter([_swapped(counts)]),
    ),
    "flip-calls": Change(
        "A bug turns every call round: {positive} becomes {negative}, and {negative} becomes "
        "{positive}.",
        "TP and FN change places, and so do FP and TN.",
        lambda counts, _: iter([_flipped(counts)]),
    ),
}

_TYPICAL = FourCounts(12, 6, 4, 38)
ANY_MATRICES = (_TYPICAL, _swapped(_TYPICAL), _flipped(_TYPICAL))
"""With no matrix given: between them, these show every move that a change can make."""


def leads_to(name: str, before: FourCounts, after: FourCounts) -> bool:
    """Whether the change, of some size, turns one matrix into the other."""
    tp, fp, fn, tn = (new - old for old, new in zip(before, after, strict=True))
    if way := CHANGES[name].way:
        return tp + fn == 0 == fp + tn and min(way * fn, way * tn) >= 0
    return after in CHANGES[name].outcomes(before, size_of(before, after))


def size_of(before: FourCounts, after: FourCounts) -> int:
    """The `amount` of a change that multiplies counts."""
    return max(new // old for old, new in zip(before, after, strict=True))
