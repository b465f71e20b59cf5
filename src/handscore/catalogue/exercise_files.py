"""Exercises to and from files, and to and from the plain data that other formats embed."""

from __future__ import annotations

import os
import platform
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from handscore.catalogue.saving import save_files
from handscore.catalogue.schemas import converted, without_format
from handscore.catalogue.toml_files import read_toml, toml_text
from handscore.kinds import DEFAULT_KIND, generate, kind_named
from handscore.question.errors import naming
from handscore.question.text import one_line

if TYPE_CHECKING:
    from handscore.kinds.shared.exercise import Exercise

EXERCISE_FORMAT = 1


def id_of(path: Path) -> str:
    """A file's name without its ending, or the number in front that orders it."""
    stem = Path(re.sub(r"(?i)(?<=\.toml)\.txt$", "", path.name)).stem
    number, dash, rest = stem.partition("-")
    return rest if number.isdigit() and dash and rest else stem


def exercise_from_fields(fields: Mapping[str, Any]) -> Exercise:
    rest = without_format(fields, EXERCISE_FORMAT)
    for name in ("title", "story", "credit", "noun", "plural"):
        if isinstance(rest.get(name), str):
            rest[name] = one_line(rest[name])
    kind = kind_named(str(rest.pop("kind", DEFAULT_KIND)).lower())
    for name in ("ask", "show", "tag"):
        # One name needs no brackets.
        if isinstance(rest.get(name), str):
            rest[name] = [rest[name]]
    exercise = converted(rest, kind.exercise)
    for number, check in enumerate(exercise.follow_up, 1):
        with naming(f"follow_up, item {number}"):
            check.verify()
    return exercise


def fields_of(exercise: Exercise) -> dict[str, Any]:
    """Plain data that `exercise_from_fields` turns back into the same exercise."""
    fields = _without_nulls(msgspec.to_builtins(exercise))
    return {"format": EXERCISE_FORMAT, "kind": exercise.kind, **fields}


def _without_nulls(value: Any) -> Any:
    # TOML has no null; one stands only for a field left unset.
    if isinstance(value, dict):
        return {name: _without_nulls(each) for name, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value if each is not None]
    return value


def load_exercise(path: Path) -> Exercise:
    """A setting gives each user numbers of their own, the same each time so that work resumes."""
    from handscore.catalogue.settings import drill_in, is_setting, load_setting

    with naming(path):
        if not is_setting(fields := read_toml(path)):
            return exercise_from_fields({"id": one_line(id_of(path)), **fields})
    user = zlib.crc32(os.fsencode(f"{platform.node()} {Path.home()}"))
    exercise = generate(replace(drill_in(load_setting(path), 0), variant=user))
    return msgspec.structs.replace(exercise, id=one_line(id_of(path)))


def exercise_text(exercise: Exercise) -> str:
    """The exercise as a file, whose name will be its id."""
    return toml_text({name: v for name, v in fields_of(exercise).items() if name != "id"})


def save_exercises(exercises: Sequence[Exercise], folder: Path) -> list[Path]:
    files = {folder / f"{each.id}.toml": exercise_text(each).encode() for each in exercises}
    save_files(files, way_out="Choose another --out, or move the file away.")
    return list(files)
