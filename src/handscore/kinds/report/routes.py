"""How each blank of a report follows from earlier ones."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from handscore.kinds.report import formulas
from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.count_mistakes import OPPOSITE
from handscore.kinds.report.formulas import RATIOS, divided
from handscore.kinds.report.places import Place
from handscore.question.key import Route

Compute = Callable[[Sequence[Fraction]], Fraction | None]


def routes_to(confusion: Confusion, place: Place) -> tuple[Route, ...]:
    if place.k is None:
        found = _summary_routes(confusion, place)
    else:
        found = [
            ([Place(measure, place.k) for measure in measures], compute)
            for measures, compute in _row_routes(confusion.total, place.measure)
        ]
        if len(confusion.labels) == 2 and place.k == 1 and place.measure in OPPOSITE:
            found.append(_mirrored(confusion, place.measure))
    return tuple(
        Route(tuple(each.id(confusion) for each in inputs), compute) for inputs, compute in found
    )


def _row_routes(total: int, measure: str) -> list[tuple[Sequence[str], Compute]]:
    shortcuts: dict[str, tuple[Sequence[str], Compute]] = {
        "tn": (("tp", "fp", "fn"), lambda counts: Fraction(total - sum(counts))),
        "support": (("tp", "fn"), lambda counts: Fraction(sum(counts))),
        "recall": (("tp", "support"), lambda counts: divided(*counts)),
        "f1": (("precision", "recall"), formulas.harmonic_mean),
        "accuracy": (("tp", "tn"), lambda counts: divided(sum(counts), total)),
    }
    routes = [shortcuts[measure]] if measure in shortcuts else []
    if ratio := RATIOS.get(measure):
        routes.append((ratio.roles, ratio.from_roles))
    return routes


def _mirrored(confusion: Confusion, role: str) -> tuple[list[Place], Compute]:
    """With two classes, the second row holds the first row's counts, crossed over."""
    swapped = confusion.counts[1][OPPOSITE[role]]
    # A swap made again in the second row is the mistake itself, and should be named.
    return [Place(OPPOSITE[role], 0)], lambda count: None if count[0] == swapped else count[0]


def _summary_routes(confusion: Confusion, place: Place) -> list[tuple[list[Place], Compute]]:
    def column(measure: str) -> list[Place]:
        return [Place(measure, k) for k in confusion.classes]

    classes = len(confusion.labels)
    if place.average == "macro-avg":
        return [(column(place.measure), formulas.mean)]
    if place.average:
        inputs = column(place.measure) + column("support")
        return [
            (inputs, lambda both: formulas.weighted_mean(both[:classes], both[classes:])),
        ]
    hits = column("tp")
    routes: list[tuple[list[Place], Compute]] = [
        (hits, lambda own: divided(sum(own), confusion.total)),
        (hits + column("support"), lambda own: divided(sum(own[:classes]), sum(own[classes:]))),
    ]
    # The total is the learner's own when it is added up from their counts.
    totals = [column("fn"), column("fp")]
    totals += [[Place("fp", k), Place("fn", k)] for k in confusion.classes if classes == 2]
    for errors in totals:
        routes.append((hits + errors, lambda own: divided(sum(own[:classes]), sum(own))))
    ratio = RATIOS["accuracy"]
    for k in confusion.classes if classes == 2 else ():
        routes.append(([Place(role, k) for role in ratio.roles], ratio.from_roles))
    return routes
