"""One class against the rest: the scores that follow from its counts."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from handscore.question.formula import Formula, Operand, sqrt
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong, exact, inputs_of
from handscore.scores.confusion import name_of
from handscore.scores.counts import Counts
from handscore.scores.mistakes import wrong

Wrongs = Callable[[], Iterable[Wrong]]


def harmonic_mean(one: Formula, other: Formula) -> Formula:
    return 2 * one * other / (one + other)


def any_share(formula: Formula) -> Iterator[Wrong]:
    """The wrong ways that every score has."""
    if (exact(formula) or 0) > 0:
        said = "That is one minus the score: the share that went the other way."
        yield wrong("error-rate", 1 - formula, said)
        said = "That fraction is upside down. The part goes on top, so a score is never above 1."
        yield wrong("inverted", 1 / formula, said)


class Row(Counts):
    """A class's row of the report."""

    def named_steps(self) -> Iterable[Step]:
        return *super().named_steps(), self.precision, self.recall

    def score(self, measure: str, formula: Formula, wrong: Wrongs = tuple, **about: Any) -> Step:
        about.setdefault("pointer", f"The {self.plural} that this score asks about are lit.")
        about.setdefault("skill", measure)
        from_counts = not any(each.is_rounded for each in inputs_of(formula))
        if from_counts and math.isnan(exact(formula) or 0):
            about["skill"] = "zero-denominator"
            about["pointer"] = "Nothing is lit: there is nothing to divide by. What is 0 out of 0?"
        about["wrong"] = lambda: chain(wrong(), any_share(formula))
        return self.finished(measure, formula, **about)

    @lazy
    def precision(self) -> Step:
        label, plural = self.label, self.plural
        return self.score(
            "precision",
            self.tp / (self.tp + self.fp),
            letter="P",
            idea=f"Precision is about trust: when the model says {label}, how often is it right?",
            rule=f"That is the hits, over all the {plural} called {label}.",
            pointer=f"The {plural} called {label} are lit. What share of them really are {label}?",
            reminder=f"Precision asks about the {plural} called {label}.",
            undefined=f"No {self.confusion.noun} was called {label}, so this is 0/0: undefined.",
            wrong=lambda: self._share_mistakes("precision", "recall", f"that are {label}"),
        )

    @lazy
    def recall(self) -> Step:
        label, plural = self.label, self.plural
        return self.score(
            "recall",
            self.tp / (self.tp + self.fn),
            also=[self.tp / self.support],
            letter="R",
            idea=f"Recall is about finding: of all that really is {label}, how much was found?",
            rule=f"That is the hits, over all the {plural} that are {label}.",
            pointer=f"The {plural} that are {label} are lit. What share were called {label}?",
            reminder=f"Recall asks about the {plural} that are {label}.",
            undefined=f"No {self.confusion.noun} is {label}, so this is 0/0: undefined.",
            wrong=lambda: self._share_mistakes("recall", "precision", f"called {label}"),
        )

    @lazy
    def f1(self) -> Step:
        tp, fp, fn = self.tp, self.fp, self.fn
        return self.score(
            "f1",
            harmonic_mean(self.precision, self.recall),
            also=[2 * tp / (2 * tp + fp + fn)],
            skill="f1" if tp.exact + fp.exact + fn.exact else "zero-denominator",
            idea="F1 is one number for precision and recall together. It is high only if both are.",
            rule="That is their harmonic mean. From the counts, it is 2 TP / (2 TP + FP + FN).",
            pointer=f"The lit {self.plural} are all that F1 looks at: the hits for {self.label}, "
            "which count twice, and its two kinds of error.",
            reminder="F1 is the harmonic mean of precision and recall, nearer the lower one.",
            undefined="Precision and recall are both 0, so their harmonic mean is 0/0: undefined.",
            wrong=self._f1_mistakes,
        )

    @lazy
    def accuracy(self) -> Step:
        label, plural, everything = self.label, self.plural, self.scoring.everything
        right, errors, many = self.tp + self.tn, self.fp + self.fn, len(self.confusion.labels) > 2
        note = "With two classes, both rows have the same accuracy: the overall one."
        if many:
            note = (
                "With three or more classes each has its own accuracy. It is never below the "
                "overall one, because mix-ups among the other classes count as right."
            )
        return self.score(
            "accuracy",
            right / everything,
            also=[right / (right + self.fp + self.fn), 1 - errors / everything],
            skill="class-accuracy" if many else "accuracy",
            idea=f'Ask only "{label} or not?" of each {self.confusion.noun}. How often is the '
            "model right?",
            pointer=f"The right calls about {label} are lit. What share of all {plural} are they?",
            reminder=f"Accuracy for {label} counts both TP and TN as right, out of all {plural}.",
            note=note if self.k == 1 else "",
            wrong=self._accuracy_mistakes,
        )

    @lazy
    def specificity(self) -> Step:
        label, plural = self.label, self.plural
        return self.score(
            "specificity",
            self.tn / (self.tn + self.fp),
            idea=f"Specificity is recall for the negatives: all that is not {label}.",
            pointer=f"The {plural} that are not {label} are lit. What share were not called so?",
            reminder=f"Specificity asks about the {plural} that are not {label}.",
            wrong=self._specificity_mistakes,
        )

    @lazy
    def npv(self) -> Step:
        said = f"That divides by the {self.plural} that are not {self.label}: it is specificity."
        return self.score(
            "npv",
            self.tn / (self.tn + self.fn),
            idea=f"NPV is about trust in a no: when the model says not {self.label}, is it right?",
            reminder=f"NPV asks about the {self.plural} that were not called {self.label}.",
            wrong=lambda: [wrong("specificity-for-npv", self.specificity.formula, said)],
        )

    @lazy
    def fpr(self) -> Step:
        return self._error_rate(
            "fpr", self.fp, self.tn, self.tp, "false alarms", f"not {self.label}"
        )

    @lazy
    def fnr(self) -> Step:
        return self._error_rate("fnr", self.fn, self.tp, self.tn, "misses", self.label)

    @lazy
    def f2(self) -> Step:
        precision, recall, tp = self.precision, self.recall, self.tp

        def f_score(weight: float) -> Formula:
            return (1 + weight) * precision * recall / (weight * precision + recall)

        def mistakes() -> Iterator[Wrong]:
            said = "That puts the 4 on recall, which gives F0.5 and favours precision."
            yield wrong("precision-recall-swapped", f_score(1 / 4), said)
            yield wrong("beta-not-squared", f_score(2), "That uses β = 2 where β² = 4 belongs.")
            yield wrong("f1-instead", f_score(1), "That is F1, which weighs both alike.")

        return self.score(
            "f2",
            f_score(4),
            also=[5 * tp / (5 * tp + 4 * self.fn + self.fp)],
            idea="F2 is F1 for when a miss is worse than a false alarm: recall counts more.",
            rule="That is the F-score with β = 2, so β² = 4.",
            reminder="F2 lies nearer to recall than F1 does.",
            wrong=mistakes,
        )

    def _error_rate(
        self, measure: str, errors: Step, alike: Step, called_alike: Step, nickname: str, which: str
    ) -> Step:
        """`alike` are of the errors' true class, and `called_alike` got the same call."""

        def mistakes() -> Iterator[Wrong]:
            said = "That divides by those that got the same call, not by those of the same class."
            yield wrong("rate-over-calls", errors / (errors + called_alike), said)
            yield wrong("rate-over-all", errors / self.scoring.everything, "That divides by all.")
            other = self.fnr if measure == "fpr" else self.fpr
            yield wrong(
                "fp-fn-swapped", other.formula, f"That is the other error's rate, {other.name}."
            )

        name = name_of(measure)
        return self.score(
            measure,
            errors / (errors + alike),
            idea=f"{name} is the rate of {nickname}: of all that is {which}, what share is wrong?",
            pointer=f"The {self.plural} that are {which} are lit. What share are {nickname}?",
            reminder=f"{name} asks about the {self.plural} that are {which}.",
            wrong=mistakes,
        )

    def _share_mistakes(self, measure: str, other: str, which: str) -> Iterator[Wrong]:
        tp = self.tp
        said = f"That divides by the {self.plural} {which}, which gives {other}."
        yield wrong("precision-recall-swapped", self[other].formula, said)
        if self[measure].is_undefined:
            yield wrong("undefined-as-perfect", 1, "No errors is not the same as all right.")
        yield from self.other_classes(measure)
        if len(self.confusion.labels) == 2:
            # Taking the top-left cell as TP keeps the FP and FN cells, so the scores cross over.
            rest = self.of(1 - self.k)
            yield wrong(
                "wrong-class", rest[other].exact, f"That takes the hits for {rest.label} as TP."
            )
        yield from self._accuracy_instead()
        said = f"That divides by all {self.plural}."
        yield wrong("over-all-samples", tp / self.scoring.everything, said)
        yield wrong("tn-in-denominator", tp / (tp + self.tn), "That divides by TP + TN.")
        yield wrong("jaccard", self._jaccard, "That divides by TP + FP + FN.")

    def _f1_mistakes(self) -> Iterator[Wrong]:
        precision, recall = self.precision, self.recall
        said = "That is (precision + recall) / 2."
        yield wrong("arithmetic-mean", (precision + recall) / 2, said)
        halved = precision * recall / (precision + recall)
        yield wrong("missing-factor-two", halved, "That leaves out the 2 on top.")
        said = "That only multiplies them. Double the product, then divide by their sum."
        yield wrong("product", precision * recall, said)
        yield wrong("geometric-mean", sqrt(precision * recall), "That is the geometric mean.")
        said = "That is TP / (TP + FP + FN), the Jaccard index. F1 counts TP twice."
        yield wrong("jaccard", self._jaccard, said)
        yield from self.other_classes("f1")
        yield from self._accuracy_instead()
        said = f"That divides TP by all {self.plural}."
        yield wrong("over-all-samples", self.tp / self.scoring.everything, said)

    def _accuracy_mistakes(self) -> Iterator[Wrong]:
        said = "That is the overall accuracy. Here a mix-up between two other classes is right."
        yield wrong("overall-for-class", self._overall, said)
        said = f"That looks only at the {self.plural} that are {self.label}, which gives recall."
        yield wrong("recall-as-accuracy", self.recall.exact, said)
        yield wrong("over-all-samples", self.tp / self.scoring.everything, "That leaves out TN.")
        yield wrong("jaccard", self._jaccard, "That leaves TN out, above and below.")
        yield from self.other_classes("accuracy")

    def _specificity_mistakes(self) -> Iterator[Wrong]:
        tn, plural = self.tn, self.plural
        said = f"That is recall, which asks about those that are {self.label}."
        yield wrong("recall-for-specificity", self.recall.formula, said)
        said = f"That divides by the {plural} called {self.confusion.rest(self.k)}."
        yield wrong("over-negative-calls", tn / (tn + self.fn), said)
        said = f"That divides TN by all {plural}."
        yield wrong("tn-over-all-samples", tn / self.scoring.everything, said)
        yield from self._accuracy_instead()

    def _accuracy_instead(self) -> Iterator[Wrong]:
        said = f"That is accuracy, which takes in every {self.confusion.noun}."
        yield wrong("accuracy-instead", self._overall, said)
        if len(self.confusion.labels) > 2:
            yield wrong("accuracy-instead", self.accuracy.formula, said)

    @property
    def _overall(self) -> Operand:
        return self.confusion.hits / self.confusion.total

    @property
    def _jaccard(self) -> Formula:
        return self.tp / (self.tp + self.fp + self.fn)
