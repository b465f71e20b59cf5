"""The learner's commands."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from handscore.cli import options, tables
from handscore.cli.launch import follow_course, play_exercise, wants_plain
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.tables.choices import Choices

if TYPE_CHECKING:
    from handscore.catalogue.sources import TableFile


@click.command()
@click.argument("source")
@options.plain
@options.restart
@tables.sample
@tables.sample_seed
@tables.choices
def play(
    source: str, plain: bool, restart: bool, sample: int | None, seed: int, choices: Choices
) -> None:
    """Work through an exercise, your own table, or a course.

    SOURCE is an id from `handscore list`, an exercise file, a folder of lessons, a table, or - for
    a piped table.

    \b
      handscore play dolomite-sandstone
      handscore play predictions.csv --sample 20
      handscore play my-course
    """
    from handscore.catalogue import sources
    from handscore.catalogue.course import bundled_course, open_course
    from handscore.learning.learner import FILE

    course = bundled_course()
    if sources.is_folder(source):
        tables.refuse_table_options(choices, sample=sample)
        follow_course(open_course(Path(source)), plain, restart)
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


@click.command()
@options.drill
@options.text("--mistake", "ID", "A mistake to show up, such as fp-fn-swapped.")
@options.seed
@click.option("--count", type=options.Between(1), metavar="N", help="Stop after this many drills.")
@options.flag("--test-me", "At most 12 short questions that find your place and your habits.")
@options.plain
def drill(
    drill_options: dict[str, Any],
    mistake: str,
    seed: int | None,
    count: int | None,
    test_me: bool,
    plain: bool,
) -> None:
    """Practise your weakest skills, for about ten minutes.

    \b
      handscore drill
      handscore drill --test-me
      handscore drill --skill f1 --setting landslides --difficulty hard
    """
    from handscore.catalogue.course import bundled_course
    from handscore.learning.drilling import Driller
    from handscore.learning.learner import Learner
    from handscore.learning.placement import Placement

    difficulty = drill_options.pop("difficulty", None)
    spec = DrillSpec(options.seed_or_random(seed), expose=mistake, **drill_options)
    if test_me and (count or difficulty or spec != DrillSpec(spec.seed)):
        raise InputError("--test-me chooses its own questions. Leave the other options out.")
    learner = Learner()
    driller = (
        Placement(learner, spec.seed)
        if test_me
        else Driller(learner, spec, difficulty, count=count)
    )
    if wants_plain(plain):
        from handscore.plain.practice import Practice

        Practice(learner).drill(driller)
    else:
        from handscore.tui.app import TutorApp
        from handscore.tui.practice.drill import DrillOpening

        TutorApp(learner, bundled_course(), lambda: DrillOpening(driller)).run_or_raise()


@click.command()
@options.as_json
@click.option("--quiz-date", metavar="DAY", help="Set your next quiz: friday, a date, or none.")
@options.text("--ready", "QUIZ", "The score to expect on a quiz, and what would raise it most.")
@click.option(
    "--share", type=options.PATH, metavar="FILE", help="Write a summary to give your instructor."
)
@options.text("--name", "NAME", "Your name, for --share.")
@options.text("--id", "ID", "Your student ID or email, likewise.", "student_id")
def progress(
    as_json: bool, quiz_date: str | None, ready: str, share: Path | None, name: str, student_id: str
) -> None:
    """Show what you have mastered, your habits, and how ready you are.

    \b
      handscore progress --quiz-date friday
      handscore progress --ready basics
      handscore progress --share week3.progress
    """
    from handscore.learning.learner import Learner
    from handscore.learning.progress import progress_of, read_quiz_date

    if share and (ready or as_json):
        raise InputError("--share writes a file of its own. Leave out --ready and --json.")
    if (name or student_id) and not share:
        raise InputError("--name and --id go with --share FILE. Add it, or leave them out.")
    learner = Learner()
    if quiz_date is not None:
        learner.quiz_date = read_quiz_date(quiz_date, learner.today)
    made = progress_of(learner)
    if learner.log.warning:
        print(learner.log.warning, file=sys.stderr)
    if share:
        from handscore.plain.sharing import share_progress

        share_progress(made, share, name, student_id)
    elif ready:
        from handscore.catalogue.quizzes import find_quiz
        from handscore.learning.readiness import readiness
        from handscore.plain.progress import print_page

        expected = readiness(learner.mastery, find_quiz(ready))
        options.print_json(expected) if as_json else print_page(expected.page)
    elif as_json:
        options.print_json(made)
    else:
        from handscore.plain.progress import print_progress

        print_progress(made)
