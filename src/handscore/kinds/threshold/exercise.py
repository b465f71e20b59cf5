"""An exercise on a short list of scored samples."""

from collections.abc import Mapping
from itertools import chain
from random import Random
from typing import Annotated, ClassVar

import msgspec

from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import within
from handscore.kinds.shared.ranking import RankedList, Ranking, require_hundredths, score_pools
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.threshold.requirements import Requirement
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.distinguishable import shows
from handscore.question.errors import InputError
from handscore.question.lazy import lazy
from handscore.question.rounding import shown
from handscore.question.step import Step
from handscore.question.task import Series, Task, View
from handscore.question.text import counted
from handscore.scores.confusion import ROLES, name_of
from handscore.scores.four_counts import POSITIVE
from handscore.scores.ratios import Row

_USUAL = ("tp", "fp", "fn", "precision", "recall")
_BY_NAME_ONLY = ("f1", "accuracy")
MEASURES = (*ROLES, "precision", "recall", *_BY_NAME_ONLY)


class ThresholdExercise(RankedList, frozen=True, kw_only=True):
    kind: ClassVar[str] = "threshold"

    ask: tuple[str, ...] = _USUAL
    """What to ask at each of `thresholds`."""
    requirements: Annotated[tuple[Requirement, ...], msgspec.Meta(max_length=10)] = ()
    draw_cut: bool = False
    """Show the list already cut at its one threshold."""

    def __post_init__(self) -> None:
        super().__post_init__()
        ranking = self.ranking
        require_hundredths({"requirements": [wanted.least for wanted in self.requirements]})
        if self.draw_cut and (len(self.thresholds) != 1 or self.requirements):
            raise InputError("draw_cut: it needs one threshold and no requirements. Leave it out.")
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
        data = self.ranking.cut_through(self.thresholds[0]) if self.draw_cut else self.listing()
        return self.task_over([View("scores", (data,))], questions)

    def debrief(self) -> Debrief:
        """A threshold to move, from the last one that was asked about."""
        ranking, curve = self.ranking, self.ranking.curve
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
            *ranking.as_python(),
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
        return [self.ranking.row_at(cut, f"t{n}") for n, cut in enumerate(self.thresholds, 1)]

    @lazy
    def _requirement_steps(self) -> list[tuple[Step, Step]]:
        return [each.steps(self.ranking, f"r{n}") for n, each in enumerate(self.requirements, 1)]

    @lazy
    def _measures(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys(MEASURES, ()), "ask", _BY_NAME_ONLY)


def _frame(ranking: Ranking, threshold: float, precision: float, recall: float) -> Frame:
    counts = ", ".join(f"{name_of(role)} {ranking.cuts[threshold][role].exact}" for role in ROLES)
    here = Series(f"threshold {threshold:.2f}", ((recall, precision),), joined=False)
    scores = f"Precision {shown(precision, 2)}, recall {shown(recall, 2)}."
    blocks = (ranking.precision_recall_plot(here), ranking.outcomes(threshold))
    return Frame(f"At {threshold:.2f}: {counts}. {scores}", blocks)


_SIZES = {Difficulty.EASY: 8, Difficulty.MEDIUM: 10, Difficulty.HARD: 11}
_TARGETS = (0.6, 0.7, 0.75, 0.8, 0.9)


def _prepare(spec: DrillSpec, choosing: Random) -> Draw:
    size = within(spec.size, _SIZES[spec.difficulty], 8, 20, "samples")
    pools, hard = score_pools(spec, size, choosing), spec.difficulty is Difficulty.HARD
    only_recall = spec.difficulty is Difficulty.EASY and spec.expose != "stopped-at-dip"
    asks_more = spec.skill == "threshold-scores" and spec.difficulty is not Difficulty.EASY
    ask: tuple[str, ...] = _USUAL
    if asks_more and not spec.expose and (hard or choosing.random() < 0.5):
        # Two thresholds with every count would take sixteen blanks.
        ask = MEASURES[len(ROLES) * hard :]

    def draw(random: Random) -> ThresholdExercise | None:
        if (samples := pools.draw(size, random)) is None:
            return None
        thresholds, requirements = [], []
        if spec.skill == "threshold-scores":
            thresholds = random.sample([each.score for each in samples[2:-2]], 1 + hard)
        else:
            first, second = random.sample(_TARGETS, 2)
            requirements = [Requirement("recall", first)]
            requirements += [Requirement("recall" if only_recall else "precision", second)]
        if hard:
            random.shuffle(samples)
        exercise = ThresholdExercise(
            **pools.fields,
            story=f"{pools.story} A score at or above the threshold is called "
            f"{pools.fields['labels'][POSITIVE]}.",
            ask=ask,
            thresholds=tuple(sorted(thresholds, reverse=True)),
            requirements=tuple(requirements),
            samples=tuple(samples),
        )
        return exercise if _is_a_trade(exercise) else None

    return draw


def _is_a_trade(exercise: ThresholdExercise) -> bool:
    """Whether each threshold finds a few, and each requirement costs something inside the list."""
    inside = {*[*exercise.ranking.cuts][1:-1]}
    cuts = {cut.exact for cut, price in exercise._requirement_steps if price.exact < 1}
    return len(cuts & inside) == len(exercise.requirements) and all(
        row.tp.exact > 1 and shows(row.fp, "fp-fn-swapped") for row in exercise._rows
    )
