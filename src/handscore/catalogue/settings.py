"""Finds the setting that a command or a quiz names: a bundled one, or a user's file."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from handscore.catalogue.schemas import converted, without_format
from handscore.catalogue.toml_files import read_toml
from handscore.kinds.shared.setting_files import SettingFile, bundled_settings
from handscore.kinds.shared.settings import AmountSetting, AnySetting, Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError, naming, require_known

SETTING_FORMAT = 1
_NOT_OF_SETTINGS = ("kind", "matrix", "samples", "question", "minutes", "ask", "plot")
_GUESSED_FIELDS = {
    "classes": "Call it labels.",
    "features": 'Write [x], then name = "wing (mm)" and mean = [62, 76]; and the same for [y].',
    "rarity": "Say how common each class is, such as shares = [1, 9].",
    "data": 'Name a file of samples as table = "birds.csv".',
}
_EXAMPLE_VALUES = {
    "title": '"Warbler or sparrow"',
    "noun": '"bird"',
    "labels": '["warbler", "sparrow"]',
}


def named_setting(typed: str, folder: Path = Path()) -> str | AnySetting:
    """For a `DrillSpec`: a file's setting, or else the name as it is, for the kind to look up."""
    path = folder / typed.replace("\\", "/")
    if re.search(r"(?i)[/\\]|\.[a-z]+$", typed):
        return load_setting(path)
    if os.path.isfile(file := Path(f"{path}.toml")) and typed not in bundled_settings():
        return load_setting(file)
    return typed


def find_setting(typed: str, folder: Path = Path()) -> Setting:
    """One that has classes."""
    found = named_setting(typed, folder)
    if isinstance(found, AmountSetting):
        raise InputError(f"{typed} is about an amount, and this needs classes. Choose another.")
    if isinstance(found, str):
        require_known("setting", found, bundled_settings())
        return bundled_settings()[found]
    return found


def is_setting(fields: Mapping[str, Any]) -> bool:
    """Whether a file's fields are meant as a setting, however faulty, and not as an exercise."""
    unknown = fields.keys() - {*SettingFile.__struct_fields__, *AmountSetting.__struct_fields__}
    if any(get_close_matches(name, _NOT_OF_SETTINGS, cutoff=0.8) for name in unknown):
        return False
    return bool(fields.keys() & {"noun", "stakes", "shares", "table", "span", "x", "y"})


def load_setting(path: Path) -> AnySetting:
    from handscore.kinds.shared.validation_set import check_labels

    with naming(path):
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
            raise InputError(
                f'this is a table. Name it in a setting\'s file, as table = "{path.name}".'
            )
        fields = without_format(read_toml(path), SETTING_FORMAT)
        if fields.keys() & {"kind", "matrix", "samples", "question"}:
            raise InputError(
                "this is an exercise or a quiz, and has its own numbers. A setting has none: it "
                "needs only title, noun and labels."
            )
        if fields.keys() & {"quantity", "span"} and "labels" not in fields:
            return converted(fields, AmountSetting)
        for name in fields.keys() & _GUESSED_FIELDS.keys():
            raise InputError(f"{name}: there is no such field. {_GUESSED_FIELDS[name]}")
        # As in an exercise's [plot], a name alone will do.
        fields |= {xy: {"name": fields[xy]} for xy in "xy" if isinstance(fields.get(xy), str)}
        missing = [f"{k} = {v}" for k, v in _EXAMPLE_VALUES.items() if k not in fields]
        if missing and fields.keys() <= {*SettingFile.__struct_fields__}:
            raise InputError(f"a setting needs more. Add, say: {' and '.join(missing)}")
        file = converted(fields, SettingFile)
        check_labels(file.classes)
        return (_from_table(file, path.parent) if file.table else file.setting()).read_from(path)


def drill_in(setting: AnySetting, seed: int) -> DrillSpec:
    """What a setting asks where it stands in for an exercise: a report on all its classes."""
    if isinstance(setting, AmountSetting):
        return DrillSpec(seed, skill="r2", setting=setting)
    return DrillSpec(seed, setting=setting, classes=len(setting.labels))


def _from_table(file: SettingFile, folder: Path) -> Setting:
    from handscore.tables.populations import with_samples

    path = folder / file.table.replace("\\", "/")
    named, measured = with_samples(file, path)
    return named.setting(measured)
