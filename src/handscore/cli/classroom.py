"""The command that runs a live class."""

from pathlib import Path
from typing import Annotated

from typer import Option

from handscore.cli import options
from handscore.cli.following import wants_plain
from handscore.question.errors import InputError


def live_class(
    quiz: options.Quiz,
    led: Annotated[
        bool, Option("--led", help="Lead everyone through one question at a time.")
    ] = False,
    headless: Annotated[bool, Option("--headless", help="Self-paced, without the screen.")] = False,
    host: Annotated[
        str,
        Option(
            metavar="ADDRESS",
            help="Where to listen. By default, this computer's network address.",
        ),
    ] = "",
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")
    ] = 8000,
    url: Annotated[
        str, Option(metavar="LINK", help="The link to show, if a proxy stands in front.")
    ] = "",
    students: Annotated[
        int,
        Option(
            min=1,
            max=1000,
            metavar="N",
            help="How many papers to make ahead. More students can join.",
        ),
    ] = 60,
    out: Annotated[
        Path, Option(metavar="DIR", help="Where to put the folder of results.")
    ] = Path(),
    new: Annotated[bool, Option("--new", help="Start another class; do not resume.")] = False,
) -> None:
    """Run a live class. Students join from a browser, with no account or internet.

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
