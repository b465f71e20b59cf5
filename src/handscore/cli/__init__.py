"""Arguments and wiring. Each command imports what it needs only when it runs."""

import atexit
import gc
import os
import sys
from pkgutil import resolve_name

import click

from handscore.cli import options
from handscore.cli.launch import follow_course
from handscore.cli.streams import prepare_streams
from handscore.question.errors import InputError, require_known
from handscore.question.text import printable

_COMMANDS = {
    "play": "learning:play",
    "drill": "learning:drill",
    "lab": "lab:lab",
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


class _Commands(click.Group):
    """Loads only the command that was named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name not in _COMMANDS:
            # A shell is asking how to complete a line.
            return None
        require_known("command", cmd_name, _COMMANDS)
        command: click.Command = resolve_name(f"{__name__}.{_COMMANDS[cmd_name]}")
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # Whoever was reading has stopped, as `head` does. Click would call that a failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "show_default": True,
    },
)
@options.plain
@click.version_option(
    package_name="handscore", message="handscore %(version)s", help="Print the version."
)
def home(plain: bool) -> None:
    """Learn to work out precision, recall and F1 by hand.

    \b
    With no command, handscore opens the course at your next step.
      handscore play dolomite-sandstone
      handscore drill --skill fp-fn
    """
    if not click.get_current_context().invoked_subcommand:
        follow_course(plain=plain)


def main() -> None:
    # Start-up makes many objects that last, and collecting among them is a tenth of its time.
    gc.set_threshold(100_000, 20, 100)
    # Nor need they be searched for garbage on the way out.
    atexit.register(gc.freeze)
    # Fits are tiny, and on a busy machine a pool of threads makes them several times slower.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    prepare_streams()
    try:
        home.main(prog_name="handscore", standalone_mode=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "handscore"
        _fail(f"{error.format_message()}\nFor its options and examples: {command} --help")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except (KeyboardInterrupt, click.Abort):
        sys.exit(130)


def _fail(message: str) -> None:
    print(f"handscore: {printable(message)}", file=sys.stderr)
    sys.exit(2)
