import pytest


@pytest.mark.slow
async def test_a_computer_answers_a_persons_offers(table):
    await table.ann.slash("practice", game="open-pass")
    table.channel = table.channel.threads[-1]
    await table.wait(seconds=30)
    rival = await table.look(lambda match: match.table.plain(1))

    async def hand_after(terms):
        assert "❌" not in await table.ann.submit(f"offer {rival} {terms}")
        await table.wait(seconds=10)
        mine = await table.look(lambda match: match.referee.view(0).holdings)
        assert not mine.sent
        return [card.face for card in mine.hand if card.colour == "blue"]

    assert await hand_after("black 0 for blue 10") == []
    assert await hand_after("2 garnets for blue 7") == ["7"]
