"""The way to a count or a score at a given threshold: the report's own, with the cut explained."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handscore.kinds.report.formulas import RATIOS, class_value, name_of
from handscore.kinds.report.hints import help_at
from handscore.kinds.report.places import Place, boxes_at
from handscore.kinds.report.score_mistakes import mistakes_at
from handscore.kinds.threshold.names import MISTAKE_TYPES, SCORING
from handscore.kinds.threshold.ranking import NEGATIVE, POSITIVE, Ranking
from handscore.question.key import Expected, Hint, Mistake, Picture, Route, Terms
from handscore.question.task import Form, Swatch

MEASURES = ("tp", "fp", "fn", "tn", "precision", "recall")
_USUAL_THRESHOLD = 0.5


def label_at(threshold: float, measure: str) -> str:
    return f"{name_of(measure)} at threshold {threshold:.2f}"


def step_at(ranking: Ranking, threshold: float, measure: str, row: str) -> Expected:
    """`row` starts the ids of the counts. Without one, the threshold is itself a blank."""
    # A worksheet prints the pictures, so they must not show a threshold that is to be found.
    written = f"{threshold:.2f}" if row else "cut"
    rule = _rule(ranking, threshold) if row else "Cut the list at the threshold that you found."
    confusion, place = ranking.at(threshold), Place(measure, POSITIVE)
    (idea, formula, pointing), worked = help_at(confusion, place, 2)
    ratio = RATIOS.get(measure)
    sides = (ratio.above, ratio.below) if ratio else ((measure,),)
    picture = Picture(name_of(measure), *(_pictured(written, roles) for roles in sides))
    in_any_report = (
        replace(mistake, spotlight=ranking.lit(threshold, mistake.spotlight))
        for mistake in mistakes_at(confusion, place)
    )
    ours = list(_miscut(ranking, threshold, measure))
    # Swapping the two errors is likelier than any slip over the cut, and the rest are less so.
    mistakes = sorted([*ours, *in_any_report], key=lambda m: not m.type.id.endswith("-swapped"))
    return Expected(
        label=label_at(threshold, measure),
        form=Form.SCORE if ratio else Form.COUNT,
        value=float(place.value(confusion)),
        skill=SCORING,
        hints=(
            Hint(f"{rule} {idea.text}"),
            Hint(formula.text, picture),
            Hint(pointing.text, spotlight=ranking.lit(threshold, pointing.spotlight)),
        ),
        worked=f"Cut at {threshold:.2f}. {worked}",
        mistakes=tuple(mistakes),
        most=confusion.total,
        boxes=frozenset((row, box) for box in boxes_at(confusion, place)),
        routes=(Route(tuple(f"{row}.{role}" for role in ratio.roles), ratio.from_roles),)
        if ratio and row
        else (),
    )


def _rule(ranking: Ranking, threshold: float) -> str:
    return f"A score of {threshold:.2f} or more is called {ranking.labels[POSITIVE]}."


def _pictured(threshold: str, roles: Sequence[str]) -> Terms:
    swatches = (
        Swatch(
            f"{'≥' if role.endswith('p') else '<'} {threshold}",
            POSITIVE if role in ("tp", "fn") else NEGATIVE,
        )
        for role in roles
    )
    return tuple(term for swatch in swatches for term in (" + ", swatch))[1:]


def _miscut(ranking: Ranking, threshold: float, measure: str) -> Iterator[Mistake]:
    right, scores = ranking.value(threshold, measure), ranking.scores
    wrong_ways = (
        (
            "threshold-excluded",
            [POSITIVE if score > threshold else NEGATIVE for score in scores],
            f"That leaves out the {ranking.noun} that scores exactly {threshold:.2f}.",
            ranking.lit_between(threshold, threshold),
        ),
        (
            "threshold-ignored",
            ranking.calls(_USUAL_THRESHOLD),
            "That would be right at 0.50, which is only the usual threshold.",
            ranking.lit_between(threshold),
        ),
        (
            "threshold-reversed",
            [POSITIVE if score < threshold else NEGATIVE for score in scores],
            f"That takes the {ranking.plural} under the threshold.",
            ranking.lit_between(threshold),
        ),
    )
    for type_id, calls, said, lit in wrong_ways:
        if (value := class_value(ranking.confusion_of(calls), POSITIVE, measure)) != right:
            yield Mistake(MISTAKE_TYPES[type_id], value, f"{said} {_rule(ranking, threshold)}", lit)
