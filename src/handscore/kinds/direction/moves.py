"""Which way one count or score moves, found by trying the change on matrices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from handscore.kinds.shared.two_classes import lit_counts
from handscore.question.explaining import in_words
from handscore.question.lazy import lazy
from handscore.question.rounding import shown
from handscore.question.step import Step, Wrong, choice
from handscore.question.text import capitalised, listed
from handscore.scores.confusion import ROLES, name_of
from handscore.scores.four_counts import FourCounts, formula_of, roles_in
from handscore.scores.mistakes import wrong

USUAL_PRECISION, AUC = "usual-precision", "auc"
_SURE = ("up", "down", "same", "cannot tell")
_VAGUE = ("up or same", "down or same", "same", "cannot tell")
_UP, _DOWN, _SAME, _EITHER = range(4)
_OTHER = {"precision": "recall", "recall": "precision", "fp": "fn", "fn": "fp"}
_ACROSS = {"tp": "FN", "fp": "TN", "fn": "TP", "tn": "FP"}
# Scores of different matrices within the limits differ by more than rounding errors do.
_LEAST_MOVE = 1e-15


class Case(NamedTuple):
    before: FourCounts
    after: FourCounts

    def sign(self, measure: str, by_scikit_learn: bool = False) -> int:
        old, new = (c.judged(measure) if by_scikit_learn else c.value(measure) for c in self)
        return (new - old > _LEAST_MOVE) - (old - new > _LEAST_MOVE)

    def values(self, measure: str) -> tuple[str, str]:
        """With as many digits as it takes to show a move."""
        old, new = (counts.value(measure) for counts in self)
        digits = 0 if measure in ROLES else 2
        while self.sign(measure) and shown(old, digits) == shown(new, digits) and digits < 10:
            digits += 1
        return shown(old, digits), shown(new, digits)


def _formula(measure: str) -> str:
    """Empty for a count."""
    name = capitalised(name_of(measure))
    return "" if measure in ROLES else f"{name} = {in_words(formula_of(measure))}."


def _answer(signs: set[int]) -> int:
    if signs >= {1, -1}:
        return _EITHER
    return _UP if 1 in signs else _DOWN if -1 in signs else _SAME


@dataclass(frozen=True)
class Moves:
    cases: Sequence[Case]
    """Enough of what may happen to show every way in which each measure can move."""
    effect: str
    way: int
    """Of a threshold that moves by no known distance; otherwise 0."""
    shows_matrix: bool

    @property
    def choices(self) -> tuple[str, ...]:
        return _VAGUE if self.way else _SURE

    @lazy
    def _examples(self) -> dict[str, dict[int, Case]]:
        return {}

    def examples(self, measure: str) -> Mapping[int, Case]:
        """The first case of each sign."""
        if measure not in self._examples:
            self._examples[measure] = {}
            for case in self.cases:
                self._examples[measure].setdefault(case.sign(measure), case)
        return self._examples[measure]

    @property
    def typical(self) -> Case:
        """Of a threshold's cases, the first in which both classes cross."""
        return self.cases[2 if self.way else 0]

    def answer(self, measure: str) -> int:
        return _answer({*self.examples(measure)})

    def step(self, measure: str) -> Step:
        if measure == USUAL_PRECISION:
            return self._usual_precision()
        if measure == AUC:
            return self._auc()
        right, cases = self.answer(measure), self.examples(measure).values()
        formula = _formula(measure)
        trial = "the matrix" if self.shows_matrix else f"a matrix, such as {self.cases[0].before}"
        pointer = f"Try it on {trial}."
        if self.way:
            one, other = ("tp", "fp") if self.way > 0 else ("fn", "tn")
            pointer += f" Turn one {name_of(one)} into {_ACROSS[one]}. Then start again, and turn "
            pointer += f"one {name_of(other)} into {_ACROSS[other]}."
        elif not self.shows_matrix:
            pointer += " Would a very different matrix agree?"
        return self._choice(
            measure,
            right,
            judge=lambda: 1 + _answer({case.sign(measure, True) for case in cases}),
            rule=formula and f"{formula} Which of its counts change, and which way?",
            pointer=pointer,
            lit=lit_counts(measure),
            worked=f"{formula} {self._shown(measure)} So: {self.choices[right]}.".strip(),
            note=self._shown(measure) * (right == _EITHER) or self._unused(measure),
            wrong=lambda: self._mistakes(measure, right),
        )

    def _choice(self, measure: str, right: int, **about: Any) -> Step:
        about = {"label": name_of(measure), "idea": self.effect, "skill": "direction"} | about
        choices = about.pop("choices", self.choices)
        size = max(map(len, self.choices))
        return choice(choices, choices[right], id=measure, size=size, **about)

    def _shown(self, measure: str) -> str:
        """The move with numbers, or one move each way."""
        examples = self.examples(measure)
        signs = [sign for sign in (1, -1) if sign in examples] or [0]
        start = f"Take {self.cases[0].before}. " * (bool(self.way) and not self.shows_matrix)
        return start + " ".join(self._told(examples[sign], measure) for sign in signs)

    def _told(self, case: Case, measure: str) -> str:
        (old, new), sign = case.values(measure), case.sign(measure)
        move = f"{'rises' if sign > 0 else 'falls'} from {old} to {new}" if sign else f"stays {old}"
        if not self.way:
            start = "It" if self.shows_matrix else f"With {case.before}, it"
            return f"{start} {move}."
        crossing = [
            f"{old_count - count} {name_of(role)} "
            f"become{'s' * (old_count - count == 1)} {_ACROSS[role]}"
            for role, old_count, count in zip(ROLES, *case, strict=True)
            if count < old_count
        ]
        return f"If {listed(crossing)}, {name_of(measure)} {move}."

    def _unused(self, measure: str) -> str:
        """Why a score does not notice the change, where it uses none of the counts that move."""
        moved = [role for role in ROLES if self.answer(role) != _SAME]
        if measure in ROLES or not moved or {*moved} & {*roles_in(measure)}:
            return ""
        names = listed([*map(name_of, moved)], "or")
        return f"{capitalised(name_of(measure))} has no {names} in its formula."

    def _mistakes(self, measure: str, right: int) -> Iterator[Wrong]:
        for chosen, text in enumerate(self.choices):
            if right == _EITHER:
                yield wrong("unsure-as-sure", text, self._shown(measure))
            elif chosen == _EITHER:
                yield wrong("sure-as-unsure", text, f"You can tell. {self.effect}")
            elif right == _SAME:
                yield wrong("move-imagined", text, self._unused(measure) or self.effect)
            else:
                mistake = "move-missed" if chosen == _SAME else "direction-reversed"
                yield wrong(mistake, text, f"{self.effect} {_formula(measure)}".strip())
        if other := _OTHER.get(measure):
            swap = "fp-fn-swapped" if measure in ROLES else "precision-recall-swapped"
            said = f"That is what {name_of(other)} does. {self.effect}"
            yield wrong(swap, self.choices[self.answer(other)], said)

    def _usual_precision(self) -> Step:
        """A tendency, which holds where higher scores are likelier to be positive."""
        choices, right = _SURE[:2], _UP if self.way > 0 else _DOWN
        crossing = "drop out of" if self.way > 0 else "come into"
        why = f"The doubtful ones {crossing} the positive calls, and those are wrong most often."
        return self._choice(
            USUAL_PRECISION,
            right,
            choices=choices,
            label="precision, most likely",
            idea="With a useful model, the higher the score, the likelier the call is right.",
            rule=f"Do sure or doubtful ones {crossing} the positive calls?",
            worked=f"{why} So it most likely goes {choices[right]}.",
            note="That is likely with a useful model, but it is never certain.",
            wrong=lambda: [wrong("direction-reversed", choices[1 - right], why)],
        )

    def _auc(self) -> Step:
        why = "The ROC curve is made of each class's own rates, and those do not change."
        if self.way:
            why = "The ROC curve already holds every threshold. You only move along it."
        return self._choice(
            AUC,
            _SAME,
            idea="AUC is the chance that a random positive has a higher score than a negative.",
            rule="Does the change alter the scores that either class tends to get?",
            worked=f"{why} So: same.",
            note=why,
            wrong=lambda: (
                wrong("sure-as-unsure" if chosen == _EITHER else "move-imagined", text, why)
                for chosen, text in enumerate(self.choices)
            ),
        )
