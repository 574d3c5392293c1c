import pytest
from simcord.backend import serializers

from bot.base.clock import DiscordClock
from bot.cli import erasure
from tests.support.table import Member

DAY = 24


@pytest.fixture(autouse=True)
async def a_match(table):
    await table.start("monorail", turn_time="2h")


async def kept(table):
    return await table.bot.database.read(lambda store: table.server.id in store.matches.servers())


async def remove(table):
    table.env.backend.remove_guild(table.server.id)
    await table.env.settle()


async def emit(table, event, payload):
    table.env.backend.emit(event, payload)
    await table.env.settle()


@pytest.mark.parametrize("offline", [False, True])
async def test_a_servers_data_goes_thirty_days_after_a_removal(table, offline):
    await (table.restart(meanwhile=lambda: remove(table)) if offline else remove(table))
    await table.wait(hours=10 * DAY)
    await table.restart(hours=16)
    await table.wait(hours=20 * DAY - 17)
    assert await kept(table)
    await table.wait(hours=13)
    assert not await kept(table) and erasure.left_to_erase(table.database) == []
    assert "You have no seat" in await table.ann.dm("me")


async def test_coming_back_starts_the_count_again(table):
    backend, asking = table.env.backend, ("GET", f"/guilds/{table.server.id}")
    table.env.inject_error(*asking, status=404, code=10004, times=None)
    await emit(table, "GUILD_DELETE", {"id": str(table.server.id)})
    await table.wait(hours=29 * DAY)
    await emit(table, "GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(table.server.id)))
    await emit(table, "GUILD_DELETE", {"id": str(table.server.id)})
    await table.wait(hours=29 * DAY)
    assert await kept(table)
    await table.wait(hours=2 * DAY)
    assert not await kept(table)


async def test_an_outage_never_counts_even_if_discord_disowns_the_server(table):
    table.env.inject_error("GET", f"/guilds/{table.server.id}", status=404, code=10004, times=None)
    await emit(table, "GUILD_DELETE", {"id": str(table.server.id), "unavailable": True})
    await table.wait(hours=40 * DAY)
    assert await kept(table)


@pytest.mark.parametrize("status", [None, 503, 404])
async def test_a_server_that_only_the_gateway_leaves_out_is_kept(table, status):
    if status:
        table.env.inject_error("GET", f"/guilds/{table.server.id}", status=status, times=None)
    await emit(table, "GUILD_DELETE", {"id": str(table.server.id)})
    await table.wait(hours=40 * DAY)
    assert not table.bot.guilds and await kept(table)


async def test_another_application_erases_nothing_and_the_doctor_says_so(table):
    async def change_token():
        table.env.backend.application_id += 1
        await remove(table)

    await table.restart(meanwhile=change_token)
    await table.wait(hours=40 * DAY)
    assert await kept(table)
    assert [f"dealer erase server {table.server.id}" in each for each in erasure.left_to_erase(table.database)] == [
        True
    ]


async def test_a_jump_of_the_clock_counts_for_nothing(table, monkeypatch):
    await remove(table)
    await table.wait(hours=DAY)
    local = DiscordClock.local
    monkeypatch.setattr(DiscordClock, "local", staticmethod(lambda: local() + 400 * DAY * 3_600_000))
    await table.wait(hours=28 * DAY)
    assert await kept(table)
    await table.wait(hours=2 * DAY)
    assert not await kept(table)


async def test_erasing_a_server_spares_what_its_host_is_owed_by_another(table):
    other = table.env.create_guild("Rivals")
    channel, host = other.create_text_channel("abroad"), Member(table, other.add_member(table.host.actor.user))
    people = [Member(table, other.add_member(table.env.create_user(name))) for name in ("yan", "zoe")]
    await table.start("monorail", host=host, where=channel, people=people)
    table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013)
    await host.slash("host pause", where=channel)

    def letters(store):
        return store.letters.sql.execute("SELECT id FROM outbox WHERE match = 2 AND route = 'host'").fetchall()

    before = await table.bot.database.read(letters)
    erasure.erase_server(table.database, table.server.id)
    assert before and await table.bot.database.read(letters) == before
