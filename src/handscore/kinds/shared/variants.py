"""Drills made by drawing until the numbers tell, from fits that all their variants share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random

from msgspec import structs

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Order
from handscore.kinds.shared.settings import SETTINGS
from handscore.question.errors import InputError, require_known
from handscore.question.key import Skill
from handscore.question.marking import mark_one

Draw = Callable[[Random], Exercise | None]
"""One quick try at a variant; None where a wrong method would not show on its numbers."""
Prepare = Callable[[Order, Random], Draw]
"""Settles the setting and fits the models, which is slow."""

APART = 0.0125
"""Two scores further apart than this cannot round to one answer."""
_WITH_STAKES = ("dolomite", "earthquakes", "landslides", "screening", "spam")
_FITS = 60
# Fits are kept only if draws from them succeed often, which makes variants quick and varied.
_TRIAL_DRAWS, _TRIAL_SUCCESSES = 120, 6
_MOST_DRAWS = 20_000
_FITS_TO_EXPOSE = 5


def drill_id(order: Order) -> str:
    return f"drill-{order.seed}" + (f"-{order.variant}" if order.variant else "")


def exposes(exercise: Exercise, mistake_id: str) -> list[str]:
    """The blanks on which a learner with this habit would be told of it."""
    key = exercise.key()
    return [
        blank
        for blank in exercise.task().blanks
        if any(
            mistake_id in mark_one(key, {blank: mistake.answer}, blank).mistakes
            for mistake in key[blank].mistakes
            if mistake.type.id == mistake_id
        )
    ]


def within(wanted: int | None, usual: int, least: int, most: int, what: str) -> int:
    """The number that was asked for, or else the usual one as nearly as it can be had."""
    if wanted is None:
        return max(least, min(most, usual))
    if not least <= wanted <= most:
        allowed = f"{least} to {most}" if least < most else least
        raise InputError(f"This drill takes {allowed} {what}, not {wanted}.")
    return wanted


def skill_of(order: Order, skills: Sequence[Skill]) -> str:
    ids = [skill.id for skill in skills]
    if order.skill:
        require_known("skill", order.skill, ids)
    return order.skill or order.choosing().choice(ids)


def classes_of(order: Order, usual: int, least: int, most: int) -> int:
    if order.setting in SETTINGS:
        usual = min(usual, len(SETTINGS[order.setting].classes))
    return within(order.classes, usual, least, most, "classes")


def with_stakes(order: Order, classes: int, random: Random) -> Order:
    """The order with a setting, if it has none, in which the first class is worth finding."""
    fitting = _WITH_STAKES if classes == 2 else ("facies",)
    return replace(order, setting=order.setting or random.choice(fitting))


def variant_of(order: Order, prepare: Prepare) -> Exercise:
    """The fits are chosen without regard to the variant, so every variant has the same blanks."""
    for option, value in (("shape", order.shape), ("edge case", order.edge)):
        if value:
            raise InputError(f'This drill has no {option} "{value}". Leave the {option} out.')
    draw, random = _fruitful(replace(order, variant=0), prepare), order.drawing()
    for _ in range(_MOST_DRAWS):
        exercise = draw(random)
        if exercise and (not order.expose or exposes(exercise, order.expose)):
            return structs.replace(exercise, id=drill_id(order))
    raise _untelling()


@lru_cache(maxsize=64)
def _fruitful(order: Order, prepare: Prepare) -> Draw:
    unexposed = 0
    for attempt in range(_FITS):
        random = order.choosing(attempt + 1)
        draw = prepare(order, random)
        drawn = (draw(random) for _ in range(_TRIAL_DRAWS))
        found = list(islice(filter(None, drawn), _TRIAL_SUCCESSES))
        if len(found) < _TRIAL_SUCCESSES:
            continue
        if not order.expose or any(exposes(each, order.expose) for each in found):
            return draw
        unexposed += 1
        if unexposed == _FITS_TO_EXPOSE:
            raise InputError(
                f'The mistake "{order.expose}" cannot show in this drill. Choose another skill.'
            )
    raise _untelling()


def _untelling() -> InputError:
    return InputError(
        "No drill with these options lets a wrong method show. Change the number of samples or "
        "classes, or leave the setting or the model open."
    )
