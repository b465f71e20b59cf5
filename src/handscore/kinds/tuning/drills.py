"""Fresh validation curves, from real fits at each setting."""

from itertools import combinations
from random import Random

from handscore.kinds.report.confusion import matrix_of
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import APART
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import classes_of, skill_of
from handscore.kinds.shared.splits import Fit, split_for
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.tuning.curve import DIALS, FITS, Curve
from handscore.kinds.tuning.exercise import Scores, TuningExercise
from handscore.kinds.tuning.names import CHOOSING, FITTING, ON_TEST, SKILLS, TESTING
from handscore.kinds.tuning.sheet import BEST, TEST
from handscore.models.rivals import tuned
from handscore.question.errors import InputError

_PARAMETERS = {"knn": "k", "tree": "depth"}
# With this many validation samples, accuracies are exact at two decimals.
_USUAL_SIZE = 50
_DIGITS = 2
_DEPTHS = (1, 2, 3, 4, 6, 9, 12)
_SHARES_OF_TRAINING_SET = (0, 0.06, 0.15, 0.3, 0.47, 0.65, 0.83)


def generate(order: DrillSpec) -> Exercise:
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, random: Random) -> Draw:
    skill, parameter = skill_of(order, SKILLS), _parameter(order)
    # With two classes, a tree of depth 1 is seldom bad enough to be called underfit.
    usual = 3 if parameter == "depth" else random.choice((2, 2, 3))
    split = split_for(order, classes_of(order, usual, 2, 5), _USUAL_SIZE, random)
    ks = (round(share * split.trained_on) | 1 for share in _SHARES_OF_TRAINING_SET)
    seed = random.randrange(2**32)
    fits = {
        value: split.fit(tuned(parameter, value, seed))
        for value in (ks if parameter == "k" else _DEPTHS)
    }
    every_test = order.difficulty is not Difficulty.EASY and order.choosing().random() < 0.6
    peeked = skill == TESTING.id and (every_test or order.expose == ON_TEST.id)
    hard = order.difficulty is Difficulty.HARD
    diagnosed = skill == FITTING.id or (hard and not peeked)
    setting = split.setting
    twins = parameter == "k" and fits[1].training_accuracy < 1

    def draw(random: Random) -> TuningExercise | None:
        validation, test = split.halves(random)
        scores = tuple(
            Scores(
                value,
                round(fit.training_accuracy, 4),
                _accuracy(fit, validation),
                _accuracy(fit, test) if peeked else None,
            )
            for value, fit in fits.items()
        )
        # Most draws fail on a tie, which is quicker to find here than from the curve.
        *_, second, first = sorted(row.validation for row in scores)
        if first == second:
            return None
        curve = Curve(DIALS[parameter], tuple(row.point(_DIGITS) for row in scores), _DIGITS)
        chosen = fits[curve.best.value]
        diagnose = _one_of_each(curve, random) if diagnosed else ()
        if not _tells(curve, _accuracy(chosen, test), skill) or (diagnosed and not diagnose):
            return None
        model = "k-nearest-neighbours classifier" if parameter == "k" else "decision tree"
        return TuningExercise(
            title=setting.title,
            story=f"{split.described}. A {model} was fitted on {split.trained_on} of them at each "
            f"{parameter}, and validated on {split.size}."
            + peeked * " Someone scored every fit on the test set too, which they should not have."
            + (twins and not peeked)
            * " Some share their measurements, so even k = 1 errs in training.",
            credit=setting.credit,
            noun=setting.noun,
            labels=split.labels,
            matrix=matrix_of((chosen.pairs[at] for at in test), len(split.labels)),
            parameter="k" if parameter == "k" else "depth",
            scores=scores,
            diagnose=diagnose,
            ask=() if skill == FITTING.id and not hard else (BEST, TEST),
        )

    return draw


def _parameter(order: DrillSpec) -> str:
    if order.model and order.model not in _PARAMETERS:
        raise InputError(f'This drill tunes knn or tree, not "{order.model}". Choose one of those.')
    if order.model:
        return _PARAMETERS[order.model]
    easy = order.difficulty is Difficulty.EASY
    return "depth" if not easy and order.choosing(-1).random() < 0.3 else "k"


def _accuracy(fit: Fit, places: list[int]) -> float:
    return round(sum(fit.pairs[at][0] == fit.pairs[at][1] for at in places) / len(places), 4)


def _one_of_each(curve: Curve, random: Random) -> tuple[int, ...]:
    """A setting for each diagnosis, in no order; or nothing, if the curve lacks one."""
    groups = [[p.value for p in curve.points if curve.diagnosis(p) == fit] for fit in FITS]
    return tuple(map(random.choice, random.sample(groups, len(groups)))) if all(groups) else ()


def _tells(curve: Curve, tested: float, skill: str) -> bool:
    """Going by the training scores, the gap or the test set leads to another answer."""
    best = curve.best
    if len(curve.tied) > 1 or best in curve.top(lambda point: point.training):
        return False
    if skill == FITTING.id:
        return True
    if skill == CHOOSING.id and best in curve.top(lambda point: -abs(point.gap)):
        return False
    reportable = (
        tested,
        float(best.validation),
        *(float(p.test or 0) for p in curve.best_on_test[:1]),
    )
    pairs = [(tested, float(best.training)), *combinations(reportable, 2)]
    return all(abs(one - other) > APART for one, other in pairs)
