"""The secret that keeps students from making an instructor's variants in advance."""

import os
import re
import secrets
from pathlib import Path

from handscore.attempt.database import data_folder
from handscore.catalogue.quizzes import Quiz, with_secret
from handscore.question.errors import InputError

_NAME = "variants-secret.txt"


def as_exported(quiz: Quiz) -> Quiz:
    """The quiz with this instructor's own variants, unless it asks for everyone's."""
    return with_secret(quiz, instructor_secret()) if quiz.varies and not quiz.seeded else quiz


def instructor_secret() -> str:
    """Made on first use, and kept in the data folder."""
    path = data_folder() / _NAME
    try:
        if not path.exists():
            _create(path)
        secret = path.read_text("utf-8-sig", "replace").strip()
    except OSError as error:
        raise InputError(
            f"Your variants depend on a secret, which cannot be kept in {path} ({error.strerror}). "
            "Set HANDSCORE_HOME to a folder that you can write to."
        ) from error
    if not re.fullmatch("[0-9a-f]{32}", secret):
        raise InputError(
            f"{path} is damaged. Restore it to get your usual variants, or delete it for new ones."
        )
    return secret


def _create(path: Path) -> None:
    """Never over one that another export has just made, and never left half written."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(f"{secrets.token_hex(16)}\n")
    except FileExistsError:
        pass
    except BaseException:
        path.unlink(missing_ok=True)
        raise
