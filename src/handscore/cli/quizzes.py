"""Commands that run and grade quizzes."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from handscore.cli import options
from handscore.cli.launch import wants_plain
from handscore.question.errors import InputError, require_known
from handscore.question.text import printable

if TYPE_CHECKING:
    from handscore.export.gradebook import GradebookFormat


@click.command()
@click.argument("name", metavar="[QUIZ]", default="")
@click.option(
    "--minutes", type=options.Between(0, 1440), metavar="N", help="Another time limit; 0 for none."
)
@options.restart
@options.seed
@options.text("--name", "NAME", "Your name, for an instructor's file.", "student")
@options.text("--id", "ID", "Your student ID or email, likewise.", "student_id")
@click.option(
    "--out", type=options.PATH, default=".", metavar="DIR", help="Where your hand-in file goes."
)
@options.plain
def quiz(
    name: str,
    minutes: int | None,
    restart: bool,
    seed: int | None,
    student: str,
    student_id: str,
    out: Path,
    plain: bool,
) -> None:
    """Sit a quiz: no hints, and no marks until you hand in.

    QUIZ is a bundled quiz such as basics, a quiz file, or a .quiz file from an instructor.

    \b
    With no QUIZ, a fresh mock on what you have studied.
      handscore quiz
      handscore quiz basics --minutes 0
      handscore quiz basics-07.quiz
    """
    from handscore.learning.learner import Learner
    from handscore.learning.quiz_choice import Terms, choose, typed_name
    from handscore.learning.quiz_state import Signature

    who = Signature(*(typed_name(each, required=False) for each in (student, student_id)))
    learner = Learner()
    choice = choose(learner, name, Terms(minutes, restart, seed, who, out))
    if wants_plain(plain):
        from handscore.plain.quiz import sit

        sit(choice)
        return
    from handscore.catalogue.course import bundled_course
    from handscore.learning.review import receipt
    from handscore.tui.app import TutorApp
    from handscore.tui.quiz.opening import QuizOpening

    screen = QuizOpening(choice)
    TutorApp(learner, bundled_course(), lambda: screen).run_or_raise()
    # The app's screen has gone, and with it the file's name.
    if screen.run and choice.for_instructor:
        print(receipt(screen.run) or "Nothing is handed in yet. Run the same command to carry on.")


@click.command()
@click.argument("paths", metavar="[FOLDER]...", type=options.PATH, nargs=-1)
@click.option(
    "--format",
    "layout",
    default="plain",
    metavar="NAME",
    help="The gradebook: plain, moodle or canvas.",
)
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="The class list, such as an LMS's gradebook.",
)
@click.option(
    "--copy", type=options.PATH, metavar="FILE", help="Your instructor-copy.json, if elsewhere."
)
@click.option(
    "--out", type=options.PATH, metavar="FILE", help="By default gradebook.csv, beside your copy."
)
@click.option(
    "--skill", multiple=True, metavar="IDS", help="Progress: the skills that were set, with commas."
)
@options.flag("--force", "Replace the gradebook if it exists.")
def grade(
    paths: tuple[Path, ...],
    layout: str,
    roster: Path | None,
    copy: Path | None,
    out: Path | None,
    skill: tuple[str, ...],
    force: bool,
) -> None:
    """Mark a class's hand-ins or progress, and write a gradebook.

    FOLDER is the export's folder, hand-ins elsewhere, or the files of `progress --share`. By
    default it is the current folder.

    \b
      handscore export terminal basics --variants 60 --out friday
      handscore grade friday
      handscore grade friday --format canvas --roster canvas-grades.csv
      handscore grade monday --skill precision,recall,f1
    """
    from handscore.attempt.paper_files import COPY_NAME
    from handscore.catalogue.rosters import read_roster
    from handscore.cli.waiting import tracked
    from handscore.export.gradebook import GradebookFormat, gradebook, import_advice, save_gradebook
    from handscore.plain.class_report import class_report
    from handscore.teaching import collecting
    from handscore.teaching.roster import lines_of

    require_known("format", layout.lower(), [*GradebookFormat])
    chosen, paths = GradebookFormat(layout.lower()), paths or (Path(),)
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: there is no such folder or file. Check the path.")
    if skill and copy:
        raise InputError("--skill is for shared progress, and --copy for a quiz. Leave one out.")
    files = [] if copy else collecting.files_in(paths, paths[0] / COPY_NAME)
    if skill or collecting.are_progress(files):
        folder = paths[0] if paths[0].is_dir() else paths[0].parent
        _grade_progress(files, skill, chosen, roster, out or folder, force)
        return
    copy = copy or collecting.find_copy(paths)
    exported = collecting.read_copy(copy)
    papers, students = exported.papers, read_roster(roster) if roster else exported.roster
    found = collecting.collect(tracked(collecting.files_in(paths, copy), "Marking"), papers)
    lines = lines_of(found.results, students if found.results else [], len(papers), found.copies)
    for line in class_report(lines, found.refused):
        print(printable(line))
    if not found.results:
        raise InputError(
            f"No hand-in for {copy} was found in {paths[0].resolve()}. Put the students' .handin "
            "files there, or name the folder that they are in."
        )
    if chosen is not GradebookFormat.PLAIN and not any(line.result for line in lines):
        raise InputError("Every score is held back, so there is nothing to import yet.")
    written = save_gradebook(
        gradebook(lines, papers[0], chosen), chosen, out or copy.parent, force, roster
    )
    print("", *map(printable, (*import_advice(lines, chosen), f"Wrote {written}")), sep="\n")


def _grade_progress(
    files: list[Path],
    typed: tuple[str, ...],
    form: "GradebookFormat",
    roster: Path | None,
    out: Path,
    force: bool,
) -> None:
    from handscore.catalogue.rosters import read_roster
    from handscore.export.gradebook import import_advice, progress_gradebook, save_gradebook
    from handscore.kinds import all_skills
    from handscore.plain.class_report import progress_report
    from handscore.teaching.class_progress import class_progress

    skills = [*dict.fromkeys(re.findall(r"[^,\s]+", " ".join(typed).lower()))]
    for skill in skills:
        require_known("skill", skill, all_skills())
    progress = class_progress(files, skills, read_roster(roster) if roster else [])
    if not progress.standings:
        refused = "".join(f"\n  {each}" for each in progress.refused)
        raise InputError(
            "No student's progress was found there. Each writes theirs with `handscore progress "
            f"--share FILE`.{refused}"
        )
    if not progress.skills:
        raise InputError("Nobody has tried a skill yet. Name those that you set with --skill.")
    print(*map(printable, progress_report(progress)), sep="\n")
    written = save_gradebook(progress_gradebook(progress, form), form, out, force, roster)
    advice = [*import_advice(progress.lines, form), f"Wrote {written}"]
    if not skills:
        advice.insert(0, "Counted the skills that half the class has tried; --skill sets others.")
    print("", *map(printable, advice), sep="\n")
