"""Base rates: from prevalence and a test's two rates, through a table of cases, to its scores."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, ClassVar, NamedTuple

import msgspec

from handscore import models
from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import refuse_options
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.stories import choose_story, shaped_variant, tellings
from handscore.kinds.shared.told import (
    Fact,
    Told,
    ToldScoring,
    pointing_at,
    printed_scores,
    told_count,
    with_numbers,
)
from handscore.kinds.shared.variants import Draw
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.errors import InputError
from handscore.question.explaining import plain
from handscore.question.formula import Formula, Number
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong
from handscore.question.task import Block, Cell, Crowd, Form, Paragraph, Task, View
from handscore.question.text import listed
from handscore.scores.confusion import ROLES, Confusion
from handscore.scores.mistakes import wrong

_MARKERS = 1000
_CASES = (1000, 10_000, 100_000, 1_000_000, 10_000_000)
_SCORES = ("precision", "npv", "accuracy")
_BASELINE_SCORES = ("precision", "recall", "accuracy", "f1")


class _Side(NamedTuple):
    """One true class: the blank for its size, and the rate of each of its two counts."""

    blank: str
    rates: Mapping[str, str]


_SIDES = (
    _Side("positives", {"sensitivity": "tp", "fnr": "fn"}),
    _Side("negatives", {"specificity": "tn", "fpr": "fp"}),
)
# The share that each calls positive, and how it is told.
_BASELINES = {
    "always-yes": (Fraction(1), "Always-yes calls everything positive"),
    "always-no": (Fraction(0), "Always-no calls nothing positive"),
    "coin-toss": (Fraction(1, 2), "A coin toss calls half of each class positive"),
}
_GROUPS = {
    **dict.fromkeys(("positives", "tp", "fn", "negatives", "fp", "tn"), ("table",)),
    **dict.fromkeys(_SCORES, ("scores",)),
    **{
        f"{who}.{measure}": (who, "baselines")[: 2 * (measure != "f1")]
        for who in _BASELINES
        for measure in _BASELINE_SCORES
    },
}


class BaseRates(Told, frozen=True, kw_only=True):
    kind: ClassVar[str] = "base-rates"

    cases: Annotated[int, msgspec.Meta(ge=10, le=10**9)] | None = None
    """By default, the first power of ten from 1,000 at which every count is whole."""
    ask: tuple[str, ...] = ("table", "precision")

    def __post_init__(self) -> None:
        prevalence = self.facts.get("prevalence")
        if not prevalence or not 0 < prevalence.value < 1:
            raise InputError(
                "text: mark a prevalence above 0 and below 1, as in {prevalence: 2% are ill}."
            )
        if not self._asked:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["precision"].')
        for side in _SIDES if self._has_test else ():
            if sum(rate in self.facts for rate in side.rates) != 1:
                raise InputError(f"text: mark either {' or '.join(side.rates)}, and only one.")
        if not self._size:
            raise InputError(
                "cases: the counts do not come out whole. Give another number of cases or none, "
                "or round the rates."
            )

    @lazy
    def facts(self) -> dict[str, Fact]:
        return self.read_facts((), ["prevalence", *(r for side in _SIDES for r in side.rates)])

    @lazy
    def _asked(self) -> list[str]:
        return blanks_named(self.ask, _GROUPS, "ask")

    @lazy
    def _baselines(self) -> list[str]:
        return [who for who in _BASELINES if any(each.startswith(who) for each in self._asked)]

    @property
    def _has_test(self) -> bool:
        return len(self.facts) > 1 or any("." not in blank for blank in self._asked)

    def _shares(self, who: str, prevalence: Fraction) -> dict[str, Fraction]:
        """Each count as a share of all cases, for a baseline or, with no name, for the test."""
        if who:
            hit = alarm = _BASELINES[who][0]
        else:
            rate = {name: fact.value for name, fact in self.facts.items()}
            hit = rate["sensitivity"] if "sensitivity" in rate else 1 - rate["fnr"]
            alarm = rate["fpr"] if "fpr" in rate else 1 - rate["specificity"]
        rest = 1 - prevalence
        shares = (prevalence * hit, rest * alarm, prevalence * (1 - hit), rest * (1 - alarm))
        return dict(zip(ROLES, shares, strict=True))

    @lazy
    def _size(self) -> int:
        everyone, prevalence = self._baselines + [""] * self._has_test, self.facts["prevalence"]
        shares = [s for who in everyone for s in self._shares(who, prevalence.value).values()]
        sizes = [self.cases] if self.cases else _CASES
        return next((n for n in sizes if all((n * s).denominator == 1 for s in shares)), 0)

    def _confusion(self, who: str = "", times: int = 1) -> Confusion:
        shares = self._shares(who, times * self.facts["prevalence"].value)
        return self.confusion_of({role: float(s * self._size) for role, s in shares.items()})

    @lazy
    def steps(self) -> Mapping[str, Step]:
        steps = [*self._classes]
        for who in self._baselines:
            steps += self._of_baseline(who)
        if self._has_test:
            counts = by_id(count for k in (0, 1) for count in self._counts(k))
            mistakes = partial(_mistakes, counts)
            scoring = ToldScoring(self._confusion(), self.digits, counts=counts, mistakes=mistakes)
            steps += [*counts.values(), *(self._of_test(scoring, each) for each in _SCORES)]
        return by_id(steps)

    def task(self) -> Task:
        asked, (label, other) = self._asked, self.classes
        counted = tuple(blank for blank in asked if self.steps[blank].form is Form.COUNT)

        table = used_part(
            (f"of {self._size:,}", "in all", f"called {label}", f"called {other}"),
            [
                (label, *self._cells("positives", "tp", "fn")),
                (other, *self._cells("negatives", "fp", "tn")),
            ],
        )
        scores = used_part(
            ("", "precision (PPV)", "NPV", "accuracy"), [("the test", *self._cells(*_SCORES))]
        )
        baselines = used_part(
            ("", "precision", "recall", "accuracy", "F1"),
            [(w, *self._cells(*(f"{w}.{m}" for m in _BASELINE_SCORES))) for w in _BASELINES],
        )
        picture = [View("picture", self._picture(self._confusion()), counted)] if counted else []
        about = {"classes": self.classes, "noun": self.noun, "digits": self.digits}
        return self.task_of([self.view, *picture], [*table, *scores, *baselines], **about)

    def _cells(self, *blanks: str) -> list[Cell]:
        return [self.steps[each].blank if each in self._asked else "" for each in blanks]

    def debrief(self) -> Debrief:
        label, prevalence = self.classes[0], self.facts["prevalence"].value
        who = "" if self._has_test else self._baselines[0]
        confusion, names = self._confusion(who), _BASELINE_SCORES if who else _SCORES
        scores = {name: self.steps[f"{who}.{name}" if who else name] for name in names}
        code, printout = printed_scores(confusion, scores)
        if who:
            meaning = (
                f"A call that looks at nothing has the base rate, {_percent(prevalence)}, as its "
                f"precision, unless it never says {label}. Always-no is then "
                f"{_percent(1 - prevalence)} accurate. A useful test must do better than these. "
                f"The code scores {who}."
            )
            return Debrief(meaning, code, printout)
        tp, fp = (confusion.counts[0][role] for role in ("tp", "fp"))
        meaning = (
            f"Of {self._size:,} {self.things}, {tp + fp:,} are called {label}, and {tp:,} of those "
            f"really are. Sensitivity and specificity belong to the test. Precision also depends "
            f"on how common {label} {self.things} are."
        )
        frames = (self._frame(n) for n in (1, 2, 5, 10, 20, 50, 100, 500) if n * prevalence < 0.75)
        slider = Slider("prevalence", tuple(frames) or (self._frame(1),))
        return Debrief(meaning, code, printout, slider=slider)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        refuse_options(spec, "size")
        return shaped_variant(spec, _prepare, [*_SHAPES])

    def _frame(self, times: int) -> Frame:
        confusion, prevalence = self._confusion(times=times), self.facts["prevalence"].value
        precision = models.report.scores(confusion.matrix).of_class(0, "precision")
        caption = (
            f"When {_percent(times * prevalence)} are {self.classes[0]}, the precision of this "
            f"test is {precision:.{self.digits}f}."
        )
        return Frame(caption, self._picture(confusion)[:-2])

    def _picture(self, confusion: Confusion) -> tuple[Block, ...]:
        """Those called positive come first, since precision is about them."""
        each, labels = max(1, self._size // _MARKERS), self.classes
        crowds = (
            Crowd(
                f"{confusion.matrix[a][p]:,} {labels[a]}, called {labels[p]}",
                a,
                p,
                -(-confusion.matrix[a][p] // each),
            )
            for a, p in ((0, 0), (1, 0), (0, 1), (1, 1))
        )
        scale = Paragraph(f"Each marker stands for up to {each:,} {self.things}.")
        return (*[scale] * (each > 1), *crowds)

    @lazy
    def _classes(self) -> tuple[Step, Step]:
        """How many of the cases are of each class."""
        fact, cases = self.facts["prevalence"], Number(self._size, f"all {self.things}")
        prevalence = Number(float(fact.value), "prevalence")

        def size(k: int, formula: Formula, other: Formula, question: str) -> Step:
            label = self.classes[k]
            return Step(
                id=_SIDES[k].blank,
                label=f"{self.things} that are {label}",
                name=f"all {label}",
                skill="base-rates",
                formula=formula,
                idea=f"Imagine {self._size:,} {self.things}. Split them by what they really are, "
                "before any test.",
                reminder=f"The prevalence is the share that really is {self.classes[0]}.",
                wrong=lambda: [wrong("wrong-class", other, "That is the other class.")],
                form=Form.COUNT,
                most=self._size,
                size=len(f"{self._size:,}"),
                **pointing_at([fact], question),
            )

        first = size(0, prevalence * cases, (1 - prevalence) * cases, "Take that share of all.")
        return first, size(1, cases - first, first, "All the others are in this row.")

    def _counts(self, k: int) -> tuple[Step, Step]:
        """The one whose rate is given, and the rest of its class."""
        rates, whole, confusion = _SIDES[k].rates, self._classes[k], self._confusion()
        (name,), label = {*rates} & {*self.facts}, self.classes[k]
        fact, (other,) = self.facts[name], {*rates.values()} - {rates[name]}
        rate = Number(float(fact.value), name.upper() if len(name) == 3 else name)

        def count(role: str, formula: Formula, share: Formula, question: str) -> Step:
            of_all = f"That takes the rate of all {self.things}, not of those that are {label}."
            return told_count(
                confusion,
                role,
                formula=formula,
                skill="base-rates",
                size=whole.size,
                wrong=lambda: [
                    wrong("rate-reversed", whole - share * whole, "That is the rest of this row."),
                    wrong("rate-of-everyone", share * self._size, of_all),
                ],
                **pointing_at([fact], question),
            )

        about = f"That rate is a share of the {self.things} that are {label}"
        first = count(rates[name], rate * whole, rate, f"{about}, and of no others.")
        rest = count(other, whole - first, 1 - rate, f"{about}. This count is the rest of them.")
        first.reads_data = True
        return first, replace(rest, also=[(1 - rate) * whole])

    def _of_test(self, scoring: ToldScoring, measure: str) -> Step:
        step = replace(scoring[measure], skill="base-rates")
        if "tp" in self._asked:
            return step
        imagine = f"Imagine {self._size:,} {self.things}, and work out TP, FP, FN and TN for them."
        sizes = (
            f"{n.exact:,.0f} are {k}" for n, k in zip(self._classes, self.classes, strict=True)
        )
        worked = f"Of {self._size:,} {self.things}, {listed([*sizes])}. Each rate splits one group."
        return replace(step, pointer=imagine, worked=worked)

    def _of_baseline(self, who: str) -> Iterator[Step]:
        (called, told), confusion = _BASELINES[who], self._confusion(who)
        prevalence, label = float(self.facts["prevalence"].value), self.classes[0]
        counts = {
            role: told_count(
                confusion,
                role,
                id=f"{who}.{role}",
                formula=float(called if role[1] == "p" else 1 - called) * self._classes[k],
                wrong=tuple,
                lit=self._classes[0].lit,
            )
            for role, k in zip(ROLES, (0, 1, 0, 1), strict=True)
        }

        def mistakes(step: Step, measure: str) -> Iterator[Wrong]:
            if measure == "precision" and called:
                said = f"That would hold only if half of the {self.things} were {label}."
                yield wrong("base-rate-neglect", 0.5, said)
            elif called != Fraction(1, 2):
                yield wrong("baseline-as-guessing", 0.5, "That is what a coin toss would get.")
            elif measure != "f1":
                yield wrong("score-misread", prevalence, "That is the coin's precision.")
            yield from (each for each in step.wrong() if each.type.id in _BASELINE_MISTAKES)

        scoring = ToldScoring(
            confusion, self.digits, counts=counts, mistakes=mistakes, prefix=f"{who}."
        )
        for step in map(scoring.__getitem__, _BASELINE_SCORES):
            yield replace(
                step,
                label=f"{step.name} of {who}",
                skill="base-rates",
                pointer=f"{told}. Imagine {self._size:,} {self.things}, and work out its TP, FP, "
                "FN and TN.",
                worked=f"{told}. Take {self._size:,} {self.things}.",
                row=tuple,
            )


EXERCISE = BaseRates
_BASELINE_MISTAKES = ("precision-recall-swapped", "error-rate", "arithmetic-mean")


def _percent(share: Fraction) -> str:
    return f"{plain(float(100 * share), 7)}%"


def _mistakes(counts: Mapping[str, Step], step: Step, measure: str) -> Iterator[Wrong]:
    """The test's own rates come first, since those are the numbers that a text puts forward."""
    tp, fp, fn, tn = (counts[role].exact for role in ROLES)
    hit, passed = tp / (tp + fn), tn / (tn + fp)
    ignored = "It leaves out how rare the class is."
    even = "That would hold only if the two classes were equally common."
    neglected = {"accuracy": [(Number(hit + passed) / 2, even)]}
    for score, own, other, names in (
        ("precision", hit, passed, ("sensitivity", "specificity")),
        ("npv", passed, hit, ("specificity", "sensitivity")),
    ):
        neglected[score] = [
            (Number(own), f"That is the {names[0]}. {ignored}"),
            (Number(other), f"That is the {names[1]}. {ignored}"),
            (Number(own) / (own + 1 - other), even),
        ]
    yield from (wrong("base-rate-neglect", way, said) for way, said in neglected.get(measure, ()))
    same = ("precision-recall-swapped", "specificity-for-npv", "mean-recall")
    yield from (each for each in step.wrong() if each.type.id not in same)


# The cases, the prevalences in hundredths of a percent, and what is asked.
_SHAPES = {
    "table": (1000, range(200, 2001, 200), ("table", "precision", "npv")),
    "rare": (100_000, (10, 20, 25, 40, 50, 80, 100), ("table", "precision")),
    "direct": (None, range(200, 2501, 100), ("precision", "npv")),
    "baselines": (
        None,
        range(200, 4001, 100),
        ("always-yes.precision", "always-yes.f1", "always-no.accuracy", "coin-toss.precision",
         "coin-toss.f1"),
    ),
}  # fmt: skip
_USUAL_SHAPES = {
    Difficulty.EASY: ("table",),
    Difficulty.MEDIUM: ("table", "rare", "rare", "direct"),
    Difficulty.HARD: ("direct", "direct", "baselines"),
}


def _prepare(shape: str, spec: DrillSpec, random: Random) -> Draw:
    shape = shape or random.choice(_USUAL_SHAPES[spec.difficulty])
    story, (cases, prevalences, ask) = choose_story(spec, random), _SHAPES[shape]
    told = tellings(BaseRates.kind)["baselines" if shape == "baselines" else spec.difficulty]
    telling, label = random.choice(told), story.labels[0]
    asking = {
        "direct": f"If the call is {label}, how likely is it to be right? And if it is not?",
        "baselines": "Score three calls that look at nothing: always yes, always no, and a coin.",
    }.get(shape, f"Fill in the table for {cases or 0:,} cases, then work out the scores.")

    def draw(random: Random) -> BaseRates | None:
        prevalence = Fraction(random.choice(prevalences), 10_000)
        hit, passed = (Fraction(random.randint(least, 99), 100) for least in (60, 70))
        if cases == 1000:
            hit, passed = (Fraction(random.randint(14, 19), 20) for _ in range(2))
        rates = {"sensitivity": hit, "fnr": 1 - hit, "specificity": passed, "fpr": 1 - passed}
        if hit == passed or ("1 in #" in telling and prevalence.numerator > 1):
            return None
        # An NPV near 1 could be guessed, and a rate of 0.9 would pass for a rough NPV.
        is_guessable = prevalence * (1 - hit) < 0.002 or Fraction(9, 10) in (hit, passed)
        if "npv" in ask and is_guessable:
            return None
        text = with_numbers(telling, rates | {"prevalence": prevalence})
        # The counts may not come out whole.
        with suppress(InputError):
            return BaseRates(
                **story.fields,
                story=f"The positive class is {label}. {asking}",
                text=f"{story.opening} {story.told(text)}",
                cases=cases,
                ask=ask,
                digits=2 if shape == "baselines" else 3,
            )
        return None

    return draw
