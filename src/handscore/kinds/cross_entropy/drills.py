"""Fresh cross-entropy exercises, from a real classifier's probabilities."""

from random import Random

from handscore.kinds.cross_entropy.exercise import CrossEntropyExercise, Forecast
from handscore.kinds.cross_entropy.names import MEAN_LOSS, ONE_LOSS, SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import tells
from handscore.kinds.shared.forecasts import forecasts_for
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import classes_of, skill_of, within
from handscore.kinds.shared.variants import Draw, variant_of

_SIZES = {Difficulty.EASY: 3, Difficulty.MEDIUM: 4, Difficulty.HARD: 5}
_ASKED = {
    (ONE_LOSS, Difficulty.EASY): ("probability", "loss"),
    (MEAN_LOSS, Difficulty.HARD): ("cross-entropy", "guessing"),
}
_MISTAKES_OF_SKILL = {
    ONE_LOSS: ("wrong-probability", "minus-dropped", "log-base-ten", "no-logarithm"),
    MEAN_LOSS: ("losses-summed", "log-of-mean", "wrong-probability", "log-base-ten"),
}
# Nearer to certainty than this, every wrong way gives about 0 too.
_SUREST = 0.95


def generate(order: DrillSpec) -> Exercise:
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, choosing: Random) -> Draw:
    skill = skill_of(order, SKILLS)
    size = within(order.size, _SIZES[order.difficulty], 2, 8, "samples")
    easy = order.difficulty is Difficulty.EASY
    classes = classes_of(order, 2 if easy else order.choosing().choice((2, 3)), 2, 5)
    forecasts = forecasts_for(order, classes, choosing)
    setting, labels = forecasts.setting, forecasts.labels
    pool = [
        (k, shares)
        for k, members in enumerate(forecasts.by_class)
        for shares in dict.fromkeys(members)
        if shares[k] <= _SUREST
    ]
    story = (
        f"{forecasts.origin} Here are its probabilities for {size} others, picked for practice. "
        "Use natural logarithms."
    )
    usual_ask = ("loss",) if skill == ONE_LOSS else ("loss", "cross-entropy")

    def draw(random: Random) -> CrossEntropyExercise | None:
        picked = random.sample(pool, min(size, len(pool)))
        misses = sum(shares[k] < max(shares) for k, shares in picked)
        if len(picked) < size or len({k for k, _ in picked}) < 2 or not 0 < misses <= size / 2:
            return None
        exercise = CrossEntropyExercise(
            title=setting.title,
            story=story,
            credit=setting.credit,
            noun=setting.noun,
            labels=labels,
            ask=_ASKED.get((skill, order.difficulty), usual_ask),
            samples=tuple(
                Forecast(labels[k], shares if easy or classes > 2 else shares[0])
                for k, shares in picked
            ),
        )
        telling = tells(exercise.task(), exercise.steps(), skill, _MISTAKES_OF_SKILL[skill])
        return exercise if telling else None

    return draw
