"""From a printed report back to the counts behind it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from handscore.question.formula import Formula, Function, Number
from handscore.question.hints import Spotlight
from handscore.question.rounding import near, rounded
from handscore.question.step import Step, Wrong, exact
from handscore.question.task import Table
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row, Wrongs
from handscore.scores.report import AVERAGED, Report

RECOVERABLE = ("tp", "fp", "fn")


def printed(step: Step) -> str:
    """Straight from the counts and as a float, so that a half rounds as scikit-learn prints it."""
    return f"{step.exact and exact(step.routes[-1]):.{step.places}f}"


def report_table(report: Report) -> Table:
    rows = map(report.row, report.confusion.classes)
    return Table(
        ("", "precision", "recall", "f1-score", "support"),
        tuple((row.label, *(printed(row[m]) for m in (*AVERAGED, "support"))) for row in rows),
        across="the printed report",
        lists_samples=True,
    )


def settles(row: Row, role: str) -> bool:
    """Whether the rounded scores leave one count only, and rounding finds it."""
    recall, precision = float(printed(row.recall)), float(printed(row.precision))
    tp, support, digits = row.tp.exact, row.support.exact, row.scoring.digits
    if not support:
        return role != "fp"
    if any(near(recall, (tp + step) / support, digits) for step in (-1, 1)):
        return False
    if role != "fp":
        return True
    called = tp + row.fp.exact
    return (
        precision > 0
        and round(tp / precision) == called
        and not any(near(precision, tp / n, digits) for n in (called - 1, called + 1) if n >= tp)
    )


def recovered(row: Row, asked_as: Mapping[str, Step]) -> dict[str, Step]:
    """A class's TP, FP and FN. `asked_as` has the blanks that they stand in, if not the row's."""
    label, plural = row.label, row.plural
    recall, precision, support = (
        Number(float(printed(row[name])), name) for name in ("recall", "precision", "support")
    )

    def step(role: str, formula: Formula, mistakes: Wrongs, **about: Any) -> Step:
        return replace(
            asked_as.get(role, row[role]), name=row[role].name, formula=formula, also=(),
            skill="report-to-counts", lit=Spotlight.on([row.k]), symbol=(), worked="",
            wrong=mistakes, **about,
        )  # fmt: skip

    def on_support(share: float) -> Iterator[Wrong]:
        said = f"That uses precision on the support, but it is a share of those called {label}."
        for count in rounded(share * support.value, 0):
            yield wrong("precision-of-support", count, said)

    def hit_mistakes() -> Iterator[Wrong]:
        yield from on_support(precision.value)
        said = "The method is right, but the report rounds. Give the nearest whole number."
        yield wrong("unrounded-count", recall * support, said)
        yield wrong("errors-included", support, "That is the whole support.")

    def error_mistakes(own: Step, other: Step, nickname: str) -> Iterator[Wrong]:
        yield wrong("fp-fn-swapped", other.exact, f"That counts the {nickname}.")
        yield wrong("hits-included", own.exact + tp.exact, "That takes in the hits as well.")
        yield from on_support(1 - precision.value)

    tp = step(
        "tp",
        Function("round({})", round, recall * support),
        hit_mistakes,
        idea=f"Support is how many {plural} are {label}, and recall is the share of them found.",
        pointer=f"The row for {label} is lit. Multiply its recall by its support, and round.",
        reminder="Recall is the share of the support that was found.",
    )
    fn = step(
        "fn",
        support - tp,
        lambda: error_mistakes(row.fn, row.fp, "false alarms"),
        idea=f"Every {row.confusion.noun} that is {label} was either found or missed.",
        pointer=f"The row for {label} is lit. From its support, take away the hits.",
        reminder=f"The misses, FN, are the {label} that was there to find, less the hits.",
    )
    fp = step(
        "fp",
        Function("round({})", round, tp / precision) - tp,
        lambda: error_mistakes(row.fp, row.fn, "misses"),
        idea=f"Precision is the hits over all the {plural} called {label}. Turn that round to "
        "find how many were called so.",
        pointer=f"The row for {label} is lit. Divide TP by its precision, round, and take TP away.",
        reminder=f"The false alarms, FP, are all the {plural} called {label}, less the hits.",
    )
    return {"tp": tp, "fp": fp, "fn": fn}
