"""Ways into a user's own files."""

from pathlib import Path
from typing import cast

from textual.app import App

from handscore.catalogue.bundled import bundled_folder
from handscore.catalogue.course import Course, bundled_course, open_course
from handscore.catalogue.exercise_files import load_exercise
from handscore.learning.learner import FILE
from handscore.tables.choices import Choices
from handscore.tui.tutor import Tutor


def open_path(app: Tutor, path: Path) -> None:
    """From the browser. Raises `InputError` if the path cannot be opened."""
    from handscore.catalogue.sources import TableFile, is_table
    from handscore.tui.files.table import Request, TableScreen

    if path.is_dir():
        app.open_course(_course_in(path))
    elif is_table(str(path)):
        cast(App[str], app).switch_screen(
            TableScreen(Request(TableFile(path, path.name), Choices(), browsed=True))
        )
    else:
        app.practise(app.learner.open(load_exercise(path), FILE))


def _course_in(folder: Path) -> Course:
    return bundled_course() if folder == bundled_folder() else open_course(folder)


def open_file(app: Tutor) -> None:
    app.open_files()
