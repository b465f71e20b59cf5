"""Quiz files: exercises by id or path, and drills by description."""

import hmac
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from handscore.catalogue.course import bundled_course, bundled_quizzes, open_course
from handscore.catalogue.exercise_files import id_of, load_exercise
from handscore.catalogue.schemas import converted, without_format
from handscore.catalogue.settings import named_setting
from handscore.catalogue.sources import TABLE_ENDINGS
from handscore.catalogue.toml_files import read_toml
from handscore.kinds import generate, kind_teaching
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.question.errors import InputError, naming, require_known
from handscore.question.text import listed, one_line

QUIZ_FORMAT = 1
MOST_QUESTIONS = 50
MOST_MINUTES = 1440
Points = Annotated[float, Meta(gt=0, le=1000)]
Minutes = Annotated[float, Meta(gt=0, le=MOST_MINUTES)]


class _QuestionFields(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `[[question]]`: an `exercise`, or else a drill with the options of `handscore drill`."""

    exercise: str = ""
    points: Points = 1
    skill: str = ""
    setting: str = ""
    classes: int | None = None
    size: int | None = None
    difficulty: str = Difficulty.MEDIUM.value
    shape: str = ""
    model: str = ""
    edge: str = ""


class _QuizFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1, max_length=200)]
    question: tuple[dict[str, Any], ...] = ()
    minutes: Minutes | None = None
    seed: int | None = None
    review: bool = False


@dataclass(frozen=True)
class Item:
    source: Exercise | DrillSpec
    """An exercise is the same in every variant; an order gives each its own numbers."""
    points: float = 1

    @property
    def varies(self) -> bool:
        return isinstance(self.source, DrillSpec)

    def exercise(self, variant: int) -> Exercise:
        if not isinstance(self.source, DrillSpec):
            return self.source
        return generate(replace(self.source, variant=variant))


@dataclass(frozen=True)
class Quiz:
    id: str
    title: str
    items: tuple[Item, ...]
    minutes: float | None = None
    review: bool = False
    seeded: bool = False
    """The file states its `seed`, so that its variants can be made again anywhere."""

    @property
    def varies(self) -> bool:
        """False when every question is a fixed exercise, so that all variants are alike."""
        return any(item.varies for item in self.items)


@dataclass(frozen=True)
class _SecretItem(Item):
    secret: str = field(default="", repr=False)

    def exercise(self, variant: int) -> Exercise:
        # An exercise's id shows its variant, which must not lead to the secret or to the others.
        digest = hmac.digest(self.secret.encode(), str(variant).encode(), "sha256")
        return super().exercise(int.from_bytes(digest[:7]))


def with_secret(quiz: Quiz, secret: str) -> Quiz:
    """The same models and difficulty, with numbers that cannot be made without the secret."""
    items = (_SecretItem(each.source, each.points, f"{secret} {quiz.id}") for each in quiz.items)
    return replace(quiz, items=tuple(items))


def find_quiz(name: str) -> Quiz:
    """A bundled quiz or a quiz file. An exercise or a folder of them will do as a quiz too."""
    quizzes = bundled_quizzes()
    if name not in quizzes and name not in bundled_course().lesson_of:
        if Path(name).is_dir():
            return _lessons_as_quiz(Path(name))
        if Path(name).suffix.lower() in {*TABLE_ENDINGS} - {".txt"}:
            raise InputError(
                f"{name} is a table. Make an exercise of it first: handscore new {name} --out DIR"
            )
        if Path(name).suffix or Path(name).is_file():
            return load_quiz(Path(name))
        require_known("quiz", name, quizzes)
    return load_quiz(quizzes.get(name) or bundled_course().path_of(name))


def _lessons_as_quiz(folder: Path) -> Quiz:
    lessons = open_course(folder).lessons
    items = [
        item for each in lessons for path in each.files.values() for item in load_quiz(path).items
    ]
    if len(items) > MOST_QUESTIONS:
        raise InputError(
            f"{folder} holds over {MOST_QUESTIONS} exercises. Name one of its lessons."
        )
    title = lessons[0].title if len(lessons) == 1 else one_line(folder.resolve().name)
    return Quiz(id_of(folder.resolve()), title, tuple(items))


def is_quiz(fields: Mapping[str, Any]) -> bool:
    """Whether a file's fields are meant as a quiz, however faulty, and not as an exercise."""
    return "kind" not in fields and bool(fields.keys() & {"question", "questions", "minutes"})


def load_quiz(path: Path) -> Quiz:
    with naming(path):
        if is_quiz(fields := read_toml(path)):
            return _quiz(without_format(fields, QUIZ_FORMAT), path)
    exercise = load_exercise(path)
    with naming(path):
        return Quiz(exercise.id, exercise.title, (Item(exercise, scored_blanks(exercise)),))


def scored_blanks(exercise: Exercise) -> int:
    if count := sum(blank.scored for blank in exercise.task().blanks.values()):
        return count
    raise InputError(
        f'"{exercise.title}" asks only for your own calls, which earn no points. Set another.'
    )


def _quiz(fields: dict[str, Any], path: Path) -> Quiz:
    if "question" not in fields:
        fields["question"] = fields.pop("questions", ())
    if isinstance(fields["question"], dict):
        fields["question"] = [fields["question"]]
    file = converted(fields, _QuizFile)
    if not 0 < len(file.question) <= MOST_QUESTIONS:
        raise InputError(
            f"a quiz takes 1 to {MOST_QUESTIONS} questions, and this has {len(file.question)}. "
            "Each starts with a line [[question]]."
        )
    items = []
    for index, entry in enumerate(file.question):
        with naming(f"question {index + 1}"):
            items.append(_item(entry, path.parent, (file.seed or 0) * MOST_QUESTIONS + index))
    name, title = one_line(id_of(path)), one_line(file.title)
    return Quiz(name, title, tuple(items), file.minutes, file.review, file.seed is not None)


def _item(fields: dict[str, Any], folder: Path, seed: int) -> Item:
    if misplaced := [name for name in _QuizFile.__struct_fields__ if name in fields]:
        raise InputError(
            f"{misplaced[0]}: this is for the whole quiz. Move it above the first [[question]]."
        )
    entry = converted(fields, _QuestionFields)
    options = {name: getattr(entry, name) for name in fields if name not in ("exercise", "points")}
    if entry.exercise and options:
        raise InputError(
            f"an exercise has its own data, so {listed([*options])} cannot change it. "
            "Give the exercise or a description of a drill, not both."
        )
    if entry.exercise:
        exercise = _exercise(entry.exercise, folder)
        scored_blanks(exercise)
        return Item(exercise, entry.points)
    options = {name: _as_id(value) for name, value in options.items()}
    if not isinstance(own := named_setting(entry.setting, folder), str):
        options["setting"] = own
    require_known("difficulty", level := options.pop("difficulty", entry.difficulty), [*Difficulty])
    order = DrillSpec(seed, difficulty=Difficulty(level), **options)
    if order.skill:
        kind_teaching(order.skill)
    return Item(order, entry.points)


def _exercise(name: str, folder: Path) -> Exercise:
    path = folder / name.replace("\\", "/")
    if name.lower().endswith(".toml"):
        return load_exercise(path)
    if _as_id(name) not in bundled_course().lesson_of and os.path.isfile(f"{path}.toml"):
        return load_exercise(Path(f"{path}.toml"))
    return bundled_course().exercise(_as_id(name))


def _as_id(value: Any) -> Any:
    """People type Macro avg for macro-avg."""
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value
