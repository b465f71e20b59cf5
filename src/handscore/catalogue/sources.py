"""What a name on the command line stands for: an exercise, a table or a folder of lessons."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from handscore.catalogue.course import bundled_course, is_toml
from handscore.kinds.shared.exercise import Exercise
from handscore.question.errors import InputError, naming
from handscore.question.text import one_line
from handscore.tables.choices import Choices
from handscore.tables.worksheet import Progress

if TYPE_CHECKING:
    from handscore.tables.columns import Columns
    from handscore.tables.points import Points

STANDARD_INPUT, PASTED = "-", ""
_NAMELESS = {STANDARD_INPUT: "the piped table", PASTED: "the pasted table"}
TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A line of Python may say `matrix = [[31, 4], [9, 16]]` too, but gives it no labels or title.
_EXERCISE_FIELD = re.compile(rb"^((labels|samples) *= *\[|title *= *\S)", re.MULTILINE)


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


def is_pasted_table(text: str) -> bool:
    """Whether text that was pasted or typed is data, rather than the name of a file."""
    is_counts = len(re.findall(r"\d+", text)) > 2 and bool(re.search(r"(?i)[\[(,=]|tp\b", text))
    is_path = bool(re.search(r"[/\\]|\.[a-z]\w+\W*$", text)) or os.path.exists(text.strip())
    return len(text.strip().splitlines()) > 1 or (is_counts and not is_path)


@dataclass(frozen=True)
class TableFile:
    source: Path | str
    """A file that can be read again and again, or the text itself."""
    typed: str

    @property
    def name(self) -> str:
        return _NAMELESS.get(self.typed) or one_line(Path(self.typed).name)

    @property
    def id(self) -> str:
        stem = "" if self.typed in _NAMELESS else Path(self.typed).stem
        return "-".join(re.findall(r"\w+", stem))[:80] or "table"

    @contextmanager
    def opened(self) -> Iterator[Path]:
        """Whatever goes wrong meanwhile is said with the table's name."""
        with naming("standard input" if self.typed == STANDARD_INPUT else self.typed or self.name):
            if isinstance(self.source, Path):
                yield self.source
                return
            with TemporaryDirectory() as folder:
                (path := Path(folder) / "table").write_bytes(self.source.encode(errors="replace"))
                yield path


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
    classes: int | None = None


def new_exercises(
    table: TableFile, choices: Choices, wanted: Wanted, progress: Progress
) -> tuple[list[Exercise], list[str]]:
    """From a table's predictions, or where it has none, from a classifier fitted on it."""
    from handscore.tables.columns import Columns
    from handscore.tables.exercises import can_plot, table_exercise
    from handscore.tables.layout import find_layout
    from handscore.tables.reading import tally_of
    from handscore.tables.sampling import usual_sample

    random, notes = Random(wanted.seed), list[str]()
    numbered = [f"{table.id}-{number + 1}" for number in range(wanted.count)]
    ids, name, size = numbered if wanted.count > 1 else [table.id], table.name, wanted.size
    with table.opened() as path:
        layout = find_layout(path, choices, notes)
        if isinstance(layout, Columns) and _needs_fitting(layout, choices, wanted.model, notes):
            from handscore.tables.fitting import fit_points

            points = _points(layout, choices, wanted.classes, random, progress, notes)
            fitted = fit_points(points, wanted.model or "logistic", random)
            return [fitted.exercise(each, name, size, random, notes) for each in ids], notes
        if wanted.model:
            raise InputError("a matrix has no features to fit on. Leave out --model.")
        tally = tally_of(layout, choices, progress, notes)
        if tally.measured and (choices.feature or wanted.classes):
            from handscore.tables.plotting import plot_predictions

            plot = plot_predictions(tally.measured, wanted.classes, notes)
            return [plot.exercise(each, name, size, random, notes) for each in ids], notes
        if wanted.classes:
            raise InputError("its predictions settle the classes. Leave out --classes.")
        if wanted.count > 1 or (can_plot(tally) and not tally.samples):
            size = size or usual_sample(len(tally.labels))
        made = [table_exercise(tally, each, name, size, random.random(), notes) for each in ids]
        return [*made], notes


def labelled_points(
    table: TableFile, choices: Choices, features: tuple[str, ...], progress: Progress
) -> "tuple[Points, list[str]]":
    """A table's true classes on two axes, and notes on how it was read."""
    from handscore.tables.columns import Columns
    from handscore.tables.layout import find_layout

    notes, choices = list[str](), replace(choices, feature=features or choices.feature)
    with table.opened() as path:
        if not isinstance(layout := find_layout(path, choices, notes), Columns):
            raise InputError("a matrix has no features to plot. Give a row for each sample.")
        return _points(layout, choices, None, Random(0), progress, notes), notes


def _needs_fitting(columns: "Columns", choices: Choices, model: str, notes: list[str]) -> bool:
    from handscore.tables.measurements import feature_columns, has_predictions

    if not has_predictions(columns, choices):
        features = feature_columns(columns, [columns.true_column(choices)])
        return bool(model or choices.feature or features[1:])
    if model and (choices.pred or choices.threshold is not None):
        raise InputError(
            "--model fits a new classifier. To plot your own predictions, leave it out; to fit "
            "one, leave out --pred and --threshold."
        )
    if model:
        notes.append("Fitted a new classifier; without --model, the table's own predictions count.")
    return bool(model)


def _points(
    columns: "Columns",
    choices: Choices,
    classes: int | None,
    random: Random,
    progress: Progress,
    notes: list[str],
) -> "Points":
    from handscore.tables.points import FEWEST_TO_FIT, points_of
    from handscore.tables.reading import labels_and_features

    measured = labels_and_features(columns, columns.true_column(choices), choices, progress, notes)
    return points_of(measured, classes, FEWEST_TO_FIT, random, notes)
