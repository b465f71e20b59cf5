"""Drills made by drawing until each mistake shows, from fits that all their variants share."""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random

from msgspec import structs

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.options import refuse_options
from handscore.kinds.shared.settings import Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.distinguishable import clearest, indistinguishable
from handscore.question.errors import InputError, require_known
from handscore.question.marking import mark_one
from handscore.scores.skills import SKILLS

Draw = Callable[[Random], Exercise | None]
"""One quick try at a variant; None where its numbers do not suit the story."""
Prepare = Callable[[DrillSpec, Random], Draw]
"""Settles the setting and fits the models, which is slow."""

_FITS = 60
# Fits are kept only if draws from them succeed often, which makes variants quick and varied.
_TRIAL_DRAWS, _TRIAL_SUCCESSES = 120, 6
_MOST_DRAWS = 20_000
_FITS_TO_EXPOSE = 5


def drill_id(spec: DrillSpec) -> str:
    return f"drill-{spec.seed}" + (f"-{spec.variant}" if spec.variant else "")


def mistakes_to_show(spec: DrillSpec) -> set[str]:
    return {*(SKILLS[spec.skill].shows.split() if spec.skill else ())}


def exposes(exercise: Exercise, mistake_id: str) -> list[str]:
    """The blanks on which a learner who makes this mistake there would be told of it."""
    key = exercise.key()
    return [
        blank
        for blank in exercise.task().blanks
        if any(
            mistake_id in mark_one(key, {blank: mistake.answer}, blank, [mistake_id]).mistakes
            for mistake in key[blank].mistakes
            if mistake.type.id == mistake_id and not mistake.changed
        )
    ]


def variant_of(spec: DrillSpec, prepare: Prepare, shapes: Collection[str] = ()) -> Exercise:
    """The fits are chosen without regard to the variant, so every variant has the same blanks."""
    if spec.shape and shapes:
        require_known("shape", spec.shape, shapes)
    refuse_options(spec, *["shape"] * (not shapes), "edge")
    draw = _fruitful(replace(spec, variant=0), prepare)
    drawn = _candidates(spec, draw, spec.drawing(), _MOST_DRAWS)
    exposing = (each for each in drawn if not spec.expose or exposes(each[1], spec.expose))
    if exercise := clearest(exposing):
        return structs.replace(exercise, id=drill_id(spec))
    raise no_drill(spec)


def _candidates(
    spec: DrillSpec, draw: Draw, random: Random, draws: int
) -> Iterator[tuple[float, Exercise]]:
    for exercise in filter(None, (draw(random) for _ in range(draws))):
        if (count := indistinguishable(exercise.asked_steps(), mistakes_to_show(spec))) < math.inf:
            yield count, exercise


@lru_cache(maxsize=64)
def _fruitful(spec: DrillSpec, prepare: Prepare) -> Draw:
    unexposed = 0
    for attempt in range(_FITS):
        random = spec.choosing(attempt + 1)
        draw = prepare(spec, random)
        found = list(islice(_candidates(spec, draw, random, _TRIAL_DRAWS), _TRIAL_SUCCESSES))
        if len(found) < _TRIAL_SUCCESSES:
            continue
        if not spec.expose or any(exposes(each, spec.expose) for _, each in found):
            return draw
        unexposed += 1
        if unexposed == _FITS_TO_EXPOSE:
            raise InputError(
                f'The mistake "{spec.expose}" cannot show in this drill. Choose another skill.'
            )
    raise no_drill(spec)


def no_drill(spec: DrillSpec | None = None) -> InputError:
    if spec and isinstance(spec.setting, Setting):
        return InputError(f"{spec.setting.name}: {spec.setting.obstacle}")
    return InputError(
        "No drill with these options lets a wrong method show. Change the number of samples or "
        "classes, or leave the setting or the model open."
    )
