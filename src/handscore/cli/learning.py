"""The learner's commands."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from handscore.cli import options, tables
from handscore.cli.following import follow, play_exercise, wants_plain
from handscore.kinds.shared.kind import DrillSpec
from handscore.tables.choices import Choices

if TYPE_CHECKING:
    from handscore.catalogue.sources import TableFile


def home(
    context: Context,
    plain: options.Plain = False,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Learn to work out precision, recall and F1 by hand.

    \b
    With no command, handscore opens the course at your next step.
      handscore play dolomite-sandstone
      handscore drill --skill fp-fn
    """
    if version:
        from importlib.metadata import version as version_of

        print(f"handscore {version_of('handscore')}")
        raise Exit
    if not context.invoked_subcommand:
        follow(plain=plain)


@tables.reads_tables
def play(
    source: Annotated[
        str,
        Argument(
            metavar="SOURCE",
            help="An id from `handscore list`, an exercise file, a folder of lessons, a table, "
            "or - for a piped table.",
        ),
    ],
    choices: Choices,
    plain: options.Plain = False,
    restart: Annotated[bool, Option("--restart", help="Start afresh, not where you left.")] = False,
    sample: tables.Sample = None,
    seed: tables.SampleSeed = 0,
) -> None:
    """Work through an exercise, your own table, or a course.

    \b
      handscore play dolomite-sandstone
      handscore play predictions.csv --sample 20
      handscore play my-course
    """
    from pathlib import Path

    from handscore.catalogue import sources
    from handscore.catalogue.course import bundled_course, open_course
    from handscore.learning.learner import FILE

    course = bundled_course()
    if sources.is_folder(source):
        tables.refuse_table_options(choices, sample=sample)
        follow(open_course(Path(source)), plain, restart)
    elif sources.is_table(source):
        with sources.opened_table(source) as table:
            if source == sources.STANDARD_INPUT:
                tables.listen_to_keyboard()
            _play_table(table, choices, plain, restart, sample, seed)
    else:
        exercise = tables.exercise_from(source, choices, sample)
        play_exercise(exercise, course.name if source in course.lesson_of else FILE, plain, restart)


def _play_table(
    table: "TableFile", choices: Choices, plain: bool, restart: bool, sample: int | None, seed: int
) -> None:
    from handscore.catalogue.course import bundled_course
    from handscore.learning.learner import FILE, Learner

    if wants_plain(plain):
        play_exercise(tables.read_exercise(table, choices, sample, seed), FILE, True, restart)
        return
    from handscore.tui.app import TutorApp
    from handscore.tui.files.table import Request, TableScreen

    request = Request(table, choices, sample, seed, restart)
    TutorApp(Learner(), bundled_course(), lambda: TableScreen(request)).run_or_raise()


def drill(
    skill: options.Skill = "",
    mistake: Annotated[
        str, Option(metavar="ID", help="A mistake to show up, such as fp-fn-swapped.")
    ] = "",
    setting: options.Setting = "",
    classes: options.Classes = None,
    size: options.Size = None,
    difficulty: options.Level = None,
    shape: options.Shape = "",
    model: options.Model = "",
    edge: options.Edge = "",
    seed: options.Seed = None,
    count: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after this many drills.")
    ] = None,
    plain: options.Plain = False,
) -> None:
    """Practise your weakest skills on endless fresh exercises.

    \b
      handscore drill
      handscore drill --skill f1 --setting landslides --difficulty hard
    """
    from handscore.catalogue.course import bundled_course
    from handscore.learning.drilling import Driller, Wishes
    from handscore.learning.learner import Learner

    order = DrillSpec(
        options.seed_or_random(seed), skill=skill, setting=setting, classes=classes, size=size,
        shape=shape, model=model, edge=edge, expose=mistake,
    )  # fmt: skip
    learner = Learner()
    driller = Driller(learner, Wishes(order, difficulty))
    if wants_plain(plain):
        from handscore.plain.practice import Practice

        Practice(learner).drill(driller, count)
    else:
        from handscore.tui.app import TutorApp
        from handscore.tui.practice.drill import DrillScreen

        TutorApp(learner, bundled_course(), lambda: DrillScreen(driller, count)).run_or_raise()


def progress(
    as_json: options.Json = False,
    quiz_date: Annotated[
        str | None, Option(metavar="DAY", help="Set your next quiz: friday, a date, or none.")
    ] = None,
) -> None:
    """Show what you have mastered, and your most frequent mistakes.

    \b
      handscore progress --quiz-date friday
    """
    from handscore.learning.learner import Learner
    from handscore.learning.standing import read_quiz_date, standing_of

    learner = Learner()
    if quiz_date is not None:
        learner.quiz_date = read_quiz_date(quiz_date, learner.today)
    standing = standing_of(learner)
    if learner.log.warning:
        print(learner.log.warning, file=sys.stderr)
    if as_json:
        options.print_json(standing)
    else:
        from handscore.plain.progress import print_standing

        print_standing(standing)
