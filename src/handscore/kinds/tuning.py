"""Choosing k or depth: over- and underfitting, the best value, and one look at the test set."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import structs

from handscore import models
from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Digits, Exercise, Share, by_id
from handscore.kinds.shared.options import classes_of
from handscore.kinds.shared.printouts import report_debrief
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import ValidationSet
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.distinguishable import shows
from handscore.question.errors import InputError
from handscore.question.formula import Number, looked_up
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import near, shown
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Axis, Form, LinePlot, Paragraph, Series, Table, Task, View
from handscore.question.text import counted, listed
from handscore.scores.confusion import matrix_of
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong
from handscore.scores.report import Report

OVERFITS, FITS_WELL, UNDERFITS = "overfits", "fits well", "underfits"
_SIGNS = {
    OVERFITS: "An overfit model does well on its training set, and much worse on new samples.",
    FITS_WELL: "A good fit is at or near the best validation score, with training close to it.",
    UNDERFITS: "An underfit model does badly even on its own training set.",
}
_AXES = {"k": "k, neighbours", "depth": "tree depth"}
_EXPLAINED = {
    "k": "A small k follows every training sample, noise and all. A large k blurs the classes.",
    "depth": "A deep tree follows every training sample, noise and all. A shallow one is crude.",
}
# A diagnosis is asked only where any reader of the plot would give the same one.
_NEAR, _CLEARLY, _WIDE_GAP = 0.02, 0.05, 0.10


class Scores(
    msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True
):
    """One value of the parameter in a file: [5, 0.91, 0.84]."""

    value: Annotated[int, msgspec.Meta(ge=1, le=10**6)]
    training: Share
    validation: Share
    test: Share | None = None

    @property
    def gap(self) -> float:
        return round(self.training - self.validation, 9)


@dataclass(frozen=True)
class Curve:
    parameter: str
    points: tuple[Scores, ...]
    """Rounded as the learner sees them, so that what looks like a tie is one."""

    def flexibility(self, point: Scores) -> int:
        return -point.value if self.parameter == "k" else point.value

    def top(self, score: Callable[[Scores], float]) -> list[Scores]:
        """The points that score highest, the simplest model first."""
        highest = max(map(score, self.points))
        return sorted((p for p in self.points if score(p) == highest), key=self.flexibility)

    @lazy
    def tied(self) -> list[Scores]:
        return self.top(lambda point: point.validation)

    @property
    def best(self) -> Scores:
        return self.tied[0]

    @property
    def best_on_test(self) -> list[Scores]:
        """Empty unless the test set was scored at every value."""
        return [] if self.best.test is None else self.top(lambda point: point.test or 0)

    def diagnosis(self, point: Scores) -> str | None:
        """None where the scores leave room for argument."""
        best = self.best
        shortfall = round(best.validation - point.validation, 9)
        if shortfall <= _NEAR and point.gap < _WIDE_GAP:
            return FITS_WELL
        if shortfall < _CLEARLY:
            return None
        if self.flexibility(point) > self.flexibility(best):
            return OVERFITS if point.training > best.training and point.gap >= _WIDE_GAP else None
        return UNDERFITS if round(best.training - point.training, 9) >= _WIDE_GAP else None

    def named(self, point: Scores) -> str:
        return f"{self.parameter} = {point.value}"

    def lit(self, *points: Scores) -> Spotlight:
        """Rows of the table of scores."""
        return Spotlight.on(map(self.points.index, points))


def _curve(parameter: str, scores: Iterable[Scores], digits: int) -> Curve:
    points = (
        Scores(value, *(float(shown(score, digits)) for score in own if score is not None))
        for value, *own in sorted(map(structs.astuple, scores))
    )
    return Curve(parameter, tuple(points))


class TuningExercise(ValidationSet, frozen=True, kw_only=True):
    """Its `matrix` is the chosen model's, on the test set."""

    kind: ClassVar[str] = "tuning"

    parameter: Literal["k", "depth"] = "k"
    scores: Annotated[tuple[Scores, ...], msgspec.Meta(min_length=2, max_length=30)]
    diagnose: Annotated[tuple[int, ...], msgspec.Meta(max_length=4)] = ()
    """The values at which to ask whether the model overfits, underfits or fits well."""
    ask: tuple[str, ...] = ("best", "test")
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.plot:
            raise InputError("plot: this kind plots its scores, not samples. Leave the plot out.")
        if len({row.value for row in self.scores}) < len(self.scores):
            raise InputError(f"scores: a {self.parameter} is there twice. Give each one row.")
        if len({row.test is None for row in self.scores}) > 1:
            raise InputError("scores: give a test score in every row, or in none.")
        curve, accuracy = self.curve, self.confusion.hits / self.confusion.total
        if curve.best.test is not None and not near(curve.best.test, accuracy, self.digits):
            raise InputError(
                f"matrix: its accuracy is {self._shown(accuracy)}, which is not the test score at "
                f"{curve.named(curve.best)}. Give the chosen model's matrix on the test set."
            )
        clear = [point.value for point in curve.points if curve.diagnosis(point)]
        for value in self.diagnose:
            if value not in clear:
                way_out = f"Choose from {listed([*map(str, clear)])}" if clear else "Leave it out"
                raise InputError(
                    f"diagnose: the scores give no clear verdict at {self.parameter} = {value}. "
                    f"{way_out}."
                )
        if not self._asked and not self.diagnose:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["best"].')

    @lazy
    def curve(self) -> Curve:
        return _curve(self.parameter, self.scores, self.digits)

    @lazy
    def steps(self) -> Mapping[str, Step]:
        fits = (self._fit(number, point) for number, point in enumerate(self._diagnosed, 1))
        return by_id([*fits, best := self._best(), self._test(best)])

    def task(self) -> Task:
        curve, test, steps = self.curve, self.confusion, self.steps
        fits = [step.blank for step in steps.values() if step.choices]
        questions = used_part(("", *map(curve.named, self._diagnosed)), [("the model", *fits)])
        if "best" in self._asked:
            questions.append(steps["best"].blank)
        if "test" in self._asked:
            if not curve.best_on_test:
                right, errors = counted(test.hits, test.noun, test.plural), test.total - test.hits
                opened = f"Now the test set, once: that model gets {right} right, {errors:,} wrong."
                questions.append(Paragraph(opened))
            questions.append(steps["test"].blank)
        return self.task_of([self._view()], questions, noun=self.noun, digits=self.digits)

    def debrief(self) -> Debrief:
        curve, test, accuracy = self.curve, self.confusion, self.steps["test"].printed
        lesson = f"With {test.total:,} {test.plural}, luck can go either way."
        if float(accuracy) < curve.best.validation:
            lesson = "A drop is usual: the best validation score is partly luck."
        meaning = (
            f"Validation chose {curve.named(curve.best)}, at {self._shown(curve.best.validation)}. "
            f"The printed report is that model's one run on the test set: {accuracy}. {lesson} "
            "Report it, and tune no more."
        )
        return replace(report_debrief(Report(Scoring(test, self.digits))), meaning=meaning)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def _view(self) -> View:
        points = self.curve.points
        training = Series("training", tuple((p.value, p.training) for p in points))
        validation = Series("validation", tuple((p.value, p.validation) for p in points))
        lowest = min(min(p.training, p.validation) for p in points)
        margin = (points[-1].value - points[0].value) / 40
        plot = LinePlot(
            Axis(_AXES[self.parameter], points[0].value - margin, points[-1].value + margin),
            Axis("accuracy", max(0, math.ceil(round(lowest * 20, 9) - 1) / 20), 1),
            (training, validation),
        )
        rows = tuple(
            (str(value), *(self._shown(score) for score in own if score is not None))
            for value, *own in map(structs.astuple, points)
        )
        # Short headings leave the plot its room beside the table.
        header = (self.parameter, "train", "valid.", "test")[: len(rows[0])]
        return View("scores", (plot, Table(header, rows, lists_samples=True)))

    def _fit(self, number: int, point: Scores) -> Step:
        curve, right = self.curve, self.curve.diagnosis(point) or ""
        scores = (
            f"At {curve.named(point)}, training is {self._shown(point.training)} and validation "
            f"{self._shown(point.validation)}; the best validation score is "
            f"{self._shown(curve.best.validation)}."
        )

        def mistake(other: str) -> Wrong:
            if FITS_WELL not in (right, other):
                return wrong("over-under-swapped", other, _SIGNS[other])
            if right == FITS_WELL:
                return wrong("good-fit-faulted", other, _SIGNS[other])
            if right == OVERFITS:
                said = "A high training score proves little: the model has seen those answers."
                return wrong("judged-on-training", other, said)
            return wrong("judged-on-gap", other, "Whatever the gap, both scores are poor.")

        return choice(
            [*_SIGNS],
            right,
            id=f"fit-{number}",
            label=f"the model at {curve.named(point)}",
            skill="over-underfitting",
            idea=_EXPLAINED[self.parameter],
            rule="Training high and validation well below it: overfit. Both low: underfit. "
            "Validation at or near its best: a good fit.",
            pointer=f"Its row is lit. {scores}",
            lit=curve.lit(point),
            worked=f"{scores} {_SIGNS[right]} So it {right}.",
            reminder=scores,
            note=_SIGNS[right],
            wrong=lambda: (mistake(other) for other in _SIGNS if other != right),
            size=9,
        )

    def _best(self) -> Step:
        curve, best, name = self.curve, self.curve.best, self.parameter
        has_tie, highest = len(curve.tied) > 1, self._shown(best.validation)
        simplest = f"the {'largest' if name == 'k' else 'smallest'} {name}"
        tie = f" Where several tie, the simplest model has {simplest}." * has_tie

        def mistake(point: Scores) -> tuple[str, str]:
            if point in curve.tied:
                return "not-the-best", "That ties for the best score."
            if point in curve.best_on_test:
                return "chose-on-test", "That is the best on the test set, which must not choose."
            if point in curve.top(lambda each: each.training):
                return "judged-on-training", "That is the best on answers that the model has seen."
            if point in curve.top(lambda each: -abs(each.gap)):
                return "judged-on-gap", "That has the smallest gap, but both scores can fall short."
            return "not-the-best", f"That scores {self._shown(point.validation)}; another beats it."

        def mistakes() -> Iterator[Wrong]:
            for point in (point for point in curve.points if point != best):
                type_, said = mistake(point)
                yield wrong(type_, point.value, said, curve.lit(point))
            said = f"That is the score itself. Give the {name} that reaches it."
            yield wrong("not-the-best", best.validation, said)

        return Step(
            id="best",
            label=f"the {name} to choose{' (of those that tie, the simplest model)' * has_tie}",
            skill="test-once" if curve.best_on_test else "choosing-k",
            formula=Number(best.value),
            wrong=mistakes,
            idea="Choose on samples that the model was not fitted on, and keep the test set out.",
            rule=f"Take the {name} with the highest validation accuracy.{tie}",
            pointer=f"The highest validation accuracy is {highest}. Which {name} has it?",
            lit=curve.lit(*curve.tied),
            worked=f"Validation accuracy peaks at {highest}.{tie} So choose {curve.named(best)}.",
            reminder=f"Choose on the validation scores.{tie}",
            form=Form.COUNT,
        )

    def _test(self, chosen: Step) -> Step:
        curve, best, test = self.curve, self.curve.best, self.confusion
        accuracy = Number(test.hits, "right calls") / Number(test.total, f"all test {test.plural}")

        def mistakes() -> Iterator[Wrong]:
            said = "That is the validation score. As the best of many, it is partly luck."
            yield wrong("validation-reported", best.validation, said, curve.lit(best))
            for point in curve.best_on_test[:1]:
                said = "That is the best of the test scores. Picking it lets the test set choose."
                yield wrong("chose-on-test", point.test or 0, said, curve.lit(point))
            said = "That is the training score, on answers that the model has already seen."
            yield wrong("judged-on-training", best.training, said, curve.lit(best))
            yield wrong("error-rate", 1 - accuracy, "That is the share that went wrong.")

        step = Step(
            id="test",
            name="test accuracy",
            label="the accuracy to report for the chosen model",
            skill="test-once",
            formula=accuracy,
            judge=lambda: Scoring(test).judge.overall("accuracy"),
            wrong=mistakes,
            idea="Report a score from samples that had no part in fitting or in choosing.",
            pointer=f"Of the {test.total:,} test {test.plural}, {test.hits:,} were called right.",
            lit=Spotlight(
                phrases=frozenset({f"{counted(test.hits, test.noun, test.plural)} right"})
            ),
            reminder="Report the chosen model's test score.",
            digits=self.digits,
            size=self.digits + 2,
        )
        if not curve.best_on_test:
            return step
        return replace(
            step,
            formula=Number(step.exact),
            also=[looked_up({point.value: point.test or 0 for point in curve.points}, chosen)],
            rule="Let validation choose, then read the test score in that row and no other.",
            pointer=f"Validation chooses {curve.named(best)}.",
            pointer_shows=[chosen],
            lit=curve.lit(best),
            worked=f"Validation chooses {curve.named(best)}, whose test score is {step.printed}.",
            worked_shows=[chosen],
        )

    def _shown(self, score: float) -> str:
        return shown(score, self.digits)

    @property
    def _diagnosed(self) -> list[Scores]:
        return [p for value in self.diagnose for p in self.curve.points if p.value == value]

    @lazy
    def _asked(self) -> list[str]:
        return blanks_named(self.ask, {"best": (), "test": ()}, "ask")


EXERCISE = TuningExercise

_PARAMETERS = {"knn": "k", "tree": "depth"}
# With this many validation samples, accuracies are exact at two decimals.
_USUAL_SIZE = 50
_DEPTHS = (1, 2, 3, 4, 6, 9, 12)
_SHARES_OF_TRAINING_SET = (0, 0.06, 0.15, 0.3, 0.47, 0.65, 0.83)


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    from handscore.kinds.shared.splits import split_for

    if spec.model and spec.model not in _PARAMETERS:
        raise InputError(f'This drill tunes knn or tree, not "{spec.model}". Choose one of those.')
    easy, hard = spec.difficulty is Difficulty.EASY, spec.difficulty is Difficulty.HARD
    by_depth = not easy and spec.choosing(-1).random() < 0.3
    parameter = _PARAMETERS.get(spec.model, "depth" if by_depth else "k")
    # With two classes, a tree of depth 1 is seldom bad enough to be called underfit.
    usual = 3 if parameter == "depth" else random.choice((2, 2, 3))
    split = split_for(spec, classes_of(spec, usual, 2, 5), _USUAL_SIZE, random)
    ks = (round(share * split.trained_on) | 1 for share in _SHARES_OF_TRAINING_SET)
    seed = random.randrange(2**32)
    trials = {
        value: split.fit(models.candidate_models.tuned(parameter, value, seed))
        for value in (ks if parameter == "k" else _DEPTHS)
    }
    every_test = (not easy and spec.choosing().random() < 0.6) or spec.expose == "chose-on-test"
    peeked, fitting = spec.skill == "test-once" and every_test, spec.skill == "over-underfitting"
    diagnosed = fitting or (hard and not peeked)
    model = "k-nearest-neighbours classifier" if parameter == "k" else "decision tree"
    story = (
        f"{split.described}. A {model} was fitted on {split.trained_on} of them at each "
        f"{parameter}, and validated on {split.size}."
    )
    if peeked:
        story += " Someone scored every fit on the test set too, which they should not have."
    elif parameter == "k" and trials[1].training_accuracy < 1:
        story += " Some share their measurements, so even k = 1 errs in training."

    def draw(random: Random) -> TuningExercise | None:
        validation, test = split.halves(random)
        scores = tuple(
            Scores(
                value,
                round(trial.training_accuracy, 4),
                trial.accuracy_on(validation),
                trial.accuracy_on(test) if peeked else None,
            )
            for value, trial in trials.items()
        )
        curve = _curve(parameter, scores, 2)
        groups = [[p.value for p in curve.points if curve.diagnosis(p) == fit] for fit in _SIGNS]
        if len(curve.tied) > 1 or (diagnosed and not all(groups)):
            return None
        exercise = TuningExercise(
            **split.setting.fields,
            story=story,
            labels=split.labels,
            matrix=matrix_of(
                (trials[curve.best.value].pairs[at] for at in test), len(split.labels)
            ),
            parameter="k" if parameter == "k" else "depth",
            scores=scores,
            diagnose=tuple(map(random.choice, random.sample(groups, 3))) if diagnosed else (),
            ask=() if fitting and not hard else ("best", "test"),
        )
        lures = ("judged-on-training", *["judged-on-gap"] * (spec.skill == "choosing-k"))
        return exercise if all(shows(exercise.steps["best"], lure) for lure in lures) else None

    return draw
