"""A move means the same inside Discord's markup, in every game."""

import pytest

from bot.matches import typed_moves
from engines.core import Watcher
from engines.core.registry import installed_games
from engines.core.running import log
from engines.core.text.markup import unmarked, unwrapped, without_signs
from tests.support.autoplay import next_move, skip_to
from tests.support.effort import few_games
from tests.support.mazes import round_one

WRAPPINGS = ("||{}||", "**{}**", "`{}`", "```\n{}\n```", "“{}”", '"{}"', "||**{}**||", "__{}__", " ***{}*** ")
KEYCAPS = str.maketrans({digit: f"{digit}\ufe0f\u20e3" for digit in "0123456789"})


@pytest.mark.parametrize("game", few_games([id for id, game in installed_games().items() if not game.info.is_parent]))
async def test_a_wrapped_move_is_the_same_move(table, game):
    await table.start(game)

    def read_alike(match):
        seat, move = next_move(match)
        typed = [move.translate(KEYCAPS), *(wrapping.format(move) for wrapping in WRAPPINGS)]
        assert [typed_moves.read(match, text, seat, None) for text in typed] == [match.referee.read(move, seat)] * 10
        return table.seats[seat], move

    for wrapping in WRAPPINGS[:3]:
        if await skip_to(table, 1, lambda _, input: isinstance(input, log.Play) and input.seat is not None):
            member, move = await table.look(read_alike)
            assert "❌" not in await member.dm(wrapping.format(move.translate(KEYCAPS)))


@pytest.mark.parametrize(
    ("typed", "bare"),
    [
        ("> bet 3", "bet 3"),
        (">>> bet 3\nbet 4", "bet 3\nbet 4"),
        ("*bet 3*", "bet 3"),
        ("bet ||3|| on **4**.", "bet 3 on 4."),
        ("🔟", "10"),
        ("2*3*4", "2*3*4"),
        ("a * b * c", "a * b * c"),
        (">>>", ">>>"),
        ("**", "**"),
        ("it's Bob's", "it's Bob's"),
    ],
)
def test_markup_goes_and_a_games_signs_stay(typed, bare):
    assert unmarked(without_signs(unwrapped(typed))) == bare


@pytest.mark.parametrize(
    ("answer", "outcome"), [("Just as I typed it", "submitted"), ("Without the markup", "ends at D1")]
)
async def test_a_quote_mark_that_could_be_a_step_is_asked_about(table, answer, outcome):
    await round_one(table)
    lines = await table.look(lambda match: match.referee.position.lines)
    asked = await table.ann.dm("> RRR")
    assert "does not count until you choose" in asked
    assert await table.look(lambda match: match.referee.position.lines) == lines
    assert outcome in await table.ann.press(answer, on=asked)
    assert "submitted" in await table.ann.dm(">>>>")


async def test_a_quote_mark_that_cannot_be_part_of_the_move_is_dropped(table):
    await table.start("truth-detector")
    assert "4821" in await table.ann.dm("> 4821")
    assert "1234" in await table.host.slash("host submit-for", player=table.bob, move="||1234||")


async def test_a_mention_is_shown_as_a_name_wherever_it_is_quoted(table):
    await table.start("custom", 2)
    await table.host.slash("custom round", prompt=f"Does <@{table.bob.id}> lie?", reveal="all")
    assert f"Does <@{table.bob.id}> lie?" in table.posts and not table.prompt.messages[-1].mention_everyone
    assert "@Bob" in await table.ann.submit(f"I vote <@{table.bob.id}>")
    view = await table.look(lambda match: match.referee.view(Watcher.HOST))
    assert view.submissions[1][0].text == "I vote @Bob"
    other = table.server.create_text_channel("other")
    await table.start("truth-detector", where=other)
    refused = await table.ann.slash("submit", where=other, move=f"<@{table.bob.id}>")
    assert str(table.bob.id) not in refused
    refused = await table.host.slash("host deadline", where=other, when=f"ask <@{table.kim.id}> when")
    assert f"`ask` <@{table.kim.id}> `when`" in refused
