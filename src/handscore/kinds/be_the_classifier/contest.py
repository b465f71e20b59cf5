"""The second half: the calls are scored by hand, beside the model's and the baseline's."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap

from handscore.kinds.shared.exercise import chained
from handscore.question.formula import place_of
from handscore.question.key import Expected
from handscore.question.lazy import lazy
from handscore.question.rounding import shown
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Block, Cell, Swatch, Table
from handscore.question.text import counted, listed
from handscore.scores.confusion import Confusion, matrix_of, name_of
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong
from handscore.scores.report import Place, Report

RIVALS = ("model", "baseline")
_SCORES = (Place("precision", 0), Place("recall", 0), Place("accuracy"))
_PLACES = (*(Place(role, 0) for role in ("tp", "fp", "fn")), *_SCORES)
"""What is asked about the calls. The first class is the positive one."""

_CODE = """\
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
y_true = {actual}
calls = {{
{calls}
}}
for name, y_pred in calls.items():
    p, r, _, _ = precision_recall_fscore_support(
        y_true, y_pred, labels=[0], average="macro", zero_division=0)
    a = accuracy_score(y_true, y_pred)
    print(f"{{name:8}}  precision {{p:.2f}}  recall {{r:.2f}}  accuracy {{a:.2f}}")"""


class _Calls(Scoring):
    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        return replace(step, skill="score-calls")


@dataclass(frozen=True)
class Contest:
    labels: tuple[str, ...]
    noun: str
    plural: str
    letters: Sequence[str]
    actual: Sequence[int]
    calls: dict[str, list[int]]
    """By who made them. The first are the ones to score by hand."""

    @property
    def caller(self) -> str:
        return next(iter(self.calls))

    @lazy
    def reports(self) -> dict[str, Report]:
        def report(calls: list[int]) -> Report:
            matrix = matrix_of(zip(self.actual, calls, strict=True), len(self.labels))
            return Report(_Calls(Confusion(self.labels, matrix, self.noun, self.plural)))

        return {who: report(calls) for who, calls in self.calls.items()}

    @lazy
    def steps(self) -> Mapping[str, Step]:
        return chained([self._winner()], self.reports[self.caller])

    def table(self) -> Table:
        rows = tuple(
            (
                letter,
                Swatch(self.labels[actual], actual),
                Swatch(self.labels[own], predicted=own),
                *(self.labels[call] for call in others),
            )
            for letter, actual, own, *others in zip(
                self.letters, self.actual, *self.calls.values(), strict=True
            )
        )
        return Table((self.noun, "really is", *self.calls), rows, lists_samples=True)

    def questions(self) -> tuple[Block, ...]:
        def cell(who: str, step: Step) -> Cell:
            return (
                step.blank if who == self.caller else "0/0" if step.is_undefined else step.printed
            )

        rows = [
            (who, *(cell(who, own.at(p)) for p in _PLACES)) for who, own in self.reports.items()
        ]
        rows.append(("highest", *[""] * (len(_PLACES) - 1), self.steps["winner"].blank))
        names = (name_of(place.measure) for place in _PLACES)
        return (Table((Swatch(self.labels[0], 0), *names), tuple(rows)),)

    def printout(self) -> str:
        def line(who: str, report: Report) -> str:
            scores = (f"{p.measure} {Expected(report.at(p)).answer}" for p in _SCORES)
            return f"{who:8}  {'  '.join(scores)}\n"

        return "".join(starmap(line, self.reports.items()))

    def code(self) -> str:
        calls = (f"    {json.dumps(w, ensure_ascii=False)}: {c}," for w, c in self.calls.items())
        return _CODE.format(actual=list(self.actual), calls="\n".join(calls))

    def meaning(self) -> str:
        hits = listed([f"{who} {own.confusion.hits}" for who, own in self.reports.items()])
        total = len(self.actual)
        return (
            f"Right calls out of {total}: {hits}. With {counted(total, self.noun, self.plural)}, "
            f"one call moves accuracy by {shown(1 / total, 2)}, so a narrow lead proves "
            "little."
        )

    def _winner(self) -> Step:
        hits = {who: report.confusion.hits for who, report in self.reports.items()}
        best = [who for who in hits if hits[who] == max(hits.values())]
        own, *rivals = (report.accuracy for report in self.reports.values())
        written = listed([f"{who} {each.accuracy.printed}" for who, each in self.reports.items()])

        def mistake(who: str) -> Wrong:
            said = (
                f"That row has {hits[who]} of {len(self.actual)} calls right, and another has more."
            )
            return wrong("runner-up", who, said)

        return choice(
            [*hits],
            best[0],
            id="winner",
            label="who has the highest accuracy",
            skill="score-calls",
            also=[place_of(max, [own, *(rival.exact for rival in rivals)])],
            also_right=tuple(best),
            idea="All three called the same samples, so their scores can be compared.",
            rule="Read down the accuracy column. If the best are tied, any of them will do.",
            worked=f"The accuracies are: {written}. Highest: {listed(best)}.",
            worked_shows=[own],
            reminder="Compare the accuracy column.",
            note=f"It is a tie between {listed(best)}." if len(best) > 1 else "",
            wrong=lambda: (mistake(who) for who in hits if who not in best),
            size=8,
        )
