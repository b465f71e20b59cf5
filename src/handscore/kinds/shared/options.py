"""A spec's options as a kind can honour them. One that it cannot is refused, never ignored."""

from dataclasses import replace
from random import Random

from handscore.kinds.shared.settings import settings
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError, require_known


def refuse_options(spec: DrillSpec, *options: str) -> None:
    for option in options:
        if getattr(spec, option):
            raise InputError(f"This drill has no choice of {option}. Leave {option} out.")


def within(wanted: int | None, usual: int, least: int, most: int, what: str) -> int:
    """The number that was asked for, or else the usual one as nearly as it can be had."""
    if wanted is None:
        return max(least, min(most, usual))
    if not least <= wanted <= most:
        allowed = f"{least} to {most}" if least < most else least
        raise InputError(f"This drill takes {allowed} {what}, not {wanted}.")
    return wanted


def classes_of(spec: DrillSpec, usual: int, least: int, most: int) -> int:
    if spec.setting in settings():
        usual = min(usual, len(settings()[spec.setting].labels))
    return within(spec.classes, usual, least, most, "classes")


def with_stakes(spec: DrillSpec, classes: int, random: Random) -> DrillSpec:
    """The spec with a setting, if it has none, in which the first class is worth finding."""
    fitting = [
        name
        for name, setting in settings().items()
        if setting.to_find and (len(setting.labels) == 2) == (classes == 2)
    ]
    return replace(spec, setting=spec.setting or random.choice(fitting))


def choose_setting(spec: DrillSpec, classes: int, random: Random) -> str:
    """The spec's setting, or any that has enough classes."""
    fitting = [name for name, setting in settings().items() if len(setting.labels) >= classes]
    if not spec.setting:
        return random.choice(fitting)
    require_known("setting", spec.setting, settings())
    if spec.setting not in fitting:
        raise InputError(
            f"This drill needs {classes} classes, and {spec.setting} has "
            f"{len(settings()[spec.setting].labels)}. Choose from: {', '.join(fitting)}."
        )
    return spec.setting
