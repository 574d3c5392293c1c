"""Where Discord is unkind about who may do what, and where. One bot serves all of these, each in a new server."""

from functools import partial

import pytest
import pytest_asyncio
from discord import Permissions

from bot.base.permissions import INVITED
from tests.bench import audit
from tests.standin import BotProcess, StandIn, waiting
from tests.standin.playing import Seating, latest, stored
from tests.standin.world import FORUM, PRIVATE_THREAD, THREAD, VOICE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group("places")]
until = partial(waiting.until, patience=30)
HOUR = 3_600_000


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with StandIn(rate_limits=False) as discord, BotProcess(discord, tmp_path_factory.mktemp("places")) as bot:
        yield bot


class Server:
    """One that gave Dealer what its invite asks for."""

    def __init__(self, bot):
        self.bot, self.discord, self.world = bot, bot.discord, bot.discord.world
        self.id = self.world.server()
        self.settings = self.world.servers[self.id]
        self.settings["permissions"] = Permissions(**dict.fromkeys(INVITED, True), connect=True).value
        self.hall = self.world.channel(self.id)

    def channel(self, *type, **fields):
        return self.world.channel(self.id, *type, **fields)

    async def seating(self, game="custom", players=2, channel=None):
        await self.discord.announce(self.id)
        return Seating(self.bot, game, players, channel or self.hall)

    async def season(self):
        return await (await self.seating("season", 4)).start()

    async def quiet(self):
        await until(lambda: not audit.unsent(self.bot))

    def dms(self, person):
        return self.world.dms(person).text

    def rooms(self, name):
        return [room for room in self.world.channels_of(self.id) if room.fields.get("name") == name]


@pytest.fixture
def server(bot, request):
    bot.log = ""
    yield Server(bot)
    assert request.node.get_closest_marker("faults") or "Traceback" not in bot.log, bot.log


async def test_a_hidden_room_is_not_taken_for_deleted(server):
    season = await server.season()
    assert "✅" in await season.hosts("room setup")
    (lounge,) = server.rooms("lounge")
    await server.discord.set_hidden(lounge, True)
    assert f"Dealer cannot see <#{lounge.id}>" in await season.hosts("room setup")
    assert f"Dealer cannot see <#{lounge.id}>" in await until(lambda: server.dms(season.host))
    assert server.rooms("lounge") == [lounge]

    planned, lounge.fields["permission_overwrites"] = lounge.fields["permission_overwrites"], []
    await server.discord.set_hidden(lounge, False)
    await until(lambda: lounge.fields["permission_overwrites"] == planned, "the room to be kept again")

    lounge.deleted = True
    assert "✅" in await season.hosts("room setup")
    assert len(server.rooms("lounge")) == 1


async def test_a_server_that_requires_2fa_is_named_as_the_cause(server):
    server.settings["needs_2fa"] = True
    answer = await (await server.season()).hosts("room setup")
    assert "two-factor" in answer and "role must be above" not in answer


async def test_a_denial_that_dealer_cannot_make_is_reported(server):
    powers = Permissions(add_reactions=True, create_public_threads=True).value
    server.settings["permissions"] &= ~powers
    server.settings["roles"]["5000000"] = {"id": "5000000", "name": "Fans", "permissions": str(powers), "position": 1}
    season = await server.season()
    assert "leave Add Reactions and Create Public Threads open" in await season.hosts("room setup")
    server.settings["permissions"] |= powers
    await server.discord.announce(server.id)
    assert "✅" in await season.hosts("room setup")
    everyone = next(
        rule for rule in server.rooms("lounge")[0].fields["permission_overwrites"] if rule["id"] == str(server.id)
    )
    assert int(everyone["deny"]) & powers == powers


async def test_a_private_thread_that_dealer_is_not_in(server):
    thread = server.channel(PRIVATE_THREAD, parent=server.hall.id)
    seating = await server.seating(channel=thread)
    mention = f"mention <@{server.world.bot['id']}> in it"
    assert mention in await seating.hosts("match create", game="custom")
    other = await (await server.seating()).open()
    assert mention in await other.hosts("host link", channel=thread, purpose="spectators")
    thread.joined = True
    await seating.open()
    await until(lambda: latest(thread, "Host: start"))
    thread.joined = False
    await seating.hosts("match start")
    await until(lambda: "mention Dealer there if it is a private thread" in server.dms(seating.host))


async def test_an_archived_thread_can_be_linked(server):
    thread = server.channel(THREAD, parent=server.hall.id, archived=True)
    seating = await (await server.seating()).start()
    assert "✅" in await seating.hosts("host link", channel=thread, purpose="spectators")
    await until(lambda: "are copied to" in thread.text)
    thread.deleted = True
    assert "is unlinked" in await seating.hosts("host link", channel=thread, purpose="unlink")


async def test_a_forum_takes_a_match_only_in_a_post(server):
    forum = server.channel(FORUM)
    seating = await (await server.seating(channel=server.channel(THREAD, parent=forum.id))).start()
    await until(lambda: "begins" in seating.channel.text)
    assert "one of a forum's posts" in await seating.hosts("host link", channel=forum, purpose="table")


async def test_a_voice_channels_chat_takes_a_match_if_dealer_may_connect(server):
    stage, booth = server.channel(VOICE, denied={"connect"}), server.channel(VOICE)
    seating = await server.seating(channel=stage)
    assert "Dealer needs Connect" in await seating.hosts("match create", game="custom")
    stage.denied.clear()
    await seating.start()
    await until(lambda: "begins" in stage.text)
    assert "✅" in await seating.hosts("host link", channel=booth, purpose="table")
    await until(lambda: "has moved here" in booth.text)


async def test_slow_mode_is_warned_of(server):
    seating = await server.seating(channel=server.channel(fields={"rate_limit_per_user": 30}))
    answer = await seating.hosts("match create", game="custom")
    assert "✅" in answer and "only once in 30 s" in answer


async def test_a_post_that_automod_blocks_is_held_until_the_rule_is_lifted(server):
    seating = await (await server.seating()).start()
    server.settings["blocked_words"].append("bananas")
    await seating.hosts("custom round", prompt="Who likes bananas?", deadline="10 min")
    await until(lambda: "exempt Dealer's role" in server.dms(seating.host))
    assert seating.look(lambda match: match.referee.clocks.paused) and "bananas" not in server.hall.text
    assert "AutoMod blocked it" in await seating.hosts("match status")
    server.settings["blocked_words"].clear()
    await seating.hosts("host resume")
    await until(lambda: "bananas" in server.hall.text and seating.shown("Round 1"))


async def test_a_player_in_a_time_out_plays_by_dm_and_the_host_is_told(server):
    seating = await (await server.seating("championship-edition", 1)).start()
    player = seating.people[0]
    server.settings["time_outs"][player["id"]] = server.world.now() + HOUR
    await seating.hosts("host advance")
    await until(lambda: "is in a time-out" in server.dms(seating.host) and seating.shown("Round 1"))
    await server.discord.dm(player, "peek 1 ghost points")
    await until(lambda: "has been asked" in server.dms(player))
    assert server.dms(seating.host).count("is in a time-out") == 1


async def test_dealer_in_a_time_out_says_so(server):
    seating = await (await server.seating()).open()
    await server.quiet()
    server.settings["time_outs"][server.world.bot["id"]] = server.world.now() + HOUR
    other = await server.seating(channel=server.channel())
    assert "Dealer is in a time-out" in await other.hosts("match create", game="custom")
    await seating.hosts("match start")
    await until(lambda: "Dealer is in a time-out" in server.dms(seating.host))


async def test_practice_where_no_thread_can_be_made_and_dms_are_closed_starts_nothing(server):
    seating = await server.seating(channel=server.channel(VOICE))
    server.world.dms(seating.host).denied.add("send_messages")
    assert "Your DMs are closed" in await seating.hosts("practice", game="monorail")
    with stored(server.bot.database) as store:
        assert store.matches.in_play_for(int(seating.host["id"])) == []
    seating.channel = server.hall
    assert "has started in <#" in await seating.hosts("practice", game="monorail")


async def test_a_quarantine_is_not_taken_for_closed_dms(server, monkeypatch):
    seating = await (await server.seating("championship-edition", 1)).open()
    monkeypatch.setattr(server.world, "quarantined", True)
    await seating.hosts("match start")
    await seating.hosts("host advance")
    await until(lambda: "flagged this bot" in server.hall.text)
    seating.channel = server.channel(VOICE)
    answer = await seating.hosts("practice", game="monorail")
    assert "flagged this bot" in answer and "DMs are closed" not in answer + server.hall.text


async def test_a_menu_from_which_nothing_need_be_chosen_is_taken(server):
    seating = await (await server.seating("truth-detector", None)).open()
    await server.quiet()
    tools = await (await server.discord.press(seating.host, latest(server.hall, "Host: tools"), "Host: tools")).reply()
    page = await (await server.discord.press(seating.host, tools, "Deal items")).reply()
    assert page["components"][0]["components"][0]["min_values"] == 0


@pytest.mark.faults
async def test_what_discord_py_cannot_route_or_read_is_answered(server):
    discord, seating = server.discord, await (await server.seating()).start()
    thread = server.channel(THREAD, parent=server.hall.id, archived=True)
    assert f"cannot use <#{thread.id}>" in await seating.hosts("room release", channel=thread)
    options = [{"name": "word", "type": 3}]
    server.world.commands.append({"id": "1", "name": "retired", "options": options})
    assert "That command has changed" in await seating.hosts("retired")
    for command, option in (("retired", "word"), ("host amend", "ruling")):
        typing = await discord.slash(seating.host, server.hall, command, typing=option, **{option: "a"})
        assert await typing.reply() == {"choices": []}
    stray = await discord.fill(seating.host, server.hall, "another program's", "")
    assert "not one that this Dealer knows" in (await stray.reply())["content"]
