import re
import sqlite3
from contextlib import closing

import discord

from bot.cli import erasure
from tests.support.seasons import in_season, open_match


async def cancel_season(table):
    asked = await table.host.slash("season cancel")
    assert "cancelled" in await table.host.press(asked.buttons[0], on=asked)


async def hand_over(table, channel, purpose, **players):
    question = await table.host.slash("room adopt", channel=channel, purpose=purpose, **players)
    return await table.host.press("Adopt the channel", on=question)


async def test_adoption_waits_for_a_yes_from_a_host_who_still_has_the_right(table, server):
    await server.furnish(4)
    hall, asked = table.server.create_text_channel("hall"), server.now
    question = await table.host.slash("room adopt", channel=hall, purpose="alliance", players="Ann, Bob, Dev")
    assert "for Ann, Bob and Dev?" in question and "replace its permissions" in question
    assert not server.changes(asked) and server.access(table.cho, hall) == "w"
    server.backend.remove_member_role(server.guild.id, table.host.id, table.server.roles["Staff"].id)
    assert "you need Manage Permissions" in await table.host.press("Adopt the channel", on=question)
    await server.empower(table.host)
    assert "✅" in await table.host.press("Adopt the channel", on=question)
    assert server.chart([table.ann, table.bob, table.cho], ["hall"]) == {"hall": "w w -"}


async def test_adopted_rooms_are_kept_like_the_others_and_never_deleted(table, server):
    host = table.host
    await server.begin()
    shelf = table.server.create_category("By hand")
    hall, desk, den = (table.server.create_text_channel(name, category=shelf) for name in ("hall", "desk", "den"))
    assert "✅" in await hand_over(table, hall, "lounge")
    assert "✅" in await hand_over(table, desk, "submissions", players="Ann")
    assert "✅" in await hand_over(table, den, "pair", players="Ann, Bob")
    assert server.changes() == []
    await host.slash("room setup")
    assert not {"lounge", "ann-submissions"} & set(server.names)
    chart = {"hall": "w w w -", "desk": "w - - -", "den": "w w - -"}
    assert server.chart((table.ann, table.bob, table.cho, table.jon), chart) == chart
    assert f"<#{den.id}>" in await table.bob.slash("room pair", player=table.ann)
    assert await in_season(table, lambda season: season.setup.chairs[0].room) == desk.id

    table.server.create_text_channel("notes", category=server["Season 1"])
    assert "not over" in await host.slash("room delete")
    await cancel_season(table)
    assert "Only a host" in await table.ann.slash("room delete")
    asked = await host.slash("room delete")
    assert "the 11 rooms and 5 roles" in asked
    table.env.inject_error("DELETE", f"/channels/{server['bob-submissions'].id}", status=503)
    await host.press("Delete the rooms", on=asked)
    await table.restart()
    assert server.names == ["By hand", "Season 1", "den", "desk", "hall", "main-match", "notes"]
    assert not [name for name in server.role_names if "season" in name]
    assert {channel.parent_id for channel in server.channels if channel.name in chart} == {shelf.id}


async def test_adopting_in_place_of_a_room_and_releasing(table, server):
    await server.furnish()
    desk = table.server.create_text_channel("desk")
    await hand_over(table, desk, "submissions", players="Ann")
    chart = {"desk": "w -", "ann-submissions": "r -"}
    assert server.chart((table.ann, table.bob), chart) == chart
    assert await table.look(lambda match: match.setup.rooms()[table.ann.id], await open_match(table)) == desk.id
    assert "not a room that this season has adopted" in await table.host.slash("room release", channel=server["lounge"])
    assert "✅" in await table.host.slash("room release", channel=desk)
    since = server.now
    await table.host.slash("season replace", player=table.ann, substitute=table.kim)
    assert server.access(table.kim, "desk") == "-"
    await table.host.slash("room setup")
    assert server.access(table.kim, "kim-submissions") == "w"
    assert not any(str(desk.id) in request.path for request in server.changes(since))


async def test_the_seasons_own_channel_can_be_its_announcements(table, server):
    await server.begin()
    assert "in use by match" in await table.host.slash("room adopt", channel=table.channel, purpose="spectators")
    assert "✅" in await hand_over(table, table.channel, "announcements")
    await table.host.slash("room setup")
    assert "announcements" not in server.names
    assert server.chart((table.ann, table.jon), ["main-match"]) == {"main-match": "w r"}, "match 2 is played here"
    await table.host.slash("season result", ranking="Ann, Bob, Cho, Dev")
    assert server.access(table.ann, "main-match") == "r"


async def test_what_cannot_be_adopted(table, server):
    host = table.host
    await server.furnish([host, table.ann, table.bob])
    spare = table.server.create_text_channel("spare")
    barred = discord.PermissionOverwrite(manage_roles=False)
    staff = table.server.create_text_channel("staff", overwrites={host.actor: barred})
    locked = table.server.create_text_channel("locked", overwrites={table.server.me: barred})
    since = server.now

    async def adopt(channel, purpose="lounge", by=host, **players):
        return await by.slash("room adopt", channel=channel, purpose=purpose, **players)

    assert "Only a host" in await adopt(spare, by=table.ann)
    assert "you need Manage Permissions" in await adopt(staff)
    assert "Dealer needs Manage Roles" in await adopt(locked)
    assert "already one of" in await adopt(server["arena"])
    assert "leave `players` out" in await adopt(spare, players="Ann")
    assert "Name two players" in await adopt(spare, "pair", players="Ann")
    assert "Another host can" in await adopt(spare, "submissions", players="Ann")
    assert server.changes(since) == []


async def test_a_channel_that_the_host_linked_stays_in_use(table, server):
    await server.furnish()
    elsewhere = table.server.create_text_channel("elsewhere")
    assert "✅" in await table.host.slash("host link", channel=elsewhere, purpose="table", match=1)
    await table.host.slash("room setup")
    assert await in_season(table, lambda season: season.row.channel) == elsewhere.id


async def test_an_archive_is_read_only_and_keeps_its_secrets(table, server):
    await server.furnish()
    await table.ann.slash("room pair", player=table.bob)
    await table.hal.slash("room watch")
    assert "not over" in await table.host.slash("room archive")
    await cancel_season(table)
    assert "✅" in await table.host.slash("season create")
    assert "no season 2 here" in await table.host.slash("room archive", season=2)
    assert "✅" in await table.host.slash("room archive", season=1)
    chart = {"lounge": "r r r r", "ann-and-bob": "r - - r", "ann-submissions": "r - - r", "spectators": "- - r r"}
    assert server.chart((table.ann, table.cho, table.hal, table.host), chart) == chart
    since = server.now
    await table.restart()
    assert not any("/guilds/" in request.path for request in server.backend.http_requests[since:])


async def test_erasure_covers_the_rooms(table, server):
    guest, fan, player = table.member("wanderer"), table.hal, table.member("longshot")
    await server.furnish([table.ann, table.bob, table.cho, player], main_games="1 championship-edition")
    await server.bring(guest, table.ann)
    await fan.slash("room watch")
    await cancel_season(table)

    def stored():
        with closing(sqlite3.connect(table.database)) as sql:
            return "\n".join(sql.iterdump())

    traces = [str(guest.id), "wanderer", str(fan.id), str(player.id), "longshot"]
    assert [trace for trace in traces if trace in stored()] == traces
    for member in (guest, fan, player):
        erasure.erase_person(table.database, member.id)
    assert [trace for trace in traces if trace in stored()] == []
    assert "✅" in await table.host.slash("room archive")
    erasure.erase_server(table.database, table.server.id)
    assert not re.search(r'INSERT INTO "(layouts|rooms|spectators|role_holders)"', stored())
