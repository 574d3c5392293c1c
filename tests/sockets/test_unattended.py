"""A bot that nobody watches: its backups, its health, its restarts, and a replicator beside it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.cli.service import is_healthy
from tests.bench import audit
from tests.standin import BotProcess, StandIn, until
from tests.standin.playing import stored

ASK = "peek 1 ghost points"


@pytest.fixture
async def discord(request):
    """Its parameter is how many seconds Discord's clock is ahead of this machine's."""
    async with StandIn(skew=getattr(request, "param", 0)) as discord:
        yield discord


def backups(bot):
    return sorted(bot.folder.glob("backups/*.db"))


async def test_a_damaged_database_is_refused_and_the_daily_backup_mends_it(discord, bot, seating):
    (first,) = await until(lambda: backups(bot))
    await bot.kill()
    first.rename(stale := first.with_name("dealer-2020-01-01.db"))
    await bot.start()
    (latest,) = await until(lambda: not stale.exists() and backups(bot))
    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as sql:
        (page,) = sql.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'log'").fetchone()
    with bot.database.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(bytes(4096))
    code, output = await bot.command("run")
    assert code == 1 and "is damaged" in output and "`dealer restore FILE`" in output and "Traceback" not in output
    assert output.endswith(f"{latest}\n") and discord.gateway.identifies == 2
    assert (await bot.command("restore", str(latest)))[0] == 0
    await bot.start()
    assert "has been asked" in (await (await seating.submit(0, ASK)).reply())["content"]


async def test_health_follows_the_connection(discord, tmp_path):
    async with BotProcess(discord, tmp_path, DEALER_BACKUPS="off") as bot:
        await until(lambda: is_healthy(bot.database))
        assert await bot.command("health") == (0, "Dealer is hosting.\n")
        discord.gateway.blocked = True
        discord.gateway.drop(resumable=True)
        await until(lambda: not is_healthy(bot.database))
        assert (await bot.command("health"))[0] == 1 and backups(bot) == []


async def test_a_restart_that_comes_too_soon_waits(discord, tmp_path):
    async with BotProcess(discord, tmp_path, DEALER_RESTART_GAP="3600") as bot:
        await bot.kill()
        calls = len(discord.answers)
        await bot.start(wait=False)
        await until(lambda: "before it logs in" in bot.log)
        await asyncio.sleep(1)
        assert discord.gateway.identifies == 1 and "/users/@me" not in [call[1] for call in discord.answers[calls:]]
        assert bot.log.count("The database is") == 1
        await bot.kill()
        bot.variables["DEALER_RESTART_GAP"] = "2"
        await bot.start()


async def test_an_erasure_that_a_reader_holds_up_says_so(discord, bot, seating):
    def on_disk():
        return any(seed in file.read_bytes() for file in bot.folder.glob("dealer.db*") if file.suffix in files)

    seed, files = seating.look(lambda match: match.row.seed).encode(), (".db", ".db-wal")
    erase = ("erase", "server", str(discord.server), "--yes")
    (backup,) = await until(lambda: backups(bot))
    with stored(bot.database) as store:
        assert store.matches.get(seating.id)
        code, output = await bot.command(*erase)
        assert code == 1 and "still in the files" in output and "Erased" not in output and str(backup) in output
        assert on_disk()
    code, output = await bot.command(*erase)
    assert code == 0 and "after 7 days" in output and str(backup) in output and not on_disk()


@pytest.mark.parametrize("discord", [-3600], indirect=True)
async def test_a_replica_restored_an_hour_later_sends_nothing_twice(discord, bot, seating):
    guest = discord.world.dms(seating.people[1])
    discord.before = lambda call: (503, {"code": 0}, {}) if call.path.get("channel") == str(guest.id) else None
    await (await seating.submit(0, ASK)).reply()
    with closing(sqlite3.connect(bot.database)) as live, closing(sqlite3.connect(bot.folder / "replica.db")) as replica:
        live.backup(replica)
        # The replica ends just before the message was first tried.
        with replica:
            assert replica.execute("UPDATE outbox SET attempted = NULL WHERE state = 'waiting'").rowcount
    discord.before, discord.rest.nonce_seconds = lambda call: None, 0
    await until(lambda: "asks you to pay" in guest.text)
    await bot.kill()
    assert (await bot.command("restore", "replica.db"))[0] == 0
    await bot.start()
    await until(lambda: not audit.unsent(bot))
    assert guest.text.count("asks you to pay") == 1
