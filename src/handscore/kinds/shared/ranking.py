"""Scored samples of two classes: their file format, the scores at a threshold, and drawing some."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Annotated, Any, NamedTuple

import msgspec

from handscore import models
from handscore.kinds.shared.exercise import Share
from handscore.kinds.shared.options import classes_of
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.two_classes import TwoClasses, unit_axis
from handscore.kinds.shared.validation_set import Label, true_classes
from handscore.question.errors import InputError
from handscore.question.formula import Formula
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.step import Box, Step, Wrong
from handscore.question.task import Block, Cell, LinePlot, Sample, Series, Swatch, Table, Task, View
from handscore.scores.confusion import Confusion, matrix_of, name_of, role_of
from handscore.scores.counts import Scoring
from handscore.scores.four_counts import NEGATIVE, POSITIVE
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row

_USUAL_THRESHOLD = 0.5


@dataclass(frozen=True)
class Ranking:
    labels: tuple[str, ...]
    noun: str
    plural: str
    actual: tuple[int, ...]
    scores: tuple[float, ...]

    @lazy
    def cuts(self) -> dict[float, Row]:
        """Each different score as the threshold, from the top."""
        return {cut: self.scored(self.calls(cut)) for cut in sorted(set(self.scores), reverse=True)}

    @lazy
    def curve(self) -> Sequence[Any]:
        """scikit-learn's."""
        return models.probabilities.precision_recall_curve(self.is_positive, self.scores)

    @property
    def is_positive(self) -> list[bool]:
        return [k == POSITIVE for k in self.actual]

    def scores_of(self, k: int) -> list[float]:
        """From the top."""
        return sorted((s for s, own in zip(self.scores, self.actual, strict=True) if own == k))[
            ::-1
        ]

    def calls(self, threshold: float) -> list[int]:
        """A score at the threshold is positive, as in scikit-learn's precision-recall curve."""
        return [POSITIVE if score >= threshold else NEGATIVE for score in self.scores]

    def confusion(self, calls: Iterable[int]) -> Confusion:
        matrix = matrix_of(zip(self.actual, calls, strict=True), 2)
        return Confusion(self.labels, matrix, self.noun, self.plural)

    def scored(self, calls: Iterable[int]) -> Row:
        return Row(Scoring(self.confusion(calls)), POSITIVE)

    def row_at(
        self, threshold: float, name: str, is_given: bool = True, skill: str = "threshold-scores"
    ) -> Row:
        """`name` starts the ids. A threshold that is not given is itself a blank."""
        confusion = self.confusion(self.calls(threshold))
        cut = _Cut(
            confusion, ranking=self, threshold=threshold, name=name, is_given=is_given, skill=skill
        )
        return Row(cut, POSITIVE)

    def cut_through(self, threshold: float) -> Table:
        """The list from the top, with a line at the threshold and each side shaded as called."""
        ranked = sorted(
            zip(self.scores, self.actual, self.calls(threshold), strict=True), key=_down
        )
        rows: list[tuple[Cell, ...]] = [
            (f"{score:.2f}", Swatch(self.labels[k], k, call), Swatch(self.labels[call], None, call))
            for score, k, call in ranked
        ]
        rule = "─" * (4 + max(map(len, self.labels)))
        line = (f"cut: {threshold:.2f}", rule, rule)
        rows.insert(self.calls(threshold).count(POSITIVE), line)
        return Table((f"score for {self.labels[POSITIVE]}", "really is", "called"), tuple(rows))

    def outcomes(self, threshold: float) -> Table:
        """Narrow enough to stand beside a plot."""
        ranked = sorted(
            zip(self.scores, self.actual, self.calls(threshold), strict=True), key=_down
        )
        rows = (
            (f"{score:.2f}", Swatch(name_of(role_of(actual, call, POSITIVE)), actual, call))
            for score, actual, call in ranked
        )
        return Table(("score", "outcome"), tuple(rows))

    def precision_recall_plot(self, *marks: Series) -> LinePlot:
        # Calls made at random are right as often as the positive class is common.
        share = self.actual.count(POSITIVE) / len(self.actual)
        curve = Series("", tuple((each.recall, each.precision) for each in self.curve))
        series = (curve, Series("guessing", ((0, share), (1, share))), *marks)
        return LinePlot(unit_axis("recall"), unit_axis("precision"), series)

    def as_python(self) -> list[str]:
        return [f"y_true = {[*map(int, self.is_positive)]}", f"y_score = {[*self.scores]}"]

    def lit_between(self, low: float, high: float = 1) -> Spotlight:
        return Spotlight.on(i for i, score in enumerate(self.scores) if low <= score <= high)


@dataclass(frozen=True, kw_only=True)
class _Cut(Scoring):
    """The samples carry no calls of their own, so they are lit, and drawn, by their scores."""

    ranking: Ranking
    threshold: float
    name: str
    is_given: bool
    skill: str

    @property
    def rule(self) -> str:
        if not self.is_given:
            return "Cut the list at the threshold that you found."
        return f"A score of {self.threshold:.2f} or more is called {self.ranking.labels[POSITIVE]}."

    def symbol(self, actual: int, predicted: int) -> tuple[Swatch, ...]:
        # A worksheet prints the pictures, so they must not show a threshold that is to be found.
        cut = f"{self.threshold:.2f}" if self.is_given else "cut"
        return (Swatch(f"{'≥' if predicted == POSITIVE else '<'} {cut}", actual),)

    def box(self, actual: int, predicted: int) -> Formula:
        count = self.confusion.matrix[actual][predicted]
        return Box(count, (self.name, actual, predicted), self.symbol(actual, predicted))

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        if k != POSITIVE:
            return replace(step, id=f"{self.name}'s {step.id}")
        pairs = zip(self.ranking.actual, self.ranking.calls(self.threshold), strict=True)
        lit = step.lit and replace(
            step.lit, samples=frozenset(i for i, p in enumerate(pairs) if p in step.spotlight.pairs)
        )

        def mistakes() -> list[Wrong]:
            # Swapping the two errors is likelier than any slip over the cut; the rest are less so.
            found = [*self._miscuts(measure), *step.wrong()]
            return sorted(found, key=lambda each: not each.type.id.endswith("-swapped"))

        return replace(
            step,
            id=f"{self.name}.{measure}",
            label=f"{step.name} at threshold {self.threshold:.2f}",
            skill=self.skill,
            idea=f"{self.rule} {step.idea}",
            worked=f"Cut at {self.threshold:.2f}.",
            lit=lit,
            wrong=mistakes,
            focus=None,
        )

    def _miscuts(self, measure: str) -> Iterator[Wrong]:
        ranking, threshold = self.ranking, self.threshold

        def miscut(mistake: str, calls: Iterable[int], said: str, high: float = 1) -> Wrong:
            value, lit = ranking.scored(calls)[measure].exact, ranking.lit_between(threshold, high)
            # A list that is drawn cut has no numbered rows, so the scores are lit as well.
            lit = replace(lit, phrases=frozenset(f"{ranking.scores[i]:.2f}" for i in lit.samples))
            return wrong(mistake, value, f"{said} {self.rule}", lit)

        said = f"That leaves out the {ranking.noun} that scores exactly the threshold."
        yield miscut("threshold-excluded", ranking.calls(threshold + 0.001), said, threshold)
        said = "That would be right at 0.50, which is only the usual threshold."
        yield miscut("threshold-ignored", ranking.calls(_USUAL_THRESHOLD), said)
        said = f"That takes the {ranking.plural} under the threshold."
        yield miscut("threshold-reversed", (1 - call for call in ranking.calls(threshold)), said)


def _down(sample: tuple[float, int, int]) -> float:
    return -sample[0]


class Scored(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One sample in a file: ["unstable", 0.91]."""

    actual: Label
    score: Share


class RankedList(TwoClasses, frozen=True, kw_only=True):
    thresholds: Annotated[tuple[Share, ...], msgspec.Meta(max_length=10)] = ()
    samples: Annotated[tuple[Scored, ...], msgspec.Meta(min_length=2, max_length=100)]

    def __post_init__(self) -> None:
        ranking = self.ranking
        require_hundredths({"samples": ranking.scores, "thresholds": self.thresholds})
        if len(set(ranking.actual)) < 2:
            raise InputError("samples: a threshold parts two classes. List some of each.")
        if any(threshold > max(ranking.scores) for threshold in self.thresholds):
            raise InputError(f"thresholds: no score is above {max(ranking.scores)}. Go no higher.")

    @lazy
    def ranking(self) -> Ranking:
        labels, actual = true_classes(self.labels, (sample.actual for sample in self.samples))
        scores = tuple(sample.score for sample in self.samples)
        return Ranking(labels, self.noun, self.nouns, actual, scores)

    def listing(self, columns: Mapping[str, Sequence[float]] | None = None) -> Table:
        """The samples in the file's order, with these columns of scores or else their own."""
        ranking = self.ranking
        columns = columns or {f"score for {ranking.labels[POSITIVE]}": ranking.scores}
        rows: Iterator[tuple[Cell, ...]] = (
            (str(n), *(f"{score:.2f}" for score in scores), Swatch(ranking.labels[k], k))
            for n, (k, *scores) in enumerate(zip(ranking.actual, *columns.values(), strict=True), 1)
        )
        return Table((self.noun, *columns, "really is"), tuple(rows), lists_samples=True)

    def task_over(self, views: Sequence[View], questions: Iterable[Block]) -> Task:
        samples = tuple(Sample(k, None) for k in self.ranking.actual)
        return self.task_of(views, questions, noun=self.noun, classes=self.classes, samples=samples)


def require_hundredths(fields: Mapping[str, Iterable[float]]) -> None:
    for field, numbers in fields.items():
        if any(round(number, 2) != number for number in numbers):
            raise InputError(f"{field}: give at most two decimals, such as 0.85.")


class ScorePools(NamedTuple):
    """A real model's scores for samples that it never saw, by true class."""

    fields: dict[str, Any]
    """Those of an exercise that is set here."""
    story: str
    by_class: list[list[float]]

    def draw(
        self, size: int, random: Random, spread: int = 1, top: int = POSITIVE
    ) -> list[Scored] | None:
        """From the top, with no score twice and the classes mingled. `top` is the first's class."""
        positives = size // 2 + random.randint(-spread, spread)
        samples: list[tuple[float, int]] = []
        for k, count in ((POSITIVE, positives), (NEGATIVE, size - positives)):
            taken = {score for score, _ in samples}
            free = [score for score in self.by_class[k] if score not in taken]
            if len(free) < count:
                return None
            samples += [(score, k) for score in random.sample(free, count)]
        samples.sort(reverse=True)
        classes = [k for _, k in samples]
        mingled = sum(above != below for above, below in pairwise(classes)) >= 3
        if not mingled or (classes[0], classes[-1]) != (top, NEGATIVE):
            return None
        return [Scored(self.fields["labels"][k], score) for score, k in samples]


def score_pools(spec: DrillSpec, size: int, random: Random) -> ScorePools:
    from handscore.kinds.shared.forecasts import forecasts_for

    forecasts = forecasts_for(spec, classes_of(spec, 2, 2, 2), random)
    return ScorePools(
        {**forecasts.setting.fields, "labels": forecasts.labels},
        f"{forecasts.origin} Here are its scores for {size} others, picked for practice.",
        # Taken once each, the sure scores do not crowd out the rest.
        [sorted({shares[POSITIVE] for shares in pool}) for pool in forecasts.by_class],
    )
