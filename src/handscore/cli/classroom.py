"""The command that runs a live class."""

from pathlib import Path

import click

from handscore.cli import options
from handscore.cli.launch import wants_plain
from handscore.question.errors import InputError


@click.command("class")
@click.argument("quiz")
@options.flag("--led", "Lead everyone through one question at a time.")
@options.flag("--headless", "Self-paced, without the screen.")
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
def live_class(
    quiz: str,
    led: bool,
    headless: bool,
    host: str,
    port: int,
    url: str,
    students: int,
    out: Path,
    new: bool,
) -> None:
    """Run a live class. Students join from a browser, with no account or internet.

    QUIZ is a quiz or an exercise from `handscore list`, or a file of your own.

    \b
    The same command resumes a class that was stopped before its end.
      handscore class basics
      handscore class road-closures --led
    """
    from handscore.cli.hosting import Hosting, host_class

    headless = wants_plain(headless)
    if led and headless:
        raise InputError(
            "A led class is run from its screen. Start it in a terminal, without --headless."
        )
    host_class(quiz, Hosting(led, headless, host, port, url, students, out, new))
