"""Which model: several classifiers on one validation set, with a price on each error."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from typing import Annotated, ClassVar

import msgspec

from handscore import models
from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Digits, Exercise, by_id
from handscore.kinds.shared.options import classes_of, with_stakes
from handscore.kinds.shared.printouts import PREDICTED, as_python
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import LONGEST_LABEL, Label, ValidationSet
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.distinguishable import shows
from handscore.question.errors import InputError, naming
from handscore.question.explaining import in_words
from handscore.question.formula import place_of
from handscore.question.hints import Spotlight
from handscore.question.key import Expected
from handscore.question.lazy import lazy
from handscore.question.rounding import equal
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Form, Paragraph, Swatch, Table, Task, View
from handscore.question.text import capitalised, counted, listed, one_line
from handscore.scores.confusion import ROLES, Confusion, Matrix, matrix_of, name_of
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row

MEASURES = ("precision", "recall", "cost")
Price = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
# A cost is checked as a float, which holds whole numbers exactly up to here.
_DEAREST = 10**14
_FALLS_WITH = {
    "precision": "Precision falls with false alarms and ignores misses.",
    "recall": "Recall falls with misses and ignores false alarms.",
    "accuracy": "Accuracy falls by the same for a miss as for a false alarm.",
}
_LEADERS = {f"best-{measure}": ("best",) for measure in _FALLS_WITH}
_CODE = """\
from sklearn.metrics import accuracy_score, confusion_matrix
y_true = [0]*{positives} + [1]*{negatives}  # 0 is the positive class
calls = {{
{calls}
}}
for name, y_pred in calls.items():
    (tp, fn), (fp, tn) = confusion_matrix(y_true, y_pred, labels=[0, 1])
    accuracy, cost = accuracy_score(y_true, y_pred), {miss}*fn + {false_alarm}*fp
    print(f"{{name:{width}}}  accuracy {{accuracy:.{digits}f}}  cost {{cost}}")"""


class Candidate(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    matrix: Matrix
    about: str = ""
    """What kind of classifier it is, told at the end: "a decision tree"."""


@dataclass(frozen=True, kw_only=True)
class _TableRow(Scoring):
    """A model's counts stand in a row of a table, which is lit in place of samples."""

    name: str
    lit: Spotlight

    def symbol(self, actual: int, predicted: int) -> tuple[Swatch, ...]:
        return ()

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        return replace(
            step,
            id=f"{self.name}.{measure}" if k == 0 else f"{self.name}'s {step.id}",
            label=f"{step.name} of {self.name} for {self.confusion.labels[k or 0]}",
            pointer=f"The row of {self.name} is lit. Take the counts from there.",
            lit=self.lit,
            focus=None,
        )


class CostsExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "costs"

    noun: str = "sample"
    plural: str = ""
    labels: tuple[Label, Label]
    """The positive class first."""
    miss_cost: Price
    false_alarm_cost: Price
    unit: str = "points"
    ask: tuple[str, ...] = ("score", "cost", "winner")
    digits: Digits = 2
    model: Annotated[tuple[Candidate, ...], msgspec.Meta(min_length=2, max_length=6)]

    def __post_init__(self) -> None:
        names = [one_line(each.name).casefold() for each in self.model]
        if len(set(names)) < len(names) or not all(0 < len(n) <= LONGEST_LABEL for n in names):
            raise InputError(
                f"model.name: give each model its own name, of 1 to {LONGEST_LABEL} characters."
            )
        if len({tuple(map(sum, row.confusion.matrix)) for row in self._rows.values()}) > 1:
            raise InputError(
                "model.matrix: the models share one validation set, so each row must add up to "
                "the same in every matrix. Rows are true, and columns predicted."
            )
        if max(cost.exact for cost in self.costs.values()) > _DEAREST:
            raise InputError(f"unit: a total cost is above {_DEAREST:,}. Use a larger unit.")
        if not self._asked:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["cost"].')

    @lazy
    def costs(self) -> dict[str, Step]:
        return {name: self._cost(name, row) for name, row in self._rows.items()}

    @lazy
    def steps(self) -> Mapping[str, Step]:
        rows = ((row.precision, row.recall, self.costs[name]) for name, row in self._rows.items())
        return by_id(
            [self._score(), *chain(*rows), *map(self._leader, _FALLS_WITH), self._winner()]
        )

    def task(self) -> Task:
        asked, steps = self._asked, self.steps
        rows = (
            (name, *(steps[f"{name}.{m}"].cell(f"{name}.{m}" in asked) for m in MEASURES))
            for name in self._rows
        )
        questions = [
            *[steps["score"].blank] * ("score" in asked),
            *used_part(("", *MEASURES[:2], f"cost in {one_line(self.unit)}"), rows),
            *(steps[blank].blank for blank in _LEADERS if blank in asked),
            *[steps["winner"].blank] * ("winner" in asked),
        ]
        positive, negative = self._data.labels
        counts = Table(
            ("", *map(name_of, ROLES), "accuracy"),
            tuple(
                (name, *(row[measure].printed for measure in (*ROLES, "accuracy")))
                for name, row in self._rows.items()
            ),
            across=f"{positive} (positive) or {negative}",
            lists_samples=True,
        )
        view = View("models", (counts, Paragraph(f"{capitalised(self._prices)}.")))
        return self.task_of([view], questions, noun=self.noun, digits=self.digits)

    def debrief(self) -> Debrief:
        key, rows, width = self.key(), self._rows, max(map(len, self._rows))
        cheapest, accurate = self._cheapest, self._most_accurate
        why = "Here the fewest errors are also the cheapest."
        if not {*cheapest} & {*accurate}:
            why = (
                f"{capitalised(accurate[0])} is the most accurate, but its {self._errors[0]} take "
                f"it to {self.costs[accurate[0]].exact:,}."
            )
        known = [f"{one_line(m.name)} is {one_line(m.about)}" for m in self.model if m.about]
        calls = (
            f"    {json.dumps(name, ensure_ascii=False)}: "
            f"{as_python(row.confusion.matrix, PREDICTED)},"
            for name, row in rows.items()
        )
        return Debrief(
            f"Use {listed(cheapest, 'or')}, at {self.costs[cheapest[0]].exact:,} "
            f"{one_line(self.unit)}. {why} Confirm the choice once on the test set."
            + (f" {capitalised(listed(known))}." if known else ""),
            _CODE.format(
                positives=self._data.support(0), negatives=self._data.support(1),
                calls="\n".join(calls), miss=self.miss_cost, false_alarm=self.false_alarm_cost,
                width=width, digits=self.digits,
            ),
            "".join(
                f"{name:{width}}  accuracy {row.scoring.judge.overall('accuracy'):.{self.digits}f}"
                f"  cost {key[f'{name}.cost'].answer}\n"
                for name, row in rows.items()
            ),
        )  # fmt: skip

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def _score(self) -> Step:
        miss, alarm, prices = self.miss_cost, self.false_alarm_cost, self._prices
        right = "accuracy" if miss == alarm else "recall" if miss > alarm else "precision"
        costlier = {"recall": ["FN"], "precision": ["FP"]}.get(right, ["FN", "FP"])

        def mistake(other: str) -> Wrong:
            name = "one-error-only" if right == "accuracy" else "cheaper-error-watched"
            said = f"{_FALLS_WITH[other]} But {prices}."
            return wrong("costs-ignored" if other == "accuracy" else name, other, said)

        return choice(
            [*_FALLS_WITH],
            right,
            id="score",
            label="the score to watch at these costs",
            skill="which-score",
            idea="Watch the score that falls when the model makes the error that hurts most.",
            rule="Precision = TP / (TP + FP), and recall = TP / (TP + FN). Accuracy counts FP and "
            "FN alike. A miss is an FN.",
            pointer=f"{capitalised(prices)}. Which formula holds the costlier error?",
            lit=Spotlight(phrases=frozenset({*costlier, capitalised(prices)})),
            worked=f"{capitalised(prices)}. {_FALLS_WITH[right]} So watch {right}.",
            note=_FALLS_WITH[right],
            wrong=lambda: (mistake(other) for other in _FALLS_WITH if other != right),
            size=9,
        )

    def _cost(self, name: str, row: Row) -> Step:
        miss, alarm = self.miss_cost, self.false_alarm_cost
        formula = miss * row.fn + alarm * row.fp

        def mistakes() -> Iterator[Wrong]:
            said = f"That prices FP as misses. A miss is an FN: {row.label} that was not called so."
            yield wrong("costs-swapped", alarm * row.fn + miss * row.fp, said)
            yield wrong("fp-fn-swapped", alarm * row.fn + miss * row.fp, said)
            yield wrong("costs-ignored", row.fn + row.fp, "That counts errors without their costs.")
            yield wrong("one-error-only", miss * row.fn, "That leaves out the false alarms, FP.")
            yield wrong("one-error-only", alarm * row.fp, "That leaves out the misses, FN.")

        return Step(
            id=f"{name}.cost",
            name="cost",
            label=f"cost of the errors of {name}",
            skill="error-costs",
            formula=formula,
            judge=lambda: formula.evaluate({s: Expected(s).number for s in (row.fn, row.fp)}),
            wrong=mistakes,
            idea="Right calls cost nothing. Each miss and each false alarm adds its own price.",
            rule="A miss is an FN, and a false alarm is an FP.",
            pointer=f"The row of {name} is lit: {counted(row.fn.exact, 'miss', 'misses')} and "
            f"{counted(row.fp.exact, 'false alarm')}.",
            reminder=f"Here {self._prices}.",
            form=Form.COUNT,
            row=lambda: (row.fp, row.fn),
            size=max(4, len(str(max(miss, alarm) * row.confusion.total))),
        )

    def _leader(self, measure: str) -> Step:
        names, scores = [*self._rows], [row[measure] for row in self._rows.values()]
        leaders = self._leaders(measure)
        values = listed([f"{name} {row[measure].printed}" for name, row in self._rows.items()])

        def lure(name: str) -> Wrong:
            for other in (each for each in _FALLS_WITH if name in self._leaders(each)):
                mistake = "accuracy-instead" if other == "accuracy" else "precision-recall-swapped"
                mistake = "runner-up" if measure == "accuracy" else mistake
                return wrong(mistake, name, f"That one leads on {other}.")
            return wrong("runner-up", name, f"Another model has a higher {measure}.")

        return choice(
            names,
            leaders[0],
            id=f"best-{measure}",
            lit=Spotlight(inputs=frozenset([measure, *(f"{n}.{measure}" for n in self._rows)])),
            label=f"the model with the best {measure}",
            skill="compare-models",
            also=[place_of(max, scores)],
            also_right=tuple(leaders),
            idea=f"{_FALLS_WITH[measure]} Each score can have its own leader.",
            rule=f"Find each model's {measure}, and take the highest.",
            worked=f"For {measure}: {values}. So {listed(leaders, 'or')} leads.",
            worked_shows=scores,
            wrong=lambda: (lure(name) for name in names if name not in leaders),
            size=9,
        )

    def _leaders(self, measure: str) -> list[str]:
        best = max(row[measure].exact for row in self._rows.values())
        return [name for name, row in self._rows.items() if equal(row[measure].exact, best)]

    def _winner(self) -> Step:
        names, cheapest, costs = [*self._rows], self._cheapest, [*self.costs.values()]
        totals = listed([f"{name} {cost.exact:,}" for name, cost in self.costs.items()])
        totals = f"In {one_line(self.unit)}, the costs are: {totals}."
        costly, cheap = self._errors

        def lure(name: str) -> Wrong:
            """What makes a costlier model look like the best."""
            miss, alarm = self.miss_cost, self.false_alarm_cost
            mistake, said = "runner-up", "Another model's errors cost less."
            if name in self._most_accurate:
                mistake, said = "costs-ignored", f"That one leads on accuracy, but {self._prices}."
            elif name in self._lowest(*((1, 0) if miss >= alarm else (0, 1))):
                mistake = "one-error-only"
                said = f"That one has the fewest {costly}, but its {cheap} add up too."
            elif name in self._lowest(alarm, miss):
                mistake = "costs-swapped"
                said = f"That one wins with the costs swapped, but {self._prices}."
            return wrong(mistake, name, said, Spotlight.on([names.index(name)]))

        return choice(
            names,
            cheapest[0],
            id="winner",
            label="the model to use at these costs",
            skill="error-costs",
            also=[place_of(min, costs)],
            also_right=tuple(cheapest),
            idea="The best model is the one whose errors cost least, not the one with the fewest.",
            rule=f"For each model, work out {in_words(costs[0].formula)}.",
            pointer=totals,
            pointer_shows=costs,
            lit=Spotlight.on(range(len(names))),
            worked=f"{totals} So use {listed(cheapest, 'or')}.",
            worked_shows=costs,
            reminder="Compare the total costs.",
            wrong=lambda: (lure(name) for name in names if name not in cheapest),
            size=9,
        )

    def _lowest(self, miss: int, false_alarm: int) -> list[str]:
        """The models that would cost least at these prices."""
        totals = {n: miss * r.fn.exact + false_alarm * r.fp.exact for n, r in self._rows.items()}
        return [name for name, cost in totals.items() if cost == min(totals.values())]

    @property
    def _cheapest(self) -> list[str]:
        return self._lowest(self.miss_cost, self.false_alarm_cost)

    @property
    def _most_accurate(self) -> list[str]:
        return self._lowest(1, 1)

    @property
    def _errors(self) -> Sequence[str]:
        """The costlier first."""
        return ("misses", "false alarms")[:: 1 if self.miss_cost >= self.false_alarm_cost else -1]

    @lazy
    def _prices(self) -> str:
        """The unit is a plural, so it goes with the larger price, which cannot be 1."""
        miss, alarm, unit = self.miss_cost, self.false_alarm_cost, one_line(self.unit)
        if miss == alarm:
            return f"a miss and a false alarm each cost {miss:,}"
        if miss > alarm:
            return f"a miss costs {miss:,} {unit} and a false alarm {alarm:,}"
        return f"a false alarm costs {alarm:,} {unit} and a miss {miss:,}"

    @property
    def _data(self) -> Confusion:
        """Any model's matrix: they share their labels and their true classes."""
        return next(iter(self._rows.values())).confusion

    @lazy
    def _rows(self) -> dict[str, Row]:
        rows = {}
        for index, model in enumerate(self.model):
            with naming(f'model "{(name := one_line(model.name))}"'):
                confusion = ValidationSet(
                    title="", noun=self.noun, plural=self.plural, labels=self.labels,
                    matrix=model.matrix,
                ).confusion  # fmt: skip
            given, lit = {f"{name}.{role}" for role in ROLES}, Spotlight.on([index])
            rows[name] = Row(_TableRow(confusion, self.digits, given, name=name, lit=lit), 0)
        return rows

    @lazy
    def _asked(self) -> list[str]:
        cells = {f"{name}.{each}": (each,) for name in self._rows for each in MEASURES}
        groups = {"score": (), **cells, **_LEADERS, "winner": ()}
        return blanks_named(self.ask, groups, "ask", by_name_only=_LEADERS)


EXERCISE = CostsExercise

# Models, validation samples, and pairs of a low and a high price.
_LEVELS = {
    Difficulty.EASY: (2, 40, ((1, 3), (1, 5), (2, 10))),
    Difficulty.MEDIUM: (3, 60, ((1, 4), (2, 10), (5, 20), (2, 7))),
    Difficulty.HARD: (3, 100, ((3, 8), (4, 15), (6, 25), (7, 20))),
}
_ASKED = {
    "compare-models": ("score", "precision", "recall", "best"),
    "which-score": ("score", "cost", "winner"),
    "error-costs": ("cost", "winner"),
}


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    from handscore.kinds.shared.fitted import choose_model
    from handscore.kinds.shared.splits import split_for

    count, size, prices = _LEVELS[spec.difficulty]
    classes = classes_of(spec, 2, 2, 2)
    split = split_for(with_stakes(spec, classes, random), classes, size, random)
    if not split.has_every_class:
        return lambda _: None
    setting, labels, seed = split.setting, split.labels, random.randrange(2**32)
    misses_cost_more = setting.costlier == "misses" if setting.costlier else random.random() < 0.4
    false_alarm, miss = random.choice(prices)[:: 1 if misses_cost_more else -1]
    known, candidates = models.classifiers.MODELS, models.candidate_models
    plain = known[choose_model(spec, random)]
    trials = {plain.name: split.fit(plain.build(seed))}
    # One candidate leans away from the costly error, and the other a long way to either side.
    leanings = ((0 if misses_cost_more else 1, 4), (random.randrange(2), 20))
    weighable = random.sample(candidates.WEIGHABLE, count - 1)
    for model, (k, weight) in zip(weighable, leanings, strict=False):
        estimator = candidates.weighted(model, (weight, 1) if k == 0 else (1, weight), seed)
        trials[f"{known[model].name} weighted towards {labels[k]}"] = split.fit(estimator)

    def draw(random: Random) -> CostsExercise | None:
        validation, _ = split.halves(random)
        shuffled = zip("ABC", random.sample([*trials.items()], count), strict=False)
        drawn = tuple(
            Candidate(
                f"model {letter}", matrix_of((trial.pairs[at] for at in validation), 2), about
            )
            for letter, (about, trial) in shuffled
        )
        if not _is_a_contest([each.matrix for each in drawn], miss, false_alarm):
            return None
        exercise = CostsExercise(
            **setting.fields,
            story=f"{split.described}. {'Two' if count == 2 else 'Three'} models were fitted on "
            f"{split.trained_on} and scored on the {split.size} for validation. Which errors can "
            "you afford?",
            labels=(labels[0], labels[1]),
            miss_cost=miss,
            false_alarm_cost=false_alarm,
            ask=_ASKED[spec.skill],
            model=drawn,
        )
        swaps_show = all(shows(cost, "costs-swapped") for cost in exercise.costs.values())
        return exercise if swaps_show else None

    return draw


def _is_a_contest(matrices: list[Matrix], miss: int, false_alarm: int) -> bool:
    """One model wins, not the most accurate, and it beats always giving the same answer."""
    errors = [(matrix[0][1], matrix[1][0]) for matrix in matrices]
    (least, winner), (second, _), *_ = sorted(
        (miss * fn + false_alarm * fp, fn + fp) for fn, fp in errors
    )
    positives, negatives = map(sum, matrices[0])
    return (
        least < min(second, miss * positives, false_alarm * negatives)
        and winner > min(map(sum, errors))
        and len(set(errors)) == len(errors)
        and all(matrix[0][0] and matrix[1][1] for matrix in matrices)
    )
