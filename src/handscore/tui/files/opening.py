"""Ways into a user's own files."""

from pathlib import Path
from typing import TYPE_CHECKING

from handscore.catalogue.bundled import bundled_folder
from handscore.catalogue.course import Course, bundled_course, open_course
from handscore.catalogue.exercise_files import load_exercise
from handscore.learning.learner import FILE
from handscore.tables.choices import Choices

if TYPE_CHECKING:
    from handscore.tui.app import TutorApp


def open_file(app: "TutorApp") -> None:
    from handscore.tui.files.browser import BrowserScreen

    app.push_screen(BrowserScreen(Path.cwd()))


def open_path(app: "TutorApp", path: Path) -> None:
    """From the browser. Raises `InputError` if the path cannot be opened."""
    from handscore.catalogue.sources import TableFile, is_table
    from handscore.tui.files.table import Request, TableScreen
    from handscore.tui.practice.play import PlayScreen

    if path.is_dir():
        app.course = _course_in(path)
        app.go_home()
    elif is_table(str(path)):
        app.switch_screen(TableScreen(Request(TableFile(path, path.name), Choices(), browsed=True)))
    else:
        app.switch_screen(PlayScreen(app.learner.open(load_exercise(path), FILE)))


def _course_in(folder: Path) -> Course:
    return bundled_course() if folder == bundled_folder() else open_course(folder)
