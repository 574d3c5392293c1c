import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import Database, UnusableDatabase
from engines.core.nouns import Transfer


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "new folder" / "dealer.db")
    await database.open()
    yield database
    await database.close()


async def test_commits_and_checkpoints_are_synced(database):
    def pragmas(store):
        return [store.ledger.sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]

    assert await database.write(pragmas) == ["wal", 2]


async def test_the_log_is_checkpointed_by_the_writer_alone(database, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **how):
        connection = connect(*arguments, **how)
        connection.set_trace_callback(lambda sql: statements.append((connection, sql[:40])))
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    await database.open()
    for number in range(40):
        await database.write(lambda store, name=str(number): store.directory.set_note(name, "x" * 200_000))
    writer = await database.write(lambda store: store.directory.sql)
    assert database.path.stat().st_size > 2_000_000
    assert not [sql for connection, sql in statements if "checkpoint" in sql and connection is not writer]


async def test_a_stalled_read_lets_the_loop_go_on(database):
    disk = threading.Event()
    asyncio.get_running_loop().call_soon(disk.set)
    assert await database.read(lambda store: disk.wait(30))


async def test_a_quick_read_does_not_overtake_a_stalled_one(database):
    disk, order = threading.Event(), []

    async def stalled():
        order.append(await database.read(lambda store: disk.wait(30) and "stalled"))

    async def quick():
        disk.set()
        order.append(await database.read(lambda store: "quick"))

    await asyncio.gather(stalled(), quick())
    assert order == ["stalled", "quick"]


async def test_those_who_wait_for_a_reply_hear_of_a_commit_first(database):
    heard = []
    jobs = {unhurried: database.write(lambda store: None, unhurried=unhurried) for unhurried in (True, False)}
    for unhurried, job in jobs.items():
        job.add_done_callback(lambda _, unhurried=unhurried: heard.append(unhurried))
    await asyncio.gather(*jobs.values())
    assert heard == [False, True]


async def test_jobs_that_share_a_commit_succeed_and_fail_alone(database):
    def job(number):
        def work(store):
            store.directory.set_note(str(number), "kept")
            if number % 3 == 0:
                raise ValueError

        return work

    results = await asyncio.gather(*(database.write(job(number)) for number in range(200)), return_exceptions=True)
    kept = await database.read(lambda store: [store.directory.note(str(number)) for number in range(200)])
    assert (
        [result is None for result in results] == [note == "kept" for note in kept] == [n % 3 > 0 for n in range(200)]
    )


async def test_a_job_that_fails_does_not_wait_for_the_others_commit(database):
    disk = threading.Event()
    failing, slow = database.write(lambda store: 1 / 0), database.write(lambda store: disk.wait(30))
    with pytest.raises(ZeroDivisionError):
        await failing
    disk.set()
    assert await slow


async def test_a_cancelled_caller_still_wakes_the_outbox(database):
    woken = []
    database.on_commit = lambda changes: woken.extend(changes.targets)
    database.write(lambda store: store.changes.targets.add(7)).cancel()
    await database.write(lambda store: None)
    assert woken == [7]


async def test_a_balance_cannot_go_negative(database):
    def pay(amount):
        return database.write(
            lambda store: store.ledger.record("purse", Transfer(seat=0, amount=amount, reason="x"), None, 0)
        )

    await pay(2)
    with pytest.raises(sqlite3.IntegrityError):
        await pay(-3)
    assert await database.read(lambda store: store.ledger.balances("purse")) == {0: 2}


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("CREATE TABLE recipes (name)", "not a Dealer database"),
        (f"PRAGMA application_id = {int.from_bytes(b'DEAL')}; PRAGMA user_version = 999", "later version"),
    ],
)
async def test_a_foreign_database_is_left_alone(tmp_path, script, reason):
    with closing(sqlite3.connect(path := tmp_path / "other.db")) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=reason):
        await Database(path).open()
    assert path.read_bytes() == before
