"""The threshold that meets a requirement, and what it costs in the other score."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Annotated, Any, Literal

import msgspec

from handscore.kinds.shared.ranking import Ranking
from handscore.question.formula import Function, Number
from handscore.question.hints import DARK, Spotlight
from handscore.question.rounding import comes_to
from handscore.question.step import Step, Wrong, exact
from handscore.scores.four_counts import POSITIVE
from handscore.scores.mistakes import wrong


class Requirement(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """In a file: ["recall", 0.8]."""

    measure: Literal["precision", "recall"]
    least: Annotated[float, msgspec.Meta(gt=0, le=1)]

    def __str__(self) -> str:
        return f"{self.measure} ≥ {self.least:.2f}"

    @property
    def price(self) -> Literal["precision", "recall"]:
        return "precision" if self.measure == "recall" else "recall"

    @property
    def end(self) -> str:
        return "highest" if self.measure == "recall" else "lowest"

    def meeting(self, ranking: Ranking) -> list[float]:
        """The listed scores that meet it as thresholds, from the top."""
        return [cut for cut, row in ranking.cuts.items() if row[self.measure].exact >= self.least]

    def best_of(self, meeting: Iterable[float]) -> float:
        return max(meeting) if self.measure == "recall" else min(meeting)

    def steps(self, ranking: Ranking, name: str) -> tuple[Step, Step]:
        """The threshold, and the price paid in the other score."""
        best, measure = self.best_of(self.meeting(ranking)), self.measure
        # Any number between two scores makes the same calls, so only a listed one can be lowest.
        which, beyond = (
            ("threshold", "higher") if measure == "recall" else ("listed score", "lower")
        )
        threshold = Step(
            id=f"{name}.threshold",
            label=f"{self.end} {which} that gives {self}",
            skill="threshold-choice",
            formula=Number(best),
            judge=lambda: self.best_of(
                cut.threshold for cut in ranking.curve if getattr(cut, measure) >= self.least
            ),
            wrong=lambda: self._mistakes(ranking, best),
            worked=f"{self._score_at(ranking, best)}, and no {beyond} {which} reaches "
            f"{self.least:.2f}. So the threshold is {best:.2f}.",
            **self._hints(ranking, best),
        )

        def price_at(chosen: float) -> float:
            return ranking.scored(ranking.calls(chosen))[self.price].exact

        price = replace(
            ranking.row_at(best, name, is_given=False)[self.price],
            label=f"{self.price} at the threshold for {self}",
            also=[Function("{}", price_at, threshold)],
            pointer_shows=[threshold] * (self.price == "precision"),
            worked_shows=[threshold],
            row=tuple,
        )
        return threshold, price

    def _hints(self, ranking: Ranking, best: float) -> dict[str, Any]:
        label, plural = ranking.labels[POSITIVE], ranking.plural
        if self.measure == "recall":
            positives = [i for i, k in enumerate(ranking.actual) if k == POSITIVE]
            return {
                "idea": "Recall only grows as the threshold comes down. Stop once it is enough.",
                "rule": f"Recall = TP / (TP + FN), so TP must reach {self.least:.2f} × the number "
                f"of {plural} that are {label}, rounded up.",
                "pointer": f"The {len(positives)} that are {label} are lit. Count down them from "
                "the top score until you have enough, and read off that score.",
                "lit": Spotlight.on(positives),
            }
        # The answer is one of three, at an end as often as in the middle.
        near = [*ranking.cuts][[*ranking.cuts].index(best) // 3 * 3 :][:3]
        return {
            "idea": "A lower threshold finds more, but lets in false alarms. Go as low as you may.",
            "rule": f"Go down from the top score. At each, precision is the share of the {plural} "
            f"so far that are {label}. It can dip and recover, so go to the end.",
            "pointer": f"It is one of the lit scores. At each, divide the {label} count so far by "
            f"the number of {plural} so far.",
            "lit": ranking.lit_between(near[-1], near[0]),
        }

    def _score_at(self, ranking: Ranking, cut: float) -> str:
        score = ranking.cuts[cut][self.measure]
        above, below = (f"{exact(side):.0f}" for side in score.formula.parts)
        return f"At {cut:.2f}, {self.measure} is {above}/{below} {comes_to(score.exact)}"

    def _mistakes(self, ranking: Ranking, best: float) -> Iterator[Wrong]:
        cuts, meeting = [*ranking.cuts], self.meeting(ranking)
        unbroken = list(takewhile(meeting.__contains__, cuts))
        other = Requirement(self.price, self.least)
        for_other = other.meeting(ranking)
        for cut in (cut for cut in cuts if cut != best):
            if cut not in meeting:
                mistake, said = "requirement-missed", f"short of {self.least:.2f}."
            elif self.measure == "precision" and unbroken[-1:] == [cut]:
                mistake = "stopped-at-dip"
                said = "and the next score down falls short. But precision can recover: keep going."
            else:
                mistake = "requirement-overpaid"
                said = f"which is enough. But this asks for the {self.end} that is enough."
            lit = ranking.lit_between(cut)
            yield wrong(mistake, cut, f"{self._score_at(ranking, cut)}, {said}", lit)
            if for_other and cut == other.best_of(for_other):
                said = f"That is the threshold for {other}. The requirement is on {self.measure}."
                yield wrong("precision-recall-swapped", cut, said, lit)
        below = next((cut for cut in cuts if cut < best), best)
        for hundredths in range(round(100 * below) + 1, round(100 * best)):
            said = (
                "That makes the right calls, and so does the listed score just above it. Give that."
            )
            yield wrong("between-scores", hundredths / 100, said, DARK)
