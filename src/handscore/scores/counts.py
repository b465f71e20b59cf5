"""One class against the rest: its TP, FP, FN, TN and support."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from handscore import models
from handscore.question.formula import Formula, Function, Named, Number, total
from handscore.question.lazy import lazy
from handscore.question.step import Box, Step, Wrong
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.task import REST, Form, Swatch
from handscore.scores.confusion import Confusion, name_of
from handscore.scores.mistakes import wrong

if TYPE_CHECKING:
    from handscore.models.report import Scores

OPPOSITE = {"tp": "tn", "tn": "tp", "fp": "fn", "fn": "fp"}
_IDEAS = {
    "tp": "A true positive is a hit: the model said {}, and it was right.",
    "fp": "A false positive is a false alarm: the model said {}, and it was wrong.",
    "fn": "A false negative is a miss: the model said not {}, and it was wrong.",
    "tn": "A true negative is a right no: the model said not {}, and it was right.",
}
_MOST_CLASSES_ADDED_UP = 10


@dataclass(frozen=True)
class Scoring:
    """A classifier's calls, as one sheet asks about them. A kind overrides what differs."""

    confusion: Confusion
    digits: int = 2
    given: Collection[str] = ()
    """The ids of the steps whose values the sheet shows."""

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        """Every step passes through here before a later formula uses it."""
        return step

    def box(self, actual: int, predicted: int) -> Formula:
        pair = (actual, predicted)
        return Box(self.confusion.matrix[actual][predicted], pair, self.symbol(*pair))

    def symbol(self, actual: int, predicted: int) -> tuple[Swatch, ...]:
        drawn = len(self.confusion.labels) <= MOST_DRAWN_CLASSES
        return (Swatch("", actual, predicted),) if drawn else ()

    @lazy
    def everything(self) -> Number:
        return Number(self.confusion.total, f"all {self.confusion.plural}")

    @property
    def judge(self) -> "Scores":
        return models.report.scores(self.confusion.matrix)

    def finished(self, step: Step, measure: str, k: int | None = None) -> Step:
        step.digits, step.most = self.digits, self.confusion.total
        step.size = max(2, len(str(step.most))) if step.form is Form.COUNT else self.digits + 2
        step = self.adapted(step, measure, k)
        step.given = step.id in self.given
        return step


@dataclass(eq=False)
class Counts:
    scoring: Scoring
    k: int
    rows: dict[int, Any] = field(default_factory=dict)
    """Every class's, as they are made."""

    def __post_init__(self) -> None:
        self.rows[self.k] = self
        self.confusion = self.scoring.confusion
        self.label, self.plural = self.confusion.labels[self.k], self.confusion.plural

    def of(self, k: int) -> Self:
        row: Self = self.rows.get(k) or type(self)(self.scoring, k, self.rows)
        return row

    def __getitem__(self, measure: str) -> Step:
        step: Step = getattr(self, measure)
        return step

    def named_steps(self) -> Iterable[Step]:
        """Those that a typed formula may name."""
        return self.tp, self.fp, self.fn, self.tn, self.support

    def finished(self, measure: str, formula: Formula, **about: Any) -> Step:
        name = about.setdefault("name", name_of(measure))
        about.setdefault("judge", lambda: self.scoring.judge.of_class(self.k, measure))
        step = Step(
            id=f"{self.label}.{measure}", label=f"{name} for {self.label}", formula=formula,
            focus=self.k, row=self.named_steps, **about,
        )  # fmt: skip
        return self.scoring.finished(step, measure, self.k)

    @lazy
    def tp(self) -> Step:
        return self._count("tp", self._hit_mistakes)

    @lazy
    def fp(self) -> Step:
        return self._count("fp", self._error_mistakes)

    @lazy
    def fn(self) -> Step:
        return self._count("fn", self._error_mistakes)

    @lazy
    def tn(self) -> Step:
        rest = self.scoring.everything - self.tp - self.fp - self.fn
        return self._count("tn", self._hit_mistakes, rest)

    @lazy
    def support(self) -> Step:
        which = f"{self.plural} that are {self.label}, whatever they were called"
        return self.finished(
            "support",
            self.tp + self.fn,
            form=Form.COUNT,
            skill="support",
            idea=f"Support is how much {self.label} there really is. The model has no say in it.",
            pointer=f"The {which}, are lit. Count them.",
            reminder=f"Support counts all the {which}.",
            wrong=partial(self._mistakes, "support", self._support_mistakes),
        )

    def _count(self, role: str, mistakes: Callable[[str], Iterator[Wrong]], *also: Formula) -> Step:
        confusion, k, classes = self.confusion, self.k, len(self.confusion.labels)
        which = confusion.described(k, role)
        boxes: Formula = Number(confusion.counts[k][role])
        if classes <= _MOST_CLASSES_ADDED_UP:
            boxes = total(self.scoring.box(*cell) for cell in confusion.cells(k, role))
        rest = REST if classes > 2 else 1 - k
        sides = {"tp": (k, k), "fp": (rest, k), "fn": (k, rest), "tn": (rest, rest)}
        return self.finished(
            role,
            Named(which, boxes),
            also=(*also, *self._mirrored(role)),
            form=Form.COUNT,
            skill=count_skill(role, classes),
            idea=_IDEAS[role].format(self.label),
            pointer=f"The {which} are lit, if there are any. Count them.",
            reminder=f"{name_of(role)} counts the {which}.",
            lit=confusion.lit(k, role),
            symbol=self.scoring.symbol(*sides[role]),
            wrong=partial(self._mistakes, role, mistakes),
        )

    def _mirrored(self, role: str) -> Iterator[Formula]:
        """With two classes, the second row holds the first row's counts, crossed over."""
        if len(self.confusion.labels) == 2 and self.k == 1:
            swapped = self.confusion.counts[1][OPPOSITE[role]]

            def copied(count: float) -> float:
                if count == swapped:
                    raise ValueError("A swap made again is the mistake itself, and is named.")
                return count

            yield Function("{}", copied, self.of(0)[OPPOSITE[role]])

    def _mistakes(self, measure: str, own: Callable[[str], Iterator[Wrong]]) -> Iterator[Wrong]:
        yield from own(measure)
        yield from self.other_classes(measure)
        yield from miscounts(self[measure])

    def other_classes(self, measure: str) -> Iterator[Wrong]:
        for other in map(self.of, self.confusion.rivals(self.k)):
            said = f"That is {other[measure].name} for {other.label}."
            yield wrong("wrong-class", other[measure].exact, said)

    def _error_mistakes(self, role: str) -> Iterator[Wrong]:
        confusion, other = self.confusion, self[OPPOSITE[role]]
        said = f"That counts {'the misses' if role == 'fp' else 'the false alarms'}, {other.name}."
        yield wrong("fp-fn-swapped", other, said)
        if len(confusion.labels) > 2:
            errors = Number(confusion.total - confusion.hits)
            said = f"That takes in mix-ups that have nothing to do with {self.label}."
            yield wrong("other-errors-counted", errors - other, said)
            if errors.value > self[role].exact + other.exact:
                yield wrong("other-errors-counted", errors, said)
        if 2 < len(confusion.labels) <= MOST_DRAWN_CLASSES:
            counts = (confusion.matrix[a][p] for a, p in confusion.cells(self.k, role))
            for count in sorted({*counts} - {0}, reverse=True):
                yield wrong("one-cell-only", count, "That counts only one of the other classes.")
        yield wrong("hits-included", self[role] + self.tp, "That takes in the hits, TP, as well.")

    def _hit_mistakes(self, role: str) -> Iterator[Wrong]:
        other, error = self[OPPOSITE[role]], self.fn if role == "tp" else self.fp
        if role == "tn" and len(self.confusion.labels) > 2:
            said = "That counts only the other classes' hits. A mix-up between them is a TN too."
            yield wrong("tn-only-diagonal", self.confusion.hits - self.tp, said)
        said = f"That is {other.name}. In this row {self.label} is the positive class."
        yield wrong("wrong-class", other, said)
        said = f"That takes in the {error.name} as well, which were called wrongly."
        yield wrong("errors-included", self[role] + error, said)

    def _support_mistakes(self, _: str) -> Iterator[Wrong]:
        said = f"That counts the {self.plural} called {self.label}."
        yield wrong("predicted-as-support", self.tp + self.fp, said)
        yield wrong("hits-as-support", self.tp, "That leaves out the ones that the model missed.")


def count_skill(role: str, classes: int) -> str:
    if classes > 2 and role != "tp":
        return "multiclass-counts"
    return "fp-fn" if role in ("fp", "fn") else "tp-tn"


def miscounts(count: Step) -> Iterator[Wrong]:
    for value in (count.exact - 1, count.exact + 1):
        if value >= 0:
            yield wrong("miscount", value, "That is one off, so count again.")
