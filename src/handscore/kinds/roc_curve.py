"""Reading a ROC curve: its points, its area, and the precision that it does not show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from math import dist
from random import Random
from typing import Annotated, Any, ClassVar

import msgspec

from handscore import models
from handscore.kinds.shared.exercise import Exercise, Share, by_id
from handscore.kinds.shared.options import refuse_options
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.two_classes import (
    TwoClasses,
    as_tpr,
    lit_counts,
    roc_plot,
    scores_printed,
    setting_to_find,
    unit_axis,
)
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.errors import InputError
from handscore.question.formula import Named, Number, total
from handscore.question.hints import DARK, Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import equal, shown
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Block, Cell, LinePlot, Paragraph, Series, Table, Task, View
from handscore.question.text import listed, with_same_decimals
from handscore.scores.confusion import ROLES, name_of
from handscore.scores.counts import Scoring
from handscore.scores.four_counts import POSITIVE, FourCounts, roles_in
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row

Size = Annotated[int, msgspec.Meta(ge=1, le=10**7)]
_NAMES = "ABC"
_ASKS = ("strictest", "rates", "precision", "auc")


class Point(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """In a file: [0.1, 0.6]."""

    fpr: Share
    tpr: Share


@dataclass(frozen=True, kw_only=True)
class _AtPoint(Scoring):
    """Without the matrix, the counts come from the rates."""

    point: Point | None

    def symbol(self, actual: int, predicted: int) -> tuple[()]:
        """The plot's markers stand for points here, not for classes."""
        return ()

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        if k != POSITIVE:
            return replace(step, id=f"other's {step.id}")
        step = replace(step, id=measure, label=step.name, skill="roc-curve", focus=None)
        if not self.point:
            if measure in ("fpr", "recall"):
                pointer = f"It takes {listed([*map(name_of, roles_in(measure))])} from the matrix."
                step = replace(step, pointer=pointer, lit=lit_counts(measure))
            return as_tpr(step, "tpr") if measure == "recall" else step
        rates = Number(self.point.tpr, "TPR"), Number(self.point.fpr, "FPR")
        sizes = [Number(self.confusion.support(n), ("positives", "negatives")[n]) for n in (0, 1)]
        step = replace(step, lit=DARK, pointer="", row=tuple)
        if measure == "precision":
            said = "That treats the two classes as equally large. Use the counts, not the rates."
            ignored = wrong("sizes-ignored", rates[0] / (rates[0] + rates[1]), said)
            return replace(step, wrong=lambda: [ignored, *step.wrong()])
        if measure not in ("tp", "fp"):
            return step
        own = measure == "fp"
        which = f"{self.confusion.plural} that are {self.confusion.labels[own]}"
        reminder = f"{rates[own].name} is a share of the {which}."
        mistakes = [
            wrong("rate-of-wrong-group", rates[own] * sizes[not own], "That uses the other class."),
            wrong("rate-of-wrong-group", rates[own] * self.everything, "That uses both classes."),
            wrong("axes-swapped", rates[not own] * sizes[own], f"That uses {rates[not own].name}."),
        ]
        formula = rates[own] * sizes[own]
        # The rate's column, and the class's size in the words under it.
        size = (
            f"{sizes[own].value:,} {self.confusion.labels[own] if own else self.confusion.plural}"
        )
        step.pointer = f"Take the {rates[own].name} of that point, and the number of {which}."
        step.lit = Spotlight(phrases=frozenset({rates[own].name, size}))
        return replace(
            step, formula=formula, also=(), idea=reminder, reminder=reminder, wrong=lambda: mistakes
        )


class CurveExercise(TwoClasses, frozen=True, kw_only=True):
    kind: ClassVar[str] = "roc-curve"

    points: Annotated[tuple[Point, ...], msgspec.Meta(min_length=2, max_length=len(_NAMES))]
    """They are called A, B and C, in this order."""
    sizes: tuple[Size, Size]
    """How many samples each class has."""
    at: str = "A"
    """The point that `rates` and `precision` are about."""
    ask: tuple[str, ...] = ("strictest", "precision")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.ask or {*self.ask} - {*_ASKS}:
            raise InputError(f"ask: name one or more of {', '.join(_ASKS)}.")
        if self._locates and {*self.ask} & {"precision", "auc"}:
            raise InputError("ask: precision and auc show the rates, so ask rates without them.")
        if self.at not in self._named:
            raise InputError(f"at: name one of the points: {', '.join(self._named)}.")
        ordered = [(point.fpr, point.tpr) for point in self._along]
        if any(a == b or a[1] > b[1] for a, b in pairwise(ordered)) or ordered[0] == (0, 0):
            raise InputError(
                "points: a ROC curve starts at [0, 0] and never goes down. Give different points "
                "past the start, each as [FPR, TPR]."
            )
        point = self._named[self.at]
        exact = (point.tpr * self.sizes[0], point.fpr * self.sizes[1])
        if "precision" in self.ask and not all(equal(n, round(n)) for n in exact):
            raise InputError(f"sizes: at {self.at}, TP and FP must come out as whole numbers.")
        if self._locates and self._nearest(self._counts_at(point)) != self.at:
            raise InputError("sizes: they are too small to tell the points apart. Raise them.")

    @lazy
    def steps(self) -> Mapping[str, Step]:
        point = self._named[self.at]
        confusion = self.confusion(self._counts_at(point))
        has_rates = "precision" in self.ask
        row = Row(_AtPoint(confusion, point=point if has_rates else None), POSITIVE)
        own = [row.tp, row.fp, row.precision] * has_rates
        own += [row.fpr, row.recall, self._which()] if self._locates else []
        return by_id([self._strictest(), *own, self._auc()])

    def task(self) -> Task:
        steps, (positive, negative) = self.steps, self.classes
        pairs = [(point.fpr, point.tpr) for point in self.points]
        columns = (with_same_decimals(each, 6, 6) for each in zip(*pairs, strict=True))
        rates = tuple(zip(self._named, *columns, strict=True))
        data: tuple[Block, ...] = (self._plot, Table(("point", "FPR", "TPR"), rates))
        questions: list[Block] = [steps["strictest"].blank] * ("strictest" in self.ask)
        if self._locates:
            counts = self._counts_at(self._named[self.at])
            rows = ((name_of(role), f"{n:,}") for role, n in zip(ROLES, counts, strict=True))
            data = (self._plot, Table(("matrix", self.nouns), tuple(rows)))
            row = (f"{positive} is positive", steps["fpr"].blank, steps["tpr"].blank)
            questions += [Table(("", "FPR", "TPR"), (row,)), steps["point"].blank]
        if "precision" in self.ask:
            sizes = (
                f"{self.sizes[0]:,} {self.nouns} are {positive}, and {self.sizes[1]:,} {negative}."
            )
            cells: tuple[Cell, ...] = (
                f"point {self.at}",
                *(steps[m].blank for m in ("tp", "fp", "precision")),
            )
            questions += [Paragraph(sizes), Table(("", "TP", "FP", "precision"), (cells,))]
        questions += [steps["auc"].blank] * ("auc" in self.ask)
        return self.task_of([View("curve", data)], questions, classes=self.classes, noun=self.noun)

    def debrief(self) -> Debrief:
        """The same ROC curve, beside precision and recall as the negatives grow in number."""
        positives, negatives = self.sizes
        ratios = sorted({1, 3, 10, 30, 100, negatives / positives})
        slider = Slider(
            "rarer", tuple(map(self._frame, ratios)), ratios.index(negatives / positives)
        )
        counts = self._counts_at(self._named[self.at])
        meaning = (
            f"At {self.at} the model finds {counts.tp:,} of the {positives:,} that are "
            f"{self.classes[0]}, with {counts.fp:,} false alarms. A ROC curve does not change when "
            "a class becomes rarer, but precision does. For a rare class, look at both curves."
        )
        printed = {name: self._counts_at(point) for name, point in self._named.items()}
        return Debrief(meaning, *scores_printed(printed), slider=slider)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare, shapes=_SHAPES)

    @property
    def _locates(self) -> bool:
        return "rates" in self.ask

    @lazy
    def _named(self) -> dict[str, Point]:
        return dict(zip(_NAMES, self.points, strict=False))

    @lazy
    def _along(self) -> list[Point]:
        return sorted(self.points, key=lambda point: (point.fpr, point.tpr))

    @lazy
    def _corners(self) -> tuple[tuple[float, float], ...]:
        return ((0, 0), *((point.fpr, point.tpr) for point in self._along), (1, 1))

    def _counts_at(self, point: Point) -> FourCounts:
        tp, fp = round(point.tpr * self.sizes[0]), round(point.fpr * self.sizes[1])
        return FourCounts(tp, fp, self.sizes[0] - tp, self.sizes[1] - fp)

    def _nearest(self, counts: FourCounts) -> str:
        here = counts.value("fpr"), counts.value("recall")
        distances = {name: dist(here, (p.fpr, p.tpr)) for name, p in self._named.items()}
        return min(distances, key=distances.__getitem__)

    @lazy
    def _plot(self) -> LinePlot:
        marks = (Series(name, ((p.fpr, p.tpr),), joined=False) for name, p in self._named.items())
        return roc_plot(Series("", self._corners), *marks)

    def _pick(self, right: str, mistake: str, why: str, **about: Any) -> Step:
        choices = [f"point {name}" for name in self._named]
        return choice(
            choices,
            f"point {right}",
            skill="roc-curve",
            worked=f"{why} So: point {right}.",
            wrong=lambda: (wrong(mistake, text, why) for text in choices),
            **about,
        )

    def _strictest(self) -> Step:
        return self._pick(
            _NAMES[self.points.index(self._along[0])],
            "curve-read-backwards",
            "The highest threshold makes the fewest positive calls, so it is nearest to (0, 0).",
            id="strictest",
            label="which point has the highest threshold?",
            idea="Each point is the same model at another threshold.",
            rule="A higher threshold makes fewer positive calls. What does that do to both rates?",
            lit=Spotlight(phrases=frozenset({"FPR", "TPR"})),
        )

    def _which(self) -> Step:
        return self._pick(
            self.at,
            "point-misplaced",
            "Go across by FPR, and up by TPR.",
            lit=Spotlight(inputs=frozenset({"fpr", "tpr"})),
            id="point",
            label="which point is this matrix?",
            idea="One matrix is one threshold, and so one point of the curve.",
            rule="Go across by FPR, and up by TPR.",
        )

    def _auc(self) -> Step:
        strips = [(x1 - x0, y0, y1) for (x0, y0), (x1, y1) in pairwise(self._corners) if x1 > x0]
        areas = (Number(width) * Number((y0 + y1) / 2) for width, y0, y1 in strips)
        formula = Named("sum of width × mean height", total(areas))

        def mistakes() -> Iterator[Wrong]:
            for side in (1, 2):
                boxes = sum(strip[0] * strip[side] for strip in strips)
                said = "That takes each strip as a rectangle. Use the mean of its two heights."
                yield wrong("strips-as-rectangles", boxes, said)
            yield wrong("order-reversed", 1 - formula, "That is the area above the curve.")

        return Step(
            id="auc",
            name="AUC",
            label="AUC, with straight lines between the points",
            skill="roc-curve",
            formula=formula,
            judge=lambda: models.probabilities.area_under(self._corners),
            idea="AUC is the area under the curve, from (0, 0) to (1, 1).",
            rule="Cut the area into upright strips at the points.",
            pointer="A strip is as wide as its step in FPR. Its two heights are TPRs.",
            wrong=mistakes,
        )

    def _frame(self, ratio: float) -> Frame:
        def precision(point: Point) -> float:
            return point.tpr / (point.tpr + ratio * point.fpr)

        steps = [n / 10 for n in range(1, 11)]
        between = (
            Point(x0 + (x1 - x0) * step, y0 + (y1 - y0) * step)
            for (x0, y0), (x1, y1) in pairwise(self._corners)
            for step in steps
        )
        lines = (
            Series("", tuple((p.tpr, precision(p)) for p in between)),
            Series("", ((0, 1 / (1 + ratio)), (1, 1 / (1 + ratio)))),
            *(Series(n, ((p.tpr, precision(p)),), joined=False) for n, p in self._named.items()),
        )
        scores = ", ".join(f"{n} {shown(precision(p), 2)}" for n, p in self._named.items())
        return Frame(
            f"Negatives for each positive: {ratio:.3g}. Precision: {scores}.",
            (self._plot, LinePlot(unit_axis("recall"), unit_axis("precision"), lines)),
        )


EXERCISE = CurveExercise

_SHAPES = {"matrix": "rates", "precision": "precision", "area": "auc"}
_NEEDED = {"point-misplaced": "matrix", "strips-as-rectangles": "area"}


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    refuse_options(spec, "size")
    setting, easy = setting_to_find(spec, random), spec.difficulty is Difficulty.EASY
    usual = "precision" if spec.expose else random.choice([*_SHAPES][: 3 - easy])
    shape = spec.shape or _NEEDED.get(spec.expose, usual)
    ask = ("strictest", _SHAPES[shape]) if shape != "matrix" else ("rates",)

    def draw(random: Random) -> CurveExercise:
        fprs = [random.choice(each) / 20 for each in ((1, 2), (4, 5, 6), (10, 12, 14))]
        tprs = [random.choice(each) / 20 for each in ((6, 8, 9, 10), (13, 14, 15, 16), (18, 19))]
        positives = 20 * random.randint(1, 5 if easy else 15)
        sizes = (positives, positives * random.choice((4, 5, 10, 20, 50)))
        if shape == "matrix":
            fprs, tprs = ([r + random.randint(-3, 3) / 100 for r in each] for each in (fprs, tprs))
            sizes = sizes if easy else (random.randint(300, 9000), random.randint(9000, 60000))
        points = [Point(round(x, 2), round(y, 2)) for x, y in zip(fprs, tprs, strict=True)]
        return CurveExercise(
            **setting.fields,
            story="This is one model's ROC curve, with three of its thresholds marked. The "
            "diagonal is guessing.",
            labels=(setting.labels[0], setting.labels[1]),
            points=tuple(random.sample(points, len(points))),
            sizes=sizes,
            at=random.choice(_NAMES),
            ask=ask,
        )

    return draw
