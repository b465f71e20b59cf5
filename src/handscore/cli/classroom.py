"""The command that runs a live class."""

from contextlib import suppress
from typing import Any

import click

from handscore.cli import options
from handscore.cli.launch import wants_plain
from handscore.question.errors import InputError

_MOST_EXTRA_MINUTES = 1440


@click.command("class")
@click.argument("quiz")
@options.flag("--led", "Lead everyone through one question at a time.")
@options.flag("--exam", "No hints or verdicts, and the quiz's minutes are kept.")
@click.option(
    "--extra",
    multiple=True,
    metavar="NAME=MINUTES",
    help="Extra time in an exam, for a student's name or ID. Repeat it for each.",
)
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="The class list. Each student gets one seat, and a personal code to print.",
)
@options.flag("--headless", "Without the screen.")
@options.text("--host", "ADDRESS", "Where to listen. By default, this computer's network address.")
@click.option(
    "--port",
    type=options.Between(0, 65535),
    default=8000,
    metavar="N",
    help="0 takes any that is free.",
)
@options.text("--url", "LINK", "The link to show, if a proxy stands in front.")
@click.option(
    "--students",
    type=options.Between(1, 1000),
    default=60,
    metavar="N",
    help="How many papers to make ahead. More students can join.",
)
@click.option(
    "--out",
    type=options.PATH,
    default=".",
    metavar="DIR",
    help="Where to put the folder of results.",
)
@options.flag("--new", "Start another class; do not resume.")
@options.flag("--resume", "Carry on with a headless class that was stopped.")
def live_class(quiz: str, headless: bool, extra: tuple[str, ...], **chosen: Any) -> None:
    """Run a live class. Students join from a browser, with no account or internet.

    QUIZ is a quiz or an exercise from `handscore list`, or a file of your own.

    \b
    The same command resumes a class that was stopped before its end.
      handscore class basics
      handscore class road-closures --led
      handscore class friday.toml --exam --roster moodle.csv
    """
    from handscore.cli.hosting import Hosting, host_class

    hosting = Hosting(headless=wants_plain(headless), extra=dict(map(_extra_time, extra)), **chosen)
    if hosting.led and hosting.exam:
        raise InputError("A class is either led or an exam. Leave out --led or --exam.")
    if hosting.led and hosting.headless:
        raise InputError(
            "A led class is run from its screen. Start it in a terminal, without --headless."
        )
    if hosting.extra and not hosting.exam:
        raise InputError("Only an exam keeps time. Add --exam, or leave out --extra.")
    if hosting.new and hosting.resume:
        raise InputError("--new starts another class, and --resume the last one. Choose one.")
    host_class(quiz, hosting)


def _extra_time(text: str) -> tuple[str, float]:
    who, _, minutes = text.rpartition("=")
    with suppress(ValueError):
        if who.strip() and 0 <= float(minutes) <= _MOST_EXTRA_MINUTES:
            return who.strip(), float(minutes)
    raise InputError(
        f"--extra takes a name or ID and up to {_MOST_EXTRA_MINUTES:,} minutes, as in --extra "
        f'"Ada Lovelace=10", not "{text}".'
    )
