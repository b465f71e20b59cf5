"""Arguments and wiring. Each command imports what it needs only when it runs."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from pkgutil import resolve_name

from handscore.question.errors import InputError
from handscore.question.text import printable

_COMMANDS = {
    "play": "learning:play",
    "drill": "learning:drill",
    "quiz": "quizzes:quiz",
    "progress": "learning:progress",
    "list": "exercises:list_exercises",
    "report": "exercises:report",
    "mark": "exercises:mark",
    "new": "exercises:new",
    "check": "exercises:check",
    "export": "exports:export",
    "grade": "quizzes:grade",
    "class": "classroom:live_class",
}
# A class may be called "-", and its blanks' ids then look like options.
_SETTINGS = {"mark": {"ignore_unknown_options": True, "help_option_names": ["--help"]}}


def main() -> None:
    # Start-up makes many objects that last, and collecting among them is a tenth of its time.
    gc.set_threshold(100_000, 20, 100)
    # Nor need they be searched for garbage on the way out.
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except BrokenPipeError:
        # Whoever was reading has stopped, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    """Typer takes half as long to start as Textual, so the commonest lines go round it."""
    match arguments:
        case [] if "_HANDSCORE_COMPLETE" not in os.environ:
            _function("following:follow")()
        case ["list" | "progress" as name]:
            _function(_COMMANDS[name])()
        case ["play" | "report" as name, source] if not source.startswith("-"):
            _function(_COMMANDS[name])(source=source)
        case ["mark", source, *answers] if answers and not any(a[:1] == "-" for a in arguments):
            _function(_COMMANDS["mark"])(source=source, answers=answers)
        case [name, *_] if name in _COMMANDS:
            _parse([name])
        case _:
            _parse(list(_COMMANDS))


def _parse(names: list[str]) -> None:
    import typer

    app = typer.Typer(
        # Plain help starts faster, and never takes a label's square brackets for markup.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(_function("learning:home"))
    for name in names:
        app.command(name, context_settings=_SETTINGS.get(name))(_function(_COMMANDS[name]))
    app(prog_name="handscore")


def _function(place: str) -> Callable[..., None]:
    found: Callable[..., None] = resolve_name(f"{__name__}.{place}")
    return found


def _fail(message: str) -> None:
    print(f"handscore: {printable(message)}", file=sys.stderr)
    sys.exit(2)
