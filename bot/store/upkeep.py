"""Looking after the database file: its lock, its health, backups and restores."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.schema import UnusableDatabase, check_version, connect_writer
from bot.store.transaction import Transaction

SKIPPED_MATCH_NUMBERS = 1000
"""Matches made after a backup have left buttons behind, so a restore does not reuse their numbers."""


class InUse(UnusableDatabase):
    pass


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Locks the database against a second bot, which would post everything twice. The system frees it at any exit."""
    lock = FileLock(f"{path.resolve()}.lock", blocking=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InUse(f"Another Dealer is running on {path}. Stop it first, or choose another file with --db.") from None
    except OSError as error:
        raise UnusableDatabase(f"The database {path} cannot be opened: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            if not check_version(connection, path):
                raise UnusableDatabase(f"{path} is empty.")
            yield connection
    except sqlite3.Error as error:
        raise UnusableDatabase(f"The database {path} cannot be used: {error}.") from None


def _check_whole(connection: sqlite3.Connection, path: Path) -> None:
    if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise UnusableDatabase(f"{path} is damaged: {verdict}.")


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """Copies a database. The target appears only once it is whole, checked and on disk."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            _check_whole(copy, target)
            with copy:
                copy.execute("INSERT OR IGNORE INTO notes VALUES ('copied', ?)", (round(time.time() * 1000),))
        os.replace(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{target} cannot be written: {getattr(error, 'strerror', error)}.") from None
    finally:
        partial.unlink(missing_ok=True)


def back_up(path: Path, target: Path) -> None:
    if target.exists():
        raise UnusableDatabase(f"{target} already exists. Choose another name.")
    with _reading(path) as source:
        _copy(source, target)


def restore(backup: Path, path: Path) -> Path | None:
    """Returns where the database that was there has been put."""
    if backup.resolve() == path.resolve():
        raise UnusableDatabase(f"{backup} is the database itself.")
    staged, aside = path.with_name(f"{path.name}.restoring"), None
    with exclusively(path):
        with _reading(backup) as source:
            _copy(source, staged)
        with closing(connect_writer(staged)) as sql:
            # What was waiting when the backup was made may have been sent since, so the outbox is to look first.
            copied = "SELECT value FROM notes WHERE name = 'copied'"
            sql.execute(f"UPDATE outbox SET attempted = coalesce(attempted, ({copied})) WHERE state = 'waiting'")
            sql.execute("DELETE FROM notes WHERE name IN ('copied', 'commands')")
            sql.execute("UPDATE sqlite_sequence SET seq = seq + ?", (SKIPPED_MATCH_NUMBERS,))
        if path.exists():
            aside = path.with_name(f"{path.name}.replaced-{time.time_ns() // 1_000_000}")
        for ending in ("-wal", "-shm", ""):
            if (file := Path(f"{path}{ending}")).exists():
                file.rename(f"{aside}{ending}") if aside else file.unlink()
        os.replace(staged, path)
    return aside


@contextmanager
def erasing(path: Path) -> Iterator[Transaction]:
    """One transaction beside a running bot, after which what it deleted is gone from the file and from its log."""
    with _reading(path), closing(connect_writer(path)) as sql:
        sql.execute("BEGIN IMMEDIATE")
        yield Transaction(sql)
        sql.execute("COMMIT")
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@dataclass(frozen=True)
class Health:
    open_matches: list[tuple[int, int, int]]
    """The id, server and channel of each."""
    unsent: int
    free_bytes: int
    writable: bool


def examine(path: Path) -> Health:
    with _reading(path) as sql:
        _check_whole(sql, path)
        return Health(
            sql.execute("SELECT id, server, channel FROM matches WHERE status IN ('lobby', 'running')").fetchall(),
            sql.execute("SELECT count(*) FROM outbox WHERE state IN ('waiting', 'held')").fetchone()[0],
            shutil.disk_usage(path.parent).free,
            os.access(path, os.W_OK) and os.access(path.parent, os.W_OK),
        )
