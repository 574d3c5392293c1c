import discord
import pytest

from tests.support.mazes import GAME, LONG, MEETS, MISSES, RING, SHORT, round_one, upload

HOUR = 3_600_000


async def left(table):
    return await table.look(lambda match: match.referee.clocks.open[0].due - match.now)


async def lines(table):
    return await table.look(lambda match: [line.input.kind for line in match.store.history.lines(match.id)])


def private_channel(table, name, *readers):
    doors = {member.actor: discord.PermissionOverwrite(view_channel=True) for member in (*readers, table.host)}
    doors |= {table.server.default_role: discord.PermissionOverwrite(view_channel=False)}
    return table.server.create_text_channel(
        name, overwrites=doors | {table.bot.user: discord.PermissionOverwrite(view_channel=True)}
    )


async def test_only_hosts_have_host_powers(table):
    await round_one(table)
    before, who = await lines(table), {"player": table.bob}
    commands = {
        "advance": {},
        "pause": {},
        "resume": {},
        "deadline": {"when": "+1h"},
        "undo": {},
        "replace": who | {"substitute": table.eve},
        "submit-for": who | {"move": SHORT},
        "adjust": who | {"figure": "score", "amount": 1, "reason": "x"},
        "view": {},
        "upload": {"file": ("maze.txt", RING)},
        "amend": {"ruling": "x"},
        "link": {"purpose": "spectators"},
        "cancel": {},
    }
    assert set(commands) == {command.name for command in table.bot.tree.get_command("host").commands}
    for name, options in commands.items():
        assert "Only a host" in await table.ann.slash(f"host {name}", **options)
    assert "Only a host" in await table.ann.press("Host: close now")
    assert await lines(table) == before


async def test_the_host_role_makes_a_host(table):
    role = table.server.create_role("Dealers")
    deputy = table.member("deputy", roles=[role])
    await round_one(table)
    assert "❌" in await deputy.slash("host pause")
    await table.host.slash("setup", host_role=role, creators="hosts")
    assert "✅" in await deputy.slash("host pause")
    other = table.server.create_text_channel("other")
    assert "may create matches" in await table.ann.slash("match create", game=GAME, where=other)


async def test_a_host_who_holds_a_seat_gets_no_secrets(table):
    await table.start(GAME, 2, host=table.ann)
    await table.ann.slash("host advance")
    room = private_channel(table, "bob", table.bob, table.ann)
    for name, options in {
        "view": {},
        "submit-for": {"player": table.bob, "move": "R"},
        "upload": {"file": ("maze.txt", RING)},
        "link": {"channel": room, "player": table.bob},
    }.items():
        assert "gets no secrets" in await table.ann.slash(f"host {name}", **options)
    assert "❌" in await table.ann.slash("match export")


async def test_looking_is_logged_and_the_table_is_told_if_the_looker_sits_down(table):
    await round_one(table)
    await table.ann.submit(LONG)
    posts = len(table.posts.messages)
    assert "D2 R4 U2" in await table.host.slash("host view")
    assert "What Ann sees" in await table.host.slash("host view", player=table.ann)
    assert (await lines(table))[-2:] == ["look", "look"] and len(table.posts.messages) == posts
    await table.host.slash("host replace", player=table.bob, substitute=table.host)
    assert "Host has seen secrets of this match" in table.posts and "❌" in await table.host.slash("host view")


async def test_a_pause_stops_the_clock_and_gives_the_time_back(table):
    await round_one(table)
    await table.wait(hours=4)
    await table.host.slash("host pause", reason="storm")
    assert "paused" in await table.ann.submit(SHORT) and "already paused" in await table.host.slash("host pause")
    await table.restart(hours=50)
    await table.host.press("Resume")
    assert await left(table) == 20 * HOUR and "✅" in await table.ann.submit(SHORT)


async def test_deadlines_move(table):
    await round_one(table)
    await table.host.slash("setup", timezone="Asia/Seoul")
    for when, hours in {
        "+2h": 26,
        "in 90 min": 1.5,
        "20:00": 11,
        "8am": 23,
        "tomorrow 8pm": 35,
        "3 Jan 9:00": 48,
    }.items():
        assert "✅" in await table.host.slash("host deadline", when=when)
        assert await left(table) == hours * HOUR, when
    for when, reason in {
        "2/3/2026 10:00": "day first",
        "soon": "not a time",
        "2025-01-01": "passed",
        "5": "unit",
    }.items():
        assert reason in await table.host.slash("host deadline", when=when)


async def test_more_time_is_asked_for_and_granted_once(table):
    await round_one(table)
    await table.ann.press("Ask for more time")
    assert "within the last hour" in await table.ann.press("Ask for more time")
    assert "Only a host" in await table.ann.press("Host: +6 h")
    await table.host.press("Host: +6 h")
    assert "has been moved" in await table.host.press("Host: +6 h") and await left(table) == 30 * HOUR


async def test_only_those_who_have_not_submitted_are_reminded(table):
    await round_one(table)
    await table.ann.submit(SHORT)
    await table.wait(hours=22)
    assert "nothing from you yet" in table.bob.dms and "nothing from you yet" not in table.ann.dms


async def test_a_held_round_reveals_nothing_until_the_host_acts(table):
    await round_one(table, 1, hold="on")
    await table.bob.submit(MEETS)
    await table.wait(hours=72)
    assert "closed with nothing from Ann" in table.posts and "your ghost" not in table.bob.dms
    assert "Too late" in await table.ann.submit(SHORT)
    assert "submitted" in await table.host.slash("host submit-for", player=table.ann, move=SHORT)
    assert "submitted for Ann" in table.posts and "## Round 2" in table.prompt and "Caught!" in table.ann.dms


async def test_a_live_round_closes_when_all_are_in_and_stays_open_after_an_undo(table):
    await round_one(table, 1, pace="live")
    await table.ann.submit(SHORT)
    await table.bob.submit(MEETS)
    assert "## Round 2" in table.prompt
    old_prompt = table.prompt
    await table.ann.submit("peek 3 garnets")
    await table.host.press("Undo", on=await table.host.slash("host undo"))
    view = await table.ann.me()
    assert "## Round 1" in view and "Submitted" in view and "10 garnets" in view
    assert "What you sent since then is discarded" in table.ann.dms
    assert "your run" not in await table.ann.press("Earlier messages", on=view)
    await table.bob.submit(MISSES)
    assert "## Round 2" in table.prompt and "phase that is over" in await table.ann.press("Type it", on=old_prompt)


async def test_an_undo_discards_only_what_the_host_was_shown(table):
    await round_one(table)
    question = await table.host.slash("host undo")
    await table.ann.submit(SHORT)
    assert "More has happened" in await table.host.press("Undo", on=question)
    question = await table.host.slash("host undo")
    assert "1 move by Ann" in question and "✅" in await table.host.press("Undo", on=question)
    assert "no step to undo" in await table.host.slash("host undo")


async def test_the_end_can_be_undone(table):
    await round_one(table)
    await table.ann.press("Resign", on=await table.ann.slash("match resign"))
    assert "Bob wins" in table.posts
    question = await table.host.slash("host undo")
    assert "the seed and every secret" in question
    await table.host.press("Undo", on=question)
    assert "submitted" in await table.ann.dm(SHORT)


async def test_amendments_apply_from_the_next_round_and_show_in_the_rules(table):
    await round_one(table)
    await table.host.slash("host amend", option="missed penalty", value="10", ruling="No *talking*")
    assert "fixed" in await table.host.slash("host amend", option="time", value="5")
    rules = await table.ann.slash("rules")
    assert "`missed_penalty` to 10" in rules and r"No \*talking\*" in rules and "RedsToad" in rules
    await table.host.slash("host advance")
    await table.host.slash("host advance")
    assert (await table.view(table.ann)).me.figures.time == 600 - 60 - 10


async def test_figures_are_adjusted_with_a_reason(table):
    await table.lobby(GAME, 1)
    await table.host.slash("host adjust", player=table.ann, figure="garnets", amount=-7, reason="carried over")
    await table.host.press("Host: start")
    await table.host.slash("host adjust", player=table.ann, figure="Score", amount=1500, reason="a slip")
    await table.host.slash("host adjust", player=table.ann, figure="garnets", amount=1, reason="a prize")
    assert "adjusted Ann's score by +1,500: a slip." in table.posts
    assert "Score **1,500**" in (view := await table.ann.me()) and "4 garnets" in view
    assert "A guest has" in await table.host.slash("host adjust", player=table.bob, figure="time", amount=1, reason="x")


@pytest.mark.parametrize(
    ("data", "round", "reason"),
    [
        (RING, 1, "already been shown"),
        (RING, 5, "exactly one power pellet"),
        (RING.replace(b"P.", b"P*"), 2, "no power pellet"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", 2, "Save it as CSV"),
        (b"#" * 300_000, 2, "too large"),
    ],
    ids=range(5),
)
async def test_a_bad_upload_is_refused(table, data, round, reason):
    await round_one(table)
    assert reason in await table.host.slash("host upload", file=("maze.txt", data), round=round)


async def test_an_upload_counts_only_once_confirmed_and_refunds_a_peek(table):
    await round_one(table)
    await table.ann.submit("peek 1 garnets")
    preview = await table.host.slash("host upload", file=("m.csv", b"target: 5,,\r\nP,o,F\r\n,#,\r\n.,.,.\r\n"))
    assert "3 by 3 squares, Target 5" in preview and preview.images and "9 garnets" in await table.ann.me()
    await table.host.press("Use it for round 2", on=preview)
    assert "Refunded: 1 garnet" in table.ann.dms and "10 garnets" in await table.ann.me()
    await table.host.slash("host advance")
    assert "Target is **5**" in table.prompt


async def test_an_upload_that_the_options_have_outdated_stops_the_start(table):
    await table.lobby(GAME, 1)
    await upload(table, 1)
    await table.host.slash("match options", name="power_rounds", value="1+")
    assert "Round 1 is a power round" in await table.host.press("Host: start")


async def test_cancelling_refunds(table):
    await round_one(table)
    await table.ann.submit("peek 4 garnets")
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel", reason="no *time*"))
    assert r"cancelled match 1: no \*time\*. Garnets are refunded" in table.posts
    assert await table.look(lambda match: match.past.garnets()) == {0: 10, 1: 10}
    assert "cancelled" in await table.ann.submit(SHORT) and (await table.export())["outcome"] is None
    assert await table.bot.database.read(lambda store: store.deadlines.earliest()) is None


async def test_a_room_keeps_a_seats_boards_and_takes_its_commands(table):
    await round_one(table)
    room, shared = private_channel(table, "ann", table.ann), private_channel(table, "both", table.ann, table.bob)
    public = table.server.create_text_channel("public")
    await table.env.settle()
    assert "can see" in await table.host.slash("host link", channel=shared, player=table.ann)
    assert "must be private" in await table.host.slash("host link", channel=public, player=table.ann)
    for _ in range(2):
        assert "✅" in await table.host.slash("host link", channel=room, player=table.ann)
        assert "✅" in await table.host.slash("host link", channel=public, purpose="spectators")
    assert table.posts_in(room).text.count("This is Ann's room") == table.posts.text.count("are copied to") == 1
    assert "already in use" in await table.host.slash("host link", channel=room, purpose="spectators")
    dms = len(table.ann.dms.messages)
    await table.ann.slash("submit", move=LONG, where=room)
    await table.host.slash("host advance")
    assert "Round 1: submitted" in table.posts_in(room) and "your run" in table.posts_in(room)
    assert len(table.ann.dms.messages) == dms
    copy = table.posts_in(public)
    assert "## Round 2" in copy and not copy.buttons and "your run" not in copy
    await table.host.slash("host replace", player=table.ann, substitute=table.eve)
    kept = len(table.posts_in(room).messages)
    await table.host.slash("host advance")
    assert len(table.posts_in(room).messages) == kept and "## Round 3" in table.eve.dms
