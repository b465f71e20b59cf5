"""An exercise on a short list of scored samples."""

from functools import cached_property
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from handscore.kinds.report.formulas import RATIOS, name_of
from handscore.kinds.report.key import reference_value
from handscore.kinds.report.places import Place
from handscore.kinds.report.validation_set import Label, true_classes
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Exercise, Share
from handscore.kinds.shared.steps import Steps, with_values
from handscore.kinds.threshold.ranking import POSITIVE, Ranking
from handscore.kinds.threshold.requirements import Requirement, requirement_steps, requirement_table
from handscore.kinds.threshold.scoring import MEASURES, label_at, step_at
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.key import Key
from handscore.question.task import Blank, Block, Cell, Sample, Swatch, Table, Task, View


class Scored(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One sample in a file: ["unstable", 0.91]."""

    actual: Label
    score: Share


class ThresholdExercise(Exercise, frozen=True, kw_only=True, dict=True):
    kind: ClassVar[str] = "threshold"

    noun: str = "sample"
    plural: str = ""
    labels: tuple[Label, Label]
    """The class that a high score stands for comes first."""
    thresholds: Annotated[tuple[Share, ...], Meta(max_length=10)] = ()
    ask: tuple[str, ...] = ("tp", "fp", "fn", "precision", "recall")
    """What to ask at each of `thresholds`."""
    requirements: Annotated[tuple[Requirement, ...], Meta(max_length=10)] = ()
    samples: Annotated[tuple[Scored, ...], Meta(min_length=2, max_length=100)]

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
        if any(threshold > ranking.cuts[0] for threshold in self.thresholds):
            raise InputError(f"thresholds: no score is above {ranking.cuts[0]}. Go no higher.")
        for wanted in self.requirements:
            if not ranking.meeting(wanted.measure, wanted.least):
                raise InputError(f"requirements: no threshold gives {wanted}. Ask for less.")
        if not (self._measures and self.thresholds) and not self.requirements:
            raise InputError(
                "thresholds: nothing is asked. Give thresholds = [0.5] with something to ask, or "
                'requirements = [["recall", 0.8]].'
            )

    def task(self) -> Task:
        ranking = self._ranking
        rows = tuple(
            (str(number), f"{score:.2f}", Swatch(ranking.labels[actual], actual))
            for number, (actual, score) in enumerate(
                zip(ranking.actual, ranking.scores, strict=True), 1
            )
        )
        header = (self.noun, f"score for {ranking.labels[POSITIVE]}", "really is")
        return Task(
            title=self.title,
            story=self.story,
            views=(View("scores", (Table(header, rows, lists_samples=True),)),),
            questions=tuple(self._questions()),
            classes=ranking.labels,
            samples=tuple(Sample(actual, None) for actual in ranking.actual),
            noun=self.noun,
            credit=self.credit,
        )

    def steps(self) -> Steps:
        steps = {
            f"{row}.{measure}": step_at(self._ranking, threshold, measure, row)
            for row, threshold in self._threshold_rows.items()
            for measure in MEASURES
        }
        for row, wanted in self._requirement_rows.items():
            steps |= requirement_steps(self._ranking, wanted, row)
        return steps

    def key(self) -> Key:
        from handscore.kinds.threshold.debrief import curve_of

        values = {
            f"{row}.{measure}": reference_value(self._ranking.at(cut), Place(measure, POSITIVE))
            for row, cut in self._threshold_rows.items()
            for measure in MEASURES
        }
        for row, wanted in self._requirement_rows.items():
            curve = {cut.threshold: cut._asdict() for cut in curve_of(self._ranking)}
            best = wanted.best_of([t for t in curve if curve[t][wanted.measure] >= wanted.least])
            values |= {f"{row}.{name}": curve[best][name] for name in ("threshold", wanted.price)}
        return with_values(self.steps(), values)

    def debrief(self) -> Debrief:
        from handscore.kinds.threshold.debrief import debrief

        found = [wanted.threshold_in(self._ranking) for wanted in self.requirements]
        return debrief(self._ranking, [*self.thresholds, *found][-1])

    def _questions(self) -> list[Block]:
        questions: list[Block] = []
        if self.thresholds and self._measures:
            rows: tuple[tuple[Cell, ...], ...] = tuple(
                (
                    f"≥ {threshold:.2f}",
                    *(
                        Blank(f"{row}.{m}", label_at(threshold, m), size=4 if m in RATIOS else 2)
                        for m in self._measures
                    ),
                )
                for row, threshold in self._threshold_rows.items()
            )
            questions.append(Table(("threshold", *map(name_of, self._measures)), rows))
        if self.requirements:
            questions.append(requirement_table(self._requirement_rows))
        return questions

    @property
    def _threshold_rows(self) -> dict[str, float]:
        return {f"t{number}": each for number, each in enumerate(self.thresholds, 1)}

    @property
    def _requirement_rows(self) -> dict[str, Requirement]:
        return {f"r{number}": each for number, each in enumerate(self.requirements, 1)}

    @cached_property
    def _measures(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys(MEASURES, ()), "ask")

    @cached_property
    def _ranking(self) -> Ranking:
        labels, actual = true_classes(self.labels, (sample.actual for sample in self.samples))
        return Ranking(
            labels,
            self.noun,
            self.plural or f"{self.noun}s",
            actual,
            tuple(sample.score for sample in self.samples),
        )
