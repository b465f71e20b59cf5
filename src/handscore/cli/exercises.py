"""Commands that list, score, mark, write and check exercises."""

import sys
from collections.abc import Collection
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from handscore.cli import options, tables
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.question.errors import InputError
from handscore.question.text import as_argument, counted, printable
from handscore.tables.choices import Choices

_MOST_NEW = 10_000


def list_exercises(
    folder: Annotated[
        Path | None, Argument(metavar="FOLDER", help="A folder of your own lessons.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the bundled exercises and quizzes.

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
        print(f"{lesson.number}. {lesson.title}")
        print(*(next(lines) for _ in lesson.files), sep="\n")
    if folder:
        print(f"\nOpen them with: handscore play {printable(as_argument(folder))}")
    else:
        print("\nOpen one with: handscore play ID")
        print(f"Quizzes, for quiz, class and export: {', '.join(bundled_quizzes())}")


@tables.reads_tables
def report(source: options.Source, choices: Choices, as_json: options.Json = False) -> None:
    """Print scikit-learn's report for an exercise or a table.

    \b
      handscore report three-lithologies
      handscore report predictions.csv --true core --pred model
    """
    from handscore.kinds.report.summary import printed_report, report_data

    exercise = tables.exercise_from(source, choices)
    if as_json:
        options.print_json(report_data(exercise))
    else:
        print(printed_report(exercise))


@tables.reads_tables
def mark(
    source: options.Source,
    answers: Annotated[list[str], Argument(metavar="ID=ANSWER", help="Blanks and answers.")],
    choices: Choices,
    as_json: options.Json = False,
    sample: tables.Sample = None,
    seed: tables.SampleSeed = 0,
) -> None:
    """Mark answers. Exits with 1 unless all are correct.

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


@tables.reads_tables
def new(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")],
    choices: Choices,
    table: Annotated[
        str | None,
        Argument(
            metavar="TABLE", help="Predictions, a matrix, or labels and features; - for a pipe."
        ),
    ] = None,
    count: Annotated[
        int, Option(min=1, max=_MOST_NEW, metavar="N", help="How many exercises.")
    ] = 1,
    classes: options.Classes = None,
    seed: options.Seed = None,
    skill: options.Skill = "",
    setting: options.Setting = "",
    size: options.Size = None,
    difficulty: options.Level = None,
    shape: options.Shape = "",
    model: options.Model = "",
    edge: options.Edge = "",
    feature: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Table: a column to fit on; give two.")
    ] = None,
) -> None:
    """Write exercises as files: fresh ones, or from your own table.

    \b
      handscore new --count 5 --classes 3 --seed 1 --out practice
      handscore new predictions.csv --count 3 --size 20 --out week-1
      handscore new rocks.csv --true rock --feature Vp --feature Rho --model knn --out week-2
    """
    from random import Random

    from handscore.catalogue.exercise_files import save_exercises
    from handscore.cli.waiting import tracked

    if table is not None:
        drill_options = {
            "skill": skill,
            "setting": setting,
            "difficulty": difficulty,
            "shape": shape,
            "edge": edge,
        }
        for name in filter(drill_options.get, drill_options):
            raise InputError(f"--{name} is for fresh exercises. With a table, leave it out.")
        from handscore.catalogue.sources import Wanted

        wanted = Wanted(
            count, options.seed_or_random(seed), size, model, (*(feature or ()),), classes
        )
        print(*save_exercises(tables.exercises_from(table, choices, wanted), out), sep="\n")
        tables.print_notes(["The title and the story name the table. Edit them to suit."])
        return
    from handscore.kinds import generate

    tables.refuse_table_options(choices, feature=feature)
    orders = [
        DrillSpec(
            each, skill=skill, setting=setting, classes=classes, size=size, shape=shape,
            model=model, edge=edge, difficulty=difficulty or Difficulty.MEDIUM,
        )
        for each in Random(options.seed_or_random(seed)).sample(range(10**9), count)
    ]  # fmt: skip
    exercises = [generate(order) for order in tracked(orders, "Fitting")]
    print(*save_exercises(exercises, out), sep="\n")


def check(
    paths: Annotated[list[str], Argument(metavar="PATH", help="Files, folders or ids.")],
) -> None:
    """Check that exercises and quizzes load and can be solved. Exits with 1 if any cannot.

    \b
      handscore check cores.toml my-course
    """
    from handscore.catalogue.checking import files_to_check, problems_in_file
    from handscore.cli.waiting import tracked

    files = [file for path in paths for file in files_to_check(path)]
    faulty = [*filter(None, map(problems_in_file, tracked(files, "Checking")))]
    for problem in chain(*faulty):
        print(f"✗ {printable(problem)}")
    print(f"{counted(len(files), 'file')} checked: {len(faulty) or 'none'} with problems.")
    if faulty:
        sys.exit(1)
