"""The answer log's SQLite file: its schema, and opening it without ever harming it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

SCHEMA_VERSION = 1
_BUSY_SECONDS = 3
_APPEND_ONLY = "".join(
    f"CREATE TRIGGER IF NOT EXISTS {table}_no_{verb} BEFORE {verb} ON {table} "
    "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;"
    for table in ("sittings", "events")
    for verb in ("update", "delete")
)
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sittings (
    id TEXT PRIMARY KEY, source TEXT NOT NULL, exercise_id TEXT NOT NULL, title TEXT NOT NULL,
    fingerprint TEXT NOT NULL, expose TEXT NOT NULL, support TEXT NOT NULL, exercise TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS events (
    id INTEGER PRIMARY KEY, sitting TEXT NOT NULL REFERENCES sittings, at REAL NOT NULL,
    action TEXT NOT NULL, blank TEXT NOT NULL, text TEXT NOT NULL, verdict TEXT NOT NULL,
    mistakes TEXT NOT NULL, feedback TEXT NOT NULL, skill TEXT NOT NULL, evidence TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS events_by_sitting ON events (sitting);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
{_APPEND_ONLY}
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class NewerDatabase(Exception):
    pass


def data_folder() -> Path:
    if home := os.environ.get("HANDSCORE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("handscore", appauthor=False)


def connect(path: Path) -> sqlite3.Connection:
    """Open the log, or create it. The default journal works on network drives; WAL does not."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS)
    try:
        version, tables = version_and_tables(connection)
        if version > SCHEMA_VERSION:
            raise NewerDatabase
        if version < 1 and tables:
            raise sqlite3.DatabaseError("it is some other program's database")
        if not tables:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def version_and_tables(connection: sqlite3.Connection) -> tuple[int, int]:
    """In one query, since another process may be creating the schema."""
    query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    version, tables = connection.execute(query).fetchone()
    return version, tables


def in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    connection.executescript(_SCHEMA)
    return connection


def is_sound(path: Path) -> bool:
    """Read every page, on a connection of its own so that any thread may ask."""
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as connection:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if is_passing(error):
            raise
        return False


def is_passing(error: sqlite3.Error) -> bool:
    """A lock, a full disk or a lack of permission, as opposed to damage."""
    return getattr(error, "sqlite_errorname", "").startswith(
        ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
    )
