"""Accuracy is not enough: a model beside the majority baseline, on lopsided data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from random import Random
from typing import ClassVar

from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Digits, Exercise, by_id
from handscore.kinds.shared.options import classes_of, with_stakes, within
from handscore.kinds.shared.printouts import PREDICTED, TRUE, as_python
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import Label, ValidationSet
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.distinguishable import shows
from handscore.question.errors import InputError
from handscore.question.formula import UNDEFINED, Function
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import equal, shown
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Task
from handscore.question.text import capitalised, counted
from handscore.scores.confusion import Confusion, matrix_of
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong
from handscore.scores.report import Report

ROWS = ("baseline", "model")
MEASURES = ("accuracy", "recall", "specificity", "balanced-accuracy")
SHOWN, HIDDEN, NO = _VERDICTS = (
    "yes; accuracy shows it",
    "yes; accuracy hides it",
    "no, it is no better",
)
_GROUPS = {**{f"{row}.{m}": (row, m) for row, m in product(ROWS, MEASURES)}, "verdict": ()}
_WIDTH = 13
_HEADING = "".join(name.rjust(_WIDTH) for name in ("accuracy", "recall", "specificity", "balanced"))
_CODE = """\
import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, balanced_accuracy_score, recall_score
y = np.array({true})
model = np.array({predicted})
baseline = DummyClassifier(strategy="most_frequent").fit(y, y).predict(y)
print(" "*8 + "{heading}")
for name, calls in ("baseline", baseline), ("model", model):
    scores = (accuracy_score(y, calls), recall_score(y == {k}, calls == {k}),
        recall_score(y != {k}, calls != {k}), balanced_accuracy_score(y, calls))
    print(f"{{name:8}}" + "".join(f"{{s:{width}.{digits}f}}" for s in scores))"""


@dataclass(frozen=True, kw_only=True)
class _Contestant(Scoring):
    """The model's scores or the baseline's, about the class that is to be found."""

    who: str
    exercise: "BaselineExercise"

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        exercise, blank = self.exercise, f"{self.who}.{measure}"
        if blank not in _GROUPS or k != (None if "accuracy" in measure else exercise.rare):
            return replace(step, id=f"{self.who}'s {step.id}")
        other = ROWS[self.who == "baseline"]
        label = f"the {self.who}'s {step.name if k is None else step.label}"
        common = self.confusion.labels[exercise.common]
        said = f"That is the {other}'s score. The baseline calls everything {common}."
        own = self._for_baseline(step, measure) if self.who == "baseline" else step

        def mistakes() -> Iterator[Wrong]:
            yield from own.wrong()
            yield wrong("other-classifier", exercise.steps[f"{other}.{measure}"].exact, said)

        return replace(own, id=blank, label=label, wrong=mistakes)

    def _for_baseline(self, step: Step, measure: str) -> Step:
        """Its samples are drawn with the model's calls, so whole true classes are lit."""
        model, k = self.exercise.confusion, self.exercise.rare
        rare, common = model.labels[k], model.labels[self.exercise.common]
        classes = len(model.labels)
        if measure == "balanced-accuracy":
            pointer = f"The baseline finds all the {common}, and none of anything else."
            note = f"With {classes} classes the baseline gets 1/{classes}, whatever their sizes."
            lit = model.lit(self.exercise.common, "tp", "fn")
            return replace(step, pointer=pointer, lit=lit, note=note)
        which, question, lit = {
            "accuracy": (
                common,
                f"What share of all {model.total:,} are they?",
                model.lit(self.exercise.common, "tp", "fn"),
            ),
            "recall": (rare, "What share of them is found?", model.lit(k, "tp", "fn")),
            "specificity": (
                f"not {rare}",
                "What share is a right no?",
                model.lit(k, "tn", "fp"),
            ),
        }[measure]

        def mistakes() -> Iterator[Wrong]:
            chance = 1 - 1 / classes if measure == "specificity" else 1 / classes
            yield wrong("baseline-as-guessing", chance, "That is what random guessing would get.")
            accuracy = model.support(self.exercise.common) / model.total
            if measure == "accuracy":
                yield wrong("error-rate", 1 - accuracy, "That is the share that it gets wrong.")
                return
            if measure == "recall":
                said = f"There are {model.support(k):,} to find, so only its precision is 0/0."
                yield wrong("zero-as-undefined", UNDEFINED, said)
                yield wrong("wrong-class", 1, f"That is its recall for {common}.")
            else:
                yield wrong("recall-for-specificity", 0, "That is its recall.")
            yield wrong(
                "accuracy-instead", accuracy, f"That is its accuracy, over all {model.plural}."
            )

        return replace(
            step,
            skill="majority-baseline",
            idea=f"The baseline looks at nothing, and calls every {model.noun} {common}. So ignore "
            "what the model called them.",
            pointer=f"The {model.plural} that are {which} are lit. {question}",
            lit=lit,
            reminder=f"The baseline calls every {model.noun} {common}, and never says {rare}.",
            wrong=mistakes,
        )


class BaselineExercise(ValidationSet, frozen=True, kw_only=True):
    kind: ClassVar[str] = "baseline"

    positive: Label | None = None
    """The class to be found; the rarest, unless it is named."""
    ask: tuple[str, ...] = ("all",)
    show: tuple[str, ...] = ()
    digits: Digits = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        supports = sorted(map(self.confusion.support, self.confusion.classes))
        if not supports[0] or supports[-1] == supports[-2]:
            raise InputError(
                "matrix: every class needs a true member, and one class needs more than any "
                "other, for the baseline to call. Mend the counts."
            )
        if self.rare == self.common:
            raise InputError("positive: that is the commonest class. Name a rarer one.")
        blanks_named(self.show, _GROUPS, "show")
        if not blanks_named(self.ask, _GROUPS, "ask"):
            raise InputError('ask: nothing is asked. Name some blanks, such as ["accuracy"].')

    @lazy
    def rare(self) -> int:
        if self.positive is None:
            return min(self.confusion.classes, key=self.confusion.support)
        return self.class_index(self.positive, "positive")

    @lazy
    def common(self) -> int:
        return max(self.confusion.classes, key=self.confusion.support)

    @lazy
    def steps(self) -> Mapping[str, Step]:
        model = self.confusion
        always = tuple(
            tuple(model.support(actual) * (called == self.common) for called in model.classes)
            for actual in model.classes
        )
        asked = blanks_named(self.ask, _GROUPS, "ask")
        given = {*blanks_named(self.show, _GROUPS, "show")}.difference(asked)
        scores = []
        for who, confusion in zip(ROWS, (replace(model, matrix=always), model), strict=True):
            report = Report(_Contestant(confusion, self.digits, given, who=who, exercise=self))
            row = report.row(self.rare)
            scores += [report.accuracy, row.recall, row.specificity, report.balanced_accuracy]
            if len(model.labels) == 2:
                report.balanced_accuracy.worked_shows = [row.specificity]
        return by_id([*scores, self._verdict(*scores[::4], *scores[3::4])])

    def task(self) -> Task:
        asked, labels = blanks_named(self.ask, _GROUPS, "ask"), self.confusion.labels
        rows = (
            (name, *(self.steps[f"{who}.{m}"].cell(f"{who}.{m}" in asked) for m in MEASURES))
            for name, who in zip(
                (f"baseline: all {labels[self.common]}", "model"), ROWS, strict=True
            )
        )
        names = (m.replace("-accuracy", " acc.") for m in MEASURES)
        questions = used_part((f"to find: {labels[self.rare]}", *names), rows)
        verdict = [self.steps["verdict"].blank] * ("verdict" in asked)
        return self.task_asking([*questions, *verdict], self.digits)

    def debrief(self) -> Debrief:
        key, model, digits, k = self.key(), self.confusion, self.digits, self.rare
        lines = (
            f"{who:8}" + "".join(f"{key[f'{who}.{m}'].number:{_WIDTH}.{digits}f}" for m in MEASURES)
            for who in ROWS
        )
        balanced = _compared(*(self.steps[f"{who}.balanced-accuracy"] for who in ROWS))
        ending = {
            SHOWN: f"It leads on accuracy, and on the fairer balanced accuracy: {balanced}.",
            HIDDEN: f"Accuracy gives it no credit for that. Balanced accuracy does: {balanced}.",
            NO: f"Its balanced accuracy is {balanced}, so it has learnt nothing of use.",
        }[key["verdict"].answer]
        counts = model.counts[k]
        true, predicted = (as_python(model.matrix, side) for side in (TRUE, PREDICTED))
        return Debrief(
            f"The baseline is {key['baseline.accuracy'].number:.{max(0, digits - 2)}%} accurate "
            f"and finds none of the {model.support(k):,} that are {model.labels[k]}. The model "
            f"finds {counts['tp']:,}, with {counted(counts['fp'], 'false alarm')}. {ending}",
            _CODE.format(
                true=true, predicted=predicted, heading=_HEADING, k=k, width=_WIDTH, digits=digits
            ),
            "\n".join([f"{'':8}{_HEADING}", *lines, ""]),
        )

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def _verdict(self, *scores: Step) -> Step:
        """`scores` are the baseline's accuracy and the model's, then their balanced accuracies."""

        def verdict(digits: int, *values: float) -> int:
            accuracy, own_accuracy, balanced, own_balanced = (round(v, digits) for v in values)
            return (1 if own_accuracy > accuracy else 2) if own_balanced > balanced else 3

        right = _VERDICTS[verdict(14, *(score.exact for score in scores)) - 1]
        fair = "Compare the balanced accuracies, which give each class one vote."
        common, leads = (
            self.confusion.labels[self.common],
            "above" if right == SHOWN else "not above",
        )

        def mistake(other: str) -> Wrong:
            if NO in (other, right):
                said = f"Accuracy mostly measures the {common}, so it cannot settle this. {fair}"
                return wrong("trusted-accuracy", other, said)
            said = f"The model is better, but its plain accuracy is {leads} the baseline's."
            return wrong("miscompared", other, said)

        return choice(
            _VERDICTS,
            right,
            id="verdict",
            label="is the model better at telling the classes apart?",
            skill="balanced-accuracy",
            # A lead too small to survive rounding may be read either way.
            also=[Function("{}", partial(verdict, self.digits), *scores)],
            idea="A model that has learnt something beats one that looks at nothing.",
            rule=f"Yes or no? {fair}",
            pointer="If yes, compare the plain accuracies. They show it if the model's is higher.",
            worked=f"Balanced accuracy is {_compared(*scores[2:])}, and accuracy is "
            f"{_compared(*scores[:2])}. So: {right}.",
            lit=Spotlight(inputs=frozenset(score.id for score in scores)),
            worked_shows=scores,
            wrong=lambda: (mistake(other) for other in _VERDICTS if other != right),
        )


EXERCISE = BaselineExercise


def _compared(baseline: Step, model: Step) -> str:
    """As "0.88 against the baseline's 0.50", with the digits that it takes to tell them apart."""
    digits, differ = model.digits, not equal(baseline.exact, model.exact)
    while differ and shown(baseline.exact, digits) == shown(model.exact, digits):
        digits += 1
    return f"{shown(model.exact, digits)} against the baseline's {shown(baseline.exact, digits)}"


# The usual classes and samples.
_LEVELS = {Difficulty.EASY: (2, 40), Difficulty.MEDIUM: (2, 70), Difficulty.HARD: (3, 120)}


def _ask_and_show(skill: str, easy: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if skill == "specificity":
        return ("model.recall", "model.specificity"), ("model.accuracy",)
    if skill == "balanced-accuracy":
        return (skill, "verdict"), ("accuracy", *("recall", "specificity") * easy)
    if easy:
        return tuple(f"baseline.{m}" for m in MEASURES[:3]), tuple(
            f"model.{m}" for m in MEASURES[:3]
        )
    # The baseline's own scores hardly vary, so they alone would fit a neighbour's sheet.
    return ("accuracy", "recall"), ("specificity",)


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    from handscore.kinds.shared.fitted import fitted_for

    classes, size = _LEVELS[spec.difficulty]
    classes = classes_of(spec, 2 if spec.size or spec.skill == "specificity" else classes, 2, 5)
    least = 10 * classes
    size = within(spec.size, max(size, 2 * least), least, 300, f"samples with {classes} classes")
    fitted = fitted_for(with_stakes(spec, classes, random), classes, random)
    setting, labels = fitted.setting, fitted.labels
    pools = [[pair for pair in fitted.held_out.pairs if pair[0] == k] for k in range(classes)]
    size = spec.size or max(least, min(size, len(pools[-1])))
    ask, show = _ask_and_show(spec.skill, spec.difficulty is Difficulty.EASY)
    # The last class takes at least two thirds, or about that in the smallest drills.
    most = size // (3 * (classes - 1)) if classes > 2 else size // 4

    def draw(random: Random) -> BaselineExercise | None:
        rare = [random.randint(max(2, most // 2), max(3, most)) for _ in range(classes - 1)]
        supports = [*zip((*rare, size - sum(rare)), pools, strict=True)]
        if any(count > len(pool) for count, pool in supports):
            return None
        matrix = matrix_of(
            (p for count, pool in supports for p in random.sample(pool, count)), classes
        )
        if not all(Confusion(labels, matrix).counts[0].values()):
            return None
        exercise = BaselineExercise(
            **setting.fields,
            story=f"{capitalised(fitted.model_name)} was scored on {size} {setting.plural}, picked "
            f"so that few are {labels[0]}. The baseline calls them all {labels[-1]}. "
            + setting.stakes,
            labels=labels,
            matrix=matrix,
            positive=labels[0],
            ask=ask,
            show=show,
        )
        has_learnt = exercise.steps["model.balanced-accuracy"].exact >= 0.6
        is_clear = shows(exercise.steps["model.accuracy"], "other-classifier")
        return exercise if has_learnt and is_clear else None

    return draw
