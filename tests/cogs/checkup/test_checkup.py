import asyncio
import re
from copy import deepcopy

import discord
import pytest
from simcord.http import router

from bot.base import permissions
from bot.base.clock import DiscordClock
from tests.support.rooms import Server


@pytest.fixture
async def server(table):
    """Dealer holds what its invite asks for, and nobody holds anything by @everyone."""
    server = Server(table)
    await server.empower(table.host, view_channel=True, send_messages=True, use_application_commands=True)
    server.backend.edit_role(server.guild.id, server.guild.id, {"permissions": 0})
    await server.let_dealer(**dict.fromkeys(discord.Permissions.VALID_FLAGS, False))
    await server.let_dealer(**dict.fromkeys(permissions.INVITED, True))
    assert table.bot.get_guild(server.guild.id).me.guild_permissions.value == invited()
    return server


def invited():
    return int(re.search(r"permissions=(\d+)", permissions.invite_link(1))[1])


def contents(server):
    """All that is on Discord, but for private replies."""
    backend, guild = server.backend, server.guild
    return deepcopy(
        {
            "channels": {id: channel for id, channel in backend.channels.items() if channel.guild_id},
            "roles": sorted(guild.roles),
            "holders": {user: member.role_ids for user, member in guild.members.items()},
            "messages": [id for each in backend.messages.values() for id, one in each.items() if not one.is_ephemeral],
        }
    )


async def on_record(table):
    return await table.bot.database.read(lambda store: store.samples.of(table.server.id))


def faults(report):
    return dict(re.findall(r"(?m)^⛔ \*\*(.+?)\*\*: (.*)", report.text))


def assert_same(server, before):
    now = contents(server)
    for channel in (*now["channels"].values(), *before["channels"].values()):
        channel.last_message_id, channel.message_count, channel.thread_members = None, 0, {}
    assert now == before


async def kill_at(table, monkeypatch, stops, *, done):
    """Runs `/checkup`, and ends the bot at the request that `stops` picks, before or after Discord acts on it.

    False if there was no such request.
    """
    dispatch, killed = router.dispatch, []

    def dying(backend, method, path, **parts):
        if killed or path.startswith(("/interactions", "/webhooks")) or not stops(method, path):
            return dispatch(backend, method, path, **parts)
        killed.append(path)
        if done:
            dispatch(backend, method, path, **parts)
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(router, "dispatch", dying)
        await table.host.actor.slash(table.channel, "checkup")
    return bool(killed)


async def test_it_passes_with_only_the_invites_permissions_and_leaves_nothing(table, server):
    before, since = contents(server), server.now
    report = await table.host.slash("checkup")
    assert report.text.startswith("## Check-up: all passed") and not re.search("⛔|➖", report.text)
    assert "8 MB went up" in report
    tried = {f"{each.method} {re.sub(r'[0-9]+', 'N', each.path)}" for each in server.backend.http_requests[since:]}
    assert tried >= {
        *(f"{method} /channels/N/messages" for method in ("GET", "POST")),
        *(f"{method} /channels/N/messages/N" for method in ("PATCH", "DELETE")),
        *(f"{method} /channels/N" for method in ("GET", "PATCH", "DELETE")),
        *(f"{method} /guilds/N/members/N/roles/N" for method in ("PUT", "DELETE")),
        *("POST /guilds/N/roles", "POST /guilds/N/channels", "POST /users/@me/channels"),
        *("POST /channels/N/threads", "PUT /channels/N/thread-members/N"),
    }
    assert_same(server, before)
    assert await on_record(table) == []


async def test_it_passes_in_a_thread_and_leaves_a_running_season_alone(table):
    server = Server(table)
    await server.furnish()
    thread = server.backend.create_thread(table.channel.id, "side", table.host.id)
    await table.env.settle()
    before = contents(server)
    for place in (server["stage"], type(table.channel)(table.env, table.server, thread)):
        assert "all passed" in await table.host.slash("checkup", where=place)
    assert_same(server, before)


@pytest.mark.parametrize("name", permissions.INVITED)
async def test_it_names_each_permission_that_is_taken_away(table, server, name):
    await server.let_dealer(**{name: False})
    before = contents(server)
    found = faults(await table.host.slash("checkup"))
    label = permissions.INVITED[name]
    assert found["Permissions in the server"] == f"Give Dealer's role {label} under Server Settings → Roles."
    for detail in found.values():
        assert set(re.findall("|".join(sorted(permissions.INVITED.values(), reverse=True)), detail)) == {label}
    assert_same(server, before)
    assert await on_record(table) == []


@pytest.mark.parametrize(
    ("name", "subject", "code"),
    [
        ("view_channel", "Posts", 50001),
        ("send_messages", "Posts", 50013),
        ("manage_roles", "Roles", 50013),
        ("manage_channels", "Rooms", 50013),
        ("create_private_threads", "Threads", 50013),
        ("send_messages_in_threads", "Threads", 50013),
    ],
)
async def test_a_refused_request_is_reported_with_discords_code(table, server, name, subject, code):
    await server.let_dealer(**{name: False})
    detail = faults(await table.host.slash("checkup"))[subject]
    assert f"code {code}" in detail and permissions.INVITED[name] in detail


@pytest.mark.parametrize("name", permissions.NEEDED)
async def test_it_tells_a_channels_denial_from_the_servers(table, server, name):
    shut = table.server.create_text_channel(
        "shut", overwrites={table.bot.user: discord.PermissionOverwrite(**{name: False})}
    )
    await table.env.settle()
    report = await table.host.slash("checkup", where=shut)
    cure = f"Allow Dealer {permissions.NEEDED[name]} under Edit Channel → Permissions."
    assert faults(report)["Permissions in this channel"] == cure
    assert "✅ **Permissions in the server**" in report and "✅ **Rooms**" in report


async def test_it_names_a_denial_that_dealer_cannot_set(table, server):
    await server.let_dealer(add_reactions=False)
    assert "Read-only rooms" not in faults(await table.host.slash("checkup"))
    table.server.create_role("Regulars", permissions=discord.Permissions(add_reactions=True))
    await table.env.settle()
    assert "members would keep Add Reactions" in faults(await table.host.slash("checkup"))["Read-only rooms"]


async def test_it_notices_a_seasons_role_above_its_own(table):
    server = Server(table)
    await server.furnish()
    player = next(role for role in server.guild.roles.values() if role.name.startswith("Player"))
    server.backend.edit_role(server.guild.id, player.id, {"position": 99})
    await table.env.settle()
    found = faults(await table.host.slash("checkup"))
    assert list(found) == ["Role order"] and "1 role" in found["Role order"] and "above" in found["Role order"]


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "subject", "cure"),
    [
        ("POST", "/guilds/*/roles", 403, 60003, "Roles", "for their own Discord account"),
        ("POST", "/guilds/*/channels", 403, 60003, "Rooms", "two-factor"),
        ("PUT", "/guilds/*/members/*", 403, 50013, "Roles", "above"),
        ("POST", "/guilds/*/channels", 400, 30013, "Rooms", "all the channels"),
        ("POST", "/channels/*/messages", 400, 200000, "Posts", "AutoMod"),
        ("PATCH", "/channels/*/messages/*", 503, 0, "Edits", "The fault is Discord's"),
        ("POST", "/channels/*/threads", 400, 987654, "Threads", "knows no cure"),
    ],
)
async def test_it_gives_the_cure_for_discords_code(table, server, method, path, status, code, subject, cure):
    before = contents(server)
    table.env.inject_error(method, path, status=status, code=code, message="Fans 123456789012345678")
    report = await table.host.slash("checkup")
    assert list(faults(report)) == [subject]
    assert f"code {code} (HTTP {status})" in faults(report)[subject] and cure in faults(report)[subject]
    assert not re.search(r"(?i)\d{7}|<[@#]|fans|main-match|\bhost\b", report.text)
    assert_same(server, before)


async def test_closed_dms_and_a_wrong_clock_are_faults(table, server, monkeypatch):
    table.host.close_dms()
    local = DiscordClock.local
    monkeypatch.setattr(DiscordClock, "local", staticmethod(lambda: local() + 90_000))
    found = faults(await table.host.slash("checkup"))
    assert list(found) == ["A DM to you", "The machine's clock"]
    assert "50007" in found["A DM to you"] and "90 s ahead of Discord's" in found["The machine's clock"]


async def test_permissions_that_discord_did_not_keep_are_noticed(table, server, monkeypatch):
    edit = server.backend.edit_channel
    monkeypatch.setattr(server.backend, "edit_channel", lambda id, changes, **_: edit(id, changes))
    assert list(faults(await table.host.slash("checkup"))) == ["A room's permissions"]


@pytest.mark.parametrize("done", [False, True])
async def test_nothing_is_left_wherever_it_is_killed(table, server, monkeypatch, done):
    monkeypatch.setattr("cogs.checkup.trial.LARGEST_MOVE", 100)
    await table.host.slash("checkup")
    before, littered = contents(server), 0
    for number in range(100):
        requests = iter(range(100))

        def stops(method, path, number=number, requests=requests):
            return method != "GET" and next(requests) == number

        if not await kill_at(table, monkeypatch, stops, done=done):
            break
        littered += bool(await on_record(table))
        await table.restart()
        assert_same(server, before)
        assert await on_record(table) == []
    assert littered == number > 20


@pytest.mark.parametrize("recorded", [False, True])
async def test_the_sweep_spares_copies_and_namesakes(table, server, monkeypatch, recorded):
    def stops(method, path):
        made = [channel for channel in server.channels if "checkup" in channel.name]
        return method != "GET" and len(made) == 1 + recorded

    assert await kill_at(table, monkeypatch, stops, done=True)
    room = next(channel for channel in server.channels if channel.topic)
    role = next(role for role in server.guild.roles.values() if "checkup" in role.name)
    copies = {table.server.create_text_channel(room.name, topic=room.topic).id, table.server.create_role(role.name).id}
    quote = await table.host.actor.send(table.channel, table.posts.messages[0].content)
    await table.restart()
    left = {*server.guild.channel_ids, *server.guild.roles}
    assert copies <= left and not {room.id, room.parent_id, role.id} & left
    assert [message.id for message in table.channel.history() if not message.flags.ephemeral] == [quote.id]


async def test_what_a_repeated_request_made_twice_is_removed(table, server, monkeypatch):
    dispatch, before = router.dispatch, contents(server)

    def repeating(backend, method, path, **parts):
        if method == "POST" and path.startswith("/guilds"):
            dispatch(backend, method, path, **parts)
        return dispatch(backend, method, path, **parts)

    monkeypatch.setattr(router, "dispatch", repeating)
    assert "all passed" in await table.host.slash("checkup")
    assert sum(each.method == "POST" for each in server.changes()) == 6
    assert_same(server, before)


async def test_a_post_that_dealer_cannot_look_for_stays_on_record(table, server, monkeypatch):
    assert await kill_at(table, monkeypatch, lambda method, path: method == "POST", done=True)
    await server.let_dealer(read_message_history=False)
    await table.restart()
    assert table.posts.messages
    await server.let_dealer(read_message_history=True)
    await table.wait(hours=6, seconds=1)
    assert not table.posts.messages and await on_record(table) == []


async def test_what_cannot_be_removed_is_reported_and_removed_later(table, server):
    before = contents(server)
    table.env.inject_error("DELETE", f"/guilds/{server.guild.id}/roles/*", status=503)
    assert "1 thing could not be removed" in faults(await table.host.slash("checkup"))["Clearing up"]
    assert any("checkup" in name for name in server.role_names)
    await table.wait(hours=6, seconds=1)
    assert_same(server, before)


async def test_two_at_once_do_not_sweep_each_other(table, server):
    async with table.env.at_once():
        results = [await table.host.actor.slash(table.channel, "checkup") for _ in range(2)]
    assert "all passed" in results[0].response.content and "already running" in results[1].response.content


async def test_the_menu_and_the_form_work_across_a_restart(table, server):
    report = await table.host.slash("checkup")
    form = await table.host.press("Try a form", on=report)
    await table.restart()
    assert "✅ **Menus**" in await table.host.choose("Choose this", on=report)
    sent = await table.host.actor.submit_modal(form.result, {"blank0": "@everyone", "files": [("a.txt", b"a")]})
    assert sent.response.content == "✅ **Forms**: 9 characters and 1 file arrived."
