"""Making the rooms: in one step, through faults and crashes, and inside Discord's caps."""

import asyncio
from collections import Counter

import discord
import pytest

from tests.support.seasons import eliminate, in_season

ROOMS = sorted(
    ["main-match", "Season 1", "announcements", "lounge", "stage", "arena", "spectators"]
    + ["Season 1 submissions", "Season 1 confessionals"]
    + [f"{name}-{kind}" for name in ("ann", "bob", "cho") for kind in ("submissions", "confessional")]
)
ROLES = [f"{part} (season 1)" for part in ("Eliminated", "Guest", "Player", "Spectator", "Trusted spectator")]


def assert_whole(table, server):
    assert server.names == ROOMS
    assert [name for name in server.role_names if "season" in name] == ROLES
    assert server.chart(table.players, ["ann-submissions"]) == {"ann-submissions": "w - -"}
    assert server.parts(table.cho) == {"Player"}
    assert len(table.posts_in(server["ann-submissions"]).messages) == 1


async def test_one_command_makes_everything_and_a_second_makes_nothing(table, server):
    await server.furnish(3)
    assert_whole(table, server)
    setup, channel = await in_season(table, lambda season: (season.setup, season.row.channel))
    assert [channel, setup.stage, setup.arena, setup.spectators, setup.chairs[1].room] == [
        server[name].id for name in ("announcements", "stage", "arena", "spectators", "bob-submissions")
    ]
    since = server.now
    await table.restart()
    assert server.changes(since) == []
    await table.host.slash("room setup")
    assert {request.method for request in server.changes(since)} == {"PUT"}, "only the roles are given again"


async def test_rooms_made_at_sign_up_follow_the_start(table, server):
    await server.empower(table.host)
    await table.host.slash("season create")
    await table.dev.slash("season join")
    assert "at the start" in await table.host.slash("room setup")
    table.players = [table.ann, table.bob, table.cho]
    for member in table.players:
        await member.press("Join", on=table.posts_in(server["announcements"]))
    await table.host.slash("season remove", player=table.dev)
    assert server.chart((table.ann, table.dev), ["lounge"]) == {"lounge": "w -"}
    assert "when the season starts" in await table.ann.slash("room pair", player=table.bob)
    assert "✅" in await table.host.slash("season start")
    assert_whole(table, server)
    assert "Match 2" in table.posts_in(server["stage"])


async def test_making_rooms_takes_more_than_creating_a_season(table, server):
    await table.host.slash("season create")
    assert "needs Manage Channels, or the host role" in await table.host.slash("room setup")
    await server.empower(table.ann)
    assert "Only a host" in await table.ann.slash("room setup")
    assert server.changes() == []


async def test_setup_warns_of_a_player_from_whom_nothing_can_be_hidden(table, server):
    await server.begin(3)
    await server.empower(table.bob, administrator=True)
    assert f"⚠ <@{table.bob.id}> can see every room" in await table.host.slash("room setup")


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/guilds/*/channels"),
        ("POST", "/guilds/*/roles"),
        ("PATCH", "/channels/*[0-9]"),
        ("PATCH", "/guilds/*/roles/*"),
        ("PUT", "/guilds/*/members/*/roles/*"),
    ],
)
@pytest.mark.parametrize("restart", [False, True])
async def test_setup_goes_on_after_discord_fails(table, server, method, path, restart):
    await server.begin(3)
    table.env.inject_error(method, path, status=503, times=None)
    assert "carries on by itself" in await table.host.slash("room setup")
    server.backend.faults.clear()
    await (table.restart() if restart else table.wait(seconds=2))
    assert_whole(table, server)


def after_making(monkeypatch, table, number, mishap):
    """Runs `mishap` between Discord's making of the nth channel or role and Dealer's hearing of it."""
    request, made = table.bot.http.request, Counter()

    async def unlucky(route, **parts):
        answer = await request(route, **parts)
        if route.method == "POST" and route.path.endswith(("/channels", "/roles")) and "guilds" in route.path:
            made["so far"] += 1
            if made["so far"] == number:
                return await mishap(lambda: request(route, **parts))
        return answer

    monkeypatch.setattr(table.bot.http, "request", unlucky)


NUMBERS = {"a role": 2, "a category": 6, "the lounge": 8, "a player's room": 13}


@pytest.mark.parametrize("number", NUMBERS.values(), ids=NUMBERS)
async def test_a_crash_between_making_and_recording_doubles_nothing(table, server, monkeypatch, number):
    async def die(again):
        raise asyncio.CancelledError

    await server.begin(3)
    after_making(monkeypatch, table, number, die)
    await table.host.slash("room setup")
    assert len([request for request in server.changes() if request.method == "POST"]) == number
    await table.restart()
    assert_whole(table, server)


@pytest.mark.parametrize("number", NUMBERS.values(), ids=NUMBERS)
async def test_a_request_that_discord_py_repeats_doubles_nothing(table, server, monkeypatch, number):
    await server.begin(3)
    after_making(monkeypatch, table, number, lambda again: again())
    assert "✅" in await table.host.slash("room setup")
    assert_whole(table, server)


async def test_a_strangers_namesakes_and_copies_are_left_alone(table, server):
    await server.begin(3)
    table.env.inject_error("POST", "/guilds/*/roles", status=503)
    await table.host.slash("room setup")
    theirs = [
        table.server.create_text_channel("lounge"),
        table.server.create_category("Season 1"),
        table.server.create_role("Player (season 1)"),
    ]
    await table.restart()
    ours = next(channel for channel in server.channels if channel.name == "ann-submissions")
    theirs.append(table.server.create_text_channel("ann-submissions", topic=ours.topic))
    await eliminate(table, table.ann)
    assert server.names == sorted([*ROOMS, "lounge", "Season 1", "ann-submissions"])
    for thing in (*theirs, table.channel, table.server.default_role):
        assert not any(request.path.endswith(f"/{thing.id}") for request in server.changes())


async def test_an_elimination_survives_a_fault_and_a_crash(table, server):
    await server.furnish()
    await table.ann.slash("room pair", player=table.bob)
    await table.cho.slash("room pair", player=table.bob)
    table.env.inject_error("PATCH", f"/channels/{server['ann-and-bob'].id}", status=503, times=None)
    await eliminate(table, table.bob)
    assert [server.access(table.bob, room) for room in ("ann-and-bob", "cho-and-bob")] == ["w", "-"]
    await table.wait(minutes=10)
    assert table.host.dms.text.count("some rooms are out of date") == 1
    server.backend.faults.clear()
    await table.restart()
    assert server.access(table.bob, "ann-and-bob") == "-"
    assert "⚠" not in await table.host.slash("room list")


async def test_no_secret_goes_to_a_room_that_the_old_player_can_still_read(table, server):
    sub = table.kim
    await server.furnish()
    room = server["bob-submissions"]
    table.env.inject_error("PATCH", f"/channels/{room.id}", status=503, times=None)
    await table.host.slash("season replace", player=table.bob, substitute=sub)
    assert await in_season(table, lambda season: season.setup.rooms()[sub.id]) is None
    server.backend.faults.clear()
    await table.wait(minutes=1)
    assert await in_season(table, lambda season: season.setup.rooms()[sub.id]) == room.id


async def test_a_missing_permission_is_named_and_the_work_resumes_when_it_is_given(table, server):
    await server.begin()
    await server.let_dealer(manage_channels=False, manage_roles=False)
    assert "needs Manage Channels and Manage Roles" in await table.host.slash("room setup")
    assert server.changes() == []
    await server.let_dealer(manage_channels=True, manage_roles=True)
    await table.host.slash("room setup")
    await server.let_dealer(manage_roles=False)
    await eliminate(table, table.bob)
    assert table.host.dms.text.count("needs Manage Roles to keep rooms") == 1
    await server.let_dealer(manage_roles=True)
    assert (server.access(table.bob, "lounge"), server.parts(table.bob)) == ("r", {"Eliminated"})


async def test_dealer_grants_nothing_that_it_does_not_hold(table, server):
    await server.begin(3)
    await server.let_dealer(create_private_threads=False)
    await table.host.slash("room setup")
    touched = [rule.allow | rule.deny for channel in server.channels for rule in channel.overwrites]
    assert {discord.Permissions(bits).create_private_threads for bits in touched} == {False}


async def test_a_player_who_has_left_the_server_holds_nothing_up(table, server):
    await server.begin(3)
    table.server.remove_member(table.bob.actor)
    assert "✅" in await table.host.slash("room setup")
    assert server.names == ROOMS


async def test_what_is_deleted_by_hand_stays_deleted_until_it_is_asked_for(table, server):
    await server.furnish(3)
    await table.ann.slash("room pair", player=table.bob)
    for name in ("stage", "ann-submissions", "ann-and-bob", "Season 1 chats"):
        server.backend.delete_channel(server[name].id)
    server.backend.delete_role(server.guild.id, table.server.roles["Player (season 1)"].id)
    await table.env.settle()
    assert server.names == [name for name in ROOMS if name not in ("stage", "ann-submissions")]
    assert await in_season(table, lambda season: (season.setup.stage, season.setup.chairs[0].room)) == (None, None)
    await table.host.slash("room setup")
    assert_whole(table, server)
    assert await in_season(table, lambda season: season.setup.stage) == server["stage"].id
    await table.ann.slash("room pair", player=table.bob)
    assert server.access(table.bob, "ann-and-bob") == "w"


def fill(server, channels, category=None):
    for number in range(channels):
        server.backend.create_channel(server.guild.id, f"old-{number}", parent_id=category, announce=False)


async def test_setup_is_refused_unless_every_channel_fits(table, server):
    await server.begin(3)
    fill(server, 500 - len(ROOMS) + 1)
    refusal = await table.host.slash("room setup")
    assert "needs 14 more channels, but this server has 487 of the 500" in refusal and "first delete 1;" in refusal
    await table.restart()
    assert server.changes() == []
    server.backend.delete_channel(server["old-0"].id)
    assert "✅" in await table.host.slash("room setup")
    assert len(server.channels) == 500
    assert "needs 2 more channels" in await table.ann.slash("room pair", player=table.bob)
    assert len(server.channels) == 500


async def test_setup_is_refused_unless_every_role_fits(table, server):
    await server.begin(3)
    while len(server.guild.roles) < 246:
        server.backend.create_role(server.guild.id, "old", position=0)
    assert "needs 5 more roles, but this server has 246 of the 250" in await table.host.slash("room setup")
    assert server.changes() == []


async def test_a_full_category_spills_into_another(table, server):
    await server.furnish()
    await table.ann.slash("room pair", player=table.bob)
    fill(server, 48, category=server["Season 1 chats"].id)
    for other in (table.cho, table.dev):
        await table.ann.slash("room pair", player=other)
    sizes = Counter(channel.parent_id for channel in server.channels)
    assert [sizes[channel.id] for channel in server.channels if channel.name == "Season 1 chats"] == [50, 1]


async def test_a_guest_waits_for_space_and_the_host_is_told(table, server):
    await server.furnish(4, main_games="1 championship-edition")
    fill(server, 498 - len(server.channels))
    await server.bring(table.gus, table.ann)
    assert "needs 3 more channels" in table.host.dms and len(server.channels) == 498
    server.backend.delete_channel(server["cho-confessional"].id)
    await table.env.settle()
    assert (server.access(table.gus, "ann-and-gus"), len(server.channels)) == ("w", 500)


async def test_the_host_is_told_when_discord_forbids_a_players_request(table, server):
    await server.furnish()
    table.env.inject_error("POST", "/guilds/*/channels", status=403, code=50013, times=None)
    assert "The host has been told why" in await table.ann.slash("room pair", player=table.bob)
    since = server.now
    await table.wait(hours=1)
    assert server.changes(since) == [], "refused requests count towards a ban"
    assert table.host.dms.text.count("Discord does not let Dealer make a room") == 1
    server.backend.faults.clear()
    assert "✅" in await table.host.slash("room setup")
    assert server.access(table.bob, "ann-and-bob") == "w"
