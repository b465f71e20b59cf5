"""From a printed report back to the counts behind it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from handscore.kinds.matrix.names import BACKWARDS, PRECISION_OF_SUPPORT, UNROUNDED
from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.count_mistakes import mistake
from handscore.kinds.report.formulas import AVERAGED, class_value
from handscore.question.key import Expected, Hint, Mistake, Picture, Route, Spotlight
from handscore.question.rounding import near, roundings, shown
from handscore.question.task import Table

RECOVERABLE = ("tp", "fp", "fn")


@dataclass(frozen=True)
class PrintedRow:
    """One class's line of the report."""

    confusion: Confusion
    k: int
    digits: int

    def printed(self, measure: str) -> str:
        # Formatted as a float, so that an exact half rounds as scikit-learn prints it.
        return f"{float(class_value(self.confusion, self.k, measure)):.{self.digits}f}"

    def score(self, measure: str) -> Fraction:
        return Fraction(self.printed(measure))

    @property
    def support(self) -> int:
        return self.confusion.support(self.k)

    @property
    def tp(self) -> int:
        return self.confusion.counts[self.k]["tp"]

    @property
    def called(self) -> int:
        return self.tp + self.confusion.counts[self.k]["fp"]

    def settles(self, role: str) -> bool:
        """Whether the rounded scores leave one count only, and rounding finds it."""
        recall, precision, tp = self.score("recall"), self.score("precision"), self.tp
        if not self.support:
            return role != "fp"
        if any(near(recall, Fraction(tp + step, self.support), self.digits) for step in (-1, 1)):
            return False
        if role != "fp":
            return True
        rivals = (called for called in (self.called - 1, self.called + 1) if called >= tp)
        return (
            precision > 0
            and round(tp / precision) == self.called
            and not any(near(precision, Fraction(tp, called), self.digits) for called in rivals)
        )

    def expected(self, role: str, report: Expected, tp_blank: str) -> Expected:
        """`report` is the same count as the report asks it, with scikit-learn's value."""
        idea, formula, numbers, worked = self._help(role)
        name, _, terms = formula.partition(" = ")
        label, lit = self.confusion.labels[self.k], Spotlight.on([self.k])
        whole = "" if role == "fn" else ", to the nearest whole number"
        return replace(
            report,
            skill=BACKWARDS.id,
            hints=(
                Hint(idea),
                Hint(f"{formula}{whole}.", Picture(name, (terms,))),
                Hint(f"This is {name} for {label}. In its row, {numbers}", spotlight=lit),
            ),
            worked=worked,
            mistakes=tuple(replace(each, spotlight=lit) for each in self.mistakes(role)),
            routes=self._routes(role, tp_blank),
        )

    def mistakes(self, role: str) -> Iterator[Mistake]:
        label, plural = self.confusion.labels[self.k], self.confusion.plural
        fp, fn = self.called - self.tp, self.support - self.tp
        asks = {
            "tp": "Recall is the share of the support that was found.",
            "fn": f"The misses, FN, are the {label} that was there to find, less the hits.",
            "fp": f"The false alarms, FP, are all the {plural} called {label}, less the hits.",
        }[role]
        if role != "tp":
            other, count = ("false alarms", fp) if role == "fn" else ("misses", fn)
            yield mistake("fp-fn-swapped", count, f"That counts the {other}. {asks}")
            whole = self.support if role == "fn" else self.called
            yield mistake("hits-included", whole, f"That takes in the hits as well. {asks}")
        share = self.score("precision") if role == "tp" else 1 - self.score("precision")
        said = f"That uses precision on the support, but it is a share of the {plural} called"
        for count in map(int, roundings(share * self.support, 0)):
            yield Mistake(PRECISION_OF_SUPPORT, count, f"{said} {label}. {asks}")
        if role == "tp":
            said = "The method is right, but the report rounds. Give the nearest whole number."
            yield Mistake(UNROUNDED, self.score("recall") * self.support, said)
            yield mistake("errors-included", self.support, f"That is the whole support. {asks}")

    def _help(self, role: str) -> tuple[str, str, str, str]:
        """The idea, the formula, the numbers to put in it, and the worked step."""
        label, plural = self.confusion.labels[self.k], self.confusion.plural
        recall, precision = self.printed("recall"), self.printed("precision")
        support, tp = self.support, self.tp
        if role == "tp":
            return (
                f"Support is how many {plural} are {label}, and recall is the share of them found.",
                "TP = recall × support",
                f"recall is {recall} and support is {support}. Multiply them, and round.",
                f"Recall × support = {recall} × {support} ≈ "
                f"{shown(Fraction(recall) * support, 1)}, so TP for {label} is {tp}.",
            )
        if role == "fn":
            return (
                f"Every {self.confusion.noun} that is {label} was either found or missed.",
                "FN = support − TP",
                f"support is {support}. Take away the hits, which are {recall} of it.",
                f"FN for {label} = support − TP = {support} − {tp} = {support - tp}.",
            )
        return (
            f"Precision is the hits over all the {plural} called {label}. Turn that round to find "
            "how many were called so.",
            "FP = TP/precision − TP",
            f"precision is {precision}. Divide TP by it, round, and take TP away.",
            f"TP / precision = {tp} / {precision} ≈ {shown(tp / Fraction(precision), 1)}, so "
            f"{self.called} were called {label}. FP = {self.called} − {tp} = {self.called - tp}.",
        )

    def _routes(self, role: str, tp_blank: str) -> tuple[Route, ...]:
        if role == "fn":
            return (Route((tp_blank,), lambda tp: self.support - tp[0]),)
        if role == "fp":
            precision = self.score("precision")
            return (Route((tp_blank,), lambda tp: round(tp[0] / precision) - tp[0]),)
        return ()


def report_table(confusion: Confusion, digits: int) -> Table:
    rows = (PrintedRow(confusion, k, digits) for k in confusion.classes)
    return Table(
        ("", "precision", "recall", "f1-score", "support"),
        tuple(
            (confusion.labels[row.k], *map(row.printed, AVERAGED), str(row.support)) for row in rows
        ),
        across="the printed report",
        lists_samples=True,
    )
