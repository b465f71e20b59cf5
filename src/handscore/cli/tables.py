"""The options for reading a table, which `play`, `report`, `mark` and `new` share."""

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from handscore.cli.options import Between, Decorator, OneOf, gathered
from handscore.question.errors import InputError
from handscore.question.text import printable
from handscore.tables.choices import Choices, Side, Spellings

if TYPE_CHECKING:
    from handscore.catalogue.sources import TableFile
    from handscore.kinds.shared.exercise import Exercise
    from handscore.tables.exercises import Wanted


def _option(name: str, metavar: str | None, help: str, **how: Any) -> Decorator:
    return click.option(name, metavar=metavar, help=f"Table: {help}", **how)


sample = _option("--sample", "N", "take N samples, with every class.", type=Between(2, 500))
sample_seed = _option("--seed", "S", "another seed, another sample.", default=0)
choices = gathered(
    "choices",
    Choices,
    _option("--true", "COLUMN", "the true labels, by name or number."),
    _option("--pred", "COLUMN", "the predictions; repeat for a score per class.", multiple=True),
    _option("--feature", "COLUMN", "a measurement to plot by; give two.", multiple=True),
    _option("--threshold", "SCORE", "scores from here up are positive.", type=float),
    _option("--positive", "CLASS", "the class that a high score stands for."),
    _option("--rows", None, "what a confusion matrix's rows are.", type=OneOf(Side)),
    _option("--counts", "COLUMN", "how many samples a row stands for, or none."),
    _option("--case", None, "whether Shale and shale are one class.", type=OneOf(Spellings)),
    _option("--missing", "LABEL", "a label that means there is none, such as NA.", multiple=True),
    _option("--header", "LINE", "the line that names the columns, or none."),
    _option("--skip", "LINES", "rows that are no samples, such as 12 or 12-15.", multiple=True),
    _option("--keep", "LINES", "rows that are samples, whatever they look like.", multiple=True),
    _option("--sheet", "NAME", "the sheet of a workbook."),
    _option("--encoding", "NAME", "if not UTF-8, UTF-16 or Windows-1252."),
)


def exercise_from(
    name: str, choices: Choices, sample: int | None = None, seed: int = 0
) -> "Exercise":
    """An exercise by id or file, or a table's."""
    from handscore.catalogue.course import find_exercise
    from handscore.catalogue.sources import is_table, opened_table

    if is_table(name):
        with opened_table(name) as table:
            return read_exercise(table, choices, sample, seed)
    exercise = find_exercise(name)
    refuse_table_options(choices, sample=sample)
    return exercise


def read_exercise(
    table: "TableFile", choices: Choices, sample: int | None, seed: int
) -> "Exercise":
    """How the table was read goes to standard error."""
    from handscore.cli.waiting import slow_reading
    from handscore.tables.exercises import table_exercise
    from handscore.tables.reading import read_table

    with table.opened() as path, slow_reading() as progress:
        tally = read_table(path, choices, progress)
        notes = [*tally.notes]
        exercise = table_exercise(tally, table.id, table.name, sample, seed, notes)
    if choices.feature and not getattr(exercise, "plot", None):
        notes.append("Not every sample can be plotted. Add, say, --sample 20, or use `new`.")
    print_notes(notes)
    return exercise


def exercises_from(name: str, choices: Choices, wanted: "Wanted") -> "list[Exercise]":
    from handscore.catalogue.sources import is_folder, is_table, opened_table
    from handscore.cli.waiting import slow_reading
    from handscore.tables.exercises import new_exercises

    if not is_table(name):
        hint = " To write to that folder, give it after --out." * is_folder(name)
        raise InputError(f"{name} is not a table. Give a CSV, TSV, xlsx, xls or ods file.{hint}")
    with slow_reading() as progress, opened_table(name) as table, table.opened() as path:
        exercises, notes = new_exercises(path, table.id, table.name, choices, wanted, progress)
    print_notes(notes)
    return exercises


def refuse_table_options(choices: Choices, **others: object) -> None:
    for name, value in (vars(choices) | others).items():
        if value not in (None, "", ()):
            raise InputError(f"--{name} is for a table. Name one, or leave the option out.")


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {printable(note)}", file=sys.stderr)


def listen_to_keyboard() -> None:
    """Once a table has used up standard input, the answers have to come from the terminal."""
    if not sys.stdout.isatty():
        return
    try:
        with open("CONIN$" if os.name == "nt" else "/dev/tty", "rb+", buffering=0) as keyboard:
            os.dup2(keyboard.fileno(), sys.stdin.fileno())
    except OSError as error:
        raise InputError(
            "The table took standard input, and there is no keyboard to answer on. Save it to a "
            "file, and play that."
        ) from error
