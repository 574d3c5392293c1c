from bot.limits import LONGEST_INPUT, MOST_AMENDMENTS, Limits


async def lines(table):
    return await table.look(lambda match: match.referee.position.lines)


async def test_too_long_an_input_is_refused_by_every_route(table):
    await table.start("duel")
    before, longest = await lines(table), f"{' ' * (LONGEST_INPUT - 2)}1"
    refusal = "That is 2,001 characters, and the most is 2,000"
    assert refusal in await table.ann.submit(f"1{longest}1")
    assert refusal in await table.ann.slash("rules", game=f"1{longest}1")
    assert refusal in await table.host.slash("host deadline", when=f"1{longest}1")
    assert await table.ann.actor.autocomplete(table.channel, "rules", "game", "m" * (LONGEST_INPUT + 1)) == []
    assert await lines(table) == before
    assert "makes it 1" in await table.ann.submit(f" {longest}")


async def test_a_flood_is_refused_for_a_moment_and_holds_up_nobody_else(table):
    await table.start("duel")
    await table.restart(seconds=10, limits=Limits(inputs_a_second=1))
    for _ in range(5):
        assert "❌" not in await table.ann.me()
    before, refusal = await lines(table), "more than 5 inputs in 5 seconds"
    assert refusal in await table.ann.submit("1")
    assert refusal in await table.ann.press("My view")
    assert refusal in await table.ann.dm("1")
    assert await lines(table) == before
    assert await table.ann.actor.autocomplete(table.channel, "rules", "game", "mono")
    assert "❌" not in await table.bob.me()
    await table.restart(seconds=5, limits=Limits(inputs_a_second=1))
    assert "makes it" not in table.posts, "a refused DM is not played when the history is read"
    assert "makes it 1" in await table.ann.submit("1")


async def test_a_match_takes_only_so_many_rulings(table):
    await table.start("duel")
    for number in range(MOST_AMENDMENTS):
        await table.host.slash("host amend", ruling=f"Ruling {number}")
    assert "which is the most" in await table.host.slash("host amend", ruling="One more")
    assert "Ruling 99" in (rules := await table.ann.slash("rules")) and "One more" not in rules
