"""A class's SQLite file. An entry is on the disk by the time that `append` returns."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from handscore.attempt.database import is_passing, version_and_tables
from handscore.question.errors import InputError
from handscore.teaching.room.entries import Entry, upgraded

JOURNAL_FORMAT = 2
_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (id INTEGER PRIMARY KEY, at REAL NOT NULL, entry TEXT NOT NULL);
PRAGMA user_version = {JOURNAL_FORMAT};
COMMIT;
"""
_DECODER = msgspec.json.Decoder(Entry)


def format_of(path: Path) -> int:
    """0 for a file that is in use, or is no class."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
        return version_and_tables(connection)[0]
    return 0


class NotSaved(InputError):
    """The disk refused an entry, so what it tells of has not happened."""


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.warning = ""
        """Why the last entry could not be saved, for the instructor."""
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            self._connection = sqlite3.connect(path, timeout=0, isolation_level=None)
        except sqlite3.Error as error:
            raise self._complaint(error) from error
        try:
            self._set_up()
        except sqlite3.Error as error:
            self.close()
            raise self._complaint(error) from error

    def _set_up(self) -> None:
        execute = self._connection.execute
        # The lock keeps a second process out, and lets WAL work without shared memory.
        execute("PRAGMA locking_mode = EXCLUSIVE")
        version, tables = version_and_tables(self._connection)
        if version > JOURNAL_FORMAT:
            self.close()
            raise InputError(
                f"{self.path} was written by a newer handscore. Upgrade to resume that class, "
                "or add --new to start another."
            )
        execute("PRAGMA journal_mode = WAL")
        execute("PRAGMA synchronous = FULL")
        self._connection.executescript("BEGIN IMMEDIATE; COMMIT;" if tables else _SCHEMA)

    def replay(self, apply: Callable[[Entry], None]) -> None:
        """Only a file that can be read to its end is taken on to this format."""
        try:
            rows = self._connection.execute("SELECT entry FROM entries ORDER BY id")
            for entry in upgraded(_DECODER.decode(text) for (text,) in rows):
                apply(entry)
            self._connection.execute(f"PRAGMA user_version = {JOURNAL_FORMAT}")
        except (sqlite3.Error, msgspec.DecodeError, InputError, LookupError) as error:
            raise self._complaint(error) from error

    def append(self, entry: Entry) -> None:
        row = (time.time(), msgspec.json.encode(entry).decode())
        try:
            self._connection.execute("INSERT INTO entries (at, entry) VALUES (?, ?)", row)
        except sqlite3.Error as error:
            self.warning = (
                f"Nothing can be saved to {self.path} ({error}). Free some space: students' "
                "answers wait in their browsers until then."
            )
            raise NotSaved(self.warning) from error
        self.warning = ""

    def close(self) -> None:
        self._connection.close()

    def _complaint(self, error: Exception) -> InputError:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            return InputError(
                "This class is running already, in another terminal. Stop that one, or add "
                "--new to run a second class beside it."
            )
        if isinstance(error, sqlite3.Error) and is_passing(error):
            return InputError(
                f"{self.path} cannot be written ({error}). Free some space, or set "
                "HANDSCORE_HOME to a folder that you can write to."
            )
        return InputError(
            f"{self.path} is damaged ({error}), and is left as it is. Add --new to start "
            "another class."
        )
