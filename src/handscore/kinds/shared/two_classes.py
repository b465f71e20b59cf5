"""An exercise about one class to be found and one other, and the ways to show its matrices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.options import choose_setting, classes_of, refuse_options, with_stakes
from handscore.kinds.shared.settings import Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.validation_set import Label, check_labels
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.step import Step
from handscore.question.task import Axis, Cell, LinePlot, Series, Swatch, Table
from handscore.question.text import class_names
from handscore.scores.confusion import Confusion, name_of
from handscore.scores.four_counts import FourCounts, roles_in

_WIDTH = 12
_CODE = """\
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score
def show(name, tp, fp, fn, tn):
    calls = dict(y_true=[1, 0, 1, 0], y_pred=[1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])
    scores = (precision_score(**calls, zero_division=0), recall_score(**calls),
        recall_score(**calls, pos_label=0), f1_score(**calls), accuracy_score(**calls))
    print(f"{{name:8}}" + "".join(f"{{score:{width}.2f}}" for score in scores))
print(" "*8 + "{heading}")"""
_PRINTED = ("precision", "recall", "specificity", "f1", "accuracy")


class TwoClasses(Exercise, frozen=True, kw_only=True):
    noun: str = "sample"
    plural: str = ""
    labels: tuple[Label, Label]
    """The positive class comes first."""

    def __post_init__(self) -> None:
        check_labels(self.classes)

    @lazy
    def classes(self) -> tuple[str, ...]:
        return class_names(self.labels)

    @property
    def nouns(self) -> str:
        return self.plural or f"{self.noun}s"

    def confusion(self, counts: FourCounts) -> Confusion:
        return Confusion(self.classes, counts.matrix, self.noun, self.nouns)

    def table(self, cells: Sequence[Sequence[Cell]]) -> Table:
        """A matrix of any cells."""
        return Table(
            ("true class", *(Swatch(name, predicted=k) for k, name in enumerate(self.classes))),
            tuple((Swatch(self.classes[k], actual=k), *row) for k, row in enumerate(cells)),
            across="predicted class",
        )


def lit_counts(measure: str) -> Spotlight:
    """The counts that a measure is made of, wherever a table names them."""
    return Spotlight(phrases=frozenset(map(name_of, roles_in(measure))))


def as_tpr(recall: Step, blank: str) -> Step:
    label, idea = recall.label.replace("recall", "TPR", 1), f"TPR is recall. {recall.idea}"
    return replace(recall, id=blank, name="TPR", label=label, idea=idea)


def unit_axis(name: str) -> Axis:
    """With room for a marker at 1."""
    return Axis(name, 0, 1.04)


def roc_plot(*series: Series) -> LinePlot:
    lines = (*series[:1], Series("", ((0, 0), (1, 1))), *series[1:])
    return LinePlot(unit_axis("FPR"), unit_axis("TPR"), lines)


def scores_printed(matrices: Mapping[str, FourCounts]) -> tuple[str, str]:
    """Python that prints a line of scores for each named matrix, and what it prints."""
    heading = "".join(name_of(measure).rjust(_WIDTH) for measure in _PRINTED)
    code, lines = [_CODE.format(width=_WIDTH, heading=heading)], [f"{'':8}{heading}"]
    for name, counts in matrices.items():
        code.append(f'show("{name}", {", ".join(map(str, counts))})')
        lines.append(f"{name:8}" + "".join(f"{counts.judged(m):{_WIDTH}.2f}" for m in _PRINTED))
    return "\n".join(code), "\n".join([*lines, ""])


def setting_to_find(spec: DrillSpec, random: Random) -> Setting:
    """For a drill that fits no model, and whose first class is worth finding."""
    refuse_options(spec, "model")
    classes = classes_of(spec, 2, 2, 2)
    return choose_setting(with_stakes(spec, classes, random), classes, random)
