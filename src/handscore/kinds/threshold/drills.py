"""Fresh threshold exercises, from a real classifier's probabilities."""

from itertools import pairwise
from random import Random

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import tells
from handscore.kinds.shared.forecasts import Forecasts, forecasts_for
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import classes_of, skill_of, within
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.threshold.exercise import Scored, ThresholdExercise
from handscore.kinds.threshold.names import CHOOSING, SCORING, SKILLS
from handscore.kinds.threshold.ranking import NEGATIVE, POSITIVE, Ranking
from handscore.kinds.threshold.requirements import Requirement

_SIZES = {Difficulty.EASY: 8, Difficulty.MEDIUM: 10, Difficulty.HARD: 11}
_MISTAKES_OF_SKILL = {
    SCORING: (
        "fp-fn-swapped",
        "precision-recall-swapped",
        "threshold-excluded",
        "threshold-reversed",
    ),
    CHOOSING: ("requirement-missed", "requirement-overpaid"),
}
_TARGETS = (0.6, 0.7, 0.75, 0.8, 0.9)


def generate(order: DrillSpec) -> Exercise:
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, choosing: Random) -> Draw:
    skill = skill_of(order, SKILLS)
    size = within(order.size, _SIZES[order.difficulty], 8, 20, "samples")
    forecasts = forecasts_for(order, classes_of(order, 2, 2, 2), choosing)
    setting = forecasts.setting
    hard = order.difficulty is Difficulty.HARD
    plural = setting.plural
    pools = _pools(forecasts)
    story = (
        f"{forecasts.origin} Here are its scores for {size} others, picked for practice. A score "
        f"at or above the threshold is called {forecasts.labels[POSITIVE]}."
    )

    def draw(random: Random) -> ThresholdExercise | None:
        if (samples := _samples(pools, size, random)) is None:
            return None
        scores, actual = zip(*samples, strict=True)
        ranking = Ranking(forecasts.labels, setting.noun, plural, actual, scores)
        thresholds, requirements = [], []
        if skill == SCORING:
            thresholds = sorted(random.sample(scores[2:-2], 1 + hard), reverse=True)
        else:
            requirements = _requirements(order, random)
        if not all(_tells_at(ranking, threshold) for threshold in thresholds) or not all(
            _is_a_trade(ranking, wanted) for wanted in requirements
        ):
            return None
        if len({wanted.threshold_in(ranking) for wanted in requirements}) < len(requirements):
            return None
        if order.expose == "stopped-at-dip" and not _dips(ranking, requirements):
            return None
        if hard:
            random.shuffle(samples)
        exercise = ThresholdExercise(
            title=setting.title,
            story=story,
            credit=setting.credit,
            noun=setting.noun,
            labels=(ranking.labels[POSITIVE], ranking.labels[NEGATIVE]),
            thresholds=tuple(thresholds),
            requirements=tuple(requirements),
            samples=tuple(Scored(ranking.labels[k], score) for score, k in samples),
        )
        telling = tells(exercise.task(), exercise.steps(), skill, _MISTAKES_OF_SKILL[skill])
        return exercise if telling else None

    return draw


def _pools(forecasts: Forecasts) -> list[list[float]]:
    """Each class's different scores. Taken once each, the sure ones do not crowd out the rest."""
    return [sorted({shares[POSITIVE] for shares in pool}) for pool in forecasts.by_class]


def _samples(pools: list[list[float]], size: int, random: Random) -> list[tuple[float, int]] | None:
    """Scores and classes from the top, with no score twice and the classes mingled."""
    positives = size // 2 + random.randint(-1, 1)
    samples: list[tuple[float, int]] = []
    for k, count in ((POSITIVE, positives), (NEGATIVE, size - positives)):
        taken = {score for score, _ in samples}
        free = [score for score in pools[k] if score not in taken]
        if len(free) < count:
            return None
        samples += [(score, k) for score in random.sample(free, count)]
    samples.sort(reverse=True)
    classes = [k for _, k in samples]
    mingled = sum(above != below for above, below in pairwise(classes)) >= 3
    return samples if mingled and (classes[0], classes[-1]) == (POSITIVE, NEGATIVE) else None


def _requirements(order: DrillSpec, random: Random) -> list[Requirement]:
    first, second = random.sample(_TARGETS, 2)
    easy = order.difficulty is Difficulty.EASY and order.expose != "stopped-at-dip"
    return [Requirement("recall", first), Requirement("recall" if easy else "precision", second)]


def _tells_at(ranking: Ranking, threshold: float) -> bool:
    counts = ranking.at(threshold).counts[POSITIVE]
    return counts["fp"] != counts["fn"] and counts["tp"] > 1


def _dips(ranking: Ranking, requirements: list[Requirement]) -> bool:
    """Whether a requirement is met, then missed, then met again further down."""
    meetings = (ranking.meeting(r.measure, r.least) for r in requirements if r.price == "recall")
    return any(meeting != ranking.cuts[: len(meeting)] for meeting in meetings)


def _is_a_trade(ranking: Ranking, wanted: Requirement) -> bool:
    """Whether the requirement costs something, and is met well inside the list."""
    best = wanted.threshold_in(ranking)
    return best in ranking.cuts[1:-1] and ranking.value(best, wanted.price) < 1
