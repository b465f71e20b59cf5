"""Quiz files: exercises by id or path, and drills by description."""

import hmac
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from handscore.catalogue.course import (
    bundled_course,
    bundled_quizzes,
    in_name_order,
    is_toml,
    open_course,
)
from handscore.catalogue.exercise_files import id_of, load_exercise
from handscore.catalogue.lessons import LESSON_FILE
from handscore.catalogue.schemas import converted, without_format
from handscore.catalogue.settings import drill_in, is_setting, load_setting, named_setting
from handscore.catalogue.sources import TABLE_ENDINGS
from handscore.catalogue.toml_files import read_toml
from handscore.kinds import generate, kind_teaching
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.settings import AnySetting
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.question.errors import InputError, naming, require_known
from handscore.question.text import listed, one_line

QUIZ_FORMAT = 1
MOST_QUESTIONS = 50
MOST_MINUTES = 1440
MOST_TO_DRAW_FROM = 1000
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
    source: Exercise | tuple[Exercise, ...] | DrillSpec
    """One exercise for all variants, several to deal out in turn, or numbers for each."""
    points: float = 1

    @property
    def varies(self) -> bool:
        return not isinstance(self.source, Exercise)

    @property
    def is_drill(self) -> bool:
        return isinstance(self.source, DrillSpec)

    def exercise(self, variant: int) -> Exercise:
        if isinstance(self.source, DrillSpec):
            return generate(replace(self.source, variant=variant))
        pool = self.source if isinstance(self.source, tuple) else (self.source,)
        return pool[(variant - 1) % len(pool)]


@dataclass(frozen=True)
class Quiz:
    id: str
    title: str
    items: tuple[Item, ...]
    minutes: float | None = None
    review: bool = False
    seeded: bool = False
    """The file states its `seed`, so that its variants can be made again anywhere."""
    settings: Mapping[str, AnySetting] = field(default_factory=dict, compare=False)
    """The user's own, by the names that the file gives them."""

    @property
    def varies(self) -> bool:
        """False when every question is a fixed exercise, so that all variants are alike."""
        return any(item.varies for item in self.items)


@dataclass(frozen=True)
class _SecretItem(Item):
    secret: str = field(default="", repr=False)

    def exercise(self, variant: int) -> Exercise:
        if isinstance(pool := self.source, tuple):
            order = Random(self.secret).sample(range(len(pool)), len(pool))
            return pool[order[(variant - 1) % len(pool)]]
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


def load_quiz(path: Path, settings: Mapping[str, AnySetting] | None = None) -> Quiz:
    """Any `settings` stand in for the files of those names."""
    with naming(path):
        if is_quiz(fields := read_toml(path)):
            return _quiz(without_format(fields, QUIZ_FORMAT), path, dict(settings or {}))
    item = Item(drill_in(load_setting(path), 0) if is_setting(fields) else load_exercise(path))
    exercise = item.exercise(1)
    with naming(path):
        name = one_line(id_of(path)) if item.is_drill else exercise.id
        return Quiz(name, exercise.title, (replace(item, points=scored_blanks(exercise)),))


def scored_blanks(exercise: Exercise) -> int:
    if count := sum(blank.scored for blank in exercise.task().blanks.values()):
        return count
    raise InputError(
        f'"{exercise.title}" asks only for your own calls, which earn no points. Set another.'
    )


def _quiz(fields: dict[str, Any], path: Path, settings: dict[str, AnySetting]) -> Quiz:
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
    items: list[Item] = []
    for index, entry in enumerate(file.question):
        with naming(f"question {index + 1}"):
            seed = (file.seed or 0) * MOST_QUESTIONS + index
            items.append(_unlike(items, _item(entry, path.parent, seed, settings)))
    name, title = one_line(id_of(path)), one_line(file.title)
    return Quiz(
        name, title, tuple(items), file.minutes, file.review, file.seed is not None, settings
    )


def _unlike(earlier: list[Item], item: Item) -> Item:
    """Questions that draw from one folder start at different places, so no paper has one twice."""
    if not isinstance(pool := item.source, tuple):
        return item
    taken = sum(isinstance(each.source, tuple) and pool[0] in each.source for each in earlier)
    if taken >= len(pool):
        raise InputError(f"exercise: earlier questions take all {taken} of this folder. Add more.")
    return replace(item, source=pool[taken:] + pool[:taken])


def _item(fields: dict[str, Any], folder: Path, seed: int, settings: dict[str, AnySetting]) -> Item:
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
        pool = tuple(map(_exercise, _files(entry.exercise, folder)))
        return Item(pool if pool[1:] else pool[0], entry.points)
    options = {name: _as_id(value) for name, value in options.items()}
    own = entry.setting and (settings.get(entry.setting) or named_setting(entry.setting, folder))
    if not isinstance(own, str):
        options["setting"] = settings[entry.setting] = own
    require_known("difficulty", level := options.pop("difficulty", entry.difficulty), [*Difficulty])
    order = DrillSpec(seed, difficulty=Difficulty(level), **options)
    if order.skill:
        kind_teaching(order.skill)
    return Item(order, entry.points)


def _files(name: str, folder: Path) -> list[Path]:
    path = folder / name.replace("\\", "/")
    if name.lower().endswith(".toml"):
        return [path]
    if _as_id(name) in bundled_course().lesson_of:
        return [bundled_course().path_of(_as_id(name))]
    if os.path.isfile(f"{path}.toml"):
        return [Path(f"{path}.toml")]
    if not (os.path.isdir(path) or name.endswith(("/", "\\"))):
        return [bundled_course().path_of(_as_id(name))]
    with naming(path):
        files = in_name_order([p for p in path.iterdir() if is_toml(p) and p.name != LESSON_FILE])
        if not 0 < len(files) <= MOST_TO_DRAW_FROM:
            raise InputError(
                f"a question draws from 1 to {MOST_TO_DRAW_FROM:,} exercise files, and this folder "
                f"has {len(files):,}. `handscore new --count 30 --out FOLDER` writes some."
            )
    return files


def _exercise(path: Path) -> Exercise:
    with naming(path):
        if is_setting(read_toml(path)):
            raise InputError(f'this is a setting. Name it as setting = "{path.name}".')
    scored_blanks(exercise := load_exercise(path))
    return exercise


def _as_id(value: Any) -> Any:
    """People type Macro avg for macro-avg."""
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value
