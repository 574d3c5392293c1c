"""Looking after the database file: its lock, its health, backups and restores."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from glob import escape
from pathlib import Path

from filelock import FileLock, Timeout

from bot.base.clock import stamp_of
from bot.store.schema import UnusableDatabase, check_version, connect_writer, damaged, unusable
from bot.store.transaction import Transaction
from engines.core import Refusal

SKIPPED_MATCH_NUMBERS = 1000
"""Matches made after a backup have left buttons behind, so a restore does not reuse their numbers."""
BACKUP_DAYS = 7
READERS_PATIENCE = 1000
"""Milliseconds that an erasure waits for readers to let go of the log. The bot cannot save meanwhile."""


class InUse(UnusableDatabase):
    pass


class NotOverwritten(Refusal):
    """An erasure is committed, but what it deleted can still be found in the files."""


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
        raise unusable(path, error) from None


def _check_whole(connection: sqlite3.Connection, path: Path, how: str = "integrity_check") -> None:
    try:
        verdict = connection.execute(f"PRAGMA {how}(1)").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise damaged(path, verdict)


def require_whole(path: Path) -> None:
    """Refuses to go on with a damaged database, in which players would meet faults one by one."""
    try:
        with closing(connect_writer(path)) as connection:
            _check_whole(connection, path, "quick_check")
    except UnusableDatabase as refusal:
        if whole := [file for file in _daily_backups(path) if ".partial" not in file.name]:
            raise UnusableDatabase(f"{refusal} The latest daily backup is {whole[-1]}") from None
        raise


def _copy(source: sqlite3.Connection, target: Path, copied: int) -> None:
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
                copy.execute("INSERT OR IGNORE INTO notes VALUES ('copied', ?)", (copied,))
        os.replace(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{target} cannot be written: {getattr(error, 'strerror', error)}.") from None
    finally:
        partial.unlink(missing_ok=True)


def back_up(path: Path, target: Path) -> None:
    if target.exists():
        raise UnusableDatabase(f"{target} already exists. Choose another name.")
    with _reading(path) as source:
        _check_whole(source, path, "quick_check")
        _copy(source, target, round(time.time() * 1000))


def _daily_backup(path: Path, day: date) -> Path:
    return path.parent / "backups" / f"{path.stem}-{day}{path.suffix}"


def _daily_backups(path: Path) -> list[Path]:
    """Oldest first, with whatever a kill left of an unfinished one. Other files in the folder are not Dealer's."""
    ours = re.compile(rf"{re.escape(path.stem)}-\d{{4}}-\d\d-\d\d{re.escape(path.suffix)}(\.partial(-\w+)?)?")
    return sorted(file for file in path.parent.glob("backups/*") if ours.fullmatch(file.name))


def rotate_backups(path: Path, today: date, *, make: bool = True) -> Path | None:
    """Deletes the daily backups that are a week old, and makes and returns today's if there is none.

    The last whole one stays until today's is made, so a fault that stops the copying never leaves the folder empty.
    """
    target, files = _daily_backup(path, today), _daily_backups(path)
    week = {_daily_backup(path, today + timedelta(days)) for days in range(1 - BACKUP_DAYS, 2)}
    due = make and target not in files
    last = [file for file in files if due and ".partial" not in file.name][-1:]
    for file in set(files) - week - set(last):
        file.unlink()
    if not due:
        return None
    target.parent.mkdir(mode=0o700, exist_ok=True)
    if shutil.disk_usage(target.parent).free < 2 * path.stat().st_size:
        raise UnusableDatabase(f"{target} would leave too little room on the disk. Make room.")
    back_up(path, target)
    for file in set(last) - week:
        file.unlink()
    return target


def copies(path: Path) -> list[Path]:
    """Lists what holds a database's past beside it: daily backups, what restores set aside, and Litestream's files."""
    name = escape(path.name)
    others = [*path.parent.glob(f"{name}.replaced-*"), *path.parent.glob(f".{name}-litestream")]
    return _daily_backups(path) + sorted(others)


def restore(backup: Path, path: Path) -> Path | None:
    """Returns where the database that was there has been put."""
    if backup.resolve() == path.resolve():
        raise UnusableDatabase(f"{backup} is the database itself.")
    staged, aside = path.with_name(f"{path.name}.restoring"), None
    with exclusively(path):
        with _reading(backup) as source:
            _check_whole(source, backup, "quick_check")
            # A replica does not say when it was copied, but that was after its last input.
            _copy(source, staged, stamp_of(Transaction(source).directory.last_input()))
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
    """One transaction beside a running bot, after which what it deleted is gone from the file and from its log.

    Raises `NotOverwritten`, after the commit, if a reader keeps the log from being emptied.
    """
    with _reading(path), closing(connect_writer(path)) as sql:
        sql.execute("BEGIN IMMEDIATE")
        yield Transaction(sql)
        sql.execute("COMMIT")
        sql.execute(f"PRAGMA busy_timeout = {READERS_PATIENCE}")
        blocked, _, _ = sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if blocked:
            raise NotOverwritten(
                f"The records are deleted, but their text is still in the files of {path}, because another program "
                "is reading them, such as Litestream or a backup. Stop that or let it finish, and run this again."
            )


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
