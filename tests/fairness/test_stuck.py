"""Nothing holds a channel, a season or a person for ever."""

import pytest
from click.testing import CliRunner
from simcord.backend import serializers

from bot.cli import dealer
from bot.store import UnusableDatabase
from bot.store.upkeep import back_up, require_whole
from tests.support.seasons import enter, in_season, start_season


async def status(table, match=1):
    return await table.look(lambda found: found.row.status, match)


@pytest.mark.parametrize("game", ["custom", "season"])
async def test_a_manager_lists_and_cancels_a_lobby_whose_host_and_channel_are_gone(table, game):
    gone = table.server.create_text_channel("gone")
    await table.ann.slash("match create", where=gone, game=game)
    table.server.remove_member(table.ann.actor)
    table.env.backend.delete_channel(gone.id)
    assert "Match 1" not in await table.bob.slash("match list")
    assert "❌" in await table.bob.slash("host cancel", match=1)
    assert "Match 1" in await table.host.slash("match list")
    assert "❌" in await table.host.slash("match status", match=1)
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel", match=1))
    assert await status(table) == "cancelled"


@pytest.mark.parametrize(("loss", "days"), [("host", 2), ("channel", 2), ("interest", 31)])
async def test_a_dead_lobby_lapses_and_a_live_one_does_not(table, loss, days):
    dead, timed = table.server.create_text_channel("dead"), table.server.create_text_channel("timed")
    await table.ann.slash("match create", where=dead, game="season")
    await table.bob.slash("match create", game="custom")
    await table.cho.slash("match create", where=timed, game="custom")
    await table.cho.slash("match start", where=timed, at="in 60 days")
    if loss == "host":
        table.server.remove_member(table.ann.actor)
    elif loss == "channel":
        table.env.backend.delete_channel(dead.id)
    await table.wait(hours=12 * days)
    await table.dev.slash("match join")
    await table.wait(hours=12 * days)
    assert [await status(table, match) for match in (1, 2, 3)] == ["cancelled", "lobby", "lobby"]


@pytest.mark.parametrize("outage", [False, True])
async def test_the_matches_of_a_server_that_is_lost_are_parked_until_it_is_back(table, outage):
    await table.start("monorail", turn_time="2h")
    backend, mover = table.env.backend, await table.look(lambda match: match.referee.clocks.open[0].deadline.seats[0])
    backend.emit("GUILD_DELETE", {"id": str(table.server.id), **({"unavailable": True} if outage else {})})
    await table.env.settle()
    assert "goes on when Dealer is back there" in await table.ann.dm("impossible")
    assert "✅" in await table.ann.slash("practice", where="dm", game="monorail")
    await table.wait(hours=50)
    assert await status(table) == "running" and not table.host.dms.messages
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(table.server.id)))
    await table.env.settle()
    await table.wait(seconds=5)
    assert "is reopened for 6 h" in table.posts
    assert "❌" not in await table.seats[mover].submit(await table.random_move(table.seats[mover]))
    await table.wait(hours=3)
    assert await status(table) == "finished"


async def test_a_removal_while_dealer_is_offline_parks_the_matches(table):
    await table.start("monorail", turn_time="2h")

    async def remove():
        table.env.backend.remove_guild(table.server.id)

    await table.restart(meanwhile=remove)
    await table.wait(hours=50)
    assert await status(table) == "running" and "has left" not in table.host.dms
    assert table.bot.matches.absent == {table.server.id}


async def test_a_dm_sent_while_dealer_was_down_is_answered_though_its_match_has_ended(table):
    await table.start("monorail")
    await table.bob.press("Resign", on=await table.bob.slash("match resign"))
    await table.restart(hours=50, meanwhile=lambda: table.ann.actor.user.send_dm("impossible"))
    assert "This match is over" in table.ann.dms
    await table.restart()
    assert table.ann.dms.text.count("This match is over") == 1


async def test_a_host_names_the_match_and_is_told_which_one_changed(table):
    await start_season(table, [table.host, table.bob, table.cho, table.dev], death_games="1 monorail")
    arena = table.server.create_text_channel("arena")
    await table.bot.matches.change(1, None, lambda season: setattr(season.setup, "arena", arena.id))
    await enter(table, table.host, table.dev, table.cho, table.bob)
    await table.host.slash("season override", player=table.dev)
    assert "Match 3 has started" in await table.host.slash("match start", match=3)
    answer = await table.host.slash("host pause")
    assert "Paused the season" in answer and "add `match:3`" in answer and "paused the season" in table.posts
    assert "Resumed the season" in await table.host.slash("host resume")
    for command, options in {
        "host deadline": {"when": "in 2h"},
        "host amend": {"ruling": "Be kind"},
        "host pause": {},
        "host resume": {},
        "host replace": {"player": table.bob, "substitute": table.eve},
        "host advance": {},
    }.items():
        answer = await table.host.slash(command, match=3, **options)
        assert "✅" in answer and f"Monorail, match 3 in <#{arena.id}>" in answer
    assert await in_season(table, lambda season: season.referee.clocks.paused) is None


def test_every_host_command_can_name_its_match(table):
    for command in table.bot.tree.get_command("host").commands:
        assert command.get_parameter("match"), command.name


async def test_a_damaged_database_is_named_with_its_cure(table, tmp_path):
    await table.start("custom", 2)
    back_up(table.database, sound := tmp_path / "sound.db")
    data = sound.read_bytes()
    require_whole(sound)
    for page in range(1, len(data) // 4096, 7):
        (damaged := tmp_path / f"{page}.db").write_bytes(data[: 4096 * page] + bytes(4096) + data[4096 * (page + 1) :])
        with pytest.raises(UnusableDatabase, match=rf"{page}\.db is damaged.*`dealer restore FILE`"):
            require_whole(damaged)
        answer = CliRunner().invoke(dealer, ["backup", str(tmp_path / "copy.db"), "--db", str(damaged)])
        assert answer.exit_code == 1 and f"{damaged} is damaged" in answer.stderr
