"""Past its ceiling, Dealer turns people away and nobody loses by it."""

from bot.base.limits import Limits
from bot.base.traffic import CALM, MOST_IN_HAND

ONE = Limits(None, people_at_once=1)


async def turn_away(table, member, move):
    """The move comes while Dealer is working for somebody else."""
    async with table.env.at_once():
        await table.host.slash("match status")
        sent = await member.submit(move)
    assert "too busy" in member._answer(sent.result)


async def test_a_clock_that_runs_out_on_somebody_who_was_turned_away_starts_afresh_once(table):
    await table.restart(limits=ONE)
    await table.start("duel", pace="live")
    seconds = await table.look(lambda match: match.referee.clocks.open[0].seconds)
    phase = await table.look(lambda match: match.referee.clocks.open[0].id)
    await table.wait(seconds=seconds - 1)
    await turn_away(table, table.ann, "1")
    assert "opening no new ones" in await table.bob.slash("practice", game="monorail")
    assert "opening no new ones" in await table.bob.slash("match create", game="duel")
    await table.wait(seconds=2 * CALM + 1)
    assert "Dealer was too busy" in table.posts and "starts afresh" in table.posts
    assert await table.look(lambda match: match.referee.clocks.find(phase))
    assert "✅" in await table.bob.slash("practice", game="monorail")
    await table.wait(seconds=seconds + 1)
    assert not await table.look(lambda match: match.referee.clocks.find(phase))


async def test_a_move_that_is_sent_again_after_the_deadline_counts(table):
    await table.restart(limits=ONE)
    await table.start("duel", pace="live")
    await table.wait(seconds=await table.look(lambda match: match.referee.clocks.open[0].seconds) - 1)
    await turn_away(table, table.ann, "1")
    await table.wait(seconds=2)
    assert "❌" not in await table.ann.submit("2") and (await table.view(table.ann)).total == 2


async def test_other_peoples_clocks_wait_while_dealer_is_busy_and_gain_nothing(table):
    await table.restart(limits=ONE)
    await table.start("duel", pace="live")
    clock = await table.look(lambda match: match.referee.clocks.open[0])
    await table.wait(seconds=clock.seconds - 1)
    await turn_away(table, table.bob, "1")
    await table.wait(seconds=2)
    assert await table.look(lambda match: match.referee.clocks.find(clock.id))
    await table.wait(seconds=2 * CALM)
    assert not await table.look(lambda match: match.referee.clocks.find(clock.id)) and "too busy" not in table.posts


async def test_a_long_deadline_is_reopened_only_for_somebody_turned_away_near_it(table):
    await table.restart(limits=ONE)
    await table.start("championship-edition", 2, pace="daily")
    await table.host.slash("host advance")
    await table.wait(hours=23, minutes=55)
    await turn_away(table, table.ann, "R")
    await table.wait(minutes=10)
    assert "Round 1 is reopened" in table.posts
    await turn_away(table, table.ann, "R")
    await table.wait(hours=6)
    assert "Round 2" in table.prompt and table.posts.text.count("is reopened") == 1


async def test_one_person_cannot_make_dealer_busy(table):
    await table.restart(limits=Limits(None, people_at_once=2))
    await table.start("duel")
    async with table.env.at_once():
        for _ in range(30):
            await table.bob.me()
        sent = await table.ann.submit("1")
    assert "❌" not in table.ann._answer(sent.result) and not table.bot.traffic.busy


async def test_a_few_people_cannot_pile_up_inputs_without_end(table):
    await table.start("duel")
    await table.restart(limits=Limits(None, people_at_once=8))
    people = [table.ann, table.bob, table.host]
    async with table.env.at_once():
        sent = [(member, await member.slash("match status")) for _ in range(70) for member in people]
    assert sum("too busy" in member._answer(each.result) for member, each in sent) == 210 - 2 * MOST_IN_HAND
