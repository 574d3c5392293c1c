import json
import subprocess
import sys

import pytest

from bot.base.limits import Limits
from bot.sandbox import sandbox
from tests.support.scripts import EXAMPLE, script
from tests.support.seasons import open_match, start_season

ID = "highest-unique-bid"


async def upload(table, source=EXAMPLE, **more):
    return await table.host.slash("design upload", file=("game.py", source.encode()), **more)


async def start(table, source, players=3):
    assert "is saved" in (saved := await upload(table, source)), saved
    await table.host.slash("match create", game="test")
    for member in (table.ann, table.bob, table.cho)[:players]:
        await member.slash("match join")
    await table.host.slash("match options", name="priority", value="Ann, Bob, Cho")
    await table.host.slash("match start")


@pytest.mark.faults
@pytest.mark.slow
async def test_ten_play_an_uploaded_game_in_a_season_through_every_mishap(table, tmp_path):
    faulty = EXAMPLE.replace("        if alone:", "        if 1 // (len(players) - 10 or number - 3) < 9 and alone:")
    saved = await upload(table, faulty)
    assert "is saved" in saved and "Wins by place" in saved and b"======== Player C" in saved.files[-1]
    await start_season(table, 10, pace="live", main_games=f"1 {ID}")
    ann, bob, *others, silent = table.players
    assert "Main Match: Highest Unique Bid" in table.posts
    await table.host.press("Host: start")
    match = await open_match(table)

    assert "**Round 1: submitted.** 7" in await ann.press("7")
    assert "earlier answer (7) still counts" in await ann.dm("banana")
    sandbox().forget()
    await table.restart()
    for member in (bob, *others):
        await member.dm("||bid 3||")
    await table.wait(minutes=6)
    assert "**Ann** bid 7, **Bob** bid 3" in table.posts and "**Jon** bid 0" in table.posts

    await table.host.press("Undo", on=await table.host.slash("host undo"))
    await table.host.slash("host replace", player=bob, substitute=table.kim)
    sandbox().forget()
    assert "Submitted: 3" in await table.kim.me()
    await table.kim.submit("9")
    for _ in range(3):
        await table.host.slash("host advance")
    assert "Line 14: ZeroDivisionError" in table.host.dms and "ZeroDivision" not in table.posts

    async def mend(member, source):
        return await member.slash("design mend", file=("game.py", source.encode()))

    assert "Only a host" in await mend(silent, EXAMPLE)
    assert "does not retell the past" in await mend(table.host, EXAMPLE.replace("bid {bid}", "offered {bid}"))
    assert "keeps its game()" in await mend(table.host, EXAMPLE.replace("(3, 24)", "(2, 24)"))
    assert "is mended" in await mend(table.host, EXAMPLE) and "has mended the script" in table.posts
    sandbox().forget()
    await table.host.slash("host resume")
    await table.host.slash("host advance")
    assert "🏆 Kim wins" in table.posts and "Tokens of Life, for immunity: **Kim**" in table.posts

    await table.host.slash("design remove", game=ID)
    (file := tmp_path / "export.json").write_bytes((await ann.slash("match export", match=match)).files[0])
    verified = subprocess.run([sys.executable, "-m", "bot", "verify", file, "--json"], capture_output=True)
    assert json.loads(verified.stdout)["verified"]


@pytest.mark.slow
async def test_a_script_with_problems_is_not_saved(table):
    refused = await upload(table, EXAMPLE.replace("reveal", "announce"))
    assert "not saved" in refused and "Line 12: This announcement depends on another player's secret move" in refused
    assert "This is not Python" in await upload(table, "def play(:")
    assert "another title" in await upload(table, EXAMPLE.replace("Highest Unique Bid", "Monorail"))
    assert "There is none" in await table.host.slash("design list")


@pytest.mark.slow
async def test_a_game_is_hidden_from_players_until_it_is_opened(table):
    assert "Only the server's managers" in await table.ann.slash("design upload", file=("a.py", EXAMPLE.encode()))
    await upload(table, picture=("map.png", b"a map"), picture_3=("key.gif", b"a key"))
    for command in ("design download", "practice", "match create", "rules"):
        assert "There is no game called" in await table.ann.slash(command, game=ID)
    assert "There is none" in await table.ann.slash("design list") and ID in await table.host.slash("design list")
    await table.host.slash("match create", game=ID)
    assert (await table.ann.slash("rules")).files == [b"a map", b"a key"]
    await table.host.slash("match join")
    assert "Host has seen secrets of this match" in table.posts
    await table.host.slash("design open", game=ID)
    assert (await table.ann.slash("design download", game=ID)).files == [EXAMPLE.encode()]
    assert "has started" in await table.ann.slash("practice", game=ID)


@pytest.mark.slow
async def test_only_the_owner_uploads_until_a_server_is_allowed(table):
    await table.restart(limits=Limits(inputs_a_second=None))
    assert "DEALER_SCRIPT_SERVERS" in await upload(table)
    await table.restart(limits=Limits(inputs_a_second=None, script_servers=f"1, {table.server.id}"))
    assert "is saved" in await upload(table)


async def test_a_match_keeps_its_script_when_the_game_is_replaced(table):
    await start(table, script("announce('first', await turn(players[0], Text('word'), default='', public=True))"))
    await upload(table, script("announce('second', await turn(players[0], Text('word'), default='', public=True))"))
    assert "❌" not in (said := await table.ann.fill(await table.ann.press("Type it"), "@everyone ⟦1⟧ [x] <@&1>")), said
    assert "first \\@everyone 1 \\[x\\] \\<\\@&1\\>" in table.posts


async def test_a_move_with_parts_is_drafted_and_confirmed(table):
    await table.start("one-two-three", 4)
    ann, bob = table.ann, table.bob
    page = await ann.press("Make your move")
    for label in ("trade", "Bob", "1", "2", "Take back", "1", "for", "3"):
        page = await ann.press(label, on=page)
    assert "trade **Bob** give 1 1 for 3" in page
    assert "You have offered" in await ann.press("Confirm", on=page)
    await table.host.slash("host pause")
    assert "paused" in await bob.press("Accept", on=bob.dms)
    await table.host.slash("host resume")
    assert "You hold 1 1 1 1 1 2 2 2 3 3." in await bob.press("Accept", on=bob.dms)
    await bob.dm(f"challenge <@{ann.id}> 2")
    page = await ann.press("3", on=await ann.press("Accept", on=ann.dms))
    assert "**Ann** scores" not in table.posts
    await ann.press("Confirm", on=page)
    assert "**Ann** scores" in table.posts


@pytest.mark.faults
async def test_a_script_that_loops_pauses_its_match_alone(table):
    await start(table, script("n = await turn(players[0], Number('n', 1, 999), default=1)\nwhile n == 500: pass"))
    assert "did not count" in await table.ann.submit("500")
    assert "Line 6: It ran for more than" in table.host.dms and "paused" in await table.ann.submit("1")
    await table.host.slash("host resume")
    await table.ann.submit("1")
    assert "Nobody wins" in table.posts


@pytest.mark.slow
def test_a_bot_that_runs_no_script_loads_no_sandbox(tmp_path):
    code = f"import bot, sys; bot.create_bot({str(tmp_path / 'a.db')!r}); sys.exit('pydantic_monty' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def test_the_earliest_buzz_wins_and_a_host_rules_on_it(table):
    body = """
        first = await buzzer(players)
        announce(first and first[0], await turn(HOST, Choice("verdict", ["right", "wrong"]), default="wrong"))
    """
    await start(table, script(body))
    await table.cho.press("buzz")
    await table.wait(seconds=0.1)
    await table.ann.press("buzz")
    await table.wait(seconds=2)
    assert "waits for a host's ruling" in table.host.dms and "verdict" not in table.posts
    await table.host.fill(await table.host.press("Give the ruling", on=await table.host.slash("host view")), "Right")
    assert "**Cho** right" in table.posts


async def test_twelve_janggi_is_won_by_buttons(table):
    await table.lobby("twelve-janggi")
    await table.host.slash("match options", name="priority", value="Ann, Bob")
    await table.host.slash("match start")
    for member, piece, square in ((table.ann, "B2", "B3"), (table.bob, "A4", "A3"), (table.ann, "B3", "B4")):
        # With no captive to drop, there is only one kind of move to choose.
        page = await member.press("move", on=table.prompt) if "drop" in table.prompt.buttons else table.prompt
        for label in (piece, square, "Confirm"):
            page = await member.press(label, on=page)
    assert "🏆 Ann wins" in table.posts


@pytest.mark.parametrize("command", ["design download", "practice"])
@pytest.mark.slow
async def test_a_host_who_has_seen_a_hidden_game_is_announced_and_the_table_may_read_it(table, command):
    await upload(table)
    reader = table.member("reader", roles=[table.manager])
    await table.host.slash("match create", game=ID)
    await table.ann.slash("match join")
    assert "❌" not in await reader.slash(command, game=ID)
    assert "There is no game called" in await table.ann.slash("design download", game=ID)
    await reader.slash("match join")
    assert "Reader has seen secrets" in table.posts and "Ann has seen" not in table.posts
    assert (await table.ann.slash("design download", game=ID)).files == [EXAMPLE.encode()]


async def test_a_hosts_move_for_a_seat_is_refused_with_names(table):
    await start(table, script("await turn(players[0], Choice('rival', players[1:]), default=None)"))
    assert "give one of **Bob**, **Cho**" in await table.host.slash("host submit-for", player=table.ann, move="7")


async def test_an_edit_changes_a_sealed_answer_and_never_repeats_an_action(table):
    body = """
    with action(players, Move("peek {}", Number("card", 1, 9)), lambda p, move: tell(p, "You see card", move[1])):
        await sealed(players, Number("bid", 1, 9), default=1)
    """
    await start(table, script(body))
    for sent, edited in (("4", "5"), ("peek 2", "peek 3")):
        await table.ann.dm(sent)
        await table.ann.actor.user.edit(table.ann.last_dm, edited)
    assert "already been acted on" in table.ann.dms and "card 2" in table.ann.dms and "card 3" not in table.ann.dms
    assert "Submitted: 5" in await table.ann.me()


SECRET_HANDS = """
    hands = dict(zip(players, (["Red Rum", "Redwood"], ["Arkle"], ["Shergar"])))
    def moves(p):
        horse = Choice("horse", hands[p])
        return [Move("bid {} on {}", Number("sum", 1, 5000), horse), Move("give {}", Choice("player", players))]
    await sealed(players, moves, default=None)
"""


async def test_submit_suggests_what_can_come_next_in_the_seats_own_moves(table):
    async def suggested(member, typed):
        return [choice["value"] for choice in await member.actor.autocomplete(table.channel, "submit", "move", typed)]

    await start(table, script(SECRET_HANDS))
    await table.restart()
    assert await suggested(table.ann, "") == ["bid", "give"]
    assert await suggested(table.ann, "GIVE") == ["GIVE", "give", "give Ann", "give Bob", "give Cho"]
    assert await suggested(table.ann, "bid 250") == ["bid 250", "bid 250 on"]
    assert await suggested(table.ann, "bid 250 on red ") == [
        "bid 250 on red",
        "bid 250 on Red Rum",
        "bid 250 on Redwood",
    ]
    assert await suggested(table.bob, "bid 250 on") == ["bid 250 on", "bid 250 on Arkle"]
    assert await suggested(table.ann, "bid 9999") == ["bid 9999"]
    assert await suggested(table.ann, "x" * 101) == await suggested(table.host, "bid") == []
    assert "submitted" in await table.ann.submit("bid 250 on Red Rum")
    await table.host.slash("host replace", player=table.bob, substitute=table.kim)
    assert await suggested(table.bob, "bid 1 on") == [] and "bid 1 on Arkle" in await suggested(table.kim, "bid 1 on")
