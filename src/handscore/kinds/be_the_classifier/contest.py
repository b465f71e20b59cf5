"""The second half: the calls are scored by hand, beside the model's and the baseline's."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from handscore.kinds.be_the_classifier.names import MISTAKE_TYPES, SCORING
from handscore.kinds.report.confusion import Confusion, matrix_of
from handscore.kinds.report.formulas import COUNTS, name_of
from handscore.kinds.report.key import ReportKey, reference_value
from handscore.kinds.report.places import Place
from handscore.kinds.report.sheet import blank_at
from handscore.kinds.shared.steps import Steps
from handscore.question.key import Expected, Hint, Mistake, Route
from handscore.question.rounding import shown
from handscore.question.task import Blank, Block, Cell, Form, Swatch, Table
from handscore.question.text import counted, listed

RIVALS = ("model", "baseline")
_WINNER = "winner"
_ACCURACY = Place("accuracy")
_SCORES = (Place("precision", 0), Place("recall", 0), _ACCURACY)
PLACES = (*(Place(role, 0) for role in ("tp", "fp", "fn")), *_SCORES)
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

    def confusion(self, who: str) -> Confusion:
        matrix = matrix_of(zip(self.actual, self.calls[who], strict=True), len(self.labels))
        return Confusion(self.labels, matrix, self.noun, self.plural)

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
        own = self.confusion(self.caller)
        given = (
            (who, *(_given(self.confusion(who), place) for place in PLACES))
            for who in self.calls
            if who != self.caller
        )
        names: list[str | Swatch] = [name_of(place.measure) for place in PLACES]
        header = (Swatch(self.labels[0], 0), *names)
        asked: tuple[Cell, ...] = (self.caller, *(blank_at(own, place) for place in PLACES))
        winner: tuple[Cell, ...] = ("highest", *[""] * (len(PLACES) - 1), self._winner_blank)
        return (Table(header, (asked, *given, winner)),)

    def key(self) -> Steps:
        report = ReportKey(self.confusion(self.caller))
        key = {blank: replace(report[blank], skill=SCORING) for blank in report}
        return key | {_WINNER: self._winner()}

    def printout(self) -> str:
        def line(who: str) -> str:
            scores = (f"{p.measure} {reference_value(self.confusion(who), p):.2f}" for p in _SCORES)
            return f"{who:8}  {'  '.join(scores)}\n"

        return "".join(map(line, self.calls))

    def code(self) -> str:
        calls = (f"    {json.dumps(w, ensure_ascii=False)}: {c}," for w, c in self.calls.items())
        return _CODE.format(actual=list(self.actual), calls="\n".join(calls))

    def meaning(self) -> str:
        hits = listed([f"{who} {self.confusion(who).hits}" for who in self.calls])
        total = len(self.actual)
        return (
            f"Right calls out of {total}: {hits}. With {counted(total, self.noun, self.plural)}, "
            f"one call moves accuracy by {shown(Fraction(1, total), 2)}, so a narrow lead proves "
            "little."
        )

    @property
    def _winner_blank(self) -> Blank:
        return Blank(_WINNER, "who has the highest accuracy", tuple(self.calls), size=8)

    def _winner(self) -> Expected:
        scores = {who: reference_value(self.confusion(who), _ACCURACY) for who in self.calls}
        best, *tied = (who for who in scores if scores[who] == max(scores.values()))
        written = listed([f"{who} {shown(score, 2)}" for who, score in scores.items()])

        def winner_by(own: Sequence[Fraction]) -> Fraction:
            believed = [float(own[0]), *(scores[who] for who in RIVALS)]
            return Fraction(believed.index(max(believed)) + 1)

        return Expected(
            label=self._winner_blank.label,
            form=Form.CHOICE,
            value=best,
            skill=SCORING,
            hints=(
                Hint("All three called the same samples, so their scores can be compared."),
                Hint("Read down the accuracy column. If the best are tied, any of them will do."),
            ),
            worked=f"The accuracies are: {written}. Highest: {listed([best, *tied])}.",
            mistakes=tuple(
                Mistake(
                    MISTAKE_TYPES["runner-up"],
                    who,
                    f"That row has {self.confusion(who).hits} of {len(self.actual)} calls right, "
                    "and another has more. Compare the accuracy column.",
                )
                for who in scores
                if who not in (best, *tied)
            ),
            routes=(Route(("accuracy",), winner_by),),
            choices=tuple(self.calls),
            also_right=tuple(tied),
            note=f"It is a tie between {listed([best, *tied])}." if tied else "",
        )


def _given(confusion: Confusion, place: Place) -> str:
    counts = confusion.counts[0]
    below = {"precision": counts["tp"] + counts["fp"], "recall": confusion.support(0)}
    if below.get(place.measure) == 0:
        return "0/0"
    return shown(place.value(confusion), 0 if place.measure in COUNTS else 2)
