"""An exercise on a short list of scored samples."""

from collections.abc import Mapping
from itertools import chain, pairwise
from random import Random
from typing import Annotated, ClassVar

import msgspec

from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Exercise, Share, by_id
from handscore.kinds.shared.options import classes_of, within
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import Label, true_classes
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.threshold.cuts import MEASURES, NEGATIVE, POSITIVE, Ranking, Requirement
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.distinguishable import shows
from handscore.question.errors import InputError
from handscore.question.lazy import lazy
from handscore.question.rounding import shown
from handscore.question.step import Step
from handscore.question.task import Axis, LinePlot, Sample, Series, Swatch, Table, Task, View
from handscore.question.text import counted
from handscore.scores.confusion import ROLES, name_of, role_of
from handscore.scores.ratios import Row


class Scored(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One sample in a file: ["unstable", 0.91]."""

    actual: Label
    score: Share


class ThresholdExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "threshold"

    noun: str = "sample"
    plural: str = ""
    labels: tuple[Label, Label]
    """The class that a high score stands for comes first."""
    thresholds: Annotated[tuple[Share, ...], msgspec.Meta(max_length=10)] = ()
    ask: tuple[str, ...] = ("tp", "fp", "fn", "precision", "recall")
    """What to ask at each of `thresholds`."""
    requirements: Annotated[tuple[Requirement, ...], msgspec.Meta(max_length=10)] = ()
    samples: Annotated[tuple[Scored, ...], msgspec.Meta(min_length=2, max_length=100)]

    def __post_init__(self) -> None:
        ranking = self._ranking
        for field, numbers in (
            ("samples", ranking.scores),
            ("thresholds", self.thresholds),
            ("requirements", [wanted.least for wanted in self.requirements]),
        ):
            if any(round(number, 2) != number for number in numbers):
                raise InputError(f"{field}: give at most two decimals, such as 0.85.")
        if len(set(ranking.actual)) < 2:
            raise InputError("samples: a threshold parts two classes. List some of each.")
        if any(threshold > max(ranking.scores) for threshold in self.thresholds):
            raise InputError(f"thresholds: no score is above {max(ranking.scores)}. Go no higher.")
        for wanted in self.requirements:
            if not wanted.meeting(ranking):
                raise InputError(f"requirements: no threshold gives {wanted}. Ask for less.")
        if not (self._measures and self.thresholds) and not self.requirements:
            raise InputError(
                "thresholds: nothing is asked. Give thresholds = [0.5] with something to ask, or "
                'requirements = [["recall", 0.8]].'
            )

    @lazy
    def steps(self) -> Mapping[str, Step]:
        scores = (row[measure] for row in self._rows for measure in MEASURES)
        return by_id([*scores, *chain(*self._requirement_steps)])

    def task(self) -> Task:
        ranking = self._ranking
        samples = enumerate(zip(ranking.actual, ranking.scores, strict=True), 1)
        data = Table(
            (self.noun, f"score for {ranking.labels[POSITIVE]}", "really is"),
            tuple(
                (str(n), f"{score:.2f}", Swatch(ranking.labels[k], k)) for n, (k, score) in samples
            ),
            lists_samples=True,
        )
        scores = (
            (f"≥ {threshold:.2f}", *(row[measure].cell() for measure in self._measures))
            for threshold, row in zip(self.thresholds, self._rows, strict=True)
        )
        prices = [*dict.fromkeys(wanted.price for wanted in self.requirements)]
        choices = (
            (
                f"{wanted.end} with {wanted}",
                cut.blank,
                *(price.cell(p == wanted.price) for p in prices),
            )
            for wanted, (cut, price) in zip(self.requirements, self._requirement_steps, strict=True)
        )
        questions = used_part(("threshold", *map(name_of, self._measures)), scores)
        questions += used_part(("of the listed scores", "threshold", *prices), choices)
        about = {
            "classes": ranking.labels,
            "samples": tuple(Sample(k, None) for k in ranking.actual),
        }
        return self.task_of([View("scores", (data,))], questions, noun=self.noun, **about)

    def debrief(self) -> Debrief:
        """A threshold to move, from the last one that was asked about."""
        ranking, curve = self._ranking, self._ranking.curve
        last = [*self.thresholds, *(cut.exact for cut, _ in self._requirement_steps)][-1]
        start = next(at for at, cut in enumerate(curve) if cut.threshold >= last)
        everything = max(Requirement("recall", 1).meeting(ranking))
        meaning = f"At {everything:.2f} the two classes part cleanly. Check that on more data."
        if alarms := ranking.cuts[everything].fp.exact:
            meaning = (
                f"Missing nothing takes a threshold of {everything:.2f}, and costs "
                f"{counted(alarms, 'false alarm')}. The model is the same all along the curve: the "
                "threshold only trades one error for the other."
            )
        code = [
            "from sklearn.metrics import precision_recall_curve",
            f"y_true = {[int(k == POSITIVE) for k in ranking.actual]}",
            f"y_score = {list(ranking.scores)}",
            "for p, r, t in zip(*precision_recall_curve(y_true, y_score)):",
            '    print(f"{t:.2f}  precision {p:.2f}  recall {r:.2f}")',
        ]
        return Debrief(
            meaning,
            "\n".join(code),
            "".join(f"{t:.2f}  precision {p:.2f}  recall {r:.2f}\n" for t, p, r in curve),
            slider=Slider("threshold", tuple(_frame(ranking, *cut) for cut in curve), start),
        )

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    @lazy
    def _rows(self) -> list[Row]:
        return [self._ranking.row_at(cut, f"t{n}") for n, cut in enumerate(self.thresholds, 1)]

    @lazy
    def _requirement_steps(self) -> list[tuple[Step, Step]]:
        return [each.steps(self._ranking, f"r{n}") for n, each in enumerate(self.requirements, 1)]

    @lazy
    def _measures(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys(MEASURES, ()), "ask")

    @lazy
    def _ranking(self) -> Ranking:
        labels, actual = true_classes(self.labels, (sample.actual for sample in self.samples))
        return Ranking(
            labels,
            self.noun,
            self.plural or f"{self.noun}s",
            actual,
            tuple(sample.score for sample in self.samples),
        )


def _frame(ranking: Ranking, threshold: float, precision: float, recall: float) -> Frame:
    counts = ", ".join(f"{name_of(role)} {ranking.cuts[threshold][role].exact}" for role in ROLES)
    # Calls made at random are right as often as the positive class is common.
    share = ranking.actual.count(POSITIVE) / len(ranking.actual)
    plot = LinePlot(
        Axis("recall", 0, 1.04),
        Axis("precision", 0, 1.04),
        (
            Series("", tuple((each.recall, each.precision) for each in ranking.curve)),
            Series("guessing", ((0, share), (1, share))),
            Series(f"threshold {threshold:.2f}", ((recall, precision),), joined=False),
        ),
    )
    samples = zip(ranking.scores, ranking.actual, ranking.calls(threshold), strict=True)
    rows = tuple(
        (f"{score:.2f}", Swatch(name_of(role_of(actual, call, POSITIVE)), actual, call))
        for score, actual, call in sorted(samples, reverse=True)
    )
    scores = f"Precision {shown(precision, 2)}, recall {shown(recall, 2)}."
    return Frame(
        f"At {threshold:.2f}: {counts}. {scores}", (plot, Table(("score", "outcome"), rows))
    )


_SIZES = {Difficulty.EASY: 8, Difficulty.MEDIUM: 10, Difficulty.HARD: 11}
_TARGETS = (0.6, 0.7, 0.75, 0.8, 0.9)


def _prepare(spec: DrillSpec, choosing: Random) -> Draw:
    from handscore.kinds.shared.forecasts import forecasts_for

    size = within(spec.size, _SIZES[spec.difficulty], 8, 20, "samples")
    forecasts = forecasts_for(spec, classes_of(spec, 2, 2, 2), choosing)
    labels, hard = forecasts.labels, spec.difficulty is Difficulty.HARD
    only_recall = spec.difficulty is Difficulty.EASY and spec.expose != "stopped-at-dip"
    # Taken once each, the sure scores do not crowd out the rest.
    pools = [sorted({shares[POSITIVE] for shares in pool}) for pool in forecasts.by_class]

    def draw(random: Random) -> ThresholdExercise | None:
        if (samples := _samples(pools, size, random)) is None:
            return None
        thresholds, requirements = [], []
        if spec.skill == "threshold-scores":
            thresholds = random.sample([score for score, _ in samples[2:-2]], 1 + hard)
        else:
            first, second = random.sample(_TARGETS, 2)
            requirements = [Requirement("recall", first)]
            requirements += [Requirement("recall" if only_recall else "precision", second)]
        if hard:
            random.shuffle(samples)
        exercise = ThresholdExercise(
            **forecasts.setting.fields,
            story=f"{forecasts.origin} Here are its scores for {size} others, picked for practice. "
            f"A score at or above the threshold is called {labels[POSITIVE]}.",
            labels=(labels[POSITIVE], labels[NEGATIVE]),
            thresholds=tuple(sorted(thresholds, reverse=True)),
            requirements=tuple(requirements),
            samples=tuple(Scored(labels[k], score) for score, k in samples),
        )
        return exercise if _is_a_trade(exercise) else None

    return draw


def _is_a_trade(exercise: ThresholdExercise) -> bool:
    """Whether each threshold finds a few, and each requirement costs something inside the list."""
    inside = {*[*exercise._ranking.cuts][1:-1]}
    cuts = {cut.exact for cut, price in exercise._requirement_steps if price.exact < 1}
    return len(cuts & inside) == len(exercise.requirements) and all(
        row.tp.exact > 1 and shows(row.fp, "fp-fn-swapped") for row in exercise._rows
    )


def _samples(pools: list[list[float]], size: int, random: Random) -> list[tuple[float, int]] | None:
    """Scores and classes from the top, with no score twice and the classes mingled."""
    positives = size // 2 + random.randint(-1, 1)
    samples: list[tuple[float, int]] = []
    for k, count in ((POSITIVE, positives), (NEGATIVE, size - positives)):
        taken = {score for score, _ in samples}
        free = [score for score in pools[k] if score not in taken]
        if len(free) < count:
            return None
        samples += [(score, k) for score in random.sample(free, count)]
    samples.sort(reverse=True)
    classes = [k for _, k in samples]
    mingled = sum(above != below for above, below in pairwise(classes)) >= 3
    return samples if mingled and (classes[0], classes[-1]) == (POSITIVE, NEGATIVE) else None
