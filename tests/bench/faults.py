"""Plays a match under each kind of fault. It must end as it does with none, or pause and tell its host."""

import asyncio
import random
import resource
import sys
from tempfile import TemporaryDirectory

import click

from engines.core import Dice, Watcher, log
from engines.core.contract import generate
from engines.core.record import Record
from tests.bench import audit
from tests.standin import BotProcess, StandIn, until
from tests.standin.limits import too_many
from tests.standin.playing import PANELS, Seating, latest

SHORTER = {"championship-edition": {"max_rounds": 2, "pregame_time": "10 min", "closing_time": "10 min"}}
TOLERANCE = 20_000
"""How late a deadline may fire, in ms. It allows for faults and a busy machine, and is less than the clocks' 30 s."""


def next_move(referee, garnets, moves):
    """The same for a match on the stand-in and one in memory. The last seat sits out the opening round."""
    for clock in referee.clocks.open:
        one_is_silent = clock.deadline.kind == "sealed" and clock.id <= 2
        for seat in clock.deadline.seats[: -1 if one_is_silent else None]:
            if text := referee.game.random_move(referee.view(seat), garnets.get(seat, 0), Dice("faults", moves, seat)):
                return seat, text
    return None


def moves_of(lines):
    return [(line.input.seat, line.input.action) for line in lines if isinstance(line.input, log.Play)]


def result_of(referee, lines):
    return moves_of(lines), referee.outcome, referee.view(Watcher.SPECTATOR)


def without_faults(game, seed, start):
    """The match with the same seed and the same players, played by the engine alone."""
    record, now = Record(game, seed, start.input, start.stamp), start.stamp.handled
    while not (referee := record.referee).over:
        now += 1
        unshown = [clock for clock in referee.clocks.open if clock.shown is None and clock.deadline.kind != "window"]
        if needs := referee.needs():
            input = log.Supply(number=needs[0].number, content=game.contents.dump(generate(game, needs[0], seed)))
        elif unshown:
            input = log.Shown(phase=unshown[0].id)
        elif not any(at == 0 for at, _ in referee.alarms()) and (
            move := next_move(referee, record.garnets(), len(moves_of(record.lines)))
        ):
            input = referee.read(move[1], move[0])
        else:
            at, input = referee.alarms()[0]
            now = max(now, at)
        record.apply(input, log.Stamp(at=now, handled=now))
    return result_of(record.referee, record.lines)


class Scenario:
    """No fault at all. The others strike once a few moves are in, or all along."""

    skew = 0
    pauses = False

    def __init__(self, seating, chance):
        self.seating, self.bot, self.discord, self.chance = seating, seating.bot, seating.discord, chance
        self.struck = 0

    def begin(self):
        pass

    async def strike(self):
        self.struck += 1

    async def mend(self):
        """What the host does on being told."""
        raise AssertionError("the match paused")


class Flaky(Scenario):
    """One call in four fails, before or after it takes effect."""

    takes_effect = True

    def begin(self):
        def fail(call):
            if self.chance.random() < (0.125 if self.takes_effect else 0.25):
                self.struck += 1
                return self.failure(call)
            return None

        self.discord.before = fail
        if self.takes_effect:
            self.discord.after = fail

    async def strike(self):
        pass


class RateLimited(Flaky):
    takes_effect = False

    def failure(self, call):
        return too_many(self.chance.uniform(0.1, 1), everywhere="token" not in call.path and self.chance.random() < 0.3)


class ServerErrors(Flaky):
    def failure(self, call):
        return self.chance.choice([500, 502, 503, 504]), {"message": "Upstream failure", "code": 0}, {}


class Resets(Flaky):
    def failure(self, call):
        return "reset"


class DroppedGateway(Scenario):
    resumable = True

    async def strike(self):
        gateway = self.discord.gateway
        gateway.blocked = True
        gateway.drop(resumable=self.resumable)
        asyncio.get_running_loop().call_later(3, setattr, gateway, "blocked", False)
        self.struck += 1


class LostSession(DroppedGateway):
    resumable = False


class FullDisk(Scenario):
    """No file of the bot's may grow or be written, for 4 s."""

    async def strike(self):
        def limit(size):
            if self.bot.process.returncode is None:
                resource.prlimit(self.bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        limit(0)
        asyncio.get_running_loop().call_later(4, limit, resource.RLIM_INFINITY)
        self.struck += 1


class DeletedChannel(Scenario):
    pauses = True

    async def strike(self):
        self.seating.channel.deleted = True
        self.struck += 1

    async def mend(self):
        self.seating.channel = self.discord.world.channel(
            self.discord.server, messages=list(self.seating.channel.messages)
        )
        await self.discord.gateway.dispatch("CHANNEL_CREATE", self.seating.channel.payload(self.discord.world.bot))
        assert "✅" in await self.seating.hosts("host link", purpose="table", match=self.seating.id)
        assert "✅" in await self.seating.hosts("host resume")


class LostPermission(Scenario):
    pauses = True

    async def strike(self):
        self.seating.channel.denied.add("send_messages")
        self.struck += 1

    async def mend(self):
        self.seating.channel.denied.clear()
        host = self.seating.host
        await (await self.discord.press(host, latest(self.discord.world.dms(host), "Resume"), "Resume")).reply()


class ClockBehind(Scenario):
    skew = 30


class ClockAhead(Scenario):
    skew = -30


SCENARIOS = {
    "none": Scenario,
    "429s": RateLimited,
    "5xx": ServerErrors,
    "resets": Resets,
    "dropped-gateway": DroppedGateway,
    "lost-session": LostSession,
    "deleted-channel": DeletedChannel,
    "lost-permission": LostPermission,
    "full-disk": FullDisk,
    "clock-behind": ClockBehind,
    "clock-ahead": ClockAhead,
}


class Players:
    """People who send again when they get no answer, and a host who shortens a phase that nobody has a move in."""

    def __init__(self, scenario):
        self.scenario, self.seating, self.discord = scenario, scenario.seating, scenario.discord
        self.paused = False
        self.faults = []

    def _situation(self, match):
        referee, clocks = match.referee, match.referee.clocks
        moves = len(moves_of(match.store.history.lines(match.id)))
        if referee.over or clocks.paused:
            return "over" if referee.over else "paused", moves, None
        if referee.needs() or not all(
            clock.shown and clock.started for clock in clocks.open if clock.deadline.kind != "window"
        ):
            return "busy", moves, None
        if move := next_move(referee, match.garnets(), moves):
            return "move", moves, move
        return "idle", moves, (clocks.open[0].id, clocks.open[0].due)

    async def _changed(self, situation, patience):
        try:
            await until(lambda: self.seating.look(self._situation) != situation, patience=patience)
        except TimeoutError:
            return False
        return True

    async def _move(self, situation):
        _, moves, (seat, text) = situation
        if moves % 2:
            # A DM is sent once only: it waits in the history, whatever happens.
            await self.discord.dm(self.seating.people[seat], text)
            assert await self._changed(situation, 120), "a DM was never played"
            return
        interaction = await self.seating.submit(seat, text)
        for _ in range(40):
            if await self._changed(situation, 0.25):
                return
            if interaction.answered.done():
                await asyncio.sleep(0.5)
                return

    async def _hurry(self, situation):
        due = situation[2][1]
        if due is None or due > self.discord.world.now() + 5000:
            await self.discord.slash(self.seating.host, self.seating.channel, "host deadline", when="in 2s")
            await self._changed(situation, 4)
        elif not await self._changed(situation, TOLERANCE / 1000):
            self.faults.append("a deadline fired late")
        elif (
            not self.seating.look(lambda match: match.referee.clocks.find(situation[2][0]))
            and self.discord.world.now() < due
        ):
            self.faults.append("a deadline fired early")

    async def play(self):
        strike_at = {2, 5}
        while (situation := self.seating.look(self._situation))[0] != "over":
            if situation[0] == "paused":
                host = self.discord.world.dms(self.seating.host)
                await until(lambda host=host: "cannot post in" in host.text, "the host to be told")
                await self.scenario.mend()
                self.paused = True
                strike_at.clear()
            elif situation[0] == "busy":
                assert await self._changed(situation, 180), "the match is stuck"
            elif situation[0] == "idle":
                await self._hurry(situation)
            else:
                if situation[1] in strike_at:
                    strike_at.remove(situation[1])
                    await self.scenario.strike()
                await self._move(situation)


async def fault_run(name, seed, game):
    """Returns the faults found, and what happened in words."""
    kind = SCENARIOS[name]
    with TemporaryDirectory() as folder:
        async with StandIn(skew=kind.skew) as discord, BotProcess(discord, folder) as bot:
            players = max(2, PANELS[game].game.info.roles[0].least)
            seating = await Seating(bot, game, players).start(pace="live", **SHORTER.get(game, {}))
            scenario = kind(seating, random.Random(f"{name}{seed}"))
            scenario.begin()
            people = Players(scenario)
            await people.play()
            await until(lambda: not audit.unsent(bot), "the outbox to empty", patience=300)
            lines, faults = seating.lines, people.faults
            played, match_seed = seating.look(lambda match: (result_of(match.referee, lines), match.row.seed))
            if played != without_faults(PANELS[game].game, match_seed, lines[0]):
                faults.append("the match ended otherwise than it does without faults")
            if (
                people.paused != kind.pauses
                or not scenario.struck
                or (kind is FullDisk and "cannot be written" not in bot.log)
            ):
                faults.append("the fault did not take effect")
            faults += [*audit.announcement_faults(seating), *audit.double_faults(bot)]
            faults += ["a token is in the log"] * ("interaction-token" in bot.log or "stand-in.token" in bot.log)
            ending = "paused, told its host, and once mended ended the same" if people.paused else "ended the same"
            return (
                faults,
                f"{ending} ({len(played[0])} moves, {scenario.struck if kind is not Scenario else 0} strikes)",
            )


@click.command(help=__doc__)
@click.option("--seeds", default=3, show_default=True, help="Matches under each fault.")
@click.option("--game", default="championship-edition", show_default=True, type=click.Choice(list(PANELS)))
@click.option("--fault", "names", multiple=True, type=click.Choice(list(SCENARIOS)), help="[default: every fault]")
def main(seeds, game, names):
    async def one(name, seed, places):
        async with places:
            faults, words = await fault_run(name, seed, game)
        click.echo(f"{name}, seed {seed}: {'FAILED: ' + '; '.join(faults) if faults else words}")
        return bool(faults)

    async def every():
        places = asyncio.Semaphore(4)
        return await asyncio.gather(*(one(name, seed, places) for seed in range(seeds) for name in names or SCENARIOS))

    sys.exit(any(asyncio.run(every())))


if __name__ == "__main__":
    main()
