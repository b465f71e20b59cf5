"""The end of a contest with the baseline: the same comparison in scikit-learn."""

from handscore.kinds.baseline.contest import MEASURES, ROWS, Contest
from handscore.kinds.baseline.verdict import HIDDEN, NO, SHOWN, compared, verdict_on
from handscore.kinds.shared.listing import PREDICTED, TRUE, as_python
from handscore.question.debrief import Debrief
from handscore.question.text import counted

_WIDTH = 13
_HEADING = "".join(name.rjust(_WIDTH) for name in ("accuracy", "recall", "specificity", "balanced"))


def debrief(contest: Contest, digits: int) -> Debrief:
    rows = (
        f"{row:8}" + "".join(f"{contest.reference(row, m):{_WIDTH}.{digits}f}" for m in MEASURES)
        for row in ROWS
    )
    printout = "\n".join([f"{'':8}{_HEADING}", *rows, ""])
    return Debrief(_meaning(contest, digits), _code(contest, digits), printout)


def _code(contest: Contest, digits: int) -> str:
    matrix, k = contest.model.matrix, contest.positive
    return f"""\
import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.metrics import recall_score
y = np.array({as_python(matrix, TRUE)})
model = np.array({as_python(matrix, PREDICTED)})
baseline = DummyClassifier(strategy="most_frequent").fit(y, y).predict(y)
print(" "*8 + "{_HEADING}")
for name, calls in ("baseline", baseline), ("model", model):
    scores = (accuracy_score(y, calls), recall_score(y == {k}, calls == {k}),
        recall_score(y != {k}, calls != {k}), balanced_accuracy_score(y, calls))
    print(f"{{name:8}}" + "".join(f"{{s:{_WIDTH}.{digits}f}}" for s in scores))"""


def _meaning(contest: Contest, digits: int) -> str:
    model, k = contest.model, contest.positive
    counts = model.counts[k]
    balanced = compared(contest, "balanced-accuracy", digits)
    ending = {
        SHOWN: f"It leads on accuracy, and on the fairer balanced accuracy: {balanced}.",
        HIDDEN: f"Accuracy gives it no credit for that. Balanced accuracy does: {balanced}.",
        NO: f"Its balanced accuracy is {balanced}, so it has learnt nothing of use.",
    }[verdict_on(contest)]
    return (
        f"The baseline is {float(contest.value('baseline', 'accuracy')):.{max(0, digits - 2)}%} "
        f"accurate and finds none of the {model.support(k):,} that are {contest.rare}. The model "
        f"finds {counts['tp']:,}, with {counted(counts['fp'], 'false alarm')}. {ending}"
    )
