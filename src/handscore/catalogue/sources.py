"""What a name on the command line stands for: an exercise, a table or a folder of lessons."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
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
    from handscore.tables.crosstabs import Crosstab
    from handscore.tables.fitting import Fitted
    from handscore.tables.plotting import Plotted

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
    features: tuple[str, ...] = ()
    classes: int | None = None


def new_exercises(
    table: TableFile, choices: Choices, wanted: Wanted, progress: Progress
) -> tuple[list[Exercise], list[str]]:
    """From a table's predictions, or where it has none, from a classifier fitted on it."""
    from handscore.tables.exercises import table_exercise, usual_sample
    from handscore.tables.layout import find_layout
    from handscore.tables.reading import tally_of

    random, notes = Random(wanted.seed), list[str]()
    numbered = [f"{table.id}-{number + 1}" for number in range(wanted.count)]
    ids, name = numbered if wanted.count > 1 else [table.id], table.name
    with table.opened() as path:
        layout = find_layout(path, choices, notes)
        if plot := _plot(layout, choices, wanted, random, progress, notes):
            return [plot.exercise(each, name, wanted.size, random) for each in ids], notes
        if wanted.classes:
            raise InputError("its predictions settle the classes. Leave out --classes.")
        tally = tally_of(layout, choices, progress, notes)
        size = wanted.size or (usual_sample(tally) if wanted.count > 1 else None)
        return [table_exercise(tally, each, name, size, random.random()) for each in ids], notes


def _plot(
    layout: "Columns | Crosstab",
    choices: Choices,
    wanted: Wanted,
    random: Random,
    progress: Progress,
    notes: list[str],
) -> "Plotted | Fitted | None":
    from handscore.tables.columns import Columns
    from handscore.tables.measurements import feature_columns, has_predictions, read_measurements
    from handscore.tables.predictions import Predictions, find_predictions

    if not isinstance(layout, Columns):
        if wanted.model or wanted.features:
            raise InputError("a matrix has no features to plot. Leave out --feature and --model.")
        return None
    true, is_predicted = layout.true_column(choices), has_predictions(layout, choices)
    is_plotted = not is_predicted and len(feature_columns(layout, true)) > 1
    if not (wanted.model or wanted.features or is_plotted):
        return None
    if is_predicted and not wanted.model:
        from handscore.tables.plotting import plot_predictions

        predictions = find_predictions(layout, choices)
        table = read_measurements(layout, predictions, wanted.features, choices, progress, notes)
        return plot_predictions(table, wanted.classes, notes)
    if choices.pred or choices.threshold is not None:
        raise InputError(
            "--model fits a new classifier. To plot your own predictions, leave it out; to fit "
            "one, leave out --pred and --threshold."
        )
    if is_predicted:
        notes.append("Fitted a new classifier; without --model, the table's own predictions count.")
    labels_only = Predictions(true, (true,))
    table = read_measurements(layout, labels_only, wanted.features, choices, progress, notes)
    from handscore.tables.fitting import fit_table

    return fit_table(table, wanted.model or "logistic", wanted.classes, random, notes)
