"""The end of a cross-entropy exercise: where each sample lies on the curve of the loss."""

import math

from handscore.kinds.cross_entropy.losses import Losses
from handscore.models.probabilities import log_loss
from handscore.question.debrief import Debrief
from handscore.question.rounding import shown
from handscore.question.task import Axis, LinePlot, Series


def debrief(losses: Losses) -> Debrief:
    value, classes = log_loss(losses.actual, losses.shares), len(losses.labels)
    code = [
        "from sklearn.metrics import log_loss",
        f"y_true = {list(losses.actual)}",
        f"y_proba = {[*map(list, losses.shares)]}",
        f"loss = log_loss(y_true, y_proba, labels=range({classes}))",
        'print(f"cross-entropy (log loss) {loss:.4f}")',
    ]
    return Debrief(
        meaning=_meaning(losses, value),
        code="\n".join(code),
        printout=f"cross-entropy (log loss) {value:.4f}\n",
        blocks=(_curve(losses),),
    )


def _meaning(losses: Losses, value: float) -> str:
    truths, guessing = losses.of_truth, math.log(len(losses.labels))
    if min(truths) == 1:
        return "The model was sure of the truth every time, which costs nothing."
    model, even = shown(value, 2), shown(guessing, 2)
    verdict = (
        "no better than" if model == even else "better than" if value < guessing else "worse than"
    )
    share = -math.log(min(truths)) / (value * len(truths))
    return (
        f"At {model}, the model is {verdict} an even guess ({even}). Its worst {losses.noun}, "
        f"number {truths.index(min(truths)) + 1}, makes up {share:.0%} of the loss."
    )


def _curve(losses: Losses) -> LinePlot:
    least, guessing = min(0.05, *losses.of_truth), math.log(len(losses.labels))
    # Evenly spaced in the loss, so that the steep end is as smooth as the flat one.
    along = [least ** (step / 12) for step in range(12, -1, -1)]
    return LinePlot(
        Axis("probability of the true class", 0, 1),
        Axis("loss", 0, -1.05 * math.log(least)),
        (
            Series("", tuple((p, math.log(1 / p)) for p in along)),
            Series("an even guess", ((0, guessing), (1, guessing))),
            Series(
                f"each {losses.noun}",
                tuple((p, math.log(1 / p)) for p in losses.of_truth),
                joined=False,
            ),
        ),
    )
