"""Drills made by drawing until the numbers tell, from fits that all their variants share."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random

from msgspec import structs

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import exposes
from handscore.kinds.shared.kind import DrillSpec
from handscore.kinds.shared.options import refuse_options
from handscore.question.errors import InputError

Draw = Callable[[Random], Exercise | None]
"""One quick try at a variant; None where a wrong method would not show on its numbers."""
Prepare = Callable[[DrillSpec, Random], Draw]
"""Settles the setting and fits the models, which is slow."""

_FITS = 60
# Fits are kept only if draws from them succeed often, which makes variants quick and varied.
_TRIAL_DRAWS, _TRIAL_SUCCESSES = 120, 6
_MOST_DRAWS = 20_000
_FITS_TO_EXPOSE = 5


def drill_id(order: DrillSpec) -> str:
    return f"drill-{order.seed}" + (f"-{order.variant}" if order.variant else "")


def variant_of(order: DrillSpec, prepare: Prepare) -> Exercise:
    """The fits are chosen without regard to the variant, so every variant has the same blanks."""
    refuse_options(order, "shape", "edge")
    draw, random = _fruitful(replace(order, variant=0), prepare), order.drawing()
    for _ in range(_MOST_DRAWS):
        exercise = draw(random)
        if exercise and (not order.expose or exposes(exercise, order.expose)):
            return structs.replace(exercise, id=drill_id(order))
    raise _untelling()


@lru_cache(maxsize=64)
def _fruitful(order: DrillSpec, prepare: Prepare) -> Draw:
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
