"""One whole match, interrupted, and then compared with the same match played by the engine alone."""

import click

from tests.bench import audit
from tests.bench.faults import Players, seat
from tests.bench.scenarios import Scenario
from tests.standin import until

BUILT_IN, SCRIPTED = "winning-streak", "black-and-white"


async def play_through(bot, interrupt, game=BUILT_IN):
    """Awaits `interrupt(seating)` before the first move and after the fifth."""

    class Interrupted(Scenario):
        async def strike(self, seating):
            await until(lambda: not audit.unsent(bot))
            await interrupt(seating)
            self.struck += 1

    scenario = Interrupted(bot, None)
    players = Players(scenario, *await seat(bot, game, None))
    await players.play()
    await until(lambda: not audit.unsent(bot), "the outbox to empty")
    faults = [*players.audit(), *audit.double_faults(bot), *audit.ledger_faults(bot)]
    moves, outcome, _ = players.result
    pictures = len(bot.discord.world.pictures)
    assert not faults, faults
    assert outcome and pictures and scenario.struck == 2 and "Traceback" not in bot.log, bot.log
    click.echo(f"ok: {game} was interrupted twice and ended as it should ({len(moves)} moves, {pictures} pictures)")
    return players.seating
