import re

import pytest

GAME = "genius-board"
SEED = f"{9615:064x}"
"""With three hands of four, it deals a match of nine turns that has every duty in it."""


@pytest.fixture
async def players(table, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: SEED)
    await table.lobby(GAME, 3, hand_size=4)
    return table.seats


def check_result(table):
    assert "## 🏆 Cho wins" in table.posts and "**Cho** gave a tile to Ann" in table.posts
    assert "2nd **Bob**: 394 points in hand (105, 134, 155)" in table.posts
    assert "3rd **Ann**: 663 points in hand (109, 140, 203, 211)" in table.posts
    before_the_end = table.posts.text.partition("Cho wins")[0] + " ".join(table.posts.alts[:-1])
    assert not re.search(r"\b(46|94|109|105|134|155|140|203|211)\b", before_the_end), "a hidden tile was named"


async def test_a_whole_match_by_buttons_and_menus_with_closed_dms(table, players):
    ann, bob, cho = players
    for player in players:
        player.close_dms()
    await table.host.press("Host: start")

    async def play(player, number):
        return await player.press(f"Play {number}", on=await player.press("My tiles", on=table.prompt))

    assert "not your turn" in await bob.press("Draw")
    drawn = await ann.press("Draw")
    assert drawn.buttons == ["Play 22", "Keep"] and "Fitting: 22." in drawn.alts[0]
    duty = await ann.press("Play 22", on=drawn)
    await ann.press("Bob (4 tiles)", on=await ann.choose("46", on=duty))
    assert "**46** came from Ann" in await bob.press("Earlier messages", on=await bob.me())

    first_draw = table.prompt
    assert (await bob.press("Draw")).buttons == ["Keep"]
    assert "phase that is over" in await bob.press("Draw", on=first_draw)
    await table.restart()
    await bob.press("Keep", on=await bob.me())
    await play(cho, 182)
    assert "**94** went to the pool" in await ann.choose("94", on=await play(ann, 79))
    await bob.choose("46", on=await play(bob, 181))
    await play(cho, 198)
    await ann.press("Play 39", on=await ann.press("Draw"))
    await play(bob, 38)
    await cho.press("Ann (3 tiles)", on=await cho.choose("109", on=await play(cho, 256)))
    check_result(table)


async def test_a_whole_match_by_typed_moves(table, players):
    ann, bob, cho = players
    await table.host.press("Host: start")
    assert all("Your tiles: **" in player.dms for player in players)

    assert "You drew **22**" in await ann.dm("Draw")
    await ann.dm("play it")
    assert "Which opponent?" in await ann.dm("swap 46")
    assert "no player called `Zed`" in await ann.dm("swap 46 with Zed")
    assert "**46** went to Bob" in await ann.dm("swap 46 with bob")
    assert "**46** came from Ann" in bob.dms and "**46**" not in cho.dms
    await bob.slash("genius-board draw")
    refusal = await bob.submit("play")
    assert "does not fit" in refusal and "still your turn" in refusal
    await bob.slash("genius-board keep")
    assert "You can play **182**" in await cho.dm("rack")
    await cho.slash("genius-board play", tile=182)
    await ann.submit("79")
    await ann.slash("genius-board swap", tile=94)
    for player, move in [
        (bob, "play 181"),
        (bob, "exchange 46 with the pool"),
        (cho, "198"),
        (ann, "draw a tile"),
        (ann, "39"),
        (bob, "38"),
        (cho, "256"),
    ]:
        assert "❌" not in await player.submit(move)
    assert "**Cho**: 109" in await table.host.slash("host view")
    await cho.slash("genius-board give", tile=109, opponent=ann)
    check_result(table)


async def test_the_channel_sees_the_same_whether_or_not_a_drawn_tile_fits(table, players):
    ann, bob, cho = players
    await table.host.slash("match options", name="turn_time", value="30s")
    await table.host.press("Host: start")

    async def draw_and_stall(player, name):
        seen = len(table.posts.messages)
        fits = "You can play" in await player.dm("draw")
        watched = await cho.me()
        await table.wait(seconds=31)
        posts = "\n".join(message.content for message in table.posts.messages[seen:]).partition("## Turn")[0]
        told = posts + watched.text.partition("Your tiles")[0] + watched.text.splitlines()[-1]
        return fits, re.sub(r"\d+", "0", told.replace(name, "X"))

    fits, told = await draw_and_stall(ann, "Ann")
    assert fits and "X has drawn a tile" in told and "**X** drew a tile and kept it" in told
    assert await draw_and_stall(bob, "Bob") == (False, told)

    await ann.press("Resign", on=await ann.slash("match resign"))
    assert "Their tiles go back to the pool" in table.posts and "You have resigned" in await ann.me()
