"""An order's options as a kind can honour them. One that it cannot is refused, never ignored."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from handscore.kinds.shared.kind import DrillSpec
from handscore.kinds.shared.settings import SETTINGS
from handscore.question.errors import InputError, require_known
from handscore.question.key import Skill

_WITH_STAKES = ("dolomite", "earthquakes", "landslides", "screening", "spam")


def refuse_options(order: DrillSpec, *options: str) -> None:
    for option in options:
        if getattr(order, option):
            raise InputError(f"This drill has no choice of {option}. Leave {option} out.")


def within(wanted: int | None, usual: int, least: int, most: int, what: str) -> int:
    """The number that was asked for, or else the usual one as nearly as it can be had."""
    if wanted is None:
        return max(least, min(most, usual))
    if not least <= wanted <= most:
        allowed = f"{least} to {most}" if least < most else least
        raise InputError(f"This drill takes {allowed} {what}, not {wanted}.")
    return wanted


def skill_of(order: DrillSpec, skills: Sequence[Skill]) -> str:
    ids = [skill.id for skill in skills]
    if order.skill:
        require_known("skill", order.skill, ids)
    return order.skill or order.choosing().choice(ids)


def classes_of(order: DrillSpec, usual: int, least: int, most: int) -> int:
    if order.setting in SETTINGS:
        usual = min(usual, len(SETTINGS[order.setting].classes))
    return within(order.classes, usual, least, most, "classes")


def with_stakes(order: DrillSpec, classes: int, random: Random) -> DrillSpec:
    """The order with a setting, if it has none, in which the first class is worth finding."""
    fitting = _WITH_STAKES if classes == 2 else ("facies",)
    return replace(order, setting=order.setting or random.choice(fitting))


def choose_setting(order: DrillSpec, classes: int, random: Random) -> str:
    """The order's setting, or any that has enough classes."""
    fitting = [name for name, setting in SETTINGS.items() if len(setting.classes) >= classes]
    if not order.setting:
        return random.choice(fitting)
    require_known("setting", order.setting, SETTINGS)
    if order.setting not in fitting:
        raise InputError(
            f"This drill needs {classes} classes, and {order.setting} has "
            f"{len(SETTINGS[order.setting].classes)}. Choose from: {', '.join(fitting)}."
        )
    return order.setting
