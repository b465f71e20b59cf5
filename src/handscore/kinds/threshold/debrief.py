"""The end of a threshold exercise: a threshold to move, and the curve that it moves along."""

from collections.abc import Sequence

from handscore.kinds.report.confusion import ROLES, role_of
from handscore.kinds.report.formulas import name_of
from handscore.kinds.threshold.ranking import POSITIVE, Ranking
from handscore.models.probabilities import Cut, precision_recall_curve
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.rounding import shown
from handscore.question.task import Axis, LinePlot, Series, Swatch, Table


def curve_of(ranking: Ranking) -> list[Cut]:
    return precision_recall_curve([k == POSITIVE for k in ranking.actual], ranking.scores)


def debrief(ranking: Ranking, threshold: float) -> Debrief:
    """The slider starts on the calls that `threshold` makes."""
    curve = curve_of(ranking)
    start = next(at for at, cut in enumerate(curve) if cut.threshold >= threshold)
    lines = (f"{t:.2f}  precision {p:.2f}  recall {r:.2f}\n" for t, p, r in curve)
    return Debrief(
        meaning=_meaning(ranking),
        code=_code(ranking),
        printout="".join(lines),
        slider=Slider("threshold", tuple(_frame(ranking, curve, cut) for cut in curve), start),
    )


def _frame(ranking: Ranking, curve: Sequence[Cut], cut: Cut) -> Frame:
    counts, calls = ranking.at(cut.threshold).counts[POSITIVE], ranking.calls(cut.threshold)
    caption = (
        f"At {cut.threshold:.2f}: {', '.join(f'{name_of(r)} {counts[r]}' for r in ROLES)}. "
        f"Precision {shown(cut.precision, 2)}, recall {shown(cut.recall, 2)}."
    )
    # Calls made at random are right as often as the positive class is common.
    share = ranking.actual.count(POSITIVE) / len(ranking.actual)
    plot = LinePlot(
        Axis("recall", 0, 1.04),
        Axis("precision", 0, 1.04),
        (
            Series("", tuple((each.recall, each.precision) for each in curve)),
            Series("guessing", ((0, share), (1, share))),
            Series(f"threshold {cut.threshold:.2f}", ((cut.recall, cut.precision),), joined=False),
        ),
    )
    samples = sorted(zip(ranking.scores, ranking.actual, calls, strict=True), reverse=True)
    rows = tuple(
        (f"{score:.2f}", Swatch(name_of(role_of(actual, call, POSITIVE)), actual, call))
        for score, actual, call in samples
    )
    return Frame(caption, (plot, Table(("score", "outcome"), rows)))


def _meaning(ranking: Ranking) -> str:
    everything = max(ranking.meeting("recall", 1))
    counts = ranking.at(everything).counts[POSITIVE]
    if not counts["fp"]:
        return f"At {everything:.2f} the two classes part cleanly. Check that on more data."
    alarms = "1 false alarm" if counts["fp"] == 1 else f"{counts['fp']} false alarms"
    return (
        f"Missing nothing takes a threshold of {everything:.2f}, and costs {alarms}. "
        "The model is the same all along the curve: the threshold only trades one error for the "
        "other."
    )


def _code(ranking: Ranking) -> str:
    return "\n".join(
        [
            "from sklearn.metrics import precision_recall_curve",
            f"y_true = {[int(k == POSITIVE) for k in ranking.actual]}",
            f"y_score = {list(ranking.scores)}",
            "for p, r, t in zip(*precision_recall_curve(y_true, y_score)):",
            '    print(f"{t:.2f}  precision {p:.2f}  recall {r:.2f}")',
        ]
    )
