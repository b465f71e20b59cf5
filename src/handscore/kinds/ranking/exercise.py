"""An exercise that walks down a list of scored samples."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from random import Random
from typing import ClassVar

from msgspec import structs

from handscore import models
from handscore.kinds.ranking.areas import auc_steps, average_precision_steps, pairs_step
from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Exercise, Share, by_id
from handscore.kinds.shared.options import within
from handscore.kinds.shared.ranking import RankedList, Ranking, require_hundredths, score_pools
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.two_classes import as_tpr, roc_plot
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief, Frame, Slider
from handscore.question.errors import InputError
from handscore.question.formula import place_of
from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import equal, shown
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Block, Series, Table, Task, View
from handscore.question.text import counted, listed
from handscore.scores.four_counts import NEGATIVE, POSITIVE
from handscore.scores.mistakes import wrong

_PARTS = ("points", "pairs", "auc", "precisions", "average-precision")
_MODELS = "AB"


class RankingExercise(RankedList, frozen=True, kw_only=True):
    kind: ClassVar[str] = "ranking"

    ask: tuple[str, ...] = ("points", "auc")
    rival: tuple[Share, ...] = ()
    """A second model's score for each sample."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_hundredths({"rival": self.rival})
        if not self._asked:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["auc"].')
        if self.thresholds and "points" not in self._asked:
            raise InputError('thresholds: they say where "points" are asked. Add that to ask.')
        if not self.rival:
            return
        if len(self.rival) != len(self.samples):
            raise InputError(f"rival: give a score for each of the {len(self.samples)} samples.")
        if "auc" not in self._asked or {*self._asked} - {"pairs", "auc"}:
            raise InputError('rival: models are compared by AUC. Give ask = ["pairs", "auc"].')
        if equal(*(auc.exact for *_, auc in self._aucs)):
            raise InputError("rival: the two models have the same AUC. Change a score.")

    @lazy
    def steps(self) -> Mapping[str, Step]:
        steps = [*chain(*self._points.values()), self._pairs, *chain(*self._aucs)]
        return by_id([*steps, *self._precisions, *([self._better()] if self.rival else [])])

    def task(self) -> Task:
        asked, columns = self._asked, {}
        if self.rival:
            columns = {f"model {m}": r.scores for m, r in zip(_MODELS, self._models, strict=True)}
        views, questions = [View("scores", (self.listing(columns),))], list[Block]()
        if "points" in asked:
            rows = ((f"≥ {cut:.2f}", x.blank, y.blank) for cut, (x, y) in self._points.items())
            questions.append(Table(("threshold", "FPR", "TPR"), tuple(rows)))
            points = tuple(step.id for step in chain(*self._points.values()))
            views.append(View("curve", (roc_plot(_curve(self.ranking)),), points))
        *precisions, average = self._precisions
        if "precisions" in asked:
            scores = dict.fromkeys(self.ranking.scores_of(POSITIVE))
            header = ("threshold", *(f"≥ {score:.2f}" for score in scores))
            questions.append(Table(header, (("precision", *(p.blank for p in precisions)),)))
        questions += [average.blank] * ("average-precision" in asked)
        if "pairs" in asked:
            questions.append(self._pair_table())
        elif "auc" in asked:
            questions += [auc.blank for *_, auc in self._aucs]
        questions += [self.steps["better"].blank] if self.rival else []
        return self.task_over(views, questions)

    def debrief(self) -> Debrief:
        """The curve grows as the threshold comes down."""
        ranking, key = self.ranking, self.key()
        aucs = [key[auc.id].number for *_, auc in self._aucs]
        average, share = key["average-precision"].number, sum(ranking.is_positive)
        code = [
            "from sklearn.metrics import average_precision_score, roc_auc_score",
            *ranking.as_python(),
            *[f"rival = {[*self.rival]}"] * bool(self.rival),
            'print(f"AUC {roc_auc_score(y_true, y_score):.2f}")',
            *['print(f"AUC {roc_auc_score(y_true, rival):.2f}")'] * bool(self.rival),
            'print(f"average precision {average_precision_score(y_true, y_score):.2f}")',
        ]
        printout = (
            "".join(f"AUC {auc:.2f}\n" for auc in aucs) + f"average precision {average:.2f}\n"
        )
        if {*self._asked} <= {"precisions", "average-precision"}:
            frames = [*map(self._precision_frame, ranking.cuts)]
            meaning = (
                f"Average precision is {shown(average, 2)}. Guessing gets about the share of "
                f"positives, {shown(share / len(ranking.scores), 2)}. Its mean over many searches "
                "or classes is called MAP."
            )
        else:
            frames = [*self._roc_frames()]
            meaning = (
                f"The area under the curve is the share of pairs that the positive wins: "
                f"{listed([shown(auc, 2) for auc in aucs])}. Guessing gets 0.50, along the "
                "diagonal. Only the order of the scores matters, not their size."
            )
        return Debrief(meaning, "\n".join(code), printout, slider=Slider("walk down", (*frames,)))

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        return variant_of(spec, _prepare)

    @lazy
    def _asked(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys(_PARTS, ()), "ask")

    @lazy
    def _models(self) -> list[Ranking]:
        return [self.ranking, *[replace(self.ranking, scores=self.rival)] * bool(self.rival)]

    @lazy
    def _points(self) -> dict[float, tuple[Step, Step]]:
        cuts = (
            dict.fromkeys(self.thresholds or self.ranking.cuts) if "points" in self._asked else ()
        )
        return {cut: _point(self.ranking, cut, f"t{n}") for n, cut in enumerate(cuts, 1)}

    @lazy
    def _pairs(self) -> Step:
        return pairs_step(self.ranking)

    @lazy
    def _aucs(self) -> list[tuple[Step, Step, Step]]:
        names = _MODELS if self.rival else [""]
        return [auc_steps(r, self._pairs, m) for r, m in zip(self._models, names, strict=True)]

    @lazy
    def _precisions(self) -> list[Step]:
        return average_precision_steps(self.ranking)

    def _pair_table(self) -> Table:
        """Ties are asked only of a list that has some."""
        used = [True, any(tied.exact for _, tied, _ in self._aucs), "auc" in self._asked]
        header = [name for name, use in zip(("won", "tied", "AUC"), used, strict=True) if use]
        rows = (
            (
                f"model {_MODELS[n]}" if self.rival else "pairs",
                self._pairs.cell(not n),
                *(step.blank for step, use in zip(steps, used, strict=True) if use),
            )
            for n, steps in enumerate(self._aucs)
        )
        return Table(("pairs" * bool(self.rival), "in all", *header), tuple(rows))

    def _better(self) -> Step:
        aucs, choices = [auc for *_, auc in self._aucs], tuple(f"model {m}" for m in _MODELS)
        right = aucs[1].exact > aucs[0].exact
        said = "A higher AUC is better: 1 is a perfect order, and 0.5 is guessing."
        return choice(
            choices,
            choices[right],
            id="better",
            label="which model ranks them better?",
            skill="auc",
            also=[place_of(max, aucs)],
            worked_shows=aucs,
            idea="A good model gives the positives higher scores than the negatives.",
            rule=said,
            worked=f"Their AUCs are {listed([auc.printed for auc in aucs])}. So: {choices[right]}.",
            wrong=lambda: [wrong("order-reversed", choices[not right], said)],
        )

    def _roc_frames(self) -> Iterator[Frame]:
        ranking = self.ranking
        walked = models.probabilities.roc_curve(ranking.is_positive, ranking.scores)
        rivals = [_curve(each, f"model {_MODELS[1]}") for each in self._models[1:]]
        for n, (threshold, fpr, tpr) in enumerate(walked):
            met = [k for k, s in zip(ranking.actual, ranking.scores, strict=True) if s == threshold]
            hits = met.count(POSITIVE)
            steps = [f"{count} {way}" for count, way in ((hits, "up"), (len(met) - hits, "right"))]
            move = listed([step for step in steps if not step.startswith("0")])
            said = f"At {threshold:.2f}, go {move}{', in one slope' * (0 < hits < len(met))}"
            said = said if n else f"Above every score, nothing is called {ranking.labels[POSITIVE]}"
            so_far = Series("", tuple((each.fpr, each.tpr) for each in walked[: n + 1]))
            here = Series(f"model {_MODELS[0]}" if rivals else "now", ((fpr, tpr),), joined=False)
            blocks = (roc_plot(so_far, here, *rivals), ranking.outcomes(threshold))
            yield Frame(f"{said}: FPR {shown(fpr, 2)}, TPR {shown(tpr, 2)}.", blocks)

    def _precision_frame(self, threshold: float) -> Frame:
        ranking, row = self.ranking, self.ranking.cuts[threshold]
        hits = ranking.scores_of(POSITIVE).count(threshold)
        here = Series("now", ((row.recall.exact, row.precision.exact),), joined=False)
        return Frame(
            f"At {threshold:.2f}: precision {row.precision.printed}, recall {row.recall.printed}. "
            + (f"It counts, for {counted(hits, 'new hit')}." if hits else "No new hit: skip it."),
            (ranking.precision_recall_plot(here), ranking.outcomes(threshold)),
        )


def _curve(ranking: Ranking, name: str = "ROC curve") -> Series:
    points = ((row.fpr.exact, row.recall.exact) for row in ranking.cuts.values())
    return Series(name, ((0, 0), *points))


def _point(ranking: Ranking, cut: float, name: str) -> tuple[Step, Step]:
    """FPR and TPR at a threshold."""
    row = ranking.row_at(cut, name, skill="roc-points")
    fpr, tpr = row.fpr, as_tpr(row.recall, f"{name}.tpr")
    level = [i for i, score in enumerate(ranking.scores) if score == cut]
    without_level = ranking.scored(ranking.calls(cut + 0.001))

    def on_curve(own: Step, measure: str, other: Step) -> Step:
        def mistakes() -> Iterator[Wrong]:
            yield wrong("axes-swapped", other.formula, f"That is {other.name}.")
            is_tie = len({ranking.actual[i] for i in level}) > 1
            if is_tie:
                said = "Equal scores cross the threshold together, so the curve takes a slope."
                yield wrong("tie-split", without_level[measure].exact, said, Spotlight.on(level))
            yield from (w for w in own.wrong() if not is_tie or w.type.id != "threshold-excluded")

        return replace(own, wrong=mistakes)

    return on_curve(fpr, "fpr", tpr), on_curve(tpr, "recall", fpr)


_TRIES = 20
_SIZES = {Difficulty.EASY: 7, Difficulty.MEDIUM: 9, Difficulty.HARD: 10}


def _prepare(spec: DrillSpec, choosing: Random) -> Draw:
    size = within(spec.size, _SIZES[spec.difficulty], 6, 20, "samples")
    pools, skill = score_pools(spec, size, choosing), spec.skill
    easy, hard = spec.difficulty is Difficulty.EASY, spec.difficulty is Difficulty.HARD
    has_rival, is_average = hard and skill == "auc", skill == "average-precision"
    has_tie = spec.expose.startswith("tie") or (not is_average and not easy and not has_rival)
    ask, question = {
        "roc-points": (("points",), "Find the ROC curve's point at each threshold."),
        "auc": (("pairs", "auc"), "Pair each positive with each negative. The higher score wins."),
        "average-precision": (("precisions", skill)[hard:], "Take the precision at each positive."),
    }[skill]
    question += " The scores of model B are made up." * has_rival

    def draw(random: Random) -> RankingExercise | None:
        # Under a positive at the top, the first precision is always 1.
        top = random.choice((POSITIVE, NEGATIVE)) if is_average and not easy else POSITIVE
        spread = 0 if is_average else 1 + (skill == "auc")
        tries = (pools.draw(size, random, spread, top) for _ in range(_TRIES))
        if (samples := next(filter(None, tries), None)) is None:
            return None
        kinds = [sample.actual for sample in samples]
        # Equal classes would hide a rate that is taken over the wrong one.
        if not is_average and 2 * kinds.count(kinds[0]) == size:
            return None
        at = random.choice([n for n in range(1, size) if kinds[n] != kinds[n - 1]])
        # Longer ties keep a neighbour's count of tied pairs from fitting.
        length = random.randint(1, 3) if skill == "auc" else 1
        for n in range(at, min(size, at + length)) if has_tie else ():
            samples[n] = structs.replace(samples[n], score=samples[at - 1].score)
        others = sorted({each.score for each in samples[1:-1]} - {samples[at].score})
        cuts = [samples[at].score, *random.sample(others, min(len(others), 2 + hard))]
        rival = [min(99, max(1, round(100 * s.score + random.gauss(0, 30)))) / 100 for s in samples]
        if has_rival and len({*rival}) < size:
            return None
        if skill == "roc-points" and len(cuts) < 3 + hard:
            return None
        if hard and not has_rival:
            random.shuffle(samples)
        try:
            return RankingExercise(
                **pools.fields,
                story=f"{pools.story} {question}",
                samples=tuple(samples),
                thresholds=tuple(sorted(cuts, reverse=True)) * (skill == "roc-points"),
                ask=ask,
                rival=tuple(rival) * has_rival,
            )
        except InputError:
            # The two models came out level.
            return None

    return draw
