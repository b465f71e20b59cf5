"""Quiz files: exercises by id or path, and drills by description."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from handscore.catalogue.course import QUIZ_FOLDER, bundled_course, bundled_folder
from handscore.catalogue.exercise_files import id_of, load_exercise
from handscore.catalogue.toml_files import converted, naming, read_toml, without_format
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Difficulty, Order
from handscore.question.errors import require_known
from handscore.question.text import one_line

QUIZ_FORMAT = 1
MOST_QUESTIONS = 50
Points = Annotated[float, Meta(gt=0, le=1000)]
Minutes = Annotated[float, Meta(gt=0, le=1440)]


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `[[question]]`: an `exercise`, or else a drill with the options of `handscore drill`."""

    exercise: str = ""
    points: Points = 1
    skill: str = ""
    setting: str = ""
    classes: int | None = None
    size: int | None = None
    difficulty: Difficulty = Difficulty.MEDIUM
    shape: str = ""
    model: str = ""
    edge: str = ""


class _QuizFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    question: Annotated[tuple[_Entry, ...], Meta(min_length=1, max_length=MOST_QUESTIONS)]
    minutes: Minutes | None = None
    seed: int = 0


@dataclass(frozen=True)
class Item:
    source: Exercise | Order
    """An exercise is the same in every variant; an order gives each its own numbers."""
    points: float = 1


@dataclass(frozen=True)
class Quiz:
    id: str
    title: str
    items: tuple[Item, ...]
    minutes: float | None = None


def bundled_quizzes() -> dict[str, Path]:
    return {id_of(path): path for path in sorted((bundled_folder() / QUIZ_FOLDER).glob("*.toml"))}


def find_quiz(name: str) -> Quiz:
    """A bundled quiz or a quiz file. An exercise, by id or path, is a quiz of one question."""
    exercises = bundled_course().lesson_of
    if name not in exercises and name not in bundled_quizzes():
        if Path(name).suffix == ".toml" or Path(name).is_file():
            return load_quiz(Path(name))
        require_known("quiz", name, bundled_quizzes())
    return load_quiz(bundled_quizzes().get(name) or bundled_course().path_of(name))


def load_quiz(path: Path) -> Quiz:
    with naming(path):
        fields = read_toml(path)
        if isinstance(fields.get("question"), list):
            file = converted(without_format(fields, QUIZ_FORMAT), _QuizFile)
            items = (
                Item(_source(entry, path.parent, file.seed * MOST_QUESTIONS + number), entry.points)
                for number, entry in enumerate(file.question)
            )
            return Quiz(id_of(path), one_line(file.title), tuple(items), file.minutes)
    exercise = load_exercise(path)
    return Quiz(exercise.id, exercise.title, (Item(exercise, len(exercise.task().blanks)),))


def _source(entry: _Entry, folder: Path, seed: int) -> Exercise | Order:
    if entry.exercise.endswith(".toml"):
        return load_exercise(folder / entry.exercise)
    if entry.exercise:
        return bundled_course().exercise(entry.exercise)
    options = msgspec.structs.asdict(entry)
    del options["exercise"], options["points"]
    return Order(seed, **options)
