"""A lesson's own file: its title, and the teaching that opens it."""

from pathlib import Path

import msgspec

from handscore.catalogue.exercise_files import id_of
from handscore.catalogue.schemas import converted, without_format
from handscore.catalogue.toml_files import read_toml
from handscore.question.errors import naming
from handscore.question.text import capitalised, one_line

LESSON_FILE = "lesson.toml"
LESSON_FORMAT = 1


class Teaching(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str = ""
    part: str = ""
    """Names the part of the course that begins with this lesson."""
    mission: str = ""
    """The id of a mission of the lab that shows the lesson's idea."""
    picture: str = ""
    """Lines shown as typed, with the plot's markers and grounds in their colours."""

    @property
    def paragraphs(self) -> list[str]:
        return [one_line(part) for part in self.text.split("\n\n") if part.strip()]


def load_teaching(folder: Path) -> Teaching:
    """A folder without a lesson file is titled by its name."""
    path = folder / LESSON_FILE
    if not path.is_file():
        return Teaching(capitalised(id_of(folder.resolve()).replace("-", " ")))
    with naming(path):
        return converted(without_format(read_toml(path), LESSON_FORMAT), Teaching)
