"""Cross-entropy from the probabilities that a model gave a handful of samples."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Annotated, ClassVar

import msgspec

from handscore import models
from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Exercise, Share, by_id
from handscore.kinds.shared.options import classes_of, within
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import Label, true_classes
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.explaining import listed_values
from handscore.question.formula import Formula, Number, as_formula, ln, mean, total
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import equal, shown
from handscore.question.step import Step, Wrong
from handscore.question.task import (
    Axis,
    Block,
    Cell,
    Form,
    LinePlot,
    Sample,
    Series,
    Swatch,
    Table,
    Task,
    View,
)
from handscore.scores.mistakes import wrong

_COLUMNS = {"probability": "p of true class", "loss": "loss"}
_SUMMARIES = {"cross-entropy": "cross-entropy", "guessing": "an even guess"}
_NATURAL = "The loss is −ln p, with p the probability that the true class got."


def _wrong_losses(p: Formula) -> Iterator[Wrong]:
    yield wrong("minus-dropped", ln(p), "ln p is negative below 1. The minus makes it a cost.")
    said = "That is a calculator's log key, to base 10. Use ln."
    yield wrong("log-base-ten", -ln(p) / math.log(10), said)
    yield wrong(
        "log-base-two", -ln(p) / math.log(2), "That is in bits. Use ln, as scikit-learn does."
    )
    yield wrong("no-logarithm", 1 - p, "That is 1 − p, which never passes 1. A loss has no limit.")
    yield wrong("loss-times-p", -ln(p) * p, "That is −p ln p, which belongs to entropy.")


class Forecast(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One sample in a file: ["granite", [0.2, 0.7, 0.1]], or with two classes ["ill", 0.8]."""

    actual: Label
    probabilities: Share | tuple[Share, ...]

    @property
    def shares(self) -> tuple[float, ...]:
        given = self.probabilities
        return given if isinstance(given, tuple) else (given, round(1 - given, 2))


class CrossEntropyExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "cross-entropy"

    noun: str = "sample"
    plural: str = ""
    labels: Annotated[tuple[Label, ...], msgspec.Meta(min_length=2, max_length=10)]
    ask: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] = ("loss", "cross-entropy")
    samples: Annotated[tuple[Forecast, ...], msgspec.Meta(min_length=1, max_length=20)]

    def __post_init__(self) -> None:
        labels, actual = self._truth
        for number, (k, sample) in enumerate(zip(actual, self.samples, strict=True), 1):
            where, row = f"samples: sample {number}", sample.shares
            if len(row) != len(labels):
                raise InputError(
                    f"{where} needs a list of {len(labels)} probabilities, one a label."
                )
            if any(round(share, 2) != share for share in row):
                raise InputError(f"{where}: give at most two decimals, such as 0.85.")
            if round(sum(row), 2) != 1:
                raise InputError(f"{where}: its probabilities add up to {sum(row):.2f}. Make it 1.")
            if not row[k]:
                raise InputError(f"{where}: 0 for the true class is an infinite loss. Give 0.01.")
        self._asked()

    @lazy
    def steps(self) -> Mapping[str, Step]:
        truths, losses = zip(*map(self._sample, range(len(self.samples))), strict=True)
        return by_id([*truths, *losses, self._mean(truths, losses), self._guessing()])

    def task(self) -> Task:
        (labels, actual), asked = self._truth, self._asked()
        listed = labels[:1] if self._first_only else labels
        numbers = range(1, len(actual) + 1)
        data: tuple[tuple[Cell, ...], ...] = tuple(
            (str(number), Swatch(labels[k], k), *(f"{p:.2f}" for p in row.shares[: len(listed)]))
            for number, k, row in zip(numbers, actual, self.samples, strict=True)
        )
        header = (self.noun, "really is", *(f"p({label})" for label in listed))
        summaries = [self.steps[name].blank for name in _SUMMARIES if name in asked]
        questions: Sequence[Block] = summaries
        if columns := [column for column in _COLUMNS if column in asked]:
            rows: list[tuple[Cell, ...]] = [
                (str(n), *(self.steps[f"{n}.{c}"].cell() for c in columns)) for n in numbers
            ]
            # A summary is the mean of the last column, so it stands under it.
            gaps = [""] * (len(columns) - 1)
            rows.extend((_SUMMARIES[each.id], *gaps, each) for each in summaries)
            questions = used_part((self.noun, *map(_COLUMNS.__getitem__, columns)), rows)
        view = View(
            "probabilities", (Table(header, data, lists_samples=True, errors=self._errors),)
        )
        samples = tuple(Sample(k, None) for k in actual)
        return self.task_of([view], questions, classes=labels, samples=samples, noun=self.noun)

    def debrief(self) -> Debrief:
        labels, actual = self._truth
        value, guessing = self.key()["cross-entropy"].number, math.log(len(labels))
        truths = [sample.shares[k] for k, sample in zip(actual, self.samples, strict=True)]
        meaning = "The model was sure of the truth every time, which costs nothing."
        if (worst := min(truths)) < 1:
            model, even = shown(value, 2), shown(guessing, 2)
            verdict = "no better" if model == even else "better" if value < guessing else "worse"
            meaning = (
                f"At {model}, the model is {verdict} than an even guess ({even}). Its worst "
                f"{self.noun}, number {truths.index(worst) + 1}, makes up "
                f"{-math.log(worst) / (value * len(truths)):.0%} of the loss."
            )
        code = [
            "from sklearn.metrics import log_loss",
            f"y_true = {list(actual)}",
            f"y_proba = {[list(sample.shares) for sample in self.samples]}",
            f"loss = log_loss(y_true, y_proba, labels=range({len(labels)}))",
            'print(f"cross-entropy (log loss) {loss:.4f}")',
        ]
        least = min(0.05, worst)
        # Evenly spaced in the loss, so that the steep end is as smooth as the flat one.
        along = [least ** (step / 12) for step in range(12, -1, -1)]
        curve = LinePlot(
            Axis("probability of the true class", 0, 1),
            Axis("loss", 0, -1.05 * math.log(least)),
            (
                Series("", tuple((p, math.log(1 / p)) for p in along)),
                Series("an even guess", ((0, guessing), (1, guessing))),
                Series(f"each {self.noun}", tuple((p, math.log(1 / p)) for p in truths), False),
            ),
        )
        printout = f"cross-entropy (log loss) {value:.4f}\n"
        return Debrief(meaning, "\n".join(code), printout, blocks=(curve,))

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def _sample(self, index: int) -> tuple[Step, Step]:
        """The probability of its true class, and its loss."""
        labels, actual = self._truth
        k, shares, noun = actual[index], self.samples[index].shares, self.noun
        truth, is_unlisted = labels[k], self._first_only and k == 1

        def other_classes(then: Callable[[Formula], Formula]) -> Iterator[Wrong]:
            for label, share in zip(labels, shares, strict=True):
                said = f"{share:.2f} is the probability for {label}, but this {noun} is {truth}."
                if share != shares[k]:
                    said += " That class gets whatever is left of 1." * is_unlisted
                    yield wrong("wrong-probability", then(Number(share)), said)

        p = Step(
            id=f"{index + 1}.probability",
            name="p",
            label=f"probability of the true class for {noun} {index + 1}",
            skill="sample-loss",
            formula=1 - Number(shares[0], f"p({labels[0]})") if is_unlisted else Number(shares[k]),
            wrong=lambda: other_classes(as_formula),
            idea="Only one probability counts: the one given to what the sample really is.",
            rule="That need not be the highest. All the classes' probabilities add up to 1.",
            pointer=f"The lit {noun} is {truth}. What did {truth} get?",
            worked=f"It is {truth}, which got {shares[k]:.2f}.",
            lit=Spotlight.on([index]),
            sample=index,
        )
        return p, Step(
            id=f"{index + 1}.loss",
            name="loss",
            label=f"loss for {noun} {index + 1}",
            skill="sample-loss",
            formula=-ln(p),
            judge=lambda: models.probabilities.log_loss([k], [shares]),
            wrong=lambda: chain(other_classes(lambda share: -ln(share)), _wrong_losses(p)),
            idea="The loss is surprise: 0 if the model was sure of the truth, large if not.",
            rule="Here p is the probability given to the true class.",
            pointer=f"The lit {noun} is {truth}, so p is {p.printed}. You may write ln in your "
            "answer, as in -ln(0.5).",
            pointer_shows=[p],
            reminder=_NATURAL,
            form=Form.NUMBER,
            row=lambda: [p],
            sample=index,
        )

    def _mean(self, truths: Sequence[Step], losses: Sequence[Step]) -> Step:
        (labels, actual), shares = self._truth, [sample.shares for sample in self.samples]

        def mistakes() -> Iterator[Wrong]:
            yield wrong("losses-summed", total(losses), "That is the sum of the losses.")
            said = "That is −ln of the mean probability. Take each loss first."
            yield wrong("log-of-mean", -ln(mean(truths)), said)
            picks = {"the highest probability": [*map(max, shares)]}
            if self._first_only:
                picks[f"the probability for {labels[0]}"] = [row[0] for row in shares]
            for which, picked in picks.items():
                said = f"That uses {which} in every row. The true class's differs where lit."
                lit = Spotlight.on(i for i, p in enumerate(picked) if not equal(p, truths[i].exact))
                yield wrong("wrong-probability", mean(-ln(p) for p in picked), said, lit)

        return Step(
            id="cross-entropy",
            name="cross-entropy",
            label="cross-entropy",
            skill="cross-entropy",
            formula=mean(losses, "losses"),
            also=[mean(-ln(p) for p in truths)],
            judge=lambda: models.probabilities.log_loss(actual, shares),
            wrong=mistakes,
            idea="Cross-entropy is the model's average surprise at the truth. Lower is better.",
            rule=_NATURAL,
            pointer=f"The true classes got {listed_values(truths)}. The lit {self.noun} adds most.",
            pointer_shows=truths,
            lit=min(truths, key=lambda p: p.exact).spotlight,
            reminder=f"Cross-entropy is the mean of all {len(losses)} losses.",
            form=Form.NUMBER,
        )

    def _guessing(self) -> Step:
        labels, actual = self._truth
        classes = len(labels)
        p = 1 / Number(classes, "number of classes")
        return Step(
            id="guessing",
            name="loss",
            label="cross-entropy of an even guess",
            skill="cross-entropy",
            formula=-ln(p),
            judge=lambda: models.probabilities.log_loss(actual[:1], [[1 / classes] * classes]),
            wrong=lambda: _wrong_losses(p),
            idea="An even guess gives every class the same probability, whatever the sample.",
            rule="Every sample has that same loss.",
            pointer=f"There are {classes} classes to share a probability of 1 between.",
            reminder=_NATURAL,
            note="A useful model scores below an even guess.",
            form=Form.NUMBER,
        )

    @property
    def _errors(self) -> tuple[tuple[float, float], ...]:
        """How far each probability is from certainty of the truth, unless that is what is asked."""
        pairs = zip(self._truth[1], self.samples, strict=True)
        if self._first_only:
            return tuple((1.0 - k, sample.shares[0]) for k, sample in pairs)
        asked = "probability" in self._asked()
        return () if asked else tuple((1.0, sample.shares[k]) for k, sample in pairs)

    def _asked(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys([*_COLUMNS, *_SUMMARIES], ()), "ask")

    @lazy
    def _truth(self) -> tuple[tuple[str, ...], tuple[int, ...]]:
        return true_classes(self.labels, (sample.actual for sample in self.samples))

    @property
    def _first_only(self) -> bool:
        """There are two classes, and only the first one's probability is shown."""
        return not any(isinstance(sample.probabilities, tuple) for sample in self.samples)


EXERCISE = CrossEntropyExercise

_SIZES = {Difficulty.EASY: 3, Difficulty.MEDIUM: 4, Difficulty.HARD: 5}
_ASKED = {
    ("sample-loss", Difficulty.EASY): ("probability", "loss"),
    ("cross-entropy", Difficulty.HARD): ("cross-entropy", "guessing"),
}
# Nearer to certainty than this, every wrong way gives about 0 too.
_SUREST = 0.95


def _prepare(spec: DrillSpec, choosing: Random) -> Draw:
    from handscore.kinds.shared.forecasts import forecasts_for

    size = within(spec.size, _SIZES[spec.difficulty], 2, 8, "samples")
    easy = spec.difficulty is Difficulty.EASY
    classes = classes_of(spec, 2 if easy else spec.choosing().choice((2, 3)), 2, 5)
    forecasts = forecasts_for(spec, classes, choosing)
    pool = [
        (k, shares)
        for k, members in enumerate(forecasts.by_class)
        for shares in dict.fromkeys(members)
        if shares[k] <= _SUREST
    ]

    def draw(random: Random) -> CrossEntropyExercise | None:
        picked = random.sample(pool, min(size, len(pool)))
        misses = sum(shares[k] < max(shares) for k, shares in picked)
        if len(picked) < size or len({k for k, _ in picked}) < 2 or not 0 < misses <= size / 2:
            return None
        return CrossEntropyExercise(
            **forecasts.setting.fields,
            story=f"{forecasts.origin} Here are its probabilities for {size} others, picked for "
            "practice. Use natural logarithms.",
            labels=forecasts.labels,
            ask=_ASKED.get((spec.skill, spec.difficulty))
            or ("loss", *["cross-entropy"] * (spec.skill == "cross-entropy")),
            samples=tuple(
                Forecast(forecasts.labels[k], shares if easy or classes > 2 else shares[0])
                for k, shares in picked
            ),
        )

    return draw
