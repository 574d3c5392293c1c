"""Random play on a stored match, straight through its referee and with no time passing."""

import asyncio
from unittest.mock import patch

from engines.core import Dice, Watcher
from engines.core.contract import generate
from engines.core.fixtures import Fixture
from engines.core.running import log
from engines.core.running.selfplay import tried_move


def legal_move(match, seat):
    """As a person would type it. None if the seat has nothing to do."""
    dice = Dice("autoplay", match.referee.position.lines, seat)
    if not match.game.random_moves_are_legal:
        return tried_move(match.referee, match.past, seat, dice)
    return match.game.random_move(match.referee.view(seat), match.past.garnets().get(seat, 0), dice)


def next_move(match):
    """Some seat that has a move, and that move."""
    seats = sorted({seat for clock in match.referee.clocks.open for seat in clock.deadline.seats})
    moves = ((seat, legal_move(match, seat)) for seat in Dice("autoplay", match.referee.position.lines).shuffled(seats))
    return next(((seat, move) for seat, move in moves if move), (None, None))


def next_input(match):
    referee, game = match.referee, match.game
    for need in referee.needs():
        content = game.contents.dump(generate(game, need, referee.seed))
        # A season's result that no match had counts as entered by its host.
        return log.Supply(number=need.number, content=content, uploaded=isinstance(need, Fixture))
    for clock in referee.clocks.open:
        if clock.complete or clock.held or clock.deadline.kind == "window":
            return log.Close(phase=clock.id)
        if clock.shown is None:
            return log.Shown(phase=clock.id)
    seat, move = next_move(match)
    if move:
        return referee.read(move, seat)
    if ruling := game.random_ruling(referee.view(Watcher.HOST), Dice("autoplay", referee.position.lines)):
        return referee.read(ruling, Watcher.HOST, by_host=True)
    return log.Close(phase=referee.clocks.open[0].id)


async def skip_to(table, id, there, choose=next_input):
    """Plays until `there(match, the next input)` or the end, and says whether the match goes on.

    Only the last step that had anything to say is posted.
    """

    @patch("bot.sandbox.tapes.may_wait", lambda: True)
    def play(match):
        """A script runs on the writer here, since this cannot be begun again at each of its steps."""
        while not match.referee.over and not there(match, input := choose(match)):
            if not isinstance(input, log.Shown):
                match.mail = type(match.mail)(match)
            match.apply(input)
        return not match.referee.over

    return await change(table, id, play)


async def change(table, id, work):
    """Changes a match as the bot's own work, so that SimCord waits for all that follows from it."""
    with table.env._bot_scope():
        changing = asyncio.create_task(table.bot.matches.change(id, None, work))
    result = await changing
    await table.env.settle()
    return result
