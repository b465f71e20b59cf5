"""The way to each sample's loss and to their mean, and the wrong ways."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean

from handscore.kinds.cross_entropy.names import MEAN_LOSS, MISTAKE_TYPES, ONE_LOSS
from handscore.kinds.report.formulas import mean
from handscore.kinds.shared.steps import Steps
from handscore.question.key import DARK, Expected, Hint, Mistake, Picture, Route, Spotlight
from handscore.question.rounding import comes_to
from handscore.question.task import Form

GUESSING_LABEL = "cross-entropy of an even guess"
_NATURAL = "The loss is −ln p, with the natural logarithm, as in scikit-learn."
_WRONG_LOSSES: tuple[tuple[str, Callable[[float], float], str], ...] = (
    ("minus-dropped", math.log, "ln p is negative below 1. The minus in −ln p makes it a cost."),
    ("log-base-ten", lambda p: -math.log10(p), f"That is a calculator's log key. {_NATURAL}"),
    ("log-base-two", lambda p: -math.log2(p), f"That is in bits. {_NATURAL}"),
    ("no-logarithm", lambda p: 1 - p, "1 − p never passes 1. The loss, −ln p, has no such limit."),
    ("loss-times-p", lambda p: -p * math.log(p), "−p ln p belongs to entropy. The loss is −ln p."),
)


@dataclass(frozen=True)
class Losses:
    labels: tuple[str, ...]
    noun: str
    actual: tuple[int, ...]
    shares: tuple[tuple[float, ...], ...]
    """Each sample's probability for every class."""
    first_only: bool
    """There are two classes, and only the first one's probability is shown."""

    @property
    def of_truth(self) -> list[float]:
        return [row[k] for k, row in zip(self.actual, self.shares, strict=True)]

    def label(self, index: int, what: str) -> str:
        name = "probability of the true class" if what == "probability" else "loss"
        return f"{name} for {self.noun} {index + 1}"

    def steps(self) -> Steps:
        steps = {}
        for index in range(len(self.actual)):
            steps[f"{index + 1}.probability"] = self._probability(index)
            steps[f"{index + 1}.loss"] = self._loss(index)
        return steps | {"cross-entropy": self._cross_entropy(), "guessing": self._guessing()}

    def _probability(self, index: int) -> Expected:
        p, truth, lit = self.of_truth[index], self.labels[self.actual[index]], Spotlight.on([index])
        unlisted = self.first_only and self.actual[index] == 1
        working = f"1 − {self.shares[index][0]:.2f} = " if unlisted else ""
        return Expected(
            label=self.label(index, "probability"),
            form=Form.SCORE,
            value=p,
            skill=ONE_LOSS,
            hints=(
                Hint("Only one probability counts: the one given to what the sample really is."),
                Hint("That need not be the highest. All the classes' probabilities add up to 1."),
                Hint(f"The lit {self.noun} is {truth}. What did {truth} get?", spotlight=lit),
            ),
            worked=f"It is {truth}, and the model gave {truth} {working}{p:.2f}.",
            mistakes=tuple(self._other_classes(index, lambda share: share)),
        )

    def _loss(self, index: int) -> Expected:
        p, truth, lit = self.of_truth[index], self.labels[self.actual[index]], Spotlight.on([index])
        wrong = [Mistake(MISTAKE_TYPES[id_], way(p), said, lit) for id_, way, said in _WRONG_LOSSES]
        return Expected(
            label=self.label(index, "loss"),
            form=Form.NUMBER,
            value=_loss(p),
            skill=ONE_LOSS,
            hints=(
                Hint("The loss is surprise: 0 if the model was sure of the truth, large if not."),
                Hint(
                    "Loss = −ln p, where p is the probability given to the true class.",
                    Picture("loss", ("−ln p",)),
                ),
                Hint(
                    f"The lit {self.noun} is {truth}, so p is {p:.2f}. You may write ln in your "
                    "answer, as in -ln(0.5).",
                    spotlight=lit,
                ),
            ),
            worked=f"It is {truth}, which got {p:.2f}. Loss = −ln({p:.2f}) {comes_to(_loss(p))}.",
            mistakes=(*self._other_classes(index, _loss), *wrong),
            routes=(Route((f"{index + 1}.probability",), _mean_loss),),
        )

    def _other_classes(self, index: int, then: Callable[[float], float]) -> Iterator[Mistake]:
        actual, row = self.actual[index], self.shares[index]
        for label, share in zip(self.labels, row, strict=True):
            if share and share != row[actual]:
                said = (
                    f"{share:.2f} is the probability for {label}, but this {self.noun} is "
                    f"{self.labels[actual]}."
                )
                if self.first_only and actual:
                    said += " That class gets whatever is left of 1."
                yield Mistake(
                    MISTAKE_TYPES["wrong-probability"], then(share), said, Spotlight.on([index])
                )

    def _cross_entropy(self) -> Expected:
        truths, count = self.of_truth, len(self.actual)
        value = fmean(map(_loss, truths))
        numbers = range(1, count + 1)
        terms = " + ".join(f"{_loss(p):.3f}" for p in truths)
        worst = truths.index(min(truths))
        return Expected(
            label="cross-entropy",
            form=Form.NUMBER,
            value=value,
            skill=MEAN_LOSS,
            hints=(
                Hint(
                    "Cross-entropy is the model's average surprise at the truth. Lower is better."
                ),
                Hint(
                    "Take −ln p for each sample, with p the probability of its true class. Add "
                    "these losses up, and divide by how many there are.",
                    Picture("cross-entropy", ("sum of −ln p",), ("number of samples",)),
                ),
                Hint(
                    f"The true classes got {', '.join(f'{p:.2f}' for p in truths)}. The lit "
                    f"{self.noun} adds the most.",
                    spotlight=Spotlight.on([worst]),
                ),
            ),
            worked=f"Cross-entropy = the mean of −ln p = ({terms}) / {count} {comes_to(value)}.",
            mistakes=tuple(self._mean_mistakes(value)),
            routes=(
                Route(tuple(f"{number}.loss" for number in numbers), mean),
                Route(tuple(f"{number}.probability" for number in numbers), _mean_loss),
            ),
        )

    def _mean_mistakes(self, value: float) -> Iterator[Mistake]:
        truths, count = self.of_truth, len(self.actual)
        said = f"That is the sum of the losses. Cross-entropy is their mean over all {count}."
        yield Mistake(MISTAKE_TYPES["losses-summed"], value * count, said)
        said = "That is −ln of the mean probability. Take each loss first, and then the mean."
        yield Mistake(MISTAKE_TYPES["log-of-mean"], _loss(fmean(truths)), said)
        picks = [("the highest probability", [max(row) for row in self.shares])]
        if self.first_only:
            picks.append((f"the probability for {self.labels[0]}", [r[0] for r in self.shares]))
        for which, picked in picks:
            if all(picked) and picked != truths:
                said = (
                    f"That uses {which} in every row. Use the true class's: it differs where lit."
                )
                lit = Spotlight.on(i for i in range(count) if picked[i] != truths[i])
                loss = fmean(map(_loss, picked))
                yield Mistake(MISTAKE_TYPES["wrong-probability"], loss, said, lit)
        for type_id, way, said in _WRONG_LOSSES:
            yield Mistake(MISTAKE_TYPES[type_id], fmean(map(way, truths)), said)

    def _guessing(self) -> Expected:
        classes = len(self.labels)
        p = 1 / classes
        wrong = (
            Mistake(MISTAKE_TYPES[id_], way(p), said, DARK) for id_, way, said in _WRONG_LOSSES
        )
        return Expected(
            label=GUESSING_LABEL,
            form=Form.NUMBER,
            value=_loss(p),
            skill=MEAN_LOSS,
            hints=(
                Hint("An even guess gives every class the same probability, whatever the sample."),
                Hint("So every sample has the same loss, −ln p.", Picture("loss", ("−ln p",))),
                Hint(f"There are {classes} classes to share a probability of 1 between."),
            ),
            worked=f"Every true class gets 1/{classes}: −ln(1/{classes}) {comes_to(_loss(p))}.",
            mistakes=tuple(wrong),
            note="A useful model scores below an even guess.",
        )


def _loss(p: float) -> float:
    # Not -log(p), which is minus zero at 1.
    return math.log(1 / p)


def _mean_loss(truths: Sequence[Fraction]) -> Fraction | None:
    if min(truths) < Fraction(1, 10**9):
        return None
    return Fraction(fmean(_loss(float(p)) for p in truths))
