"""Each of Dealer's own scripts is played to its end with no typed message and no command but `/me`."""

import discord
import pytest

from engines.core import Dice
from engines.core.running import log
from engines.scripted.game import GAMES
from tests.support.effort import each_game, effort

SHORTER = {
    **dict.fromkeys(("rounds", "max_hands", "max_turns", "max_hints", "wrong_limit"), 2),
    **dict.fromkeys(("replays", "extensions", "extra_rounds"), 0),
}
NOT_MOVES = ("Earlier messages", "Rules", "Resign…", "Take back")


def shortened(game):
    """The options that make it short, within their limits."""
    fields = game.options_type.model_fields
    least = {name: [rule.ge for rule in fields[name].metadata if hasattr(rule, "ge")] for name in fields}
    return {name: max([value, *least[name]]) for name, value in SHORTER.items() if name in fields}


async def tap_a_move(member, dice):
    """Presses at random, and fills a form with its own example, until a move is sent."""
    page = await member.me()
    for _ in range(40):
        controls = [
            item
            for _, item in page.controls
            if not item.disabled and not getattr(item, "label", "").startswith(NOT_MOVES)
        ]
        taps = [item for item in controls if getattr(item, "label", "") != "Type it"]
        item = dice.choice(
            [item for item in taps if getattr(item, "label", "") == "Confirm" and dice.chance(1, 2)] or taps or controls
        )
        if isinstance(item, discord.Button):
            page = await member.press(item.label, on=page)
        else:
            page = await member.choose(dice.choice(item.options).label, on=page)
        if page.form:
            return await member.fill(page, page.blanks[0]["placeholder"])
        if ":.draft:" not in item.custom_id:
            return page
    raise AssertionError(f"no move comes of {page}")


def mover(match, actions):
    for seat in range(len(match.setup.chairs)):
        view = match.referee.view(seat)
        if match.referee.clocks.of(seat) and ((view.own.ways and not view.own.held) or (view.own.actions and actions)):
            yield match.setup.occupant(seat).user


@pytest.mark.parametrize("id", each_game(game.info.id for game in GAMES))
async def test_a_script_is_played_to_its_end_by_buttons(table, id):
    game = table.bot.panels[id].game
    await table.start(id, game.info.roles[0].least, **effort(shortened(game), {}))
    dice, members, tries = Dice("buttons"), {member.id: member for member in table.seats}, 0
    while not await table.look(lambda match: match.referee.over):
        phase = await table.look(lambda match: match.referee.clocks.issued)
        movers = await table.look(lambda match, tries=tries: [*mover(match, actions=tries < 8)])
        if movers and tries < 40:
            await tap_a_move(members[dice.choice(movers)], dice)
            await table.wait(seconds=1)
        else:
            await table.wait_for_deadline()
        tries = (tries + 1) * (phase == await table.look(lambda match: match.referee.clocks.issued))
    lines = await table.look(lambda match: match.store.history.lines(1))
    moved = {line.input.seat for line in lines if isinstance(line.input, log.Play)}
    assert "is over" in table.posts and len(moved) > 1
