"""Arguments and wiring. Each command imports what it needs only when it runs."""

import gc
import io
import sys

import typer

from handscore.cli import classroom, exercises, exports, learning, quizzes
from handscore.question.errors import InputError
from handscore.question.text import printable

app = typer.Typer(
    # Plain help starts faster, and never takes a label's square brackets for markup.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.callback(invoke_without_command=True)(learning.home)
app.command()(learning.play)
app.command()(learning.drill)
app.command()(learning.progress)

app.command("list")(exercises.list_exercises)
app.command()(exercises.report)
# A class may be called "-", and its blanks' ids then look like options.
app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})(
    exercises.mark
)
app.command()(exercises.new)
app.command()(exercises.check)
for module in (quizzes, exports, classroom):
    app.add_typer(module.commands)


def main() -> None:
    # Start-up makes many objects that last, and collecting among them is a tenth of its time.
    gc.set_threshold(100_000, 20, 100)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="handscore")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")


def _fail(message: str) -> None:
    print(f"handscore: {printable(message)}", file=sys.stderr)
    sys.exit(2)
