"""Loads, changes and saves matches. It is the one path by which a match changes."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache
from pydantic import ValidationError

from bot.base.clock import DiscordClock
from bot.base.limits import Limits
from bot.base.shares import SHARE, FairQueue, Share
from bot.base.traffic import Traffic
from bot.catalogue import scripted_panel
from bot.kit.panel import AnyPanel
from bot.kit.post import Post
from bot.kit.words import escape
from bot.matches import attachments
from bot.matches.caller import Caller
from bot.matches.match import Match, ParentOf
from bot.matches.missing import MissingPanel, is_missing
from bot.matches.notices import BUSY, RESUME
from bot.matches.reach import require_reach
from bot.matches.saving import save
from bot.sandbox import sandbox
from bot.sandbox.waiting import without_waiting
from bot.store import Database, StoreUnavailable, Transaction
from bot.store.matches import MatchRow
from engines.core import Illegal, Refusal
from engines.core.models import Codec
from engines.core.running import log
from engines.core.running.clocks import NEARLY_DUE
from engines.core.running.referee import Referee, Unsupported
from engines.core.scripts import Fed, ScriptFault, Wanted

T = TypeVar("T")
MOST_SCRIPT_STEPS = 50
SCRIPTS_AT_ONCE = 2
SLOW_TRIES = 3
"""How often a step that runs out of time is tried while Dealer is under strain, which may be why it did."""
Parsed = tuple[MatchRow, Referee]
logger = logging.getLogger(__name__)


class AlreadyHandled(Exception):
    """Discord delivered the same event again."""


class Fault(Refusal):
    """A bug stopped an input. The match has been paused, and its host told."""


class MatchService:
    def __init__(
        self,
        database: Database,
        clock: DiscordClock,
        panels: Mapping[str, AnyPanel],
        parent_of: ParentOf,
        limits: Limits,
        traffic: Traffic,
    ) -> None:
        self.database, self.clock, self.panels, self._parent_of = database, clock, panels, parent_of
        self._limits, self.traffic = limits, traffic
        self.scripts = FairQueue(SCRIPTS_AT_ONCE)
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._parsed: FIFOCache[int, Parsed] = FIFOCache(100)
        """The writer's models as each last change left them. One in use is taken out, so a failure leaves none."""
        self._fetching: list[tuple[int, int]] = []
        """The match and the stamp of each move whose files are on their way."""
        self.absent: set[int] = set()
        """The servers that Dealer cannot reach."""
        self._uptime = 0
        self.note_downtime()

    def note_downtime(self) -> None:
        """Has each match make good the downtime before it takes anything else."""
        self._uptime = secrets.randbits(62)

    def load(self, store: Transaction, id: int, now: int, caller: Caller | None, parsed: Parsed | None = None) -> Match:
        row = store.matches.get(id)
        if row is None or (caller and caller.server not in (None, row.server)):
            raise Illegal(f"There is no match {id} here.")
        panel, referee = self.panels.get(row.game), None
        if parsed and (parsed[0].stored_setup, parsed[0].position) == (row.stored_setup, row.position):
            row.setup, referee = parsed[0].setup, parsed[1]
        if row.setup.script:
            panel = scripted_panel(row.setup.script)
        if panel and row.position and not referee:
            try:
                referee = Referee.load(panel.game, row.seed, row.position)
            except (ValidationError, Unsupported):
                logger.exception("Match %s cannot be read", id)
                panel = None
        match = Match(store, row, panel or MissingPanel(row.game), self._parent_of, now, caller)
        match.limits = self._limits
        if referee:
            match.referee = referee
        if caller:
            require_reach(match, caller)
            if row.open and row.server in self.absent:
                raise Illegal(
                    f"Dealer cannot reach the server of {match.name}, so that did not count. "
                    "Its clocks wait, and it goes on when Dealer is back there."
                )
        if panel is None and not row.open:
            raise Illegal(f"Match {id} is over, and of a game that this Dealer does not have: `{row.game}`.")
        return match

    async def look(self, id: int, caller: Caller | None, work: Callable[[Match], T], *, long: bool = False) -> T:
        """Runs `work` on the match as last committed. Nothing is saved.

        Here and in `change`, the running task has the match's share of the workers from then on.
        """
        now = self.clock.now()

        def read(store: Transaction) -> tuple[T, Share]:
            match = self.load(store, id, now, caller)
            return work(match), _share_of(match)

        result, share = await self.database.read(read, long=long)
        SHARE.set(share)
        return result

    async def fetch(self, id: int, caller: Caller, sent: Sequence[discord.Attachment]) -> list[attachments.File]:
        """Fetches the files that came with a move, if its match takes them."""
        if not sent:
            return []
        self._fetching.append((id, caller.at))
        try:
            await self.look(id, caller, partial(attachments.require_taken, sent))
            return await attachments.fetch(sent, paced=self._limits.inputs_a_second is not None)
        finally:
            self._fetching.remove((id, caller.at))

    def awaits_files(self, id: int) -> bool:
        """Whether a move that was sent before the match's next deadline is still being fetched."""
        stamps = [at for match, at in self._fetching if match == id]
        dues = self.database.glance(lambda store: store.deadlines.of(id)).values() if stamps else ()
        return any(at <= min(dues, default=0) for at in stamps)

    async def change(self, id: int, caller: Caller | None, work: Callable[[Match], T]) -> T:
        """Runs `work` in the match's turn, in one transaction, and returns once that is on disk."""

        share = SHARE.get()

        def transact(store: Transaction, now: int, uptime: int) -> T:
            reshaped: dict[int, bool] = {}

            @contextmanager
            def edit(id: int, caller: Caller | None = None) -> Iterator[Match]:
                nonlocal share
                match = self.load(store, id, now, caller, self._parsed.pop(id, None))
                share = share if reshaped else _share_of(match)
                if match.row.status == "running" and (match.row.uptime != uptime or is_missing(match)):
                    _make_good_downtime(match)
                elif match.row.status == "running" and self.traffic.turned_away:
                    _make_good_refusals(match, self.traffic.turned_away)
                match.parent.before_change()
                try:
                    yield match
                except Wanted:
                    # The same job comes again in a moment. Its setup may have changed, so that is read afresh.
                    if match.started and not match.applied:
                        self._parsed[id] = replace(match.row), match.referee
                    raise
                reshaped[id] = save(match, uptime)
                if match.row.status == "running" and not is_missing(match):
                    self._parsed[id] = match.row, match.referee

            claim(store, caller)
            with without_waiting():
                with edit(id, caller) as match:
                    result = work(match)
                match.parent.after_change(edit, reshaped=reshaped[id])
            return result

        # One job a match at a time, so that a busy match cannot crowd the others out of the writer's queue.
        async with self._queues.setdefault(id, asyncio.Lock()):
            now, uptime = self.clock.now(), self._uptime
            try:
                for _ in range(MOST_SCRIPT_STEPS):
                    try:
                        return await self.database.write(
                            lambda store: transact(store, now, uptime), unhurried=not caller
                        )
                    except Wanted as wanted:
                        step = wanted.with_traceback(None)
                    finally:
                        SHARE.set(share)
                    await self._run_script(step)
                raise ScriptFault(f"It took more than {MOST_SCRIPT_STEPS} steps with nobody moving.")
            except (Refusal, AlreadyHandled, StoreUnavailable):
                raise
            except Exception as error:
                await self.pause_after(id, error)
                raise Fault(
                    "Dealer hit a fault, so that did not count. The match is paused and its host is told."
                ) from None

    async def _run_script(self, wanted: Wanted) -> None:
        """Runs a script's step away from the writer. The transaction is then tried again, and finds what came of it."""
        if not sandbox().knows(wanted.head):
            sandbox().learn(await self.database.read(lambda store: tape_of(store, wanted.match), long=True))
        if sandbox().knows(wanted.head):
            for _ in range(SLOW_TRIES):
                async with self.scripts.turn():
                    in_time = await asyncio.to_thread(sandbox().prepare, wanted.head, wanted.step)
                if in_time or not (self.traffic.strained or self.scripts.waiting):
                    return

    async def pause_after(self, id: int, error: BaseException) -> None:
        logger.error("Match %s hit a fault and is paused", id, exc_info=error)
        now, uptime = self.clock.now(), self._uptime

        def stop(store: Transaction, *, logged: bool) -> None:
            store.deadlines.set(id, {})
            try:
                match = self.load(store, id, now, None)
            except Refusal:
                return
            if logged and not pause(match, "it hit a fault"):
                return
            text = "Dealer hit a fault in this match and has stopped it. Nothing that it accepted is lost."
            advice = "Resume tries again, and `/host undo` goes back a step. The bot's log has the details."
            if isinstance(error, ScriptFault):
                text = "This match's script hit a fault, so Dealer has stopped it. Nothing that it accepted is lost."
                advice = "A host who is not playing can mend it with `/design mend`."
                # What a script says as it fails may hold a secret.
                if match.started and (match.rights.refereed or match.setup.practice):
                    match.setup.creator.insider = True
                    match.mail.host(
                        Post(f"The fault: {escape(str(error))}"),
                        match.referee.position.lines - 1,
                    )
                elif error.line:
                    advice += f" It is at line {error.line}."
            match.mail.host(Post(f"{text} {advice}", rows=[[RESUME]]))
            match.mail.flush()
            if logged:
                save(match, uptime)

        try:
            await self.database.write(lambda store: stop(store, logged=True))
        except StoreUnavailable:
            raise
        except Exception:
            # The position itself cannot be loaded, so all that can be done is to stop its alarms.
            await self.database.write(lambda store: stop(store, logged=False))


def tape_of(store: Transaction, match: int) -> list[Fed]:
    """The steps that a match's script has taken."""
    events = (logged.event for line in log.standing(store.history.lines(match)) for logged in line.events)
    return [Codec[Fed](Fed).load(event) for event in events if event["$"] == Fed.__name__]


def _share_of(match: Match) -> Share:
    """The caller's, or for what Dealer does unasked, the host's."""
    person = match.caller.user if match.caller else match.setup.creator.user
    return Share(match.row.server, person, match.setup.practice or not match.row.open, asked=bool(match.caller))


def _make_good_refusals(match: Match, turned_away: Mapping[int, int]) -> None:
    """Restarts a clock that has run out on somebody whom Dealer was too busy for, in its last stretch."""
    for clock in match.referee.clocks.interrupted(match.now):
        if clock.started is not None and clock.due is not None and clock.due < match.now:
            since = clock.started if clock.short else clock.due - min(NEARLY_DUE, match.options.grace * 1000)
            if any(turned_away.get(match.setup.occupant(seat).user, 0) >= since for seat in clock.deadline.seats):
                match.mail.excuse = BUSY
                match.apply(log.Restart(), match.stamp(own=True))
                return


def _make_good_downtime(match: Match) -> None:
    """Restarts the clocks that somebody may have lost time on while Dealer was away."""
    if not is_missing(match) and match.referee.clocks.interrupted(match.now):
        match.apply(log.Restart(), match.stamp(own=True))
    elif is_missing(match) and match.store.deadlines.of(match.id):
        match.store.deadlines.set(match.id, {})
        match.mail.table_only(Post(f"⚠ {match.game.info.summary}"))


def claim(store: Transaction, caller: Caller | None) -> None:
    if caller and not store.directory.claim_input(caller.event, caller.edited):
        raise AlreadyHandled
    if caller:
        caller.require_new()


def pause(match: Match, reason: str) -> bool:
    """Pauses a running match in Dealer's own name. False if it was paused already."""
    if match.row.status == "running":
        if match.referee.clocks.paused is not None:
            return False
        match.apply(log.Pause(reason=reason), match.stamp(own=True))
    return True
