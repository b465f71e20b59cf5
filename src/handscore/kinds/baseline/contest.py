"""A model and the majority baseline on the same samples, and the scores that compare them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from handscore.kinds.report import formulas
from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.formulas import Ratio
from handscore.question.task import Blank

ROWS = ("baseline", "model")
MEASURES = ("accuracy", "recall", "specificity", "balanced-accuracy")
SPECIFICITY_RATIO = Ratio(("tn",), ("tn", "fp"))


@dataclass(frozen=True)
class Contest:
    model: Confusion
    positive: int

    @cached_property
    def majority(self) -> int:
        return max(self.model.classes, key=self.model.support)

    @cached_property
    def baseline(self) -> Confusion:
        model = self.model
        matrix = tuple(
            tuple(model.support(actual) * (called == self.majority) for called in model.classes)
            for actual in model.classes
        )
        return replace(model, matrix=matrix)

    @property
    def rare(self) -> str:
        return self.model.labels[self.positive]

    @property
    def common(self) -> str:
        return self.model.labels[self.majority]

    def of(self, row: str) -> Confusion:
        return self.baseline if row == "baseline" else self.model

    def value(self, row: str, measure: str) -> Fraction:
        """By formula, for help and mistakes. Answers are checked against `reference`."""
        confusion = self.of(row)
        if measure == "accuracy":
            return formulas.overall_accuracy(confusion)
        if measure == "balanced-accuracy":
            return formulas.average_value(confusion, "macro-avg", "recall")
        if measure == "specificity":
            return Fraction(*SPECIFICITY_RATIO.parts(confusion.counts[self.positive]))
        return formulas.class_value(confusion, self.positive, measure)

    def reference(self, row: str, measure: str) -> float:
        from handscore.models import matrices
        from handscore.models.report import scores

        matrix = self.of(row).matrix
        if measure == "accuracy":
            return scores(matrix).accuracy
        if measure == "balanced-accuracy":
            return matrices.balanced_accuracy(matrix)
        if measure == "specificity":
            return matrices.specificity(matrix, self.positive)
        return scores(matrix).of_class(self.positive, measure)

    def model_leads(self, measure: str) -> bool:
        return self.value("model", measure) > self.value("baseline", measure)

    def blank(self, row: str, measure: str, digits: int) -> Blank:
        own_class = measure in ("recall", "specificity")
        label = f"the {row}'s {measure.replace('-', ' ')}" + own_class * f" for {self.rare}"
        focus = self.positive if own_class else None
        return Blank(f"{row}.{measure}", label, focus=focus, size=digits + 2)
