"""A spec's options as a kind can honour them. One that it cannot is refused, never ignored."""

from dataclasses import replace
from random import Random

from handscore.kinds.shared.setting_files import bundled_settings
from handscore.kinds.shared.settings import AmountSetting, Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError, require_known


class NoSuchOption(InputError):
    """The kind takes no value at all for this option."""


def refuse_options(spec: DrillSpec, *options: str) -> None:
    for option in options:
        if getattr(spec, option):
            raise NoSuchOption(f"This drill has no choice of {option}. Leave {option} out.")


def within(wanted: int | None, usual: int, least: int, most: int, what: str) -> int:
    """The number that was asked for, or else the usual one as nearly as it can be had."""
    if wanted is None:
        return max(least, min(most, usual))
    if not least <= wanted <= most:
        allowed = f"{least} to {most}" if least < most else least
        raise InputError(f"This drill takes {allowed} {what}, not {wanted}.")
    return wanted


def given_setting(spec: DrillSpec) -> Setting | None:
    if isinstance(spec.setting, AmountSetting):
        raise InputError(
            f'"{spec.setting.title}" is about an amount, and this drill needs classes. Choose a '
            "skill such as mae, mse or r2."
        )
    if isinstance(spec.setting, str) and spec.setting:
        require_known("setting", spec.setting, bundled_settings())
        return bundled_settings()[spec.setting]
    return spec.setting or None


def classes_of(spec: DrillSpec, usual: int, least: int, most: int) -> int:
    if setting := given_setting(spec):
        usual = min(usual, len(setting.labels))
    return within(spec.classes, usual, least, most, "classes")


def with_stakes(spec: DrillSpec, classes: int, random: Random) -> DrillSpec:
    """The spec with a setting, if it has none, in which the first class is worth finding."""
    fitting = [
        name
        for name, setting in bundled_settings().items()
        if setting.to_find and (len(setting.labels) == 2) == (classes == 2)
    ]
    return replace(spec, setting=spec.setting or random.choice(fitting))


def choose_setting(spec: DrillSpec, classes: int, random: Random) -> Setting:
    """The spec's setting, or any that has enough classes."""
    fitting = {name: s for name, s in bundled_settings().items() if len(s.labels) >= classes}
    setting = given_setting(spec) or random.choice([*fitting.values()])
    if len(setting.labels) < classes:
        is_bundled = isinstance(spec.setting, str)
        raise InputError(
            f"This drill needs {classes} classes, and {setting.name} has {len(setting.labels)}. "
            + (f"Choose from: {', '.join(fitting)}." if is_bundled else "Add to its labels.")
        )
    return setting
