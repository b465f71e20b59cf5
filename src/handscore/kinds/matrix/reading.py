"""Reading a report's blanks off a matrix: the report's own key, told where to look."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from handscore.kinds.matrix.layout import Layout
from handscore.kinds.matrix.names import READ, TRANSPOSED, TURNED
from handscore.kinds.report.formulas import RATIOS, divided
from handscore.kinds.report.places import Place
from handscore.question.key import Expected, Mistake, Route

# Reading a matrix the wrong way round gives the same numbers as these.
_LIKE_TRANSPOSING = ("precision-recall-swapped", "fp-fn-swapped", "predicted-as-support")


def expected_reading(layout: Layout, place: Place, report: Expected, filled: bool) -> Expected:
    """`filled` says that the matrix is the learner's own, so a slip in it carries."""
    if place.average:
        return report
    idea, formula, lit = report.hints
    where = _where(layout, place)
    return replace(
        report,
        skill=(TURNED if layout.transposed else READ).id,
        hints=(idea, formula, replace(lit, text=f"{layout.named} {where}")),
        worked=f"{where} {report.worked}",
        mistakes=_with_transposing(layout, report.mistakes, where),
        routes=(*report.routes, _from_cells(layout, place)) if filled else report.routes,
    )


def _where(layout: Layout, place: Place) -> str:
    if place.k is None:
        return "Either way the hits lie on the diagonal. Divide their sum by the whole matrix."
    label = layout.confusion.labels[place.k]
    true, called = f"the {label} {layout.true_line}", f"the {label} {layout.called_line}"
    return {
        "tp": f"TP is where {true} meets {called}, on the diagonal.",
        "fp": f"FP is the rest of {called}, without its cell on the diagonal.",
        "fn": f"FN is the rest of {true}, without its cell on the diagonal.",
        "tn": f"TN is every cell outside {true} and {called}.",
        "support": f"Support is the sum of {true}.",
        "precision": f"Precision divides the hits by the sum of {called}.",
        "recall": f"Recall divides the hits by the sum of {true}.",
        "f1": f"F1 is twice the hits, over the sums of {true} and {called} together.",
        "accuracy": f"The right calls are the hits, and every cell outside {true} and {called}.",
    }[place.measure]


def _with_transposing(
    layout: Layout, mistakes: tuple[Mistake, ...], where: str
) -> tuple[Mistake, ...]:
    """With predicted rows, the layout is the likelier cause of a swap; else the formula is."""
    for at, swap in enumerate(mistakes):
        if swap.type.id in _LIKE_TRANSPOSING:
            said = f"That reads the matrix the wrong way round. {layout.named} {where}"
            turned = replace(swap, type=TRANSPOSED, feedback=said)
            both = (turned, swap) if layout.transposed else (swap, turned)
            return (*mistakes[:at], *both, *mistakes[at + 1 :])
    return mistakes


def _from_cells(layout: Layout, place: Place) -> Route:
    confusion, k = layout.confusion, place.k
    if k is None:
        diagonal = tuple(layout.blank(each, each).id for each in confusion.classes)
        return Route(diagonal, lambda hits: divided(sum(hits), confusion.total))
    ratio = RATIOS.get(place.measure)
    own_roles = ("tp", "fn") if place.measure == "support" else (place.measure,)
    roles = ratio.roles if ratio else own_roles
    cells = confusion.cells(k, *roles)

    def compute(counts: Sequence[Fraction]) -> Fraction | None:
        own = dict(zip(cells, counts, strict=True))
        sums = [Fraction(sum(own[cell] for cell in confusion.cells(k, role))) for role in roles]
        return ratio.from_roles(sums) if ratio else Fraction(sum(sums))

    return Route(tuple(layout.blank(*cell).id for cell in cells), compute)
