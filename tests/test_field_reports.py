"""Kinds of fault that other game bots shipped."""

import os
import threading
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import psutil
import pytest
from discord import app_commands

from bot.base.command_caps import breaches
from bot.delivery import drawing
from bot.kit.canvas import Canvas, drawable
from bot.kit.words import escape
from tests.support.mazes import GAME, LONG, MEETS, MISSES, RING, SHORT, round_one, upload


async def due(table):
    return await table.look(lambda match: match.referee.clocks.open[0].due)


async def path_of(table, member):
    return (await table.view(member)).me.path


async def test_the_process_dies_after_two_of_three_sealed_submissions(table):
    await round_one(table)
    await table.ann.submit(SHORT)
    await table.cho.dm(MEETS)
    deadline = await due(table)
    await table.restart(hours=1)
    assert (await path_of(table, table.ann), await path_of(table, table.cho), await due(table)) == (
        SHORT,
        MEETS,
        deadline,
    )
    await table.wait(hours=23, seconds=1)
    assert "Round 1: your run" in table.ann.dms


async def test_it_comes_back_30_hours_late(table):
    await round_one(table)
    await table.restart(hours=24 + 30, meanwhile=lambda: table.ann.actor.user.send_dm(SHORT))
    assert "Round 1 is reopened for 6 h" in table.posts and "has closed" not in table.posts
    assert "Round 1: submitted" in table.ann.dms and "✅" in await table.bob.submit(LONG)
    await table.wait(hours=6, seconds=1)
    assert table.posts.text.count("has closed") == 1 and "## Round 2" in table.prompt
    assert await due(table) - table.bot.clock.now() == pytest.approx(24 * 3600_000, abs=2000)
    assert (await table.view(table.ann)).me.figures.time == 596


async def test_a_submission_stamped_1_ms_after_the_close(table):
    await round_one(table)
    await table.wait(hours=24)
    assert "✅" in await table.bob.submit(SHORT)
    await table.wait(seconds=0.001)
    assert "Too late: that was sent 0.001 s after Round 1 closed" in await table.ann.submit(SHORT)
    async with table.env.delayed():
        late = await table.ann.actor.user.send_dm(SHORT)
        await table.wait(seconds=5)
        assert "## Round 2" in table.prompt
    assert "not counted" in table.ann.dms.messages[-1].content and table.ann.dms.messages[-1].id > late.id
    assert await path_of(table, table.ann) is None


@pytest.mark.parametrize(("stamped", "counts"), [(19.99, True), (20.01, False)])
async def test_an_answer_is_judged_by_its_stamp(table, stamped, counts):
    await table.start("duel")
    await table.wait(seconds=stamped)
    async with table.env.delayed():
        await table.ann.press("One")
        await table.wait(seconds=20.2 - stamped)
    await table.wait(seconds=2)
    assert ("makes it 1 after 19.99 s" in table.posts, "Ann loses" in table.posts) == (counts, not counts)


@pytest.mark.parametrize("closed_in_round", [1, 2])
async def test_closed_dms(table, closed_in_round):
    if closed_in_round == 1:
        table.ann.close_dms()
    await round_one(table)
    table.ann.close_dms()
    await table.wait(hours=24, seconds=1)
    assert f"<@{table.ann.id}>, Dealer cannot DM you. Use `/me`" in table.posts
    assert table.host.dms.text.count("Ann's DMs are closed") == 1
    view = await table.ann.me()
    assert "Round 2" in view and "cost 60 s" in await table.ann.press("Earlier messages", on=view)
    assert "✅" in await table.ann.fill(await table.ann.press("Type it"), SHORT)


async def test_two_states_that_differ_only_in_a_secret(table):
    channels = [table.channel, table.server.create_text_channel("other")]
    secrets = [(SHORT, MEETS, RING, 2), (LONG, MISSES, RING.replace(b"...F", b"o.oF"), 3)]
    seen = []
    for number, (channel, (path, ghost, next_maze, peek)) in enumerate(zip(channels, secrets, strict=True), start=1):
        await round_one(table, where=channel)
        await upload(table, 2, next_maze, where=channel)
        for member, move in ((table.ann, path), (table.cho, ghost), (table.ann, f"peek {peek} garnets")):
            assert "✅" in await member.slash("submit", move=move, where=channel)
        public = table.posts_in(channel)
        shown = [await table.bob.slash(command, where=channel) for command in ("match status", "me")]
        suggested = await table.bob.actor.autocomplete(channel, "host adjust", "figure", "")
        prompt = public.messages[-1].content
        deadlines = await table.bot.database.read(lambda store, number=number: store.deadlines.of(number))
        pages = [(page.files, page.alts, page.buttons, page.choices) for page in (public, *shown)]
        seen.append((len(public.messages), prompt, [page.text for page in shown], pages, suggested, deadlines))
    assert seen[0] == seen[1] and seen[0][4]


async def test_two_sams_and_a_minsu(table):
    sam, other_sam, minsu = table.member("sam_1", "Sam"), table.member("sam_2", "Sam"), table.member("minsu", "민수")
    await table.host.slash("match create", game=GAME)
    for member in (sam, other_sam, minsu):
        await member.press("Join")
    assert table.prompt.choices == ["Sam (sam_1)'s guest", "Sam (sam_2)'s guest", "민수's guest"]
    assert r"Sam (sam\_2)'s guest" in await table.ann.choose("Sam (sam_2)'s guest")
    assert "could be" in await table.host.slash("match options", name="priority", value="Sam")
    assert r"민수, Sam (sam\_2)" in await table.host.slash("match options", name="priority", value="민수, sam_2")
    labels = await table.look(lambda match: [drawable(match.table.label(seat)) for seat in range(3)])
    assert labels == ["@sam_1", "@sam_2", "민수"]
    pictures = set()
    for name in (*labels, "수민", ""):
        canvas = Canvas(80)
        canvas.heading(name)
        pictures.add(canvas.png())
    assert len(pictures) == 5


async def test_a_nickname_full_of_markup(table):
    joker = table.member("joker", "`@everyone` **x**")
    await round_one(table, people=[joker, table.bob, table.cho, table.dev])
    await table.host.slash("host amend", ruling=f"@here <@{table.eve.id}>")
    assert r"\`\@everyone\` \*\*x\*\*" in table.posts and "`@everyone`" not in table.posts
    sent = [
        request.json for request in table.env.http_requests if request.method == "POST" and "/messages" in request.path
    ]
    assert sent and all(body["allowed_mentions"]["parse"] == [] for body in sent)
    assert all(str(table.eve.id) not in map(str, body["allowed_mentions"].get("users", ())) for body in sent)


async def test_start_is_pressed_twice_at_once(table):
    await table.lobby(GAME, 2)
    async with table.env.at_once():
        presses = [await table.host.press("Host: start"), await table.host.press("Host: start")]
    assert [press.result.response.content[0] for press in presses] == ["✅", "❌"]
    assert table.posts.text.count("Match 1 begins") == 1


@pytest.mark.parametrize("slow", ["database", "picture"])
async def test_a_press_is_acknowledged_while_the_work_takes_4_seconds(table, slow):
    await round_one(table)
    released, worker = threading.Event(), drawing.WORKERS.submit(os.getpid).result()
    if slow == "database":
        table.bot.database.write(lambda store: released.wait(30))
    else:
        psutil.Process(worker).suspend()
        drawing._recent.clear()
    async with table.env.at_once():
        try:
            result = (await table.ann.submit(SHORT)).result
            for seconds in (0, 2.9, 1.1):
                await table.env.pass_while_busy(seconds)
                assert result.deferred == (seconds > 0)
        finally:
            released.set()
            psutil.Process(worker).resume()
    assert "submitted" in result.response.content and result.response.ephemeral and result.response.attachments


@pytest.mark.parametrize("gap", ["16 minutes", "a restart", "a day"])
async def test_a_button_is_pressed_much_later(table, gap):
    await round_one(table)
    prompt = table.prompt
    tried = await table.ann.slash("championship-edition try", moves=SHORT)
    form = await table.bob.press("Type it")
    await (table.restart() if gap == "a restart" else table.wait(minutes=16 if gap == "16 minutes" else 24 * 60 + 1))
    answers = [await table.ann.press("Confirm", on=tried), await table.ann.press("Peek ahead", on=prompt)]
    if gap == "a restart":
        assert "✅" in await table.bob.fill(form, SHORT)
    if gap == "a day":
        assert all("phase that is over" in answer and "Now open: Round 2" in answer for answer in answers)
        assert await path_of(table, table.ann) is None
    else:
        assert "submitted" in answers[0] and "Which maze" in answers[1]


async def test_a_final_reveal_with_the_most_players_and_the_longest_names(table):
    names = [f"{'*' * 30}{letter}{letter}" for letter in "abcdefghijkl"]
    people = [table.member(f"member{index}", name) for index, name in enumerate(names)]
    await round_one(table, 6, people=people, time=4)
    for player in people[:6]:
        await player.submit(SHORT)
    await table.host.slash("host amend", ruling="*" * 1000)
    await table.host.slash("host advance")
    await table.host.slash("host advance")
    assert all(len(message.content) <= 2000 for message in table.posts.messages)
    assert (
        table.posts.text.count(
            r"\*",
            table.posts.text.index("**Ruling"),
            table.posts.text.index("moved match 1 on", table.posts.text.index("**Ruling")),
        )
        == 1000
    )
    reveal = table.posts.text[table.posts.text.index(" wins\n") :]
    assert all(escape(name) in reveal for name in names)
    assert [len(message.attachments) for message in table.posts.messages if "revealed**" in message.content] == [6]


async def test_a_player_who_has_submitted_is_replaced(table):
    await round_one(table)
    await table.ann.submit("peek 1 garnets")
    receipt = await table.ann.dm(LONG)
    await table.host.slash("host replace", player=table.ann, substitute=table.eve)
    view = await table.eve.me()
    assert "D2 R4 U2" in view and "9 garnets" in view and view.choices == ["Round 2"] and "D2 R4 U2" in table.eve.dms
    assert "D2 R4 U2" not in await table.ann.me()
    assert "no seat" in await table.ann.press("Change", on=receipt) and "no seat" in await table.ann.dm(SHORT)
    sent = len(table.ann.dms.messages)
    await table.host.slash("host advance")
    assert "your run.** 8 s" in table.eve.dms and len(table.ann.dms.messages) == sent


async def test_a_player_leaves_the_server_as_a_round_resolves(table):
    await round_one(table)
    await table.ann.submit(SHORT)
    await table.wait(hours=24)
    table.server.remove_member(table.ann.actor)
    await table.wait(seconds=1)
    assert "## Round 2" in table.prompt and (await table.view(table.ann)).me.figures.score == 1
    await table.wait(hours=24)
    assert table.host.dms.text.count("Ann has left the server") == 1
    assert "✅" in await table.host.slash("host replace", player=table.ann.actor.user, substitute=table.eve)


@pytest.mark.slow
async def test_a_daily_deadline_crosses_a_clock_change(table):
    await table.wait(seconds=(datetime(2026, 3, 6, 1, tzinfo=UTC) - table.env.now()).total_seconds())
    await table.host.slash("setup", timezone="new york")
    await table.start(GAME, 1, deadline_at="8pm")
    closes = []
    for _ in range(4):
        closes.append(await due(table) / 1000)
        assert f"<t:{closes[-1]:.0f}:f>" in table.prompt
        await table.wait(seconds=closes[-1] - table.env.now().timestamp() + 1)
    assert [f"{datetime.fromtimestamp(close, ZoneInfo('America/New_York')):%d %H:%M}" for close in closes] == [
        "06 20:00",
        "07 20:00",
        "08 20:00",
        "09 20:00",
    ]
    assert closes[2] - closes[1] == 23 * 3600


async def test_a_26th_subcommand_fails_here_and_not_at_start_up(table):
    tree = table.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert breaches(commands) == []
    host = next(command for command in commands if command["name"] == "host")
    host["options"] += [{"name": f"extra{n}", "description": "x", "type": 1} for n in range(26 - len(host["options"]))]
    assert breaches(commands) == ["host has 26 options"]
    assert all(command.description != "…" for command in tree.walk_commands())
    parameters = [
        p for command in tree.walk_commands() if isinstance(command, app_commands.Command) for p in command.parameters
    ]
    assert all(parameter.description != "…" for parameter in parameters)
