"""What the people of a crowd will do next. It is worked out in a worker, where it cannot hold up the stand-in."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.matches.match import Match
from bot.seasons.parents import parent_of
from engines.core import Dice, Refusal, Watcher
from engines.core.errors import Late
from engines.core.running import log
from tests.standin.playing import PANELS, stored


@dataclass(frozen=True)
class Move:
    """With no seat, the host closes the phase."""

    phase: int
    seat: int | None = None
    text: str = ""
    boards: int = 0
    repeatable: bool = False


def next_move(database, id, seed, *, foresee):
    """False if the match is over, and None if nobody has a move just now."""
    # Real players take nothing from the bot's cores.
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with stored(database) as store:
        row = store.matches.get(id)
        match = Match(store, row, PANELS[row.game], parent_of, time.time_ns() // 10**6 + 1, None)
        move = row.open and chosen(match, Dice(seed))
        # Trying a script's move would mean playing its whole tape again.
        with suppress(Late):
            return foreseen(move, match) if move and foresee and not match.game.script else move
        return None


def chosen(match, dice):
    """Where nobody has a move, the host cuts a long wait short."""
    clocks = [clock for clock in match.referee.clocks.open if clock.shown]
    for clock in dice.shuffled(clocks):
        for seat in dice.shuffled(clock.deadline.waiting or clock.deadline.seats):
            garnets = match.past.garnets().get(seat, 0) if match.game.info.uses_garnets else 0
            if text := match.game.random_move(match.referee.view(seat), garnets, dice):
                return Move(clock.id, seat, text)
    return next((Move(clock.id) for clock in clocks if (clock.deadline.seconds or 60) >= 60), None)


def foreseen(move, match):
    """Tries the move on a copy of its match, to see how many boards it leads to and whether it can be sent again."""
    referee, panel = match.referee, match.panel

    def tried():
        input = log.Close(phase=move.phase) if move.seat is None else referee.read(move.text, move.seat)
        return referee.apply(input, match.stamp(), match.past)

    results = [tried()]
    while complete := [clock for clock in referee.clocks.open if clock.complete]:
        results.append(referee.apply(log.Close(phase=complete[0].id), match.stamp(), match.past))
    posts = [panel.announce(told.event, match.table) for result in results for told in result.events]
    for deadline in (clock.deadline for clock in results[-1].prompts if clock.deadline.kind != "window"):
        posts += [None if deadline.private else panel.prompt(match.scene(Watcher.SPECTATOR), deadline)]
        posts += [panel.private_prompt(match.scene(seat), deadline) for seat in deadline.seats]
    boards = len({repr(picture) for post in posts if post for picture in post.pictures})
    clock = referee.clocks.find(move.phase)
    try:
        again = not boards and clock and clock.deadline.kind == "sealed" and not tried().line.transfers
    except Refusal:
        again = False
    return replace(move, boards=boards, repeatable=bool(again))
