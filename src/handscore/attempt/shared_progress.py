"""The file in which a learner shows an instructor what they have mastered."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from handscore.attempt.paper_files import LONGEST_NAME, file_fields, kind_of_file
from handscore.catalogue.saving import file_stem, save_files
from handscore.catalogue.schemas import converted, without_format
from handscore.question.errors import InputError

PROGRESS, PROGRESS_FORMAT, PROGRESS_SUFFIX = "progress", 1, ".progress"


class SharedProgress(msgspec.Struct, frozen=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    student_id: Annotated[str, Meta(max_length=LONGEST_NAME)]
    saved: Annotated[datetime, Meta(tz=True)]
    """By the learner's own clock."""
    skills: dict[str, str]
    """The state of each that has been tried: learning, shaky, mastered or due."""
    habits: tuple[str, ...]
    """The ids of the mistakes that are live habits."""

    def has_mastered(self, skill: str) -> bool:
        """One that is due for review stays mastered until a review goes wrong."""
        return self.skills.get(skill) in ("mastered", "due")


def save_progress(shared: SharedProgress, path: Path) -> Path:
    """Last week's is replaced, and no other file."""
    if path.is_dir():
        path /= file_stem(shared.name) + PROGRESS_SUFFIX
    fields = {"handscore": PROGRESS, "format": PROGRESS_FORMAT, **msgspec.to_builtins(shared)}
    content = msgspec.json.format(msgspec.json.encode(fields)) + b"\n"
    save_files({path: content}, kind_of_file(path) == PROGRESS, "Choose another name.")
    return path


def read_progress(path: Path) -> SharedProgress:
    """Errors leave it to the caller to name the file."""
    fields = file_fields(path)
    if fields.get("handscore") != PROGRESS:
        raise InputError("it is not what `handscore progress --share` writes.")
    return converted(without_format(fields, PROGRESS_FORMAT), SharedProgress)
