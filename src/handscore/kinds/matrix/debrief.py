"""The end of an exercise on counts: scikit-learn's own matrix, and what it says."""

from handscore.kinds.matrix.confused import verdict
from handscore.kinds.matrix.layout import Layout
from handscore.kinds.report.debrief import meaning
from handscore.kinds.shared.listing import PREDICTED, TRUE, as_python
from handscore.question.debrief import Debrief
from handscore.question.text import listed


def matrix_debrief(layout: Layout, about_pairs: bool) -> Debrief:
    from handscore.models.matrices import confusion_matrix

    confusion = layout.confusion
    matrix = confusion.matrix
    labels = f", labels=range({len(matrix)})" if confusion.has_unseen_class else ""
    code = (
        "from sklearn.metrics import confusion_matrix",
        f"y_true = {as_python(matrix, TRUE)}",
        f"y_pred = {as_python(matrix, PREDICTED)}",
        f"print(confusion_matrix(y_true, y_pred{labels}))",
    )
    order = f"scikit-learn prints no names: its rows are the true {listed(confusion.labels)}"
    turned = ", so it is this sheet's matrix turned over" if layout.transposed else ""
    says = verdict(confusion) if about_pairs else meaning(confusion)
    return Debrief(f"{says} {order}{turned}.", "\n".join(code), f"{confusion_matrix(matrix)}\n")
