"""The words that drills are told in. See `stories/` and `tellings/` in `exercises/drills/`."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial
from random import Random
from string import Template
from typing import Any, Literal

import msgspec
from msgspec import structs

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.options import given_setting, refuse_options, within
from handscore.kinds.shared.settings import SYNTHETIC, drill_content
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.variants import Draw, Prepare, variant_of
from handscore.question.errors import require_known

PrepareShape = Callable[[str, DrillSpec, Random], Draw]


class Story(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The last four phrases each follow a number of things: "30 slopes were closed"."""

    format: Literal[1] = 1
    title: str
    noun: str
    plural: str = ""
    labels: tuple[str, str]
    opening: str
    is_search: bool = False
    """Nobody counts what was rightly left out, so there is no TN."""
    called: str
    passed: str
    positive: str
    negative: str

    @property
    def fields(self) -> dict[str, Any]:
        """Those of an exercise that is told in these words."""
        own = {name: getattr(self, name) for name in ("title", "noun", "plural", "labels")}
        return {**own, "credit": SYNTHETIC}

    def told(self, telling: str) -> str:
        words = {"plural": self.plural or f"{self.noun}s", "label": self.labels[0]}
        return Template(telling).substitute(structs.asdict(self) | words)


class Tellings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    tellings: dict[str, tuple[str, ...]]


@cache
def stories() -> dict[str, Story]:
    return drill_content("stories", Story)


@cache
def tellings(kind: str) -> dict[str, tuple[str, ...]]:
    return drill_content("tellings", Tellings)[kind].tellings


def shaped_variant(spec: DrillSpec, prepare: PrepareShape, shapes: Collection[str]) -> Exercise:
    """`prepare` gets the spec's shape, which is empty where the drill may choose."""
    if spec.shape:
        require_known("shape", spec.shape, shapes)
    return variant_of(replace(spec, shape=""), _with_shape(prepare, spec.shape))


@cache
def _with_shape(prepare: PrepareShape, shape: str) -> Prepare:
    """The same function each time, so that variants share what it has prepared."""
    return partial(prepare, shape)


def choose_story(spec: DrillSpec, random: Random, is_search: bool = False) -> Story:
    """Any that fits, or the spec's setting: in its own story, or else in plain words."""
    refuse_options(spec, "model")
    within(spec.classes, 2, 2, 2, "classes")
    setting = given_setting(spec)
    if setting is None:
        return random.choice([each for each in stories().values() if each.is_search == is_search])
    if (own := stories().get(setting.name)) and own.labels[0] == setting.labels[0]:
        return own
    first, other = setting.labels[0], setting.labels[1]
    other = other if len(setting.labels) == 2 else f"not {first}"
    return Story(
        title=setting.title,
        noun=setting.noun,
        plural=setting.plural,
        labels=(first, other),
        opening=f"A model says whether each {setting.noun} is {first}.",
        called=f"were called {first}",
        passed=f"were called {other}",
        positive=f"were really {first}",
        negative=f"were really {other}",
    )
