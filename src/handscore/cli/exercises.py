"""Commands that list, score, mark, write and check exercises."""

import sys
from collections.abc import Collection
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any

import click

from handscore.cli import options, tables
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.question.text import as_argument, counted, printable
from handscore.tables.choices import Choices

_MOST_NEW = 10_000


@click.command("list")
@click.argument("folder", type=options.PATH, required=False)
@options.as_json
def list_exercises(folder: Path | None, as_json: bool) -> None:
    """List the bundled exercises and quizzes.

    With a FOLDER, list your own lessons.

    \b
      handscore list --json
      handscore list my-course
    """
    from handscore.catalogue.course import bundled_course, bundled_quizzes, open_course
    from handscore.plain.blocks import aligned

    lessons = (open_course(folder) if folder else bundled_course()).lessons
    entries = [entry for lesson in lessons for entry in lesson.entries]
    if as_json:
        options.print_json(entries)
        return
    lines = iter(aligned([["", entry.id, entry.title] for entry in entries]))
    for lesson in lessons:
        if part := lesson.opens_part:
            print("\n" * (lesson.number > 1) + f"== {part} ==")
        print(f"{lesson.number}. {lesson.title}")
        print(*(next(lines) for _ in lesson.files), sep="\n")
    if folder:
        print(f"\nOpen them with: handscore play {printable(as_argument(folder))}")
    else:
        print("\nOpen one with: handscore play ID")
        print(f"Quizzes, for quiz, class and export: {', '.join(bundled_quizzes())}")


@click.command()
@click.argument("source")
@options.as_json
@tables.choices
def report(source: str, as_json: bool, choices: Choices) -> None:
    """Print scikit-learn's report for an exercise or a table.

    SOURCE is an id from `handscore list`, an exercise file, a table, or - for a piped table.

    \b
      handscore report three-lithologies
      handscore report predictions.csv --true core --pred model
    """
    from handscore.kinds.shared.summary import printed_report, report_data

    exercise = tables.exercise_from(source, choices)
    if as_json:
        options.print_json(report_data(exercise))
    else:
        print(printed_report(exercise))


# A class may be called "-", and its blanks' ids then look like options.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("source")
@click.argument("answers", metavar="ID=ANSWER...", nargs=-1, required=True)
@options.as_json
@tables.sample
@tables.sample_seed
@tables.choices
def mark(
    source: str,
    answers: tuple[str, ...],
    as_json: bool,
    sample: int | None,
    seed: int,
    choices: Choices,
) -> None:
    """Mark answers. Exits with 1 unless all are correct.

    SOURCE is an id from `handscore list`, an exercise file, a table, or - for a piped table.

    \b
      handscore mark dolomite-sandstone dolomite.fp=1 dolomite.recall=24/31
      handscore mark predictions.csv accuracy=0.75
    """
    from handscore.question import marking

    key = tables.exercise_from(source, choices, sample, seed).key()
    given: dict[str, str] = {}
    for pair in answers:
        blank, text = _split(printable(pair), set(key))
        if given.setdefault(blank, text) != text:
            raise InputError(f'"{blank}" is answered twice. Give one answer for each blank.')
    marks = marking.mark(key, given)
    if as_json:
        options.print_json(
            {
                blank: {"verdict": m.verdict, "mistakes": m.mistakes, "feedback": m.feedback}
                for blank, m in marks.items()
            }
        )
    else:
        for blank, m in marks.items():
            named = f" ({', '.join(m.mistakes)})" if m.mistakes else ""
            print(f"{m.verdict.symbol} {blank}: {m.verdict}{named}. {m.feedback}".strip())
    if any(m.verdict is not marking.Verdict.CORRECT for m in marks.values()):
        sys.exit(1)


def _split(pair: str, ids: Collection[str]) -> tuple[str, str]:
    """A label may hold an equals sign, and so may an answer."""
    splits = [(pair[:at].strip(), pair[at + 1 :]) for at, sign in enumerate(pair) if sign == "="]
    if not splits:
        raise InputError(f'"{pair}" has no answer. Write ID=ANSWER, such as accuracy=0.91.')
    return next((split for split in splits if split[0] in ids), splits[-1])


@click.command()
@click.argument("table", required=False)
@click.option(
    "--out", type=options.PATH, required=True, metavar="DIR", help="The folder to write to."
)
@click.option(
    "--count", type=options.Between(1, _MOST_NEW), default=1, metavar="N", help="How many to write."
)
@options.seed
@options.drill
@tables.choices
def new(
    table: str | None,
    out: Path,
    count: int,
    seed: int | None,
    drill_options: dict[str, Any],
    choices: Choices,
) -> None:
    """Write exercises as files: fresh ones, or from your own table.

    TABLE holds predictions, a matrix, or labels and features. Give - for a pipe.

    \b
      handscore new --count 5 --classes 3 --seed 1 --out practice
      handscore new --count 5 --setting birds.toml --out birds
      handscore new predictions.csv --count 3 --size 20 --out week-1
      handscore new rocks.csv --true rock --feature Vp --feature Rho --model knn --out week-2
    """
    from random import Random

    from handscore.catalogue.exercise_files import save_exercises
    from handscore.cli.waiting import tracked

    seed = options.seed_or_random(seed)
    if table is not None:
        from handscore.tables.exercises import Wanted

        size, classes = drill_options.pop("size", None), drill_options.pop("classes", None)
        wanted = Wanted(count, seed, size, drill_options.pop("model", ""), classes)
        for name in drill_options:
            raise InputError(f"--{name} is for fresh exercises. With a table, leave it out.")
        print(*save_exercises(tables.exercises_from(table, choices, wanted), out), sep="\n")
        tables.print_notes(["The title and the story name the table. Edit them to suit."])
        return
    from handscore.kinds import generate

    tables.refuse_table_options(choices)
    specs = [DrillSpec(each, **drill_options) for each in Random(seed).sample(range(10**9), count)]
    exercises = [generate(spec) for spec in tracked(specs, "Fitting")]
    print(*save_exercises(exercises, out), sep="\n")


@click.command(short_help="Check that your exercises, settings and quizzes work.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
def check(paths: tuple[str, ...]) -> None:
    """Check that exercises, settings and quizzes work. Exits with 1 if any does not.

    Each PATH is a file, a folder or an id.

    \b
      handscore check cores.toml birds.toml my-course
    """
    from handscore.catalogue.checking import files_to_check, problems_in_file
    from handscore.catalogue.setting_remarks import remarks_on
    from handscore.cli.waiting import tracked

    files = [file for path in paths for file in files_to_check(path)]
    problems = {file: problems_in_file(file) for file in tracked(files, "Checking")}
    faulty = [*filter(None, problems.values())]
    for file in filterfalse(problems.get, problems):
        for remark in remarks_on(file, lambda skills: tracked(skills, "Trying each skill")):
            print(printable(remark))
    for problem in chain(*faulty):
        print(f"✗ {printable(problem)}")
    print(f"{counted(len(files), 'file')} checked: {len(faulty) or 'none'} with problems.")
    if faulty:
        sys.exit(1)
