"""A course is a folder of numbered lesson folders, each holding exercise files."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from handscore.catalogue.exercise_files import id_of, load_exercise
from handscore.catalogue.lessons import LESSON_FILE, Teaching, load_teaching
from handscore.catalogue.toml_files import read_toml
from handscore.kinds import DEFAULT_KIND
from handscore.kinds.shared.bundled import bundled_folder
from handscore.question.errors import InputError, suggestion
from handscore.question.text import one_line

if TYPE_CHECKING:
    from handscore.kinds.shared.exercise import Exercise
    from handscore.kinds.shared.settings import AnySetting

QUIZ_FOLDER, SETTING_FOLDER = "quizzes", "settings"


def is_toml(path: Path) -> bool:
    """Notepad adds .txt to whatever it saves."""
    return path.name.lower().endswith((".toml", ".toml.txt"))


def in_name_order(paths: list[Path]) -> list[Path]:
    """By name, with 2 before 10, and without the hidden files that editors and archives leave."""
    return sorted(
        (path for path in paths if not path.name.startswith(".")),
        key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold()),
    )


@dataclass(frozen=True)
class Listing:
    id: str
    kind: str
    title: str
    lesson: str


@dataclass(frozen=True)
class Lesson:
    number: int
    folder: Path
    files: dict[str, Path]
    """Exercise files by id, in order."""

    @cached_property
    def teaching(self) -> Teaching:
        """A broken lesson file must not hide the exercises; `check` reports it."""
        try:
            return load_teaching(self.folder)
        except InputError as error:
            return Teaching(self.folder.name, str(error))

    @property
    def title(self) -> str:
        return one_line(self.teaching.title)

    @property
    def opens_part(self) -> str:
        """The name of the part of the course that begins here, if one does."""
        return one_line(self.teaching.part)

    @property
    def has_teaching(self) -> bool:
        return bool(self.teaching.text)

    @cached_property
    def entries(self) -> list[Listing]:
        """A line for each exercise, without the cost of checking its data."""
        entries = []
        for exercise_id, path in self.files.items():
            fields = {}
            # A broken file is listed under its id, and says what is wrong when it is opened.
            with suppress(InputError, OSError):
                fields = read_toml(path)
            kind, title = fields.get("kind", DEFAULT_KIND), fields.get("title", exercise_id)
            entries.append(Listing(exercise_id, str(kind), one_line(str(title)), self.folder.name))
        return entries

    def position(self, exercise_id: str) -> str:
        place = list(self.files).index(exercise_id) + 1
        return f"Lesson {self.number} · {place} of {len(self.files)}"


@dataclass(frozen=True)
class Course:
    """Only names are read up front, so that opening a course costs nothing."""

    name: str
    """Keeps one course's progress apart from another's."""
    lessons: tuple[Lesson, ...]
    setting_folder: Path | None = None

    @cached_property
    def settings(self) -> tuple[AnySetting, ...]:
        """Its own, for drills. A broken one is passed over; `check` reports it."""
        from handscore.catalogue.settings import is_setting, load_setting

        if not self.setting_folder:
            return ()
        found, apart = [], filter(is_toml, in_name_order([*self.setting_folder.glob("*")]))
        for path in (*apart, *map(self.path_of, self.lesson_of)):
            with suppress(InputError, OSError):
                if is_setting(read_toml(path)):
                    found.append(load_setting(path))
        return tuple(found)

    @cached_property
    def lesson_of(self) -> dict[str, Lesson]:
        """Each exercise's lesson, by the exercise's id, in the order of the course."""
        return {each: lesson for lesson in self.lessons for each in lesson.files}

    def exercise(self, exercise_id: str) -> Exercise:
        return load_exercise(self.path_of(exercise_id))

    def path_of(self, exercise_id: str) -> Path:
        if exercise_id not in self.lesson_of:
            raise InputError(
                f'There is no exercise or file called "{exercise_id}".'
                f"{suggestion(exercise_id, self.lesson_of)} `handscore list` shows them all."
            )
        return self.lesson_of[exercise_id].files[exercise_id]

    def after(self, exercise_id: str) -> str | None:
        ids = list(self.lesson_of)
        following = ids[ids.index(exercise_id) + 1 :] if exercise_id in ids else []
        return following[0] if following else None


def _is_apart(folder: Path) -> bool:
    """A folder called settings is a lesson like any other, unless it holds some."""
    if folder.name != SETTING_FOLDER:
        return folder.name == QUIZ_FOLDER
    from handscore.catalogue.settings import is_setting

    with suppress(InputError, OSError):
        return any(is_setting(read_toml(path)) for path in folder.iterdir() if is_toml(path))
    return True


def open_course(folder: Path, name: str = "") -> Course:
    """The folder's lessons; a folder that holds exercises itself is a lesson too."""
    inside = [path for path in folder.iterdir() if path.is_dir() and not _is_apart(path)]
    lessons: list[Lesson] = []
    seen: dict[str, Path] = {}
    for each in [folder, *in_name_order(inside)]:
        files = [path for path in each.iterdir() if is_toml(path) and path.name != LESSON_FILE]
        paths = in_name_order(files)
        for path in paths:
            if (first := seen.setdefault(id_of(path), path)) != path:
                raise InputError(f'{first} and {path} share the id "{id_of(path)}". Rename one.')
        if paths:
            lessons.append(Lesson(len(lessons) + 1, each, {id_of(path): path for path in paths}))
    if not lessons:
        raise InputError(f"{folder} holds no exercise files. Their names end in .toml.")
    own = None if folder == bundled_folder() else folder / SETTING_FOLDER
    return Course(name or f"course {folder.resolve().name}", tuple(lessons), own)


@cache
def bundled_course() -> Course:
    return open_course(bundled_folder(), "course")


def locate(name: str) -> Path:
    """The file of the bundled exercise with this id, or else the path that the name is."""
    path = Path(name)
    if name not in bundled_course().lesson_of and (is_toml(path) or path.exists()):
        return path
    return bundled_course().path_of(name)


def find_exercise(name: str) -> Exercise:
    path = locate(name)
    if path.is_dir():
        raise InputError(
            f"{name} is a folder. Name a file in it; `handscore list FOLDER` shows them."
        )
    return load_exercise(path)


def bundled_quizzes() -> dict[str, Path]:
    return {id_of(path): path for path in sorted((bundled_folder() / QUIZ_FOLDER).glob("*.toml"))}
