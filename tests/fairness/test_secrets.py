"""No secret leaks through the runtime's own checks and notices."""

import pytest

from engines.core.registry import installed_games
from engines.core.running import log
from tests.support.autoplay import next_move, skip_to
from tests.support.effort import few_games
from tests.support.seasons import eliminate, enter, standing, start_season


async def test_a_playing_host_gets_no_secrets_however_many_lobbies_they_join(table):
    await start_season(table, [table.host, table.bob, table.cho, table.dev], death_games="1 truth-detector")
    await enter(table, table.host, table.dev, table.cho, table.bob)
    await table.host.slash("season override", player=table.dev)
    await table.host.slash("match start")
    assert (await standing(table)).fixture.game == "truth-detector"
    await table.bob.submit("4821")
    for number in range(26):
        channel = table.server.create_text_channel(f"other-{number}")
        await table.ann.slash("match create", where=channel, game="custom")
        assert "✅" in await table.host.slash("match join", where=channel)
    answer = await table.host.slash("host view")
    assert "plays in the season gets no secrets" in answer and "4821" not in answer


async def test_a_word_to_a_partner_with_closed_dms_is_not_announced(table, monkeypatch):
    monkeypatch.setattr("bot.delivery.undelivered.NUDGE_GAP", 0)
    await table.start("tactical-yutnori")
    for member in (table.cho, table.host):
        member.close_dms()
    before = table.posts.text
    assert "❌" not in await table.ann.submit("team up")
    assert table.posts.text == before
    told = await table.cho.submit("up")
    assert "could not DM it" in told and table.posts.text == before
    assert "up" in await table.cho.press("Earlier messages", on=told)
    assert "could not DM it" not in await table.cho.submit("down")


@pytest.mark.parametrize("game", few_games([id for id, game in installed_games().items() if not game.info.is_parent]))
async def test_nothing_public_follows_a_secret_move_when_no_dm_gets_through(table, monkeypatch, game):
    monkeypatch.setattr("bot.delivery.undelivered.NUDGE_GAP", 0)
    await table.lobby(game, pace="daily")
    for member in (*table.seats, table.host):
        member.close_dms()
    await table.host.slash("match start")

    def public_phases(match):
        return [clock.id for clock in match.referee.clocks.open if not clock.deadline.private]

    for _ in range(6):
        if not await skip_to(table, 1, lambda _, input: isinstance(input, log.Play)):
            break
        (seat, move), phases, before = await table.look(next_move), await table.look(public_phases), table.posts.text
        logged = await table.look(lambda match: match.referee.position.lines)
        if seat is None:
            await skip_to(table, 1, lambda match, _, logged=logged: match.referee.position.lines > logged)
            continue
        assert "❌" not in await table.seats[seat].submit(move)
        lines = await table.look(lambda match, logged=logged: match.store.history.standing_since(1, logged))
        if not any(line.public for line in lines) and await table.look(public_phases) == phases:
            assert table.posts.text == before


async def test_a_gift_to_somebody_with_closed_dms_is_not_announced(table):
    await start_season(table, 4)
    table.bob.close_dms()
    before = table.posts.text
    assert "gave 1 garnet" in await table.ann.slash("garnets give", player=table.bob, amount=1)
    assert table.posts.text == before and "DMs are closed" not in table.host.dms


async def test_a_playing_host_learns_no_balance_by_taking_too_much(table):
    await start_season(table, [table.host, table.bob, table.cho, table.dev], starting_garnets=4)
    await eliminate(table, table.dev)
    await table.host.slash("garnets adjust", player=table.bob, amount=-100, reason="a fine")
    assert "Bob's garnets by -100, or to 0 if there were fewer: a fine." in table.posts
    assert "change by -4, to 0" in table.bob.dms
    assert "-4" not in await table.host.slash("season undo")
