"""Moments that random play would not reach, and that a command or screen needs. Each starts a match and leads it there.

Each returns whoever then has the screen, unless that is whoever has a move.
"""

from engines.core import Dice
from engines.core.running import log
from engines.core.running.referee import Referee
from tests.support import mazes
from tests.support.autoplay import skip_to
from tests.walk.arguments import RESULTS


async def a_peek(table):
    await mazes.round_one(table)
    assert "❌" not in await table.ann.submit("peek 1 garnets")
    return table.ann


async def an_offer(table):
    await table.start("open-pass", 2, marked_backs="on")
    assert "❌" not in await table.bob.submit("trade Ann 1 garnet for black 5")
    return table.ann


async def a_call_of_impossible(table):
    await table.start("monorail")
    await skip_to(table, 1, lambda match, input: input.kind == "play" and match.referee.position.lines > 3)
    for member in table.seats:
        if "❌" not in await member.submit("impossible"):
            return


async def fakes_to_reword(table):
    await table.lobby("endless-horse-race")
    puzzle = b"horses: 5\nnames: Ant, Bee, Cat, Dog, Eel\nfinish: 3, 1, 5, 2, 4\nThe cat never loses."
    await mazes.upload(table, 1, puzzle)
    await table.host.slash("match start")
    for move in ("ready", "fake dog wins"):
        for member in table.seats:
            assert "❌" not in await member.submit(move)


async def a_tie(table):
    await table.start("whims-of-a-goddess")
    await skip_to(table, 1, lambda match, _: match.referee.position.state.stage == "scoring")
    moves = await table.look(_moves_that_tie)
    for member, move in zip(table.seats, moves, strict=False):
        await member.submit(move)
    await table.host.slash("host advance")


def _moves_that_tie(match):
    views = [match.referee.view(seat) for seat in range(5)]
    for attempt in range(5000):
        moves = [match.game.random_move(view, 0, Dice("tie", attempt, seat)) for seat, view in enumerate(views)]
        referee = Referee.load(match.game, match.row.seed, match.row.position)
        phase, at = referee.clocks.open[0].id, referee.clocks.open[0].opened
        for input in (*(referee.read(move, seat, phase) for seat, move in enumerate(moves)), log.Close(phase=phase)):
            referee.apply(input, log.Stamp(at=at, handled=at), match)
        if not referee.over:
            return moves
    raise AssertionError("no moves tie")


async def an_open_offer(table):
    await table.start("one-two-three", 4)
    await table.ann.submit("challenge Bob 1")
    return table.bob


async def a_touch_to_accept(table):
    await table.start("zombie-game", 7)
    assert "❌" not in await table.ann.submit("touch Bob")
    return table.bob


async def a_gift_to_accept(table):
    await table.start("garnet-thief", 6)
    await skip_to(table, 1, lambda match, _: "gifts" in match.referee.clocks.open[0].deadline.phase)
    assert "❌" not in await table.ann.submit("gift Bob")
    return table.bob


async def a_table_to_deliver(table):
    await table.start("custom", 3)
    assert "❌" not in await table.host.slash("custom results", table=RESULTS)


DETOURS = {
    "one-two-three": an_open_offer,
    "championship-edition": a_peek,
    "custom": a_table_to_deliver,
    "endless-horse-race": fakes_to_reword,
    "garnet-thief": a_gift_to_accept,
    "monorail": a_call_of_impossible,
    "open-pass": an_offer,
    "whims-of-a-goddess": a_tie,
    "zombie-game": a_touch_to_accept,
}
