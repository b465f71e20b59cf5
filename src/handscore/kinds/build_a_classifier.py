"""Build a classifier: fill in any matrix that meets some conditions."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from random import Random
from typing import Annotated, ClassVar, Literal

import msgspec

from handscore.kinds.shared.exercise import Exercise, Share, by_id
from handscore.kinds.shared.options import within
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.two_classes import TwoClasses, scores_printed, setting_to_find
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.errors import InputError, naming, require_known
from handscore.question.explaining import in_words, plain
from handscore.question.formula import Number
from handscore.question.hints import Spotlight
from handscore.question.joint import Counts, Joint
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong
from handscore.question.task import Form, Paragraph, Swatch, Table, Task, View
from handscore.question.text import capitalised, counted, listed
from handscore.scores.confusion import ROLES, name_of, role_of
from handscore.scores.four_counts import POSITIVE, SCORES, FourCounts, formula_of, roles_in
from handscore.scores.mistakes import wrong

# Matrices are tried one by one, and there are far more when the classes' sizes are open.
MOST_SAMPLES, MOST_WITH_OPEN_CLASSES = 1000, 100
_RELATIONS = {
    "=": ("exactly", operator.eq),
    ">=": ("at least", operator.ge),
    "<=": ("at most", operator.le),
}
_ORDER = ("tp", "fn", "fp", "tn")
_EMPTY = FourCounts(0, 0, 0, 0)
_MOST_EXAMPLES = 12
_OTHER_ERROR = {"fp": "fn", "fn": "fp"}


class Condition(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """In a file: ["accuracy", ">=", 0.9]."""

    measure: str
    relation: Literal["=", ">=", "<="]
    target: Share

    def __str__(self) -> str:
        return f"{name_of(self.measure)} of {self.wanted}"

    @property
    def wanted(self) -> str:
        return f"{_RELATIONS[self.relation][0]} {plain(100 * self.target)}%"

    def is_met(self, counts: FourCounts) -> bool:
        return bool(_RELATIONS[self.relation][1](counts.value(self.measure), self.target))


class BuildExercise(TwoClasses, frozen=True, kw_only=True):
    kind: ClassVar[str] = "build-a-classifier"

    total: Annotated[int, msgspec.Meta(ge=2, le=MOST_SAMPLES)]
    positives: Annotated[int, msgspec.Meta(ge=1)] | None = None
    """Left out, the learner chooses it."""
    conditions: Annotated[tuple[Condition, ...], msgspec.Meta(min_length=1, max_length=4)]

    def __post_init__(self) -> None:
        super().__post_init__()
        for condition in self.conditions:
            with naming("conditions"):
                require_known("score", condition.measure, SCORES)
        if (self.positives or 1) >= self.total:
            raise InputError("positives: each class needs a member. Give fewer than the total.")
        if not self.positives and self.total > MOST_WITH_OPEN_CLASSES:
            raise InputError(
                f"total: without positives it is at most {MOST_WITH_OPEN_CLASSES}. Lower it, or "
                "say how many are positive."
            )
        if not self._examples:
            raise InputError(
                f"conditions: no matrix of whole numbers has {self._all(self.conditions)}. Ask "
                'for less, or use ">=" in place of "=".'
            )

    @lazy
    def steps(self) -> Mapping[str, Step]:
        joint = Joint(ROLES, self._can_hold, self._objection)
        steps = [self._step(role, joint) for role in _ORDER]
        for at, step in enumerate(steps):
            step.worked_shows = steps[:at]
        return by_id(steps)

    def task(self) -> Task:
        wanted = Table(
            ("score", "must be"), tuple((name_of(c.measure), c.wanted) for c in self.conditions)
        )
        data = (Paragraph(f"{self._sizes} Any matrix that meets the conditions is right."), wanted)
        boxes = [[self.steps[role_of(a, p, POSITIVE)].blank for p in (0, 1)] for a in (0, 1)]
        return self.task_of(
            [View("conditions", data)], [self.table(boxes)], classes=self.classes, noun=self.noun
        )

    def debrief(self) -> Debrief:
        found = self._solutions
        some = found[:: -(-len(found) // _MOST_EXAMPLES)]
        meaning = "Only one matrix meets the conditions."
        if len(found) > 1:
            measure = max(("precision", "recall", "accuracy"), key=lambda m: _spread(found, m))
            values = [counts.value(measure) for counts in found]
            meaning = (
                f"{len(found):,} matrices meet the conditions, with {measure} from "
                f"{min(values):.2f} to {max(values):.2f}."
            )
        if not any(counts.tp for counts in found):
            meaning += " Such a model finds nothing, however good its other scores look."
        elif not any(counts.tn for counts in found):
            meaning += f" Such a model calls everything {self.classes[0]}, so it tells you nothing."
        else:
            meaning += " One score never tells the whole story: ask for the matrix."
        slider = Slider("right answers", tuple(map(self._frame, some))) if some[1:] else None
        return Debrief(meaning, *scores_printed({"example": found[0]}), slider=slider)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    def _matrices(self, fixed: Counts, conditions: Sequence[Condition]) -> Iterator[FourCounts]:
        """Every one of the right size that holds the fixed counts and meets the conditions."""

        def rows(size: int, one: str, other: str) -> list[FourCounts]:
            """A condition on one true class alone, such as recall, rules out whole rows early."""
            first = fixed.get(one, size - fixed[other] if other in fixed else None)
            own = [each for each in conditions if {*roles_in(each.measure)} <= {one, other}]
            found = (
                _EMPTY._replace(**{one: n, other: size - n})
                for n in (range(size + 1) if first is None else [first])
                if 0 <= n <= size and fixed.get(other, size - n) == size - n
            )
            return [row for row in found if all(each.is_met(row) for each in own)]

        for positives in [self.positives] if self.positives else range(1, self.total):
            tops = rows(positives, "tp", "fn")
            bottoms = rows(self.total - positives, "fp", "tn") if tops else []
            for top, bottom in product(tops, bottoms):
                counts = FourCounts(top.tp, bottom.fp, top.fn, bottom.tn)
                if all(condition.is_met(counts) for condition in conditions):
                    yield counts

    @lazy
    def _solutions(self) -> list[FourCounts]:
        return [*self._matrices({}, self.conditions)]

    @lazy
    def _examples(self) -> list[FourCounts]:
        """Enough to know whether there is a choice, without trying every matrix."""
        return [*islice(self._matrices({}, self.conditions), 2)]

    def _can_hold(self, fixed: Counts, conditions: Sequence[Condition] | None = None) -> bool:
        conditions = self.conditions if conditions is None else conditions
        return next(self._matrices(fixed, conditions), None) is not None

    @property
    def _sizes(self) -> str:
        positive, negative = self.classes
        start = f"There are {counted(self.total, self.noun, self.nouns)}"
        if not self.positives:
            return f"{start}, with at least one of each class. The positive class is {positive}."
        return (
            f"{start}: {self.positives} {positive}, which is the positive class, and "
            f"{self.total - self.positives} {negative}."
        )

    def _all(self, conditions: Sequence[Condition]) -> str:
        return listed([*map(str, conditions)])

    def _objection(self, role: str, fixed: Counts) -> Wrong:
        typed, name = fixed[role], name_of(role)
        others = {each: count for each, count in fixed.items() if each != role}
        possible = [*self._matrices(others, self.conditions)] if others else self._solutions
        values = {getattr(counts, role) for counts in possible}
        beside = listed([f"{name_of(each)} {count}" for each, count in others.items()])
        need = "lower" if typed > max(values) else "higher" if typed < min(values) else "different"
        advice = f"{f'With {beside}, ' * bool(others)}{name} must be {need}."
        other = _OTHER_ERROR.get(role)
        if other and typed and {getattr(counts, other) for counts in possible} == {typed}:
            said = f"That is the count for {name_of(other)}. {self._box(role)}"
            return wrong("fp-fn-swapped", typed, said)
        shares = [c for c in self.conditions if typed and typed == round(100 * c.target, 6)]
        if shares and not self._can_hold({role: typed}, shares[:1]):
            said = f"{typed}% is a share, and this box takes a number of {self.nouns}. {advice}"
            return wrong("percent-as-count", typed, said)
        if not self._can_hold(fixed, ()):
            said = f"All four must add up to {self.total}, with some of each class."
            if self.positives:
                said = (
                    f"The rows must add up to {self.positives} and {self.total - self.positives}."
                )
            return wrong("wrong-total", typed, f"{said} {advice}")
        groups = (g for n in range(1, 5) for g in combinations(self.conditions, n))
        missed = next(group for group in groups if not self._can_hold(fixed, group))
        said = f"That rules out {'having both ' * (len(missed) == 2)}{self._all(missed)}."
        scores = {counts.value(missed[0].measure) for counts in self._matrices(fixed, ())}
        if len(scores) == len(missed) == 1:
            measure, wanted = name_of(missed[0].measure), missed[0].wanted
            said = f"That makes {measure} {plain(100 * scores.pop(), 1)}%, and it must be {wanted}."
        return wrong("condition-missed", typed, f"{said} {advice}")

    def _box(self, role: str) -> str:
        which = self.confusion(self._examples[0]).described(POSITIVE, role)
        return f"{name_of(role)} counts the {which}."

    def _step(self, role: str, joint: Joint[Wrong]) -> Step:
        example = self._examples[0]
        relevant = [c for c in self.conditions if role in roles_in(c.measure)] or self.conditions
        measures = dict.fromkeys(condition.measure for condition in relevant)
        formulas = (f"{capitalised(name_of(m))} = {in_words(formula_of(m))}." for m in measures)
        # In a led class each box is revealed in turn, so it keeps the later ones back.
        so_far = _ORDER[: _ORDER.index(role) + 1]
        counts = listed([f"{name_of(each)} {getattr(example, each)}" for each in so_far])
        worked = (
            f"{'One right answer of several' if self._examples[1:] else 'The answer'} has {counts}."
        )

        def mistakes() -> Iterator[Wrong]:
            near = (getattr(example, role) + by for by in (-1, 1))
            shares = (round(100 * condition.target) for condition in self.conditions)
            for count in dict.fromkeys([*example, *near, *shares, self.total + 1]):
                if count >= 0 and (found := joint.objection_to(role, {role: count})):
                    yield found

        return Step(
            id=role,
            label=name_of(role),
            skill="build-a-classifier",
            formula=Number(getattr(example, role)),
            joint=joint,
            form=Form.COUNT,
            most=self.total,
            size=max(2, len(str(self.total))),
            idea=f"{self._box(role)} Plan all four counts before you answer.",
            rule=" ".join(formulas),
            pointer=f"{self._plan} Then fill the other boxes so that the totals are right.",
            worked=f"{self._plan} {worked}",
            lit=Spotlight(phrases=frozenset(map(name_of, measures))),
            wrong=mistakes,
        )

    @lazy
    def _plan(self) -> str:
        """Each condition that can be, as a count."""
        sizes = {"accuracy": ("TP + TN", self.total)}
        if self.positives:
            negatives = self.total - self.positives
            sizes |= {"recall": ("TP", self.positives), "fnr": ("FN", self.positives)}
            sizes |= {"specificity": ("TN", negatives), "fpr": ("FP", negatives)}
        steps = [
            f"{sizes[c.measure][0]} is {c.wanted} of {sizes[c.measure][1]}"
            for c in self.conditions
            if c.measure in sizes
        ]
        return f"{listed(steps)}." if steps else "Choose TP, and work out the errors from it."

    def _frame(self, counts: FourCounts) -> Frame:
        measures = dict.fromkeys([*(c.measure for c in self.conditions), *SCORES[:2], "accuracy"])
        scores = ", ".join(f"{name_of(m)} {counts.judged(m):.2f}" for m in measures)
        cells = [
            [Swatch(str(n), a, p) for p, n in enumerate(row)] for a, row in enumerate(counts.matrix)
        ]
        return Frame(f"{counts}: {scores}.", (self.table(cells),))


EXERCISE = BuildExercise


def _spread(matrices: Sequence[FourCounts], measure: str) -> float:
    values = [counts.value(measure) for counts in matrices]
    return max(values) - min(values)


Wanted = tuple[tuple[str, Literal["=", ">=", "<="], int | None], ...]
"""The scores that a story sets. A target of None is drawn."""
_BRIEFS: dict[Difficulty, tuple[tuple[str, Wanted], ...]] = {
    Difficulty.EASY: (
        ("Build a model that looks good and finds nothing.",
         (("recall", "=", 0), ("accuracy", ">=", None))),
        ("Build a model that misses nothing and is still of little use.",
         (("recall", "=", 1), ("precision", "<=", None))),
        ("Build a model that is always right when it says yes, but misses some.",
         (("precision", "=", 1), ("recall", "=", None))),
    ),
    Difficulty.MEDIUM: (
        ("A paper gives only these scores. Build a model that has them.",
         (("recall", "=", None), ("precision", "=", None))),
        ("A paper gives only these scores. Build a model that has them.",
         (("recall", "=", None), ("accuracy", "=", None))),
        ("Build a model whose accuracy hides how much it misses.",
         (("accuracy", ">=", None), ("recall", "<=", None))),
        ("Build a model that finds much, at the price of false alarms.",
         (("recall", ">=", None), ("precision", "<=", None))),
    ),
    Difficulty.HARD: (
        ("Build a model with these scores. You also choose how common each class is.",
         (("accuracy", "=", None), ("precision", "=", None))),
        ("Build a model with these scores. You also choose how common each class is.",
         (("accuracy", ">=", None), ("recall", "=", None), ("precision", "<=", None))),
        ("Build a model with these scores. You also choose how common each class is.",
         (("specificity", ">=", None), ("recall", ">=", None), ("precision", "<=", None))),
    ),
}  # fmt: skip
_PARTS = 20
"""Targets are whole twentieths, which can be worked by hand."""


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    setting, hard = setting_to_find(spec, random), spec.difficulty is Difficulty.HARD
    story, wanted = random.choice(_BRIEFS[spec.difficulty])
    size = spec.size and within(spec.size, 0, 20, MOST_WITH_OPEN_CLASSES, "samples")

    def draw(random: Random) -> BuildExercise | None:
        total = size or random.choice((20, 40) if hard else (40, 50, 60, 80, 100))
        positives = random.choice([n for n in (4, 5, 8, 10, 12, 15, 16, 20) if 3 * n <= total])
        fitting = _fitting(total, positives, wanted, random)
        if not fitting:
            return None
        counts = random.choice(fitting)
        return BuildExercise(
            **setting.fields,
            story=story,
            labels=(setting.labels[0], setting.labels[1]),
            total=total,
            positives=None if hard else positives,
            conditions=tuple(Condition(m, how, _target(counts, m, how)) for m, how, _ in wanted),
        )

    return draw


def _target(counts: FourCounts, measure: str, relation: str) -> float:
    """The nearest round target that the counts meet."""
    parts = round(_PARTS * counts.value(measure), 9)
    return (-(-parts // 1) if relation == "<=" else parts // 1) / _PARTS


def _fitting(total: int, positives: int, wanted: Wanted, random: Random) -> list[FourCounts]:
    """Matrices with one TP, whose targets suit the story: a floor is high, and a ceiling is low."""

    def suits(counts: FourCounts, measure: str, relation: str, fixed: int | None) -> bool:
        value, target = counts.value(measure), _target(counts, measure, relation)
        if fixed is not None:
            return value == fixed
        low, high = {"=": (0.2, 0.95), ">=": (0.7, 0.95), "<=": (0.1, 0.5)}[relation]
        return low <= target <= high and (relation != "=" or value == target)

    rows = [FourCounts(tp, 0, positives - tp, total - positives) for tp in range(positives + 1)]
    rows = [row for row in rows if all(suits(row, *w) for w in wanted if w[0] == "recall")]
    matrices = (
        row._replace(fp=fp, tn=row.tn - fp)
        for row in random.sample(rows, min(1, len(rows)))
        for fp in range(row.tn + 1)
    )
    return [m for m in matrices if m.fp != m.fn and all(suits(m, *each) for each in wanted)]
