from collections import Counter
from pathlib import Path

import pytest

from engines.core import Dice
from engines.core.registry import installed_games
from engines.core.running.export import Export, verify

GAME = "scamming-horse-race"
HEADER, *ROWS = (Path(__file__).parents[2] / "engines/scamming_horse_race/race.csv").read_text().splitlines()
NAMES = ["Comet", "@everyone", "천둥", "Dash", "Echo", "Flint", "Gale", "Halo"]
NAMED = "\n".join(["Name," + HEADER, *(f"{name},{row}" for name, row in zip(NAMES, ROWS, strict=True))])


async def start_with_the_uploaded_race(table, players, **options):
    await table.lobby(GAME, players, **options)
    preview = await table.host.slash("host upload", file=("race.csv", NAMED.encode("utf-16")))
    assert "horse 5 (Echo), horse 3 (천둥)" in preview and "horse 2 (\\@everyone)" in preview
    await table.host.press("Use it", on=preview)
    await table.host.slash("match start")


async def purses(table):
    return await table.look(lambda match: [match.past.garnets()[seat] for seat in range(len(table.seats))])


async def replayed(table):
    return verify(Export.model_validate(await table.export()), installed_games()).referee.position.state.result


async def test_two_bet_live_by_buttons_alone_with_a_restart_and_a_silent_player(table):
    ann, bob = table.ann, table.bob
    ann.close_dms()
    await start_with_the_uploaded_race(table, 2)
    own, other = (await table.view(ann)).me.hint, (await table.view(bob)).me.hint
    hints = await ann.press("Hints", on=table.prompt)
    assert own in hints and other not in hints and other in bob.dms
    assert "Hint 2, for 3 garnets" in await ann.press("Buy hint 2: 3 garnets", on=hints)

    await table.wait_for_deadline()
    slip = await ann.press("Bet", on=table.prompt)
    for label in ("1 Comet", "Clear", "3 천둥", "5 Echo", "3 천둥"):
        slip = await ann.press(label, on=slip)
    assert (await table.view(ann)).me.bet is None
    assert "submitted.** 2 on horse 3 (천둥) and 1 on horse 5 (Echo)" in await ann.press("Confirm", on=slip)
    await table.restart(seconds=600)
    assert "Submitted: 2 on horse 3" in await ann.me() and "## Round 1" in table.prompt
    await table.wait_for_deadline()
    assert "Its bets: 2 on horse 3 and 1 on horse 5." in table.posts
    assert "3 천둥, on 2 (+1), 2 chips, pays 0.75" in table.prompt.alts[0]

    for _ in range(4):
        assert "3 on horse 1" in await ann.choose("1 Comet", on=table.prompt)
        stale = table.prompt
        await table.wait_for_deadline()
    assert "No bets on horse 1." in table.prompt and "1 Comet" not in table.prompt.choices
    assert "phase that is over" in await ann.choose("4 Dash", on=stale)
    assert "Round 6: submitted.** No bet" in await ann.press("Pass", on=table.prompt)
    assert own not in table.posts
    await table.wait(minutes=9)

    assert "## 🏆 Ann wins" in table.posts and "a chip pays 15 ÷ 2 ÷ 2 = 15/4 (3.75)" in table.posts
    assert [result.payout for result in (await replayed(table)).results] == [15, 0]
    assert await purses(table) == [8, 10] and own in table.posts
    tracks = {alt.partition(".")[0] for alt in table.posts.alts}
    assert tracks >= {"The paddock", *(f"Round {round}" for round in range(1, 10)), "The finish"}


@pytest.mark.slow
async def test_sixteen_bet_at_daily_pace_with_a_restart_and_a_silent_player(table):
    await table.lobby(GAME, 16, pace="daily", chips=4)
    ann, *others, pam = table.seats
    await table.host.slash("match start")
    assert len({member.dms.text for member in table.seats}) == 16
    await table.wait(hours=24, seconds=1)
    assert "1 on horse 5" in await ann.dm("3x2 5x1")
    assert "no horse `9`" in (refused := await ann.dm("9x1")) and "(2 on horse 3 and 1 on horse 5) still" in refused
    for index, member in enumerate(others):
        assert "✅" in await member.slash("scamming-horse-race bet", chips=f"3 on {index % 8 + 1}")
    await table.restart(hours=3)
    assert "## Round 1" in table.prompt
    await table.wait(hours=21, seconds=1)
    assert "nothing from you yet for Round 1" in pam.dms
    for member in (ann, *others):
        assert "leaves you 0 chips" in await member.submit("8")
    await table.wait(hours=24 * 10)

    result = await replayed(table)
    assert sum(result.finish.track.totals) == sum(each.payout for each in result.results) == 60
    assert next(each for each in result.results if each.seat == 15).place == result.results[-1].place
    assert sum(await purses(table)) == 160 + sum(each.payout // 10 for each in result.results)


async def test_a_sealed_bet_shows_nowhere(table):
    await start_with_the_uploaded_race(table, 3)
    await table.host.slash("host advance")

    async def all_that_bob_can_see():
        bob = table.bob
        pages = [await bob.me(), await bob.slash("match status"), await bob.press("Bet", on=table.prompt)]
        pages += [await bob.submit("3x9"), table.posts, bob.dms]
        return [(page.text, page.files, page.alts, [item.to_dict() for _, item in page.controls]) for page in pages]

    await table.ann.submit("pass")
    before = await all_that_bob_can_see()
    assert "3 on horse 5" in await table.ann.submit("5x3")
    assert await all_that_bob_can_see() == before
    await table.host.slash("host advance")
    assert await all_that_bob_can_see() != before


async def test_concurrent_and_repeated_presses_make_and_lose_nothing(table):
    """Chips and garnets must be just what the private receipts add up to, though a round closes in mid-rush."""
    await start_with_the_uploaded_race(table, 3, chips=8)
    await table.host.slash("host advance")
    dice, members, late = Dice("presses"), table.seats, 0
    staked, bought = [Counter() for _ in members], [[] for _ in members]
    shops = [await member.slash("scamming-horse-race hints") for member in members]
    for _ in range(3):
        prompt, presses = table.prompt, []
        for seat, member in enumerate(members):
            horse, other = dice.sample(range(1, 9), 2)
            slip = await member.press(f"{horse} {NAMES[horse - 1]}", on=await member.press("Bet", on=prompt))
            most = min(3, 8 - staked[seat].total())
            presses += [(seat, member.press, "Confirm", slip, (horse,))] * 2
            presses += [(seat, member.choose, f"{other} {NAMES[other - 1]}", prompt, (other,) * most)] * 2
            presses += [(seat, member.press, f"Buy hint {dice.between(1, 3)}: 3 garnets", shops[seat], None)] * 2
        presses = dice.shuffled(presses)
        async with table.env.at_once():
            answers = [await use(label, on=on) for _, use, label, on, _ in presses]
        standing = {}
        for (seat, _, label, _, chips), answer in zip(presses, answers, strict=True):
            reply = answer.result.response.content
            late += "phase that is over" in reply
            if "✅" in reply and chips:
                standing[seat] = chips
            elif "✅" in reply:
                bought[seat].append(int(label.partition(":")[0][-1]))
        for seat, member in enumerate(members):
            staked[seat].update(standing[seat])
            me = (await table.view(member)).me
            assert (Counter(me.staked), me.chips, me.bet) == (staked[seat], 8 - staked[seat].total(), None)
            assert sorted(bought[seat]) == list(me.bought)
        assert await purses(table) == [10 - 3 * len(hints) for hints in bought]
        totals = (await table.view(table.ann)).track.totals
        assert totals == tuple(sum(chips[horse] for chips in staked) for horse in range(1, 9))
    assert late and all(bought)
