"""Plays every game at once under each kind of fault. Each must go as it does with none, or pause and tell its host."""

import asyncio
import random
import re
import sys
from tempfile import TemporaryDirectory

import click

from engines.core import Dice, Watcher
from engines.core.contract import generate
from engines.core.running import log
from engines.core.running.record import Record
from engines.core.running.selfplay import tried_move
from tests.bench import audit
from tests.bench.scenarios import SCENARIOS, FullDisk
from tests.standin import BotProcess, StandIn, until
from tests.standin.playing import PANELS, Seating
from tests.standin.seasons import Season

SHORTER = {"championship-edition": {"max_rounds": 2}}
SHOWINGS = ("show_time", "reveal_time")
SEASON_OPENER = "scamming-horse-race"
RULINGS = ("round 10 min\n\nall\nChoose a number.", "roll 2d6\n", "pay 1: +1")
MOVES = 1
"""Where a situation has the number of moves made."""
TOLERANCE = 20_000
"""How late a deadline may fire, in ms. It allows for faults and a busy machine, and is less than the clocks' 30 s."""


def unhurried(game):
    """Clocks that only the host ends, so that how long a fault lasts cannot decide the match."""
    fields = PANELS[game].game.options_type.model_fields
    timed = [name for name, field in fields.items() if name.endswith("_time") and name not in SHOWINGS]
    return {"pace": "live"} | dict.fromkeys(timed, "10 min")


def next_move(referee, moves, choose):
    """The last seat sits out the opening round. `choose` gets the moves made so far, the seat and the phase."""
    if any(clock.deadline.kind == "window" for clock in referee.clocks.open):
        return None
    for clock in referee.clocks.open:
        one_is_silent = clock.deadline.kind == "sealed" and clock.id <= 2
        for seat in clock.deadline.seats[: -1 if one_is_silent else None]:
            if text := choose((moves, seat, clock.id)):
                return seat, text
    if referee.game.info.kind == "custom" and not any(clock.deadline.seats for clock in referee.clocks.open):
        return None, RULINGS[moves // 3 % len(RULINGS)]
    return None


def moves_of(lines):
    return [(line.input.seat, line.input.action) for line in lines if isinstance(line.input, log.Play)]


def result_of(referee, lines):
    """All but how long somebody took to buzz."""
    view = re.sub(r"buzzed_after=[0-9.]+", "", repr(referee.view(Watcher.SPECTATOR)))
    return moves_of(lines), referee.outcome, view


def without_faults(game, seed, start, most):
    """The result of the same seed and players under the engine alone, and each move that they chose."""
    record, now, chosen = Record(game, seed, start.input, start.stamp), start.stamp.handled, {}

    def choose(moment):
        chosen[moment] = tried_move(record.referee, record, moment[1], Dice("faults", *moment))
        return chosen[moment]

    while not (referee := record.referee).over:
        now, moves = now + 1, len(moves_of(record.lines))
        unshown = [clock for clock in referee.clocks.open if clock.shown is None and clock.deadline.kind != "window"]
        if needs := referee.needs():
            input = log.Supply(number=needs[0].number, content=game.contents.dump(generate(game, needs[0], seed)))
        elif unshown:
            input = log.Shown(phase=unshown[0].id)
        elif not any(at == 0 for at, _ in referee.alarms()) and (move := next_move(referee, moves, choose)):
            if moves == most:
                break
            input = referee.read(move[1], Watcher.HOST if move[0] is None else move[0], by_host=move[0] is None)
        else:
            at, input = referee.alarms()[0]
            now = max(now, at)
        record.apply(input, log.Stamp(at=now, handled=now))
    return result_of(record.referee, record.lines), chosen


class Players:
    """People who send again when they get no answer, and a host who shortens a phase that nobody has a move in."""

    def __init__(self, scenario, seating, season, most):
        self.scenario, self.discord = scenario, scenario.discord
        self.seating, self.season, self.most = seating, season, most
        self.paused = False
        self.result = None
        self.faults = []
        seed = seating.look(lambda match: match.row.seed)
        self.expected, self._chosen = without_faults(PANELS[seating.game].game, seed, seating.lines[0], most)

    def _situation(self, match):
        referee, clocks = match.referee, match.referee.clocks
        moves = len(moves_of(match.store.history.lines(match.id)))
        if referee.over or clocks.paused:
            return "over" if referee.over else "paused", moves, None
        if (
            referee.needs()
            or any(clock.deadline.kind == "window" for clock in clocks.open)
            or not all(clock.shown and clock.started for clock in clocks.open)
        ):
            return "busy", moves, None
        if move := next_move(referee, moves, self._chosen.get):
            return "over" if moves == self.most else "move", moves, move
        return "idle", moves, (clocks.open[0].id, clocks.open[0].due)

    async def _changed(self, situation, patience, part=slice(None)):
        try:
            await until(
                lambda: self.seating.look(self._situation)[part] != situation[part], patience=patience, pause=0.1
            )
        except TimeoutError:
            return False
        return True

    async def _move(self, situation):
        """Only a new move shows that it has arrived: after downtime, the clocks restart before the DMs are read."""
        _, moves, (seat, text) = situation
        if moves % 2 and seat is not None:
            # A DM is sent once only: it waits in the history, whatever happens.
            await self.discord.dm(self.seating.people[seat], text)
            assert await self._changed(situation, 120, MOVES), f"{self.seating.game} never played {text!r}"
            return
        interaction = await self.seating.submit(seat, text)
        for _ in range(40):
            if await self._changed(situation, 0.25, MOVES):
                return
            if interaction.answered.done():
                await asyncio.sleep(0.5)
                return

    async def _hurry(self, situation):
        due, outages = situation[2][1], self.scenario.outages if self.discord.gateway.connected else None
        if due is None or due > self.discord.world.now() + 5000:
            await self.discord.slash(self.seating.host, self.seating.channel, "host deadline", when="in 2s")
            await self._changed(situation, 4)
        elif not await self._changed(situation, TOLERANCE / 1000):
            # Clocks wait while Dealer cannot hear, and discord.py takes longer over each reconnection.
            self.faults += ["a deadline fired late"] * (outages == self.scenario.outages)
        elif (
            not self.seating.look(lambda match: match.referee.clocks.find(situation[2][0]))
            and self.discord.world.now() < due
        ):
            self.faults.append("a deadline fired early")

    async def _mend(self):
        host = self.discord.world.dms(self.seating.host)
        await until(lambda: "cannot post in" in host.text, f"the host of {self.seating.game} to be told")
        await self.scenario.mend(self.seating)
        self.paused = True

    async def play(self):
        strike_at = {0, 5}
        while (situation := self.seating.look(self._situation))[0] != "over":
            if situation[0] == "paused":
                assert self.scenario.pauses, f"{self.seating.game} paused:\n{self.scenario.bot.log}"
                await self._mend()
                strike_at.clear()
            elif situation[0] == "busy":
                assert await self._changed(situation, 180), (
                    f"{self.seating.game} is stuck under {type(self.scenario).__name__}, with the gateway "
                    f"{'up' if self.discord.gateway.connected else 'down'}:\n{self.scenario.bot.log[-3000:]}"
                )
            elif situation[0] == "idle":
                await self._hurry(situation)
            else:
                if situation[1] in strike_at:
                    strike_at.remove(situation[1])
                    await self.scenario.strike(self.seating)
                await self._move(situation)
        self.result = self.seating.look(lambda match: result_of(match.referee, match.store.history.lines(match.id)))
        if self.scenario.pauses and not self.paused:
            # Its first post since the fault may be its result, or yet to come.
            await self.seating.hosts("host amend", ruling="Play on.")
            await self._mend()
        if self.season and self.scenario.pauses and self.season.channel.deleted:
            await until(lambda: self.season.look(lambda season: season.referee.clocks.paused), "the season to pause")
            await self.scenario.mend(self.season)

    def audit(self):
        seating = self.seating
        yield from self.faults
        for part, got, wanted in zip(("moves", "outcome", "view"), self.result, self.expected, strict=True):
            if got != wanted:
                yield f"the {part}: {got}, but without faults {wanted}"
        yield from audit.announcement_faults(seating)
        if self.season:
            yield from audit.announcement_faults(self.season)
            if not any(
                isinstance(line.input, log.Supply) and line.input.content["$"] == "MatchResult"
                for line in self.season.lines
            ):
                yield "the season never took the result"


async def seat(bot, game, most):
    """A season is tried through its first match, which is played to its end so that the season takes the result."""
    if game != "season":
        players = max(2, PANELS[game].game.info.roles[0].least)
        return await Seating(bot, game, players).start(**unhurried(game), **SHORTER.get(game, {})), None, most
    season = await Season(bot).start(main_games=f"1 {SEASON_OPENER}", **unhurried(game))
    await until(lambda: season.look(lambda match: match.store.matches.children(match.id, open=True)))
    return await season.start_next(unhurried), season, None


async def fault_run(name, seed, games, most=None):
    """Returns the faults found, and what happened in words. With `most`, a match stops after so many moves."""
    kind = SCENARIOS[name]
    with TemporaryDirectory() as folder:
        async with StandIn(skew=kind.skew) as discord, BotProcess(discord, folder) as bot:
            scenario = kind(bot, random.Random(f"{name}{seed}"))
            tables = [Players(scenario, *await seat(bot, game, most)) for game in games]
            scenario.begin()
            await asyncio.gather(*(table.play() for table in tables))
            await until(lambda: not audit.unsent(bot), "the outbox to empty", patience=300)
            faults = [f"{table.seating.game}: {fault}" for table in tables for fault in table.audit()]
            if not scenario.struck or (kind is FullDisk and "cannot be written" not in bot.log):
                faults.append("the fault did not take effect")
            faults += [*audit.double_faults(bot), *audit.ledger_faults(bot)]
            faults += ["a token is in the log"] * ("interaction-token" in bot.log or "stand-in.token" in bot.log)
            ending = "paused, told their hosts, and once mended went the same" if kind.pauses else "went the same"
            moves, ended = sum(len(table.result[0]) for table in tables), sum(bool(table.result[1]) for table in tables)
            strikes = scenario.struck * (name != "none")
            return faults, f"{len(tables)} matches {ending} ({moves} moves, {ended} played out, {strikes} strikes)"


@click.command(help=__doc__)
@click.option("--seeds", default=1, show_default=True, help="Runs under each fault.")
@click.option("--game", "games", multiple=True, type=click.Choice(list(PANELS)), help="One table each. [default: all]")
@click.option("--moves", default=30, show_default=True, help="A match stops after so many; 0 plays it out.")
@click.option("--fault", "names", multiple=True, type=click.Choice(list(SCENARIOS)), help="[default: every fault]")
def main(seeds, games, moves, names):
    async def one(name, seed, places):
        async with places:
            faults, words = await fault_run(name, seed, games or list(PANELS), moves or None)
        click.echo(f"{name}, seed {seed}: {'FAILED: ' + '; '.join(faults) if faults else words}")
        return bool(faults)

    async def every():
        places = asyncio.Semaphore(6)
        return await asyncio.gather(*(one(name, seed, places) for seed in range(seeds) for name in names or SCENARIOS))

    sys.exit(any(asyncio.run(every())))


if __name__ == "__main__":
    main()
