"""The end of a choice between models: their costs in scikit-learn, and why the winner wins."""

import json
from collections.abc import Mapping

from handscore.kinds.costs.field import Field
from handscore.kinds.costs.key import reference_cost
from handscore.kinds.report.key import reference_value
from handscore.kinds.report.places import Place
from handscore.kinds.shared.listing import PREDICTED, as_python
from handscore.question.debrief import Debrief
from handscore.question.text import capitalised, listed


def debrief(field: Field, about: Mapping[str, str], digits: int) -> Debrief:
    """`about` says what kind of classifier a model is, where that is known."""
    width = max(map(len, field.models))
    printout = "".join(
        f"{name:{width}}  accuracy {reference_value(confusion, Place('accuracy')):.{digits}f}"
        f"  cost {reference_cost(field, name)}\n"
        for name, confusion in field.models.items()
    )
    reveal = listed([f"{name} is {what}" for name, what in about.items() if what])
    meaning = _meaning(field) + (f" {capitalised(reveal)}." if reveal else "")
    return Debrief(meaning, _code(field, width, digits), printout)


def _code(field: Field, width: int, digits: int) -> str:
    calls = "\n".join(
        f"    {json.dumps(name, ensure_ascii=False)}: {as_python(confusion.matrix, PREDICTED)},"
        for name, confusion in field.models.items()
    )
    return f"""\
from sklearn.metrics import accuracy_score, confusion_matrix
y_true = [0]*{field.data.support(0)} + [1]*{field.data.support(1)}  # 0 is the positive class
calls = {{
{calls}
}}
for name, y_pred in calls.items():
    (tp, fn), (fp, tn) = confusion_matrix(y_true, y_pred, labels=[0, 1])
    accuracy, cost = accuracy_score(y_true, y_pred), {field.miss}*fn + {field.false_alarm}*fp
    print(f"{{name:{width}}}  accuracy {{accuracy:.{digits}f}}  cost {{cost}}")"""


def _meaning(field: Field) -> str:
    best, accurate = field.cheapest[0], field.most_accurate[0]
    opening = f"Use {listed(field.cheapest, 'or')}, at {field.cost(best):,} {field.unit}."
    if set(field.cheapest) & set(field.most_accurate):
        why = "Here the fewest errors are also the cheapest."
    else:
        dear = "misses" if field.miss > field.false_alarm else "false alarms"
        why = (
            f"{capitalised(accurate)} is the most accurate, but its {dear} take it to "
            f"{field.cost(accurate):,}."
        )
    return f"{opening} {why} Confirm the choice once on the test set."
