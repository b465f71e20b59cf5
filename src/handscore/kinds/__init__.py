"""Question kinds. Each is a module or package here, named in `scores/skills.py`."""

from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING

from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError, require_known
from handscore.scores.skills import SKILLS, SKILLS_OF_KIND, Skill

if TYPE_CHECKING:
    from handscore.kinds.shared.exercise import Exercise
    from handscore.question.step import MistakeType

DEFAULT_KIND = "report"


@dataclass(frozen=True)
class Kind:
    name: str
    skills: tuple[Skill, ...]

    @property
    def exercise(self) -> type["Exercise"]:
        """Home lists every kind's skills, so a kind itself is imported only when it is used."""
        found: type[Exercise] = import_module(f"{__name__}.{self.name.replace('-', '_')}").EXERCISE
        return found


_KINDS = {name: Kind(name, skills) for name, skills in SKILLS_OF_KIND.items()}


def kind_named(name: str) -> Kind:
    require_known("kind", name, _KINDS)
    return _KINDS[name]


def all_kinds() -> list[Kind]:
    """In the order of teaching."""
    return [*_KINDS.values()]


def all_skills() -> dict[str, Skill]:
    """In the order of teaching."""
    return SKILLS


def all_mistakes() -> dict[str, "MistakeType"]:
    from handscore.scores.mistakes import MISTAKES

    return MISTAKES


def kind_teaching(skill: str) -> Kind:
    require_known("skill", skill, SKILLS)
    return next(kind for kind in all_kinds() if SKILLS[skill] in kind.skills)


def generate(spec: DrillSpec) -> "Exercise":
    kind = kind_teaching(spec.skill) if spec.skill else kind_named(DEFAULT_KIND)
    preferred, spec = () if spec.setting else spec.preferred, replace(spec, preferred=())
    for setting in spec.choosing().sample(preferred, len(preferred)):
        with suppress(InputError):
            return generate(replace(spec, setting=setting))
    exercise = kind.exercise.drill(spec)
    if isinstance(spec.setting, str):
        return exercise
    from msgspec import structs

    return structs.replace(exercise, story=f"{spec.setting.story} {exercise.story}".strip())
