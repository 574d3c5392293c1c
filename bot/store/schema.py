"""Opening a database file, and bringing it up to date."""

import sqlite3
from importlib.resources import files
from pathlib import Path

from engines.core import Refusal

APPLICATION_ID = int.from_bytes(b"DEAL")


class UnusableDatabase(Refusal):
    pass


def damaged(path: Path, how: str) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is damaged ({how.splitlines()[-1]}). Stop Dealer, and put a sound backup in place with "
        "`dealer restore FILE`, which keeps the damaged database too."
    )


def unusable(path: Path, error: sqlite3.Error) -> UnusableDatabase:
    if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(path, str(error))
    return UnusableDatabase(f"The database {path} cannot be used: {error}.")


def migrations() -> list[str]:
    found = (file for file in (files("bot.store") / "migrations").iterdir() if file.name.endswith(".sql"))
    return [file.read_text(encoding="utf-8") for file in sorted(found, key=lambda file: file.name)]


def connect_writer(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # It holds every match's secrets.
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"The database {path} cannot be opened: {error}.") from None
    try:
        version = check_version(connection, path)
        # WAL with FULL syncs the log on every commit; macOS reaches the disk itself only with fullfsync.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON"
        )
        for number, script in enumerate(migrations()[version:], start=version + 1):
            marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN IMMEDIATE; {script}; {marks} COMMIT;")
    except (sqlite3.Error, UnusableDatabase) as error:
        connection.close()
        if isinstance(error, UnusableDatabase):
            raise
        raise unusable(path, error) from None
    return connection


def connect_reader(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    # Only the writer may checkpoint: before 3.51.3, SQLite can corrupt a log that is checkpointed during a commit.
    connection.execute("PRAGMA query_only = ON")
    return connection


def check_version(connection: sqlite3.Connection, path: Path) -> int:
    """The number of migrations that the file has had. Refuses another program's file, or a later Dealer's."""
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise UnusableDatabase(f"{path} is not a Dealer database. Choose another file with --db.")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations()):
        raise UnusableDatabase(f"{path} was written by a later version of Dealer. Upgrade Dealer to open it.")
    return version
