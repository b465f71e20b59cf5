"""An exercise on one change: told in words, or to be found from the matrices before and after."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Annotated, Any, ClassVar

import msgspec

from handscore.kinds.direction.changes import ANY_MATRICES, CHANGES, leads_to, size_of
from handscore.kinds.direction.moves import AUC, USUAL_PRECISION, Case, Moves
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import refuse_options
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.two_classes import (
    TwoClasses,
    lit_counts,
    scores_printed,
    setting_to_find,
)
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.errors import InputError, naming, require_known
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Block, Paragraph, Table, Task, View
from handscore.question.text import capitalised, listed
from handscore.scores.confusion import ROLES, name_of
from handscore.scores.four_counts import SCORES, FourCounts, Square
from handscore.scores.mistakes import wrong

# With an empty box a score may be 0/0, which moves neither up nor down.
Filled = Annotated[int, msgspec.Meta(ge=1, le=10**6)]
FilledSquare = tuple[tuple[Filled, Filled], tuple[Filled, Filled]]
_BLANKS = (*ROLES, *SCORES[:1], USUAL_PRECISION, *SCORES[1:], AUC)
_FOUND = {
    "raise-threshold": "the threshold was raised",
    "lower-threshold": "the threshold was lowered",
    "rarer": "the positive class became rarer",
    "commoner": "the positive class became commoner",
}
_BAR = 12


class DirectionExercise(TwoClasses, frozen=True, kw_only=True):
    kind: ClassVar[str] = "direction"

    change: str = ""
    amount: Annotated[int, msgspec.Meta(ge=2, le=1000)] | None = None
    matrix: FilledSquare | None = None
    after: FilledSquare | None = None
    """In place of `change`, which the learner then finds."""
    ask: tuple[str, ...] = ("precision", "recall", "accuracy")

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.change) == bool(self.after) or (self.after and not self.matrix):
            raise InputError(
                'change: give either a change, such as "raise-threshold", or both a matrix and '
                "the matrix after."
            )
        with naming("change"):
            require_known("change", self._name, CHANGES)
        change = CHANGES[self._name]
        if self.amount and (self.after or not change.amount):
            raise InputError("amount: this change takes none. Leave it out.")
        for blank, fits in ((USUAL_PRECISION, self._moves.way), (AUC, change.keeps_roc)):
            if blank in self._asked and not fits:
                raise InputError(f"ask: {blank} cannot be asked of this change. Leave it out.")
        if not self._asked and not self.after:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["recall"].')

    @lazy
    def steps(self) -> Mapping[str, Step]:
        found = [self._which_change()] if self.after else []
        return by_id([*found, *map(self._moves.step, self._asked)])

    def task(self) -> Task:
        moves, steps = self._moves, self.steps
        said = f"The positive class is {self.classes[0]}."
        if not self.matrix:
            said += " TP, FP, FN and TN are all above 0, and that is all you know."
        data: list[Block] = [Paragraph(said)]
        if self.after:
            data.append(self._counts(dict(zip(("before", "after"), moves.cases[0], strict=True))))
        else:
            data += [self._counts({"now": moves.cases[0].before})] if self.matrix else []
            data.append(Paragraph(self._filled_in(CHANGES[self._name].said)))
        rows = tuple((steps[blank].label, steps[blank].blank) for blank in self._asked)
        questions: list[Block] = [steps["change"].blank] if self.after else []
        questions += [Table(("", "which way?"), rows)] if rows else []
        return self.task_of([View("change", tuple(data))], questions, noun=self.noun)

    def debrief(self) -> Debrief:
        """The change happens on a slider, in as many ways as it takes to show each move."""
        moves = self._moves
        measures = [m for m in self._asked if m in (*ROLES, *SCORES)] or ["precision", "recall"]
        first = moves.typical
        others = (c for m in measures for sign, c in moves.examples(m).items() if sign)
        cases = [*dict.fromkeys([first, *others])]
        frames = [
            _frame("Before", Case(first.before, first.before), measures),
            *(_frame("Or" if n else "After", case, measures) for n, case in enumerate(cases)),
        ]
        meaning = moves.effect
        if unsure := [name_of(m) for m in measures if {1, -1} <= {*moves.examples(m)}]:
            meaning += f" {capitalised(listed(unsure))} can go either way: it depends on the data."
        code, printout = scores_printed(dict(zip(("before", "after"), first, strict=True)))
        return Debrief(meaning, code, printout, slider=Slider("the change", tuple(frames), 1))

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare, shapes=_SHAPES)

    @lazy
    def _asked(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys(_BLANKS, ()), "ask", (USUAL_PRECISION, AUC))

    @lazy
    def _given(self) -> Case | None:
        matrices = [FourCounts.of(each) for each in (self.matrix, self.after) if each]
        return Case(*matrices) if self.after else None

    @lazy
    def _name(self) -> str:
        if not self._given:
            return self.change
        fitting = [name for name in _FOUND if leads_to(name, *self._given)]
        if len(fitting) != 1:
            raise InputError(
                "after: it must come from the matrix by a move of the threshold, or by one row "
                "times a whole number. Mend the counts."
            )
        return fitting[0]

    @lazy
    def _amount(self) -> int:
        return size_of(*self._given) if self._given else self.amount or CHANGES[self._name].amount

    @lazy
    def _moves(self) -> Moves:
        change = CHANGES[self._name]
        if self._given:
            differences = zip(ROLES, *self._given, strict=True)
            moved = [f"{name_of(r)} from {a:,} to {b:,}" for r, a, b in differences if a != b]
            return Moves([self._given], f"Only these counts change: {listed(moved)}.", 0, True)
        starts = [FourCounts.of(self.matrix)] if self.matrix else ANY_MATRICES
        cases = [Case(old, new) for old in starts for new in change.outcomes(old, self._amount)]
        return Moves(cases, self._filled_in(change.effect), change.way, bool(self.matrix))

    def _filled_in(self, sentence: str) -> str:
        positive, negative = self.classes
        words = {"noun": self.noun, "plural": self.nouns, "amount": self._amount}
        return sentence.format(positive=positive, negative=negative, **words)

    def _counts(self, matrices: Mapping[str, FourCounts]) -> Table:
        rows = ((name, *(f"{n:,}" for n in counts)) for name, counts in matrices.items())
        return Table(("", *map(name_of, ROLES)), tuple(rows))

    def _which_change(self) -> Step:
        before, after = self._moves.cases[0]
        right, way = _FOUND[self._name], CHANGES[self._name].way
        positives, negatives, calls = (
            f"from {before.value(a) + before.value(b):,} to {after.value(a) + after.value(b):,}"
            for a, b in (("tp", "fn"), ("fp", "tn"), ("tp", "fp"))
        )
        sizes = f"TP + FN goes {positives}, and FP + TN {negatives}."
        why = f"The positive calls, TP + FP, go {calls}." if way else sizes

        def mistakes() -> Iterator[Wrong]:
            for name, text in _FOUND.items():
                if bool(CHANGES[name].way) == bool(way):
                    yield wrong("direction-reversed", text, f"It is the other way round. {why}")
                else:
                    said = f"A threshold changes the calls, never the true classes. {sizes}"
                    yield wrong("change-misread", text, said)

        return choice(
            [*_FOUND.values()],
            right,
            id="change",
            label="what changed?",
            skill="direction",
            idea="A threshold changes the calls, never the true classes.",
            rule="Add up each true class, TP + FN and FP + TN, before and after.",
            pointer="If those stay the same, count the positive calls: TP + FP. A higher threshold "
            "makes fewer.",
            lit=lit_counts("precision"),
            worked=f"{why} So {right}.",
            wrong=mistakes,
        )


def _frame(when: str, case: Case, measures: list[str]) -> Frame:
    def bar(counts: FourCounts, measure: str) -> str:
        whole = max(map(max, case)) if measure in ROLES else 1
        return ("█" * round(_BAR * counts.value(measure) / whole)).ljust(_BAR, "░")

    rows = tuple(
        (
            name_of(m),
            *case.values(m),
            bar(case.after, m),
            ("= same", "↑ up", "↓ down")[case.sign(m)],
        )
        for m in measures
    )
    if case.before == case.after:
        table = Table(("", "before", ""), tuple((*row[:2], row[3]) for row in rows))
        return Frame(f"{when}: {case.before}.", (table,))
    moved = listed([f"{name} {move[2:]}" for name, *_, move in rows])
    table = Table(("", "before", "after", "", ""), rows)
    return Frame(f"{when}: from {case.before} to {case.after}. That is {moved}.", (table,))


_SHAPES = {
    "threshold": ("raise-threshold", "raise-threshold", "lower-threshold", "weight-up"),
    "data": tuple(name for name, change in CHANGES.items() if not change.way),
    "backwards": tuple(_FOUND),
}
_NEEDED = {"change-misread": "backwards", "unsure-as-sure": "threshold", "move-imagined": "data"}


def _prepare(spec: DrillSpec, random: Random) -> Draw:
    refuse_options(spec, "size")
    setting = setting_to_find(spec, random)
    easy, hard = spec.difficulty is Difficulty.EASY, spec.difficulty is Difficulty.HARD
    usual = random.choice(["threshold", "data"] * 2 + ["backwards"] * (not easy))
    shape = spec.shape or _NEEDED.get(spec.expose, usual)
    ask = ["precision", "recall"]
    if shape == "threshold":
        ask += [*random.sample(ROLES[:3], 2), USUAL_PRECISION if not hard else "accuracy"]
    elif shape == "data":
        ask += ["accuracy", "specificity"]
    ask += [random.choice(["fpr", "npv", "f1"])] * hard
    story = "Which way does each one move? Give the most exact answer that is always true."
    story += " One row asks only what is most likely." * (USUAL_PRECISION in ask)
    if shape == "backwards":
        story = "The same model was scored twice, and one thing changed in between."
    has_matrix = easy or shape == "backwards" or random.random() < (0.25 if hard else 0.6)

    def draw(random: Random) -> DirectionExercise | None:
        name, ranges = random.choice(_SHAPES[shape]), ((6, 40), (3, 20), (3, 20), (20, 90))
        before = FourCounts(*(random.randint(*each) for each in ranges))
        amounts = (20, 50, 100, 200) if name.startswith("add") else (2, 3, 4, 5, 10)
        amount = random.choice(amounts) if CHANGES[name].amount else None
        fields: dict[str, Any] = {"change": name, "amount": amount}
        if shape == "backwards":
            fields = {"after": _after(name, before, amount or 0, random)}
        exercise = DirectionExercise(
            **setting.fields,
            **fields,
            story=story,
            labels=(setting.labels[0], setting.labels[1]),
            matrix=before.matrix if has_matrix else None,
            ask=tuple(ask),
        )
        # Someone who works to two decimals must see every move.
        case = exercise._moves.typical
        sizes = (abs(case.after.value(m) - case.before.value(m)) for m in ask if m in SCORES)
        return None if shape != "threshold" and any(0 < s < 0.015 for s in sizes) else exercise

    return draw


def _after(name: str, before: FourCounts, amount: int, random: Random) -> Square:
    if not (way := CHANGES[name].way):
        return next(CHANGES[name].outcomes(before, amount)).matrix
    tp, fp, fn, tn = before
    hits, alarms = (
        way * random.randint(1, n - 1) for n in ((tp, fp) if way > 0 else (fn, tn // 2))
    )
    return FourCounts(tp - hits, fp - alarms, fn + hits, tn + alarms).matrix
