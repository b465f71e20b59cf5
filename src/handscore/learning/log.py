"""The append-only answer log. Whatever is wrong with its file, the learner can still practise."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from handscore.attempt import database

Statement = tuple[str, Sequence[Any]]


class AnswerLog:
    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or database.data_folder()) / "progress.sqlite"
        self.warning = ""
        """Why answers are not being saved, for the learner to read."""
        self._unsaved: list[Statement] = []
        self._sound: bool | None = None
        self.abandoned = False
        try:
            self._connection = database.connect(self.path)
        except database.NewerDatabase:
            self._abandon("was written by a newer handscore", "Upgrade handscore to use it")
        except OSError as error:
            self._abandon(f"cannot be written ({error.strerror})", _ELSEWHERE)
        except sqlite3.Error as error:
            if database.is_passing(error):
                self._abandon(f"cannot be written ({error})", _ELSEWHERE)
            else:
                self.give_up_as_damaged()

    def verify(self) -> None:
        """Check the file ahead of the first write, which would otherwise wait for it."""
        if self._sound is None:
            with suppress(sqlite3.Error):
                self._sound = database.is_sound(self.path)

    def read(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._connection.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            self._report(error)
            return []

    def write(self, *statements: Statement) -> None:
        """Commit all of the statements or none. What cannot be written now goes with the next."""
        self._unsaved += statements
        self.verify()
        if self._sound is False:
            self.give_up_as_damaged()
        try:
            with self._connection:
                for statement in self._unsaved:
                    self._connection.execute(*statement)
        except sqlite3.Error as error:
            self._report(error)
        else:
            self._unsaved.clear()
            if not self.abandoned:
                self.warning = ""

    @property
    def is_behind(self) -> bool:
        """Whether something is still waiting to be written, so that reading would miss it."""
        return bool(self._unsaved)

    @property
    def others_writes(self) -> object:
        """Changes whenever another window has written."""
        return self.read("PRAGMA data_version")

    def value(self, name: str) -> str:
        rows = self.read("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else ""

    def set(self, name: str, value: str) -> None:
        self.write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value)))

    def give_up_as_damaged(self) -> None:
        self._abandon("is damaged, and is left as it is", "Move it away to start afresh")

    def _report(self, error: sqlite3.Error) -> None:
        if database.is_passing(error):
            self._warn(f"cannot be written ({error})", _ELSEWHERE)
        else:
            self.give_up_as_damaged()

    def _abandon(self, problem: str, way_out: str) -> None:
        """Leave the file alone from now on, and keep this run's answers in memory."""
        self._connection = database.in_memory()
        self._sound = self.abandoned = True
        self._warn(problem, way_out)

    def _warn(self, problem: str, way_out: str) -> None:
        self.warning = (
            f"Progress is not being saved: {self.path} {problem}. {way_out}. "
            "You can still practise."
        )


_ELSEWHERE = "Free some space, or set HANDSCORE_HOME to a folder that you can write to"
