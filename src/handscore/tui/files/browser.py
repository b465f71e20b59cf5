"""Choosing a file by its path or by walking to it, or pasting a matrix in its place."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.filesize import decimal
from textual import events
from textual.app import ComposeResult

from handscore.catalogue.course import bundled_course, in_name_order, is_toml, open_course
from handscore.catalogue.exercise_files import load_exercise
from handscore.catalogue.sources import PASTED, TABLE_ENDINGS, TableFile, is_pasted_table, is_table
from handscore.kinds.shared.bundled import bundled_folder
from handscore.learning.learner import FILE
from handscore.question.errors import InputError
from handscore.question.text import one_line
from handscore.tables.choices import Choices
from handscore.tui.commands import Command
from handscore.tui.drawing.lines import Drawing, Line, Span, gap, wrapped
from handscore.tui.drawing.lists import choice_row
from handscore.tui.drawing.palette import style
from handscore.tui.editor import Editor
from handscore.tui.files.table import Request, TableScreen
from handscore.tui.pane import LEAPS, Pane, snug
from handscore.tui.screen import TutorScreen

_MOST_SHOWN = 300
_INVITATION = (
    "Choose predictions, an exercise, a setting or a folder of lessons, or type a path. Or paste a "
    "matrix as Python, R or Weka printed it, a report, or the counts: TP=16 FP=4 FN=9 TN=31."
)


@dataclass(frozen=True)
class _Listed:
    name: str
    remark: str
    path: Path | None
    """None stands for what is typed, as a table."""
    enters: bool = False


class BrowserScreen(TutorScreen[None]):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._editor = folder, Editor()
        self._entries: list[_Listed] = []
        self._listing: tuple[Path, list[Path]] | None = None
        self._at, self._complaint = 0, ""
        self._list = Pane(self._draw_list, self.picked)
        self._list.follow(lambda target: target == self._at)

    def heading(self) -> tuple[str, Line]:
        place = one_line(str(Path(*self._folder.parts[-2:])))
        return "Open your own data", [Span(place, style(self.palette.muted))]

    def body(self) -> ComposeResult:
        self._search()
        yield snug(Pane(self._draw_typed))
        yield self._list

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "open", lambda: self.picked(self._at))
        yield Command("↑↓", "choose", lambda: self.other_key("down", ""))
        yield Command("←", "folder above", lambda: self._enter(self._folder.parent))

    def escape(self) -> Command:
        return Command("esc", "back", self.leave)

    def other_key(self, key: str, character: str) -> None:
        if key in LEAPS:
            self._at = max(0, min(len(self._entries) - 1, self._at + LEAPS[key]))
        elif key == "left" and not self._editor.text:
            self._enter(self._folder.parent)
        elif self._editor.press(key, character):
            self._search()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if is_pasted_table(event.text):
            self._open_table(TableFile(event.text, PASTED))
            return
        self._editor.insert(event.text.strip())
        self._search()
        self.redraw()

    def picked(self, target: Any) -> None:
        if isinstance(target, int) and self._entries:
            try:
                self._open(self._entries[target])
            except (InputError, OSError) as error:
                self._complaint = one_line(str(error))
        super().picked(target)

    def _open(self, entry: _Listed) -> None:
        path, tutor = entry.path, self.tutor
        if path is None:
            self._open_table(TableFile(self._editor.text, PASTED))
        elif entry.enters:
            self._enter(path)
        elif path.is_dir():
            tutor.open_course(bundled_course() if path == bundled_folder() else open_course(path))
        elif is_table(str(path)):
            self._open_table(TableFile(path, path.name))
        else:
            tutor.practise(tutor.learner.open(load_exercise(path), FILE))

    def _open_table(self, table: TableFile) -> None:
        folder = table.source.parent if isinstance(table.source, Path) else self._folder
        request = Request(table, Choices(), back=lambda: BrowserScreen(folder))
        self.app.switch_screen(TableScreen(request))

    def _enter(self, folder: Path) -> None:
        self._folder, self._editor = Path(os.path.abspath(folder)), Editor()
        self._search()

    def _search(self) -> None:
        # A file dropped on a terminal arrives in quotes, or with its spaces escaped.
        typed = self._editor.text.strip().strip("'\"").replace("\\ ", " ")
        inside, part = os.path.split(os.path.expanduser(typed))
        self._at, self._complaint = 0, ""
        try:
            self._entries = self._matching(self._folder / inside, part)
        except OSError as error:
            self._entries, self._complaint = [], f"{error.strerror}: {one_line(inside)}"
        if not self._entries and is_pasted_table(self._editor.text):
            self._entries = [_Listed("Read this as a confusion matrix", "", None)]

    def _matching(self, folder: Path, part: str) -> list[_Listed]:
        if not self._listing or self._listing[0] != folder:
            self._listing = folder, in_name_order(list(folder.iterdir()))
        paths = self._listing[1]
        exact = [folder / part] if part and os.path.exists(folder / part) else []
        found = [path for path in paths if part.casefold() in path.name.casefold()]
        openable = (p for p in found if p.suffix.lower() in TABLE_ENDINGS or is_toml(p))
        files = [path for path in openable if os.path.isfile(path)][:_MOST_SHOWN]
        folders = [path for path in found[: 10 * _MOST_SHOWN] if os.path.isdir(path)]
        entries = [_entry(path) for path in dict.fromkeys([*exact, *files, *folders])]
        if part:
            return entries
        if any(map(_is_exercise, files)) or any(map(_is_lesson, folders[:50])):
            entries.insert(0, _Listed("Open this folder as a course", "lessons", folder))
        if self.tutor.course is not bundled_course():
            entries.append(_Listed("Back to the bundled course", "lessons", bundled_folder()))
        return [*entries, _Listed("..", "folder above", folder / "..", enters=True)]

    def _draw_typed(self, width: int, _: int) -> Drawing:
        palette = self.palette
        look = style(palette.bad if self._complaint else palette.muted)
        said = wrapped([Span(self._complaint or _INVITATION, look)], width, gap(2))[:6]
        return Drawing([[], *said, [], self._editor.entry(palette, width), []])

    def _draw_list(self, width: int, _: int) -> Drawing:
        rows = [
            choice_row(self.palette, entry.name, entry.remark, index, self._at, width)
            for index, entry in enumerate(self._entries)
        ]
        return Drawing(rows or [[Span("  Nothing here has that name.", style(self.palette.muted))]])


def _entry(path: Path) -> _Listed:
    name = one_line(path.name)
    if os.path.isdir(path):
        return _Listed(name + os.sep, "folder", path, enters=True)
    return _Listed(name, "exercise" if is_toml(path) else decimal(path.stat().st_size), path)


def _is_exercise(path: Path) -> bool:
    return is_toml(path) and path.name != "pyproject.toml"


def _is_lesson(folder: Path) -> bool:
    return os.access(folder, os.R_OK | os.X_OK) and any(map(_is_exercise, folder.glob("*.toml")))
