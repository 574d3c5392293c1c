"""The one path by which a match changes."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.base.clock import DiscordClock
from bot.kit.panel import AnyPanel
from bot.kit.post import Post
from bot.matches.match import Match, Parsed
from bot.matches.notices import RESUME
from bot.matches.people import Caller
from bot.matches.reach import require_reach
from bot.seasons.coordination import follow
from bot.store import Database, StoreUnavailable, Transaction
from engines.core import Illegal, Refusal
from engines.core.running import log

T = TypeVar("T")
MOST_PARSED = 100
logger = logging.getLogger(__name__)


class AlreadyHandled(Exception):
    """Discord delivered the same event again."""


class Fault(Refusal):
    """A bug stopped an input. The match has been paused, and its host told."""


class MatchService:
    def __init__(self, database: Database, clock: DiscordClock, panels: Mapping[str, AnyPanel]) -> None:
        self.database = database
        self.clock = clock
        self.panels = panels
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._parsed: dict[int, Parsed] = {}
        """Only the writer's thread uses it. An entry is taken out while in use, so a failed change leaves none."""
        self._uptime = 0
        self.note_downtime()

    def note_downtime(self) -> None:
        """From now on, each match makes good the downtime before it takes anything else."""
        self._uptime = secrets.randbits(62)

    def load(self, store: Transaction, id: int, now: int, caller: Caller | None, parsed: Parsed | None = None) -> Match:
        row = store.matches.get(id)
        if row is None or (caller and caller.server not in (None, row.server)):
            raise Illegal(f"There is no match {id} here.")
        if row.game not in self.panels:
            raise Illegal(f"Match {id} is a game that this Dealer does not have: `{row.game}`.")
        match = Match(store, row, self.panels[row.game], now, caller, parsed)
        if caller:
            require_reach(store, row, match.setup, caller)
        return match

    async def look(self, id: int, caller: Caller | None, work: Callable[[Match], T], *, long: bool = False) -> T:
        """Runs `work` on the match as last committed. Nothing is saved."""
        now = self.clock.now()
        return await self.database.read(lambda store: work(self.load(store, id, now, caller)), long=long)

    async def change(self, id: int, caller: Caller | None, work: Callable[[Match], T]) -> T:
        """Runs `work` in the match's turn, in one transaction, and returns once that is on disk."""

        def transact(store: Transaction, now: int, uptime: int) -> T:
            @contextmanager
            def edit(id: int, caller: Caller | None = None) -> Iterator[Match]:
                match = self.load(store, id, now, caller, self._parsed.pop(id, None))
                if match.row.status == "running" and match.row.uptime != uptime:
                    match.make_good_downtime()
                yield match
                if parsed := match.save(uptime):
                    self._parsed[id] = parsed
                    if len(self._parsed) > MOST_PARSED:
                        del self._parsed[next(iter(self._parsed))]

            claim(store, caller)
            with edit(id, caller) as match:
                result = work(match)
            if match.in_season:
                follow(match, edit)
            return result

        # One job a match at a time, so that a busy match cannot crowd the others out of the writer's queue.
        async with self._queues.setdefault(id, asyncio.Lock()):
            now, uptime = self.clock.now(), self._uptime
            try:
                return await self.database.write(lambda store: transact(store, now, uptime), unhurried=not caller)
            except (Refusal, AlreadyHandled, StoreUnavailable):
                raise
            except Exception as error:
                await self.pause_after(id, error)
                raise Fault(
                    "Dealer hit a fault, so that did not count. The match is paused and its host is told."
                ) from None

    async def pause_after(self, id: int, error: BaseException) -> None:
        logger.error("Match %s hit a fault and is paused", id, exc_info=error)
        now, uptime = self.clock.now(), self._uptime

        def stop(store: Transaction, *, logged: bool) -> None:
            store.deadlines.set(id, {})
            row = store.matches.get(id)
            if row is None or row.game not in self.panels:
                return
            match = self.load(store, id, now, None)
            if logged and not pause(match, "it hit a fault"):
                return
            text = "Dealer hit a fault in this match and has stopped it. Nothing that it accepted is lost."
            advice = "Resume tries again, and `/host undo` goes back a step. The bot's log has the details."
            match.mail.host(Post(f"{text} {advice}", rows=[[RESUME]]))
            match.save(uptime)

        try:
            await self.database.write(lambda store: stop(store, logged=True))
        except StoreUnavailable:
            raise
        except Exception:
            # The position itself cannot be loaded, so all that can be done is to stop its alarms.
            await self.database.write(lambda store: stop(store, logged=False))


def claim(store: Transaction, caller: Caller | None) -> None:
    if caller and not store.directory.claim_input(caller.event, caller.edited):
        raise AlreadyHandled


def pause(match: Match, reason: str) -> bool:
    """Pauses a running match in Dealer's own name. False if it was paused already."""
    if match.row.status == "running":
        if match.referee.clocks.paused is not None:
            return False
        match.apply(log.Pause(reason=reason), match.stamp(own=True))
    return True
