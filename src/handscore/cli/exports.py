"""The command that exports a quiz."""

import sys
from collections.abc import Generator
from contextlib import ExitStack, closing
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from handscore.cli import options
from handscore.question.errors import InputError
from handscore.question.text import counted, listed, printable

if TYPE_CHECKING:
    from handscore.attempt.papers import Paper
    from handscore.catalogue.quizzes import Quiz


_MOST_VARIANTS = 1000
_WAY_OUT = "Add --force to replace it, or choose another --out."


class Format(StrEnum):
    PDF = "pdf"
    MOODLE = "moodle"
    CANVAS = "canvas"
    TERMINAL = "terminal"


class PaperSize(StrEnum):
    A4 = "a4"
    LETTER = "letter"


_ENDINGS = {Format.PDF: ".pdf", Format.MOODLE: "-moodle.xml", Format.CANVAS: "-canvas.zip"}
_SELF_STUDY = "The first file has its answers at the foot, so it is for self-study."
_NEXT_STEPS = {
    Format.PDF: "Hand out the first file. The second is the key, with a marking scheme.",
    Format.MOODLE: 'Import it into the question bank as Moodle XML, with "Get category from file" '
    "on.\nThen add to a quiz one random question from each category, with its points as the "
    "maximum mark.",
    Format.CANVAS: 'Import it under Settings, Import Course Content, as a "QTI .zip file".',
}


@click.command()
@click.argument("form", metavar="FORMAT", type=options.OneOf(Format))
@click.argument("name", metavar="QUIZ")
@click.option(
    "--variants",
    type=options.Between(1, _MOST_VARIANTS),
    metavar="N",
    help="How many, each with its own numbers. By default 1, or one for each on the roster.",
)
@click.option(
    "--out",
    type=options.PATH,
    metavar="PATH",
    help="A file or a folder. By default, named after the quiz.",
)
@click.option(
    "--roster", type=options.PATH, metavar="FILE", help="terminal: name a paper for each student."
)
@options.flag("--force", "Replace files that exist.")
@click.option(
    "--paper", type=options.OneOf(PaperSize), default="a4", help="pdf: the size of the pages."
)
@options.flag("--worked", "pdf: add each variant's worked solutions to the key.")
@options.flag("--answers", "pdf: answers upside down at the foot, for self-study.")
@options.flag("--no-formulas", "pdf: leave the formulas out, for an exam.")
@options.flag("--duplex", "pdf: start each variant on a new two-sided sheet.")
def export(
    form: Format,
    name: str,
    variants: int | None,
    out: Path | None,
    roster: Path | None,
    force: bool,
    paper: PaperSize,
    worked: bool,
    answers: bool,
    no_formulas: bool,
    duplex: bool,
) -> None:
    """Write a quiz for paper, Moodle, Canvas or the terminal.

    FORMAT is pdf, moodle, canvas or terminal.
    QUIZ is a quiz or an exercise from `handscore list`, or a file of your own.

    \b
      handscore export pdf basics --variants 4 --out week3.pdf
      handscore export moodle basics --variants 30
      handscore export terminal basics --variants 60 --out friday
      handscore export terminal basics --roster canvas-grades.csv
    """
    from handscore.attempt.paper_files import COPY_NAME
    from handscore.catalogue.quizzes import find_quiz
    from handscore.catalogue.rosters import read_roster
    from handscore.catalogue.saving import file_stem, require_free, save_files
    from handscore.export.terminal import (
        next_steps,
        remove_older_papers,
        require_no_hand_ins,
        terminal_files,
    )
    from handscore.teaching.secret import as_exported

    letter = paper is PaperSize.LETTER
    if form is not Format.PDF and (letter or worked or answers or no_formulas or duplex):
        raise InputError(
            "--paper, --worked, --answers, --no-formulas and --duplex are for pdf. "
            f"Leave them out for {form}."
        )
    if roster and form is not Format.TERMINAL:
        raise InputError(f"--roster is for terminal. Leave it out for {form}.")
    students = read_roster(roster) if roster else []
    variants = _enough_for(len(students), variants)
    quiz = find_quiz(name)
    paths = _paths(form, out, file_stem(quiz.id))
    replacing = form is Format.TERMINAL and (paths[0] / COPY_NAME).exists()
    if replacing:
        require_no_hand_ins(paths[0])
    require_free([paths[0] / COPY_NAME] if form is Format.TERMINAL else paths, force, _WAY_OUT)
    advice = _SELF_STUDY if answers else _NEXT_STEPS.get(form, "")
    with ExitStack() as progress:
        papers = progress.enter_context(closing(_made(as_exported(quiz), variants, progress)))
        if form is Format.PDF:
            from handscore.export.pdf import PrintOptions, worksheets_and_key

            layout = PrintOptions(letter, not no_formulas, answers, duplex, worked)
            files = dict(zip(paths, worksheets_and_key(papers, layout), strict=True))
        elif form is Format.MOODLE:
            from handscore.export.moodle import moodle_xml

            files = {paths[0]: moodle_xml(papers)}
        elif form is Format.CANVAS:
            from handscore.export.canvas import canvas_package

            files = {paths[0]: canvas_package(papers)}
        else:
            every = [
                each.named_for(student) if student else each
                for each, student in zip_longest(papers, students)
            ]
            files, advice = terminal_files(every, paths[0]), next_steps(every, paths[0])
        save_files(files, force, _WAY_OUT)
    if replacing:
        remove_older_papers(paths[0], files)
    where = " and ".join(map(str, paths))
    print(printable(f'Wrote {counted(variants, "variant")} of "{quiz.title}" to {where}.'))
    if variants > 1:
        print(_what_is_shared(quiz))
    print(printable(advice))


def _what_is_shared(quiz: "Quiz") -> str:
    if not quiz.varies:
        return "They are all alike: only drills get new numbers, and this quiz has none."
    fixed = [str(number) for number, item in enumerate(quiz.items, 1) if not item.varies]
    if not fixed:
        return "No question is the same for everyone."
    named = f"Questions {listed(fixed)} are" if len(fixed) > 1 else f"Question {fixed[0]} is"
    return f"{named} the same for everyone. Only a drill or a folder of exercises varies."


def _enough_for(students: int, variants: int | None) -> int:
    if students > _MOST_VARIANTS:
        raise InputError(
            f"The roster has {students:,} students, and an export takes {_MOST_VARIANTS:,}. "
            "Split it by section."
        )
    if variants and variants < students:
        raise InputError(
            f"The roster's {students} students need a paper each. Leave --variants out."
        )
    return variants or students or 1


def _paths(form: Format, out: Path | None, stem: str) -> list[Path]:
    """A path with no ending is a folder. The key goes beside the worksheets."""
    if form is Format.TERMINAL:
        return [out or Path(stem)]
    out = out or Path()
    path = out / f"{stem}{_ENDINGS[form]}" if out.is_dir() or not out.suffix else out
    return [path, path.with_stem(f"{path.stem}-key")] if form is Format.PDF else [path]


def _made(quiz: "Quiz", variants: int, progress: ExitStack) -> Generator["Paper", None, None]:
    """The papers under a progress bar, and then a spinner until `progress` is closed."""
    from handscore.attempt.papers import papers_of
    from handscore.cli.waiting import tracked

    papers = papers_of(quiz, variants)
    for _ in tracked(range(variants), "Making variants"):
        yield next(papers)
    if sys.stderr.isatty():
        from rich.console import Console

        progress.enter_context(Console(stderr=True).status("Writing"))
