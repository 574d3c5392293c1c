"""A season as a real host ran it: twenty players, a twist in every episode, and a restart in each."""

import csv
import io

import pytest

from engines.core.registry import installed_games
from engines.core.running.export import read_export
from engines.core.running.series import verify_all
from tests.support.scripts import EXAMPLE
from tests.support.seasons import check_ledger, enter, open_match, standing, start_season


def mentions(members, between=", "):
    return between.join(f"<@{member.id}>" for member in members)


class Host:
    def __init__(self, table):
        self.table, self.restarted = table, []

    async def __call__(self, command, **options):
        answer = await self.table.host.slash(command, **options)
        assert "❌" not in answer, (command, answer)
        return answer

    async def restarts(self):
        self.restarted.append((await standing(self.table)).episode)
        await self.table.restart(seconds=5)

    async def finishes(self, *ranking):
        """Ends a custom match. The places before the last are given, and all others share the one between."""
        *best, last = (f"<@{member.id}>" for member in ranking)
        rest = len((await standing(self.table)).fixture.ranked) > len(ranking)
        asked = await self("custom finish", ranking=" > ".join([*best, *["rest"] * rest, last]))
        assert "✅" in await self.table.host.press("Yes, end the match", on=asked)

    async def runs(self, *ranking):
        await self("match start")
        await self.finishes(*ranking)


async def choose(member, other):
    assert "❌" not in await member.slash("season choose", player=other)


async def resign(member):
    assert "❌" not in await member.press("Resign", on=await member.slash("match resign"))


@pytest.mark.slow
async def test_a_season_of_twenty_with_every_twist(table):
    host, p = Host(table), [table.member(f"player{n:02}") for n in range(20)]
    await host("design upload", file=("game.py", EXAMPLE.encode()))
    await host("custom design", name="The Heist")
    await start_season(
        table,
        p,
        name="The Genius: Exodus",
        pace="live",
        starting_garnets=2,
        secret_schedule="on",
        public_garnets="on",
        freeze_gifts="on",
        spare_token="nobody",
        own_items="Veto, Extra Life",
        final_items="shop",
        main_games="1 highest-unique-bid, 2 the-heist, 3 the-heist",
        episodes="1 eliminations 0",
    )
    await host("season schedule", final="The Heist, custom, The Heist", pool="Monorail, Twelve Janggi, Black and White")
    await host("episode set", episode=2, option="name", value="Two of You")
    for episode, option, value in [(2, "eliminations", "2"), (2, "tokens", "top three"), (3, "ranked_by", "garnets")]:
        await host("episode set", episode=episode, option=option, value=value)
    await host("episode set", episode=3, option="death_players", value="3")
    schedule = await p[0].slash("season schedule")
    assert "Monorail, Twelve Janggi and Black and White" in schedule and "Heist" not in schedule
    assert "heist" not in table.posts.text.lower()

    # 1. An uploaded game, with gifts frozen and no elimination. The host exports it at once.
    first = await open_match(table)
    assert "gave 1 garnet" in await p[0].slash("garnets give", player=p[1], amount=1)
    await host("match start")
    await host.restarts()
    assert "Gifts are frozen" in await p[1].slash("garnets give", player=p[0], amount=1)
    await p[0].submit("9")
    for _ in range(3):
        await host("host advance")
    assert "Episode 1 is over, with 20 players left" in table.posts and "# Episode 2: Two of You" in table.posts
    assert "Player01: 3" in await table.ann.slash("garnets balance")
    verify_all(read_export((await host("match export", match=first)).files[0].decode()), installed_games())

    # 2. The host's own game and rule for tokens. Two leave, by built-in games from the pool.
    second = await open_match(table)
    await host.runs(p[0], p[1], p[2], p[18], p[19])
    assert (await standing(table)).immune == (0, 1, 2)
    assert "only a host who is not playing" in await p[0].slash("match export", match=second)
    assert (await host("match export", match=second)).files
    await choose(p[19], p[3])
    await p[19].press("Confirm", on=await p[19].choose("Monorail"))
    await host.restarts()
    await p[3].dm("ban Black and White")
    assert "From the pool comes **Twelve Janggi**" in table.posts
    await host("match start")
    await resign(p[19])
    await choose(p[0], p[17])
    await choose(p[17], p[18])
    assert sorted(table.prompt.choices) == ["Black and White", "Monorail"]
    for member in (p[17], p[18]):
        await member.dm("monorail")
    await host("match start")
    await resign(p[18])
    assert "Episode 2 is over, with 18 players left" in table.posts

    # 3. One comes back, the Main Match is ranked by garnets, and three play the Death Match.
    await host("episode bring-back", players=mentions([p[19]]))
    await host("match start")
    await host("custom pay", changes=f"<@{p[5].id}> +9, <@{p[19].id}> +1, <@{p[16].id}> -2")
    await host.restarts()
    await host.finishes(p[16], p[5])
    assert (await standing(table)).immune == (5,)
    assert "The Heist: 2 played, 1 won" in await p[5].slash("stats", player=p[5])
    await choose(p[16], p[14])
    await choose(p[16], p[15])
    assert (await standing(table)).fixture.game == "genius-board"
    await enter(table, p[14], p[16], p[15])
    assert "Episode 3 is over, with 18 players left" in table.posts

    # 4. No game of the dice's takes 18. The host's own has a guest and an eliminated player, and then a vote.
    assert "No game that the dice may choose fits" in table.host.dms
    await host("episode stop")
    await host("episode call", game="The Heist", players=mentions([*p[:14], p[18]]), kind="extra")
    assert "✅" in await table.gus.slash("match join", role="guest")
    await host("match start")
    await host("custom round", prompt="Name a number.", reveal="all")
    assert "❌" not in await p[18].submit("7")
    await host.restarts()
    await host("custom close")
    await host.finishes(p[18], p[0])
    await host("episode immunity", players=mentions([p[19]]))
    await host("episode ask", question="Who leaves?", who="jury", stake="elimination")
    assert "cannot be chosen" in await p[18].slash("season choose", player=p[19])
    for juror in (p[18], p[15]):
        await choose(juror, p[17])
    await host("episode eliminate", players=mentions([p[16], *p[14:5:-1]]))
    await host("episode end")

    # 5. A built-in Main Match between teams, and the host hands back after it.
    await host("episode call", game="Open, Pass")
    await host("episode teams", teams=f"{mentions([p[0], p[1], p[19]])} vs {mentions(p[2:6])}")
    await host("episode stop")
    await host.restarts()
    await enter(table, p[2], p[0], p[19], p[1], p[3], p[4], p[5])
    assert (await standing(table)).immune == (0, 1, 19)
    await host("episode eliminate", players=mentions(p[5:0:-1]))
    await host("season stock", item="extra life", price=1)
    await host("episode resume")

    # 6. Three finals of the host's own, with the host's own items.
    await p[19].press("Buy Extra Life", on=await p[19].slash("season shop"))
    await host("episode item", player=p[0], item="Veto")
    await host.restarts()
    for finalist in (p[0], p[19]):
        await finalist.press("Done")
    assert "holding Veto" in table.prompt and "holding Extra Life" in table.prompt
    for ranking in ((p[19], p[0]), (p[0], p[19]), (p[19], p[0])):
        await host.runs(*ranking)
    assert "Player19 is the champion\nThe Genius: Exodus is over: the final was won 2–1" in table.posts
    assert host.restarted == [1, 2, 3, 4, 5, 6] == sorted((await standing(table)).progress.marks[19])

    sheet = (await p[3].slash("season export", what="standings")).files[0].decode("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(sheet))
    assert [int(row[1][-2:]) for row in rows] == [19, *range(15), 16, 17, 15, 18]
    assert rows[0] == ["1", "Player19", "safe", "out", "back", "immune", "won", "won"]
    recap = await p[3].slash("season recap")
    assert "- 20th: **Player18**" in recap and recap.images
    wiki = (await p[3].press("Wiki text", on=recap)).files[0].decode()
    for words in ("== The Genius: Exodus ==", "== Garnets ==", "== Episode 2: Two of You ==", "* Came back: Player19."):
        assert words in wiki
    assert "The Heist, Twelve Janggi, Black and White" in wiki and "The Heist, Custom Match, The Heist" in wiki
    assert f"<@{p[19].id}>: 1 season" in await table.ann.slash("stats")
    await check_ledger(table)
    export = await table.ann.slash("season export", what="everything")
    verify_all(read_export(export.files[0].decode()), installed_games())
