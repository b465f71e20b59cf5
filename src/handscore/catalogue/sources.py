"""What a name on the command line stands for: an exercise, a table or a folder of lessons."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from handscore.catalogue.course import bundled_course, is_toml
from handscore.kinds.shared.exercise import Exercise
from handscore.question.errors import InputError, naming
from handscore.question.text import one_line
from handscore.tables.choices import Choices
from handscore.tables.sheet import Progress

STANDARD_INPUT = "-"
TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_EXERCISE_FIELD = re.compile(rb"^(labels|matrix|samples) *= *\[", re.MULTILINE)


def is_folder(name: str) -> bool:
    return name not in bundled_course().lesson_of and bool(name) and Path(name).is_dir()


def is_table(name: str) -> bool:
    path = Path(name)
    if name in bundled_course().lesson_of or is_toml(path) or path.is_dir():
        return False
    if path.suffix.lower() == ".quiz":
        raise InputError(f"{name} is a quiz paper. Sit it with: handscore quiz {name}")
    if path.is_file():
        # An editor may have saved an exercise as .txt.
        with path.open("rb") as file:
            return not _EXERCISE_FIELD.search(file.read(4000))
    return name == STANDARD_INPUT or path.exists() or path.suffix.lower() in TABLE_ENDINGS


@dataclass(frozen=True)
class TableFile:
    path: Path
    """Where it can be read, again and again."""
    typed: str

    @property
    def name(self) -> str:
        return (
            "the piped table" if self.typed == STANDARD_INPUT else one_line(Path(self.typed).name)
        )

    @property
    def id(self) -> str:
        stem = "" if self.typed == STANDARD_INPUT else Path(self.typed).stem
        return "-".join(re.findall(r"\w+", stem))[:80] or "table"

    @contextmanager
    def named(self) -> Iterator[None]:
        with naming("standard input" if self.typed == STANDARD_INPUT else self.typed):
            yield


@contextmanager
def opened_table(name: str) -> Iterator[TableFile]:
    from handscore.tables.files import rereadable

    with rereadable(None if name == STANDARD_INPUT else Path(name)) as path:
        yield TableFile(path, name)


@dataclass(frozen=True)
class Wanted:
    """The exercises to make from a table."""

    count: int
    seed: int
    size: int | None = None
    model: str = ""
    features: tuple[str, ...] = ()
    classes: int | None = None


def new_exercises(
    table: TableFile, choices: Choices, wanted: Wanted, progress: Progress
) -> tuple[list[Exercise], list[str]]:
    """From a table's predictions, or where it has none, from a classifier fitted on it."""
    from handscore.tables import exercises, measurements
    from handscore.tables.reading import read_table

    random, notes = Random(wanted.seed), list[str]()
    numbered = [f"{table.id}-{number + 1}" for number in range(wanted.count)]
    ids, name = numbered if wanted.count > 1 else [table.id], table.name
    with table.named():
        if wanted.model or wanted.features or measurements.has_only_features(table.path, choices):
            if choices.pred or choices.threshold is not None:
                raise InputError(
                    "--model and --feature fit a new classifier. To score your own predictions, "
                    "leave those two out; to fit one, leave out --pred and --threshold."
                )
            read = measurements.read_measurements(
                table.path, choices, wanted.features, progress, notes
            )
            from handscore.tables.fitting import fit_table

            fitted = fit_table(read, wanted.model or "logistic", wanted.classes, random, notes)
            return [fitted.exercise(each, name, wanted.size, random) for each in ids], notes
        if wanted.classes:
            raise InputError("its predictions settle the classes. Leave out --classes.")
        tally = read_table(table.path, choices, progress)
        size = wanted.size or (exercises.usual_sample(tally) if wanted.count > 1 else None)
        return [
            exercises.table_exercise(tally, each, name, size, random.random()) for each in ids
        ], [*tally.notes]
