import pytest

from bot.base.limits import LONGEST_INPUT, MOST_AMENDMENTS, MOST_PREVIEWS, MOST_UPLOADS, Limits
from engines.core.text.sheets import LARGEST_UPLOAD
from tests.support.uploads import sample_of

GAME = "endless-horse-race"
PUZZLE = sample_of(GAME).text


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
    assert "✅ Accepted." in await table.ann.submit(f" {longest}")
    assert "makes it 1" in table.posts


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
    assert "✅ Accepted." in await table.ann.submit("1")
    assert "makes it 1" in table.posts


async def test_a_match_takes_only_so_many_rulings(table):
    await table.start("duel")
    for number in range(MOST_AMENDMENTS):
        await table.host.slash("host amend", ruling=f"Ruling {number}")
    assert "which is the most" in await table.host.slash("host amend", ruling="One more")
    assert "Ruling 99" in (rules := await table.ann.slash("rules")) and "One more" not in rules


async def test_a_server_has_only_so_many_open_matches(table):
    await table.restart(limits=Limits(None, matches_a_server=1))
    other = table.server.create_text_channel("other")
    assert "✅" in await table.ann.slash("practice", game="winning-streak")
    assert "✅" in await table.host.slash("match create", game="duel")
    assert "limit of open matches, 1." in await table.host.slash("match create", where=other, game="duel")
    assert "✅" in await table.bob.slash("practice", game="winning-streak")
    await table.host.press("Cancel the match", on=await table.host.slash("host cancel"))
    assert "✅" in await table.host.slash("match create", where=other, game="duel")


@pytest.mark.slow
async def test_uploads_are_limited_in_size_and_number(table):
    async def upload(round, text=PUZZLE):
        return await table.host.slash("host upload", file=("puzzle.txt", text.encode()), round=round)

    await table.lobby(GAME)
    assert "over 256 KB" in await upload(1, "#" * (LARGEST_UPLOAD + 1))
    previews = [await upload(1) for _ in range(MOST_PREVIEWS + 1)]
    assert "later ones have replaced it" in await table.host.press("Use it for round 1", on=previews[0])
    assert "✅" in await table.host.press("Use it for round 1", on=previews[1])
    for round in range(2, MOST_UPLOADS + 2):
        answer = await table.host.press(f"Use it for round {round}", on=await upload(round))
        assert ("which is the most" in answer) == (round > MOST_UPLOADS)
