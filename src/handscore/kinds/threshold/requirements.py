"""The way to the threshold that meets a requirement, and to the price paid in the other score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import Annotated, Literal

import msgspec

from handscore.kinds.report.formulas import RATIOS
from handscore.kinds.report.mistake_types import MISTAKE_TYPES as REPORT_MISTAKES
from handscore.kinds.shared.steps import Steps
from handscore.kinds.threshold.names import CHOOSING, MISTAKE_TYPES
from handscore.kinds.threshold.ranking import POSITIVE, Ranking
from handscore.kinds.threshold.scoring import step_at
from handscore.question.key import Expected, Hint, Mistake, Route
from handscore.question.rounding import comes_to
from handscore.question.task import Blank, Cell, Form, Table


class Requirement(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """In a file: ["recall", 0.8]."""

    measure: Literal["precision", "recall"]
    least: Annotated[float, msgspec.Meta(gt=0, le=1)]

    def __str__(self) -> str:
        return f"{self.measure} ≥ {self.least:.2f}"

    @property
    def price(self) -> str:
        return "precision" if self.measure == "recall" else "recall"

    @property
    def label(self) -> str:
        # Any number between two scores makes the same calls, so only a listed one can be lowest.
        if self.measure == "precision":
            return f"lowest listed score that gives {self}"
        return f"highest threshold that gives {self}"

    @property
    def price_label(self) -> str:
        return f"{self.price} at the threshold for {self}"

    def best_of(self, meeting: Sequence[float]) -> float:
        return max(meeting) if self.measure == "recall" else min(meeting)

    def threshold_in(self, ranking: Ranking) -> float:
        return self.best_of(ranking.meeting(self.measure, self.least))


def requirement_table(by_row: Mapping[str, Requirement]) -> Table:
    prices = [*dict.fromkeys(wanted.price for wanted in by_row.values())]
    rows: list[tuple[Cell, ...]] = []
    for row, wanted in by_row.items():
        price = Blank(f"{row}.{wanted.price}", wanted.price_label)
        rows.append(
            (
                f"{'highest' if wanted.measure == 'recall' else 'lowest'} with {wanted}",
                Blank(f"{row}.threshold", wanted.label),
                *(price if each == wanted.price else "" for each in prices),
            )
        )
    return Table(("of the listed scores", "threshold", *prices), tuple(rows))


def requirement_steps(ranking: Ranking, wanted: Requirement, row: str) -> Steps:
    best = wanted.threshold_in(ranking)
    threshold = Expected(
        label=wanted.label,
        form=Form.SCORE,
        value=best,
        skill=CHOOSING,
        hints=_hints(ranking, wanted, best),
        worked=_worked(ranking, wanted, best),
        mistakes=tuple(_mistakes(ranking, wanted, best)),
    )

    def price_at(chosen: Sequence[Fraction]) -> Fraction | None:
        return RATIOS[wanted.price].of(ranking.at(float(chosen[0])).counts[POSITIVE])

    price = replace(
        step_at(ranking, best, wanted.price, ""),
        label=wanted.price_label,
        routes=(Route((f"{row}.threshold",), price_at),),
    )
    return {f"{row}.threshold": threshold, f"{row}.{wanted.price}": price}


def _hints(ranking: Ranking, wanted: Requirement, best: float) -> tuple[Hint, ...]:
    label, plural = ranking.labels[POSITIVE], ranking.plural
    if wanted.measure == "precision":
        # The answer is one of three, at an end as often as in the middle.
        at = ranking.cuts.index(best)
        near = ranking.cuts[at - at % 3 :][:3]
        return (
            Hint("A lower threshold finds more, but lets in false alarms. Go as low as you may."),
            Hint(
                "Go down from the top score. At each, precision is the share of the "
                f"{plural} so far that are {label}. It can dip and recover, so go to the end."
            ),
            Hint(
                f"It is one of the lit scores. At each, divide the {label} count so far by the "
                f"number of {plural} so far.",
                spotlight=ranking.lit_between(near[-1], near[0]),
            ),
        )
    positives = ranking.at(0)
    return (
        Hint("Recall only grows as the threshold comes down. Stop as soon as it is enough."),
        Hint(
            f"Recall = TP / (TP + FN), so TP must reach {wanted.least:.2f} × the number of "
            f"{plural} that are {label}, rounded up."
        ),
        Hint(
            f"The {positives.support(POSITIVE)} that are {label} are lit. Count down them from "
            "the top score until you have enough, and read off that score.",
            spotlight=ranking.lit(0, positives.lit(POSITIVE, "tp")),
        ),
    )


def _score_at(ranking: Ranking, threshold: float, measure: str) -> str:
    above, below = RATIOS[measure].parts(ranking.at(threshold).counts[POSITIVE])
    if not below:
        return f"At {threshold:.2f}, nothing is called {ranking.labels[POSITIVE]}"
    return f"At {threshold:.2f}, {measure} is {above}/{below} {comes_to(Fraction(above, below))}"


def _worked(ranking: Ranking, wanted: Requirement, best: float) -> str:
    beyond = "higher threshold" if wanted.measure == "recall" else "lower score"
    return (
        f"{_score_at(ranking, best, wanted.measure)}, and no {beyond} reaches "
        f"{wanted.least:.2f}. So the threshold is {best:.2f}."
    )


def _mistakes(ranking: Ranking, wanted: Requirement, best: float) -> Iterator[Mistake]:
    measure, cuts = wanted.measure, ranking.cuts
    meeting = ranking.meeting(measure, wanted.least)
    unbroken = list(takewhile(meeting.__contains__, cuts))
    other = Requirement("recall" if measure == "precision" else "precision", wanted.least)
    for_other = ranking.meeting(other.measure, other.least)
    for cut in (cut for cut in cuts if cut != best):
        if cut not in meeting:
            mistake, said = MISTAKE_TYPES["requirement-missed"], f"short of {wanted.least:.2f}."
        elif measure == "precision" and unbroken[-1:] == [cut] and _next(cuts, cut) not in meeting:
            mistake = MISTAKE_TYPES["stopped-at-dip"]
            said = "and the next score down falls short. But precision can recover: keep going."
        else:
            way = "higher" if measure == "recall" else "lower"
            mistake = MISTAKE_TYPES["requirement-overpaid"]
            said = f"which is enough. But a {way} threshold is enough too, and this asks for the "
            said += "highest." if measure == "recall" else "lowest."
        lit = ranking.lit_between(cut)
        yield Mistake(mistake, cut, f"{_score_at(ranking, cut, measure)}, {said}", lit)
        if for_other and cut == other.best_of(for_other):
            said = f"That is the threshold for {other}. The requirement is on {measure}."
            yield Mistake(REPORT_MISTAKES["precision-recall-swapped"], cut, said, lit)
    below = _next(cuts, best)
    for hundredths in range(round(100 * below) + 1, round(100 * best)):
        said = "That makes the right calls, and so does the listed score just above it. Give that."
        yield Mistake(MISTAKE_TYPES["between-scores"], hundredths / 100, said)


def _next(cuts: Sequence[float], cut: float) -> float:
    """The next score down, or the same one at the bottom."""
    return max((each for each in cuts if each < cut), default=cut)
