"""What whoever runs the bot relies on, tried on real processes."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from engines.core.registry import installed_games
from engines.core.running.export import Export, verify
from tests.bench import audit
from tests.standin import BotProcess, StandIn, until
from tests.standin.playing import Seating, stored
from tests.standin.server import TOKEN
from tests.standin.world import THREAD

ASK = "peek 1 ghost points"


async def test_a_wrong_token_or_intent_gets_a_short_message(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    wrong = {"DISCORD_TOKEN": "wrong.token"}
    runs = [bot.command(command, **wrong) for command in ("run", "invite", "doctor")]
    for code, output in await asyncio.gather(*runs):
        assert code == 1 and "Reset Token" in output and "Traceback" not in output and "wrong.token" not in output
    code, output = await bot.command("run", DEALER_READ_CHAT="on")
    assert code == 1 and "Message Content Intent" in output and "Traceback" not in output


async def test_the_invite_asks_for_no_more_than_is_needed(discord, tmp_path):
    (tmp_path / ".env").write_text(f'\ufeffDISCORD_TOKEN = "Bot {TOKEN}"\r\n', encoding="utf-8")
    code, link = await BotProcess(discord, tmp_path).command("invite", DISCORD_TOKEN="")
    assert code == 0 and f"client_id={discord.world.bot['id']}" in link and "permissions=378225658960" in link


async def test_doctor(discord, bot, seating):
    code, output = await bot.command("doctor")
    assert code == 0 and "FAULT" not in output and "a Dealer running" in output and "can post in #table" in output
    discord.world.servers[discord.server]["permissions"] &= ~(1 << 28)
    code, output = await bot.command("doctor")
    assert code == 0 and "Manage Roles for `/room`" in output
    seating.channel.denied.add("attach_files")
    discord.world.servers[discord.server]["permissions"] &= ~(1 << 16)
    discord.world.skew = 30
    code, output = await bot.command("doctor")
    assert code == 1 and "Fans lacks Read Message History" in output and "#table lacks Attach Files" in output
    assert " s behind Discord's" in output
    (bot.folder / "damaged.db").write_bytes(b"not a database" * 100)
    assert "FAULT database" in (await bot.command("doctor", "--db", "damaged.db"))[1]


async def test_a_second_process_is_kept_out_until_the_first_dies(discord, bot):
    # Where the file system ignores case, as on Windows, that is already a second name for it.
    if not (alias := bot.folder / "DEALER.db").exists():
        alias.symlink_to(bot.database)
    code, output = await bot.command("run", "--db", "DEALER.db")
    assert code == 1 and "Another Dealer is running" in output and discord.gateway.identifies == 1
    await bot.kill()
    await bot.start()
    assert discord.gateway.identifies == 2


@pytest.mark.skipif(sys.platform == "win32", reason="there SIGTERM kills at once")
async def test_sigterm_finishes_what_is_in_hand(discord, bot, seating):
    await until(lambda: seating.look(lambda match: not match.referee.needs()))
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        interaction = await seating.submit(0, ASK)
        await until(lambda: interaction.first_response, "the press to be acknowledged")
        bot.send(signal.SIGTERM)
        await asyncio.sleep(0.2)
    assert "has been asked" in (await interaction.reply())["content"]
    assert await bot.kill(signal.SIGTERM) == 0 and "Traceback" not in bot.log and "Dealer has stopped" in bot.log
    assert discord.gateway.close_codes[-1] == 1000 and not (bot.folder / "dealer.db-wal").exists()
    await bot.start()
    await until(lambda: "asks you to pay" in discord.world.dms(seating.people[1]).text)


async def test_a_backup_made_while_running_is_restored(discord, bot, seating):
    guest = discord.world.dms(seating.people[1])
    discord.before = lambda call: (503, {"code": 0}, {}) if call.path.get("channel") == str(guest.id) else None
    await (await seating.submit(0, ASK)).reply()
    assert await bot.command("backup", "copy.db") == (0, "copy.db\n")
    discord.before, discord.rest.nonce_seconds = lambda call: None, 0
    await until(lambda: "asks you to pay" in guest.text)
    await (await seating.submit(0, "peek 2 garnets")).reply()
    assert "already exists" in (await bot.command("backup", "copy.db"))[1]
    assert "Another Dealer is running" in (await bot.command("restore", "copy.db"))[1]
    await bot.kill()
    (bot.folder / "half.db").write_bytes((bot.folder / "copy.db").read_bytes()[:50_000])
    assert (await bot.command("restore", "half.db"))[0] == 1 and seating.look(lambda match: match.past.garnets()) == {
        0: 8
    }
    assert (await bot.command("restore", "copy.db"))[0] == 0
    await bot.start()
    await until(lambda: not audit.unsent(bot))
    assert seating.look(lambda match: (match.past.garnets(), match.referee.view(1).me.asked)) == ({0: 10}, 2)
    assert guest.text.count("asks you to pay") == 1
    assert "Paid 3 garnets" in (await (await seating.submit(0, "peek 3 garnets")).reply())["content"]
    with stored(next(bot.folder.glob("dealer.db.replaced-*[0-9]"))) as store:
        assert store.ledger.balances(f"match:{seating.id}") == {0: 8}


async def test_erasing_a_person_and_a_server(discord, bot, seating):
    def traces(*needles):
        data = b"".join(file.read_bytes() for file in bot.folder.glob("dealer.db*")).lower()
        return [needle for needle in needles if needle.lower() in data]

    def needles(person):
        return person["id"].encode(), int(person["id"]).to_bytes(8), person["username"].encode()

    elsewhere = discord.world.channel(server := discord.world.server())
    await discord.gateway.dispatch("GUILD_CREATE", discord.world.guild(server), server)
    other = await Seating(bot, "championship-edition", 1, elsewhere).open()
    player = seating.people[0]
    code, output = await bot.command("erase", "person", player["id"], "--yes")
    assert code == 1 and f"match {seating.id}" in output and len(traces(*needles(player))) == 3
    await seating.hosts("host replace", player=player, substitute=discord.world.user("substitute"))
    await (
        await discord.press(
            seating.host,
            await (await discord.slash(seating.host, seating.channel, "host cancel")).reply(),
            "Cancel the match",
        )
    ).reply()
    await until(lambda: not audit.unsent(bot))
    assert (await bot.command("erase", "person", player["id"]))[0] == 1, "it must ask first"
    assert (await bot.command("erase", "person", player["id"], "--yes"))[0] == 0
    assert traces(*needles(player)) == []
    assert verify(Export.of(seating.look(lambda match: match.row.seed), seating.lines), installed_games())

    seed = seating.look(lambda match: match.row.seed).encode()
    assert (await bot.command("erase", "server", str(discord.server), "--yes"))[0] == 0
    assert (
        traces(seed, b"match:1", discord.server.to_bytes(8), *needles(seating.host), *needles(seating.people[1])) == []
    )
    assert "✅" in await other.hosts("match start")


async def test_the_log_holds_no_token_and_no_secret(discord, bot, seating):
    seed, maze = seating.look(lambda match: (match.row.seed, match.referee.view(0).maze))
    discord.before = lambda call: "reset" if "token" in call.path else None
    await seating.submit(0, "rrddlluu")
    await until(lambda: "reply was lost" in bot.log)
    discord.before = lambda call: None
    with closing(sqlite3.connect(bot.database)) as sql, sql:
        sql.execute("""UPDATE positions SET position = replace(position, '"rows":[', '"rows":7,"leak":[')""")
    assert "cannot read this match" in (await (await seating.submit(0, "rrddlluu")).reply())["content"]
    await until(lambda: "ValidationError" in bot.log)
    assert "referee.py" in bot.log
    for secret in (TOKEN, "interaction-token", seed, "rrddlluu", maze.rows[0][:10]):
        assert secret not in bot.log


async def test_two_shards(tmp_path):
    async with StandIn(shards=2) as discord, BotProcess(discord, tmp_path) as bot:
        channel = discord.world.channel(server := discord.world.server(1, 2))
        await discord.gateway.dispatch("GUILD_CREATE", discord.world.guild(server), server)
        seating = await Seating(bot, "championship-edition", 1, channel).start()
        await seating.hosts("host advance")
        await until(lambda: seating.shown("Round 1"))
        await discord.dm(seating.people[0], ASK)
        await until(lambda: "has been asked" in discord.world.dms(seating.people[0]).text)
        heard = [
            {'"t": "INTERACTION_CREATE"' in event for event in discord.gateway.sessions[shard].events}
            for shard in (0, 1)
        ]
        assert heard == [{False}, {False, True}]


async def test_a_match_goes_on_in_a_thread_that_archives_itself(discord, bot):
    thread = discord.world.channel(discord.server, THREAD, parent=discord.world.channel(discord.server).id)
    seating = await Seating(bot, "championship-edition", 1, thread).open()
    await until(lambda: not audit.unsent(bot))
    thread.archived = True
    await seating.hosts("match start")
    await until(lambda: "Pregame" in thread.text)
    assert ("PATCH", "/channels/{channel}/messages/{message}", 400, 50083) in discord.answers
    thread.locked = True
    await seating.hosts("host advance")
    await until(lambda: "cannot post in" in discord.world.dms(seating.host).text)


async def test_a_prompt_that_uses_up_the_rate_limit_counts_as_shown_at_once(discord, bot):
    """discord.py sleeps until the limit resets before it reports the message as sent."""
    seating = await Seating(bot, "championship-edition", 1).start()
    await until(lambda: not audit.unsent(bot))
    discord.limits.use_up(seating.channel, 3600, leaving=2)
    for person in seating.people:
        discord.world.dms(person).denied.add("send_messages")
    await seating.hosts("host advance")
    await until(lambda: seating.shown("Round 1"), patience=30)
    assert "has been asked" in (await (await seating.submit(0, ASK)).reply())["content"]
