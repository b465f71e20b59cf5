"""Question kinds. Each module or package here, other than `shared`, defines `KIND`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from handscore.kinds.shared.kind import DrillSpec, Kind
from handscore.question.errors import require_known

if TYPE_CHECKING:
    from handscore.kinds.shared.exercise import Exercise
    from handscore.question.key import MistakeType, Skill

DEFAULT_KIND = "report"


@cache
def kind_names() -> list[str]:
    modules = (module.name for module in pkgutil.iter_modules(__path__))
    return [name.replace("_", "-") for name in modules if name != "shared"]


@cache
def kind_named(name: str) -> Kind:
    require_known("kind", name, kind_names())
    kind: Kind = import_module(f"{__name__}.{name.replace('-', '_')}").KIND
    return kind


def all_kinds() -> list[Kind]:
    """In the order of teaching."""
    return sorted(map(kind_named, kind_names()), key=lambda kind: kind.rank)


@cache
def all_skills() -> dict[str, "Skill"]:
    """In the order of teaching."""
    return {skill.id: skill for kind in all_kinds() for skill in kind.skills}


@cache
def all_mistakes() -> dict[str, "MistakeType"]:
    return {mistake.id: mistake for kind in all_kinds() for mistake in kind.mistakes}


def kind_teaching(skill: str) -> Kind:
    require_known("skill", skill, all_skills())
    return next(kind for kind in all_kinds() if all_skills()[skill] in kind.skills)


def generate(order: DrillSpec) -> "Exercise":
    kind = kind_teaching(order.skill) if order.skill else kind_named(DEFAULT_KIND)
    return kind.generate(order)
