"""Copies of a quiz's own settings, so that what is under way outlives the settings' files."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from handscore.attempt.database import data_folder
from handscore.catalogue.quizzes import Quiz, find_quiz, load_quiz
from handscore.catalogue.saving import save_files
from handscore.kinds.shared.settings import AmountSetting, Setting
from handscore.question.errors import InputError


class _Kept(msgspec.Struct, frozen=True):
    """By the names that the quiz's file gives them."""

    format: Literal[1]
    settings: dict[str, Setting]
    amounts: dict[str, AmountSetting]


def quiz_to_run(name: str, is_under_way: Callable[[Quiz], bool]) -> Quiz:
    """Nothing new starts from a copy: it may be out of date."""
    digest = hashlib.sha256(bytes(Path(name).resolve())).hexdigest()[:16]
    path = data_folder() / "settings" / f"{digest}.json"
    try:
        quiz = find_quiz(name)
    except InputError:
        with suppress(InputError, OSError, msgspec.DecodeError):
            kept = msgspec.json.decode(path.read_bytes(), type=_Kept)
            if is_under_way(quiz := load_quiz(Path(name), kept.settings | kept.amounts)):
                return quiz
        raise
    if own := quiz.settings.items():
        settings = {typed: each for typed, each in own if isinstance(each, Setting)}
        amounts = {typed: each for typed, each in own if isinstance(each, AmountSetting)}
        # A data folder that cannot be written is reported by whatever is stored in it next.
        with suppress(InputError, OSError):
            data_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
            save_files({path: msgspec.json.encode(_Kept(1, settings, amounts))}, True, "")
    return quiz
