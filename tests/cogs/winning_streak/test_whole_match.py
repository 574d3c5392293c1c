import json

from engines.core.registry import installed_games
from engines.core.running.export import read_export, verify

GAME = "winning-streak"
ROCK, PAPER, SCISSORS = "✊ Rock", "✋ Paper", "✌️ Scissors"


async def start(table, **options):
    """Ann goes first and Bob second, against Cho and Dev."""
    await table.host.slash("match create", game=GAME)
    table.seats = [table.ann, table.bob, table.cho, table.dev]
    for member, button in zip(table.seats, ["Join"] * 2 + ["Join as opponent"] * 2, strict=True):
        assert "✅" in await member.press(button)
    for name, value in {"priority": "Ann", **options}.items():
        assert "❌" not in await table.host.slash("match options", name=name, value=value)
    await table.host.press("Host: start")


async def pair(table):
    bout = (await table.view(table.ann)).bout
    return table.seats[bout.candidate], table.seats[bout.opponent]


async def test_a_live_match_by_buttons_alone_with_closed_dms_a_draw_and_a_replay(table):
    async def throw(candidates, opponents):
        candidate, opponent = await pair(table)
        assert f"submitted.** {candidates}" in await candidate.press(candidates, on=table.prompt)
        assert f"submitted.** {opponents}" in await opponent.press(opponents, on=table.prompt)

    for member in (table.ann, table.bob, table.cho, table.dev):
        member.close_dms()
    await start(table)
    assert "**Ann** goes first, against" in table.prompt and "Ann will play" in table.prompt.alts[0]
    await table.wait(minutes=5)

    first, said = table.prompt, table.posts.text
    _, opponent = await pair(table)
    assert "not in this bout" in await table.bob.press(ROCK, on=first)
    await table.ann.press(PAPER, on=first)
    assert f"Submitted: {PAPER}" in await table.ann.press("My view")
    mine = await opponent.press("My view")
    assert "Submitted" not in mine and "thrown" not in mine and table.posts.text == said
    await opponent.press(PAPER, on=mine)
    assert "**A draw**" in table.posts and "2nd throw" in table.prompt
    assert "phase that is over" in await table.ann.press(ROCK, on=first)

    for candidates in (PAPER, SCISSORS, SCISSORS, PAPER):
        await throw(candidates, ROCK)
    assert "Every streak is level" in table.posts and "Replay 1" in table.prompt
    await table.host.press("Host: close now", on=table.prompt)
    for candidates in (PAPER, SCISSORS, PAPER, PAPER):
        await throw(candidates, ROCK)
    assert "**Bob wins**: 2 in a row" in table.posts and "## 🏆 Bob wins" in table.posts
    assert "Ann: streaks of 1. Bob: streaks of 2. Ann beat" in table.posts.alts[-1]
    assert "cannot DM" not in table.posts


async def test_a_daily_match_by_typed_moves_with_a_restart_and_a_silent_opponent(table):
    await start(table, pace="daily", shared_order="on", max_draws="1")
    assert "time to talk" in await table.ann.dm("rock")
    await table.wait(hours=24)

    ann, opponent = await pair(table)
    assert "Bout 1 of 4" in ann.dms and "Bout 1 of 4" in opponent.dms
    assert f"submitted.** {PAPER}" in await ann.dm("I throw paper")
    assert f"Your earlier throw ({PAPER}) still counts" in await ann.dm("lizard")
    await table.restart(hours=2)
    await opponent.submit("R")
    assert "**Ann wins**: 1 in a row" in table.posts, "a daily throw does not wait for its deadline"
    ann, silent = await pair(table)
    await ann.slash(f"{GAME} throw", hand="scissors")
    await silent.dm("✋")
    assert "**Ann** has a streak of 2. Now Bob plays." in table.posts

    assert await pair(table) == (table.bob, opponent)
    await table.bob.submit("rock")
    await opponent.dm("paper")
    await table.bob.dm("s")
    await table.wait(hours=24, seconds=1)
    assert "nothing from you yet for Bout 4" in silent.dms and "(by the dice)" in table.posts
    assert "## 🏆 Ann wins" in table.posts
    export = await table.export()
    assert verify(read_export(json.dumps(export)), installed_games()).referee.outcome.losers == (1,)


async def test_a_second_thought_typed_too_late_does_not_become_the_next_throw(table):
    await start(table)
    await table.wait(minutes=5)
    ann, opponent = await pair(table)
    await opponent.submit("rock")
    async with table.env.at_once():
        await ann.submit("rock")
        late = await ann.submit("paper")
    assert "not counted" in late.result.response.content and "no throw in yet" in late.result.response.content
    assert "2nd throw" in table.prompt and (await table.view(ann)).throws == {}


async def test_spectators_are_not_told_to_use_buttons_that_they_lack(table):
    stands = table.server.create_text_channel("stands")
    await table.start("winning-streak")
    await table.host.slash("host link", channel=stands, purpose="spectators")
    await table.host.slash("host advance")
    copy = table.posts_in(stands)
    assert "Bout 1" in copy and "Tap below" in table.prompt and "Tap below" not in copy and not copy.buttons
