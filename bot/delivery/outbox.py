"""Delivers stored messages: in order at each destination, once each, and for as long as it takes."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

import discord

from bot.base import permissions
from bot.base.clock import milliseconds, snowflake_at, stamp_of
from bot.base.network import DM_REFUSED, HARMFUL_LINK, NETWORK_ERRORS, UNKNOWN_MEMBER, code_of, describe
from bot.base.shares import OWN, SHARE, FairQueue, Share
from bot.base.tasks import Loops, Tasks
from bot.delivery import undelivered, wire
from bot.delivery.pace import A_TABLE, Pace
from bot.delivery.parcel import MOST_LETTERS, Parcel
from bot.delivery.tracing import on_held_answer
from bot.kit.post import Post
from bot.matches.letter import Letter
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.store import StoreUnavailable, Transaction
from bot.store.letters import Envelope
from engines.core import Refusal
from engines.core.running import log

logger = logging.getLogger(__name__)

OPENING_DMS_TOO_FAST = 40003
REFUSALS = (400, 403, 404, 413)
"""The statuses that trying again would not change."""
STUCK_AFTER = 8
"""Failures in a row, about three minutes' worth, after which the host is told."""
CLOCK_DOUBT = 120_000
"""How far before a recorded attempt the history is searched, in case the clocks disagreed."""
STALE_COUNTDOWN = 1500
"""A countdown that was written this long before its message arrived is put right."""
OVERRUN = 3000


class _Withdrawn(Exception):
    """A letter is no longer wanted."""


class Outbox:
    def __init__(
        self,
        client: discord.Client,
        service: MatchService,
        tasks: Tasks,
        pace: Pace,
        replies_first: Callable[[], Awaitable[None]],
    ) -> None:
        self._replies_first = replies_first
        """A short wait for the replies in hand, since somebody is watching for those."""
        self._client, self._service, self._tasks, self._pace = client, service, tasks, pace
        self._database, self._clock = service.database, service.clock
        self._write = partial(service.database.write, unhurried=True)
        self.drawing = FairQueue(2, streak=A_TABLE)
        """Two letters at a time are being drawn, so a reply's board never waits behind a round's worth."""
        self.waiting_since: dict[int, float] = {}
        """For each place that has letters due, when it last had none."""
        self._running = False
        self._loops = Loops(tasks, self._send_next, patient=True)

    async def start(self) -> None:
        self._running = True
        for target in await self._database.read(lambda store: store.letters.targets()):
            self.wake(target)

    def stop(self) -> None:
        self._running = False

    def wake(self, target: int) -> None:
        if self._running:
            self.waiting_since.setdefault(target, time.monotonic())
            self._loops.wake(target)

    async def _send_next(self, target: int) -> bool:
        def next_letters(store: Transaction) -> tuple[list[Envelope], Share]:
            if not (waiting := store.letters.next_for(target, MOST_LETTERS)):
                return waiting, OWN
            match = waiting[0].match
            return waiting, Share(person=target, spare=True) if match is None else store.matches.share(match)

        await self._replies_first()
        waiting: list[Envelope] = []
        try:
            waiting, share = self._database.glance(next_letters)
            SHARE.set(share)
            if waiting and self._pace.kept and waiting[0].not_before <= self._clock.now():
                await self._pace.room()
                # More may have come meanwhile, to go in the same message.
                waiting, _ = self._database.glance(next_letters)
            if waiting and (wait := waiting[0].not_before - self._clock.now()) > 0:
                self._loops.wake_in(target, wait / 1000)
            elif waiting and self._running:
                done = await self._deliver_or_report(waiting)
                if done < len(waiting) or done == MOST_LETTERS:
                    self.wake(target)
            if target not in self._loops.woken:
                self.waiting_since.pop(target, None)
        except (*NETWORK_ERRORS, StoreUnavailable) as error:
            tries = self._loops.failures[target] + 1
            logger.warning("Sending to %s failed (try %s): %s", target, tries, describe(error))
            if waiting and tries == STUCK_AFTER:
                with suppress(StoreUnavailable):
                    await self._report(waiting[0], undelivered.stuck)
            return not self._running
        return True

    async def _deliver_or_report(self, waiting: Sequence[Envelope]) -> int:
        """Returns how many of these letters it has dealt with. Raises only what is worth trying again."""
        envelope = waiting[0]
        try:
            return await self._deliver(waiting)
        except _Withdrawn:
            return 0
        except StoreUnavailable:
            raise
        except Exception as error:
            code, status = code_of(error), error.status if isinstance(error, discord.HTTPException) else 0
            if code == OPENING_DMS_TOO_FAST or (isinstance(error, NETWORK_ERRORS) and status not in REFUSALS):
                raise
            if waiting[1:] and status not in (403, 404) and code not in DM_REFUSED:
                # The fault may be in any of the letters that went together.
                return await self._deliver_or_report(waiting[:1])
            if code in undelivered.CLOSED_DOORS or (status in (403, 404) and code != HARMFUL_LINK):
                logger.info("%s cannot be reached: %s", envelope.target, describe(error))
                await self._report(envelope, partial(self._unreachable, error), final=True)
                if envelope.route == "dm":
                    await self._call_roll(envelope)
            else:
                logger.error("Message %s cannot be sent", envelope.id, exc_info=error)
                await self._report(envelope, partial(undelivered.rejected, error=error), final=True)
        return 1

    def _unreachable(self, error: Exception, match: Match, envelope: Envelope) -> None:
        time_out = "" if envelope.direct else permissions.time_out(self._client.get_guild(match.row.server))
        undelivered.unreachable(match, envelope, error, time_out)

    async def _report(
        self, envelope: Envelope, outcome: Callable[[Match, Envelope], None], *, final: bool = False
    ) -> None:
        if envelope.match is not None and envelope.removes is None:
            with suppress(Refusal):
                return await self._service.change(envelope.match, None, lambda match: outcome(match, envelope))
        if final:
            await self._write(lambda store: store.letters.finish(envelope.id, "failed"))
        return None

    async def channel_of(self, target: int, *, direct: bool) -> discord.PartialMessageable:
        id = self._database.glance(lambda store: store.directory.dm_channel(target)) if direct else target
        if id is None:
            opened = (await self._client.create_dm(discord.Object(target))).id
            await self._write(lambda store: store.directory.set_dm_channel(target, opened))
            id = opened
        return self._client.get_partial_messageable(id)

    async def _deliver(self, waiting: Sequence[Envelope]) -> int:
        first = waiting[0]
        channel = await self.channel_of(first.target, direct=first.direct)
        found = await self._find(waiting, channel) if first.attempted and first.removes is None else None
        # Letters wait as the text that they were stored as, which is a tenth of the size.
        async with self.drawing.turn() if not found and any(each.pictures for each in waiting) else nullcontext():
            parcel = found[0] if found else Parcel.of(waiting, self._clock.now())
            letter, envelope = parcel.letter, parcel.last
            if not found:
                post = await wire.with_contents(letter.post(letter.panel_among(self._service.panels)), self._database)
                files = await wire.attachments(post)
        if found:
            await self._record(parcel, found[1], 0)
        elif envelope.removes is not None:
            await self._remove(envelope, letter, channel)
        elif letter.archives:
            await self._archive(envelope)
        else:
            await self._post(parcel, channel, post, files)
        if letter.roll_call:
            await self._call_roll(envelope)
        return len(parcel.envelopes)

    async def _post(
        self, parcel: Parcel, channel: discord.PartialMessageable, post: Post, files: list[discord.File]
    ) -> None:
        def attempt(store: Transaction) -> int | None:
            if not all(store.letters.attempt(each.id, written) for each in parcel.envelopes):
                raise _Withdrawn
            return store.letters.tagged_message(parcel.last) if parcel.last.tag else None

        written, message = self._clock.now(), None
        if earlier := await self._write(attempt):
            message = await self._edit(channel.get_partial_message(earlier), post, files)
            files = [] if message else await wire.attachments(post)
        message = message or await self._send(parcel, channel, replace(post, text=parcel.letter.words(written)), files)
        await self._record(parcel, message, written)

    async def _archive(self, envelope: Envelope) -> None:
        """A thread that Dealer may not close is left to Discord, which closes it once it is idle."""
        try:
            await self._client.http.edit_channel(envelope.target, archived=True)
        except discord.HTTPException as error:
            if error.status not in REFUSALS:
                raise
        await self._write(lambda store: store.letters.finish(envelope.id, "sent"))

    async def _edit(
        self, earlier: discord.PartialMessage, post: Post, files: list[discord.File]
    ) -> discord.Message | None:
        """Edits a message. None if it is gone, too old or in an archived thread, so that a new one must be sent."""
        try:
            return await earlier.edit(
                content=post.text, attachments=files, view=wire.view(post), allowed_mentions=wire.mentions(post)
            )
        except discord.DiscordServerError:
            raise
        except discord.HTTPException:
            return None

    async def _send(
        self, parcel: Parcel, channel: discord.PartialMessageable, post: Post, files: list[discord.File]
    ) -> discord.Message:
        envelope, letter = parcel.last, parcel.letter

        async def start_clock(at: int) -> None:
            with suppress(Refusal, StoreUnavailable):
                await self._service.change(
                    envelope.match or 0, None, lambda match: shown(match, envelope.prompt or 0, at)
                )

        asked = self._clock.local()
        watching = on_held_answer.set((lambda at: self._tasks.spawn(start_clock(at))) if letter.starts_clock else None)
        try:
            message = await channel.send(
                post.text, files=files, view=wire.view(post), allowed_mentions=wire.mentions(post), nonce=parcel.nonce
            )
        finally:
            on_held_answer.reset(watching)
        # A second try may be answered with the first one's message, and its old stamp.
        if envelope.attempted is None:
            self._clock.answered(stamp_of(message.id), asked)
        return message

    async def _find(
        self, waiting: Sequence[Envelope], channel: discord.PartialMessageable
    ) -> tuple[Parcel, discord.Message] | None:
        """Looks for a message whose sending was cut short. Discord forgets a nonce in minutes, and history has none."""
        envelope = waiting[0]
        last = await self._database.read(lambda store: store.letters.last_message(envelope.target))
        after = discord.Object(max(last, snowflake_at((envelope.attempted or 0) - CLOCK_DOUBT)))
        with suppress(discord.Forbidden):
            async for message in channel.history(limit=1000, after=after):
                ours = message.author == self._client.user and message.interaction_metadata is None
                if ours and (parcel := Parcel.within(message.content, waiting, self._clock.now())):
                    return parcel, message
        return None

    async def _record(self, parcel: Parcel, message: discord.Message, written: int) -> None:
        envelope, letter = parcel.last, parcel.letter

        def finish(store: Transaction) -> None:
            for each in parcel.envelopes:
                store.letters.finish(each.id, "sent", message.id)

        def start_clock(match: Match) -> int | None:
            finish(match.store)
            return shown(match, envelope.prompt or 0, milliseconds(message.edited_at or message.created_at))

        if envelope.match is not None and letter.starts_clock:
            with suppress(Refusal):
                started = await self._service.change(envelope.match, None, start_clock)
                if started and letter.countdown and started - written > STALE_COUNTDOWN:
                    with suppress(*NETWORK_ERRORS):
                        await message.edit(content=letter.words(started))
                return
        await self._write(finish)

    async def _remove(self, envelope: Envelope, letter: Letter, channel: discord.PartialMessageable) -> None:
        """Deletes a letter's message, or cuts it down to the words of the letters that went with it."""
        removed, staying = await self._database.read(lambda store: store.letters.with_companions(envelope.removes or 0))
        if removed.message:
            message = channel.get_partial_message(removed.message)
            words = staying and Post(Parcel.of(staying, self._clock.now()).letter.text)
            if not (words and await self._edit(message, words, [])):
                with suppress(discord.NotFound):
                    await message.delete()
        late = self._clock.now() - (letter.due or self._clock.now())
        if envelope.match is not None and removed.message and late > OVERRUN:
            with suppress(Refusal):
                return await self._service.change(
                    envelope.match, None, partial(undelivered.overran, envelope, letter, late)
                )
        return await self._write(lambda store: store.letters.finish(envelope.id, "sent"))

    async def _call_roll(self, envelope: Envelope) -> None:
        """Asks whether the reader is in the server and free to act. Without an intent, Discord does not say."""

        def whom(match: Match) -> tuple[int, int | None]:
            return match.row.server, undelivered.reader(match, envelope) if undelivered.is_expected(
                match, envelope
            ) else None

        with suppress(Refusal, *NETWORK_ERRORS):
            server, user = await self._service.look(id := envelope.match or 0, None, whom)
            try:
                member = await self._client.http.get_member(server, user) if user is not None else None
            except discord.NotFound as error:
                if error.code == UNKNOWN_MEMBER:
                    await self._service.change(id, None, lambda match: undelivered.left_server(match, user or 0))
                return
            until = discord.utils.parse_time(member.get("communication_disabled_until") if member else None)
            if until and (ends := milliseconds(until)) > self._clock.now():
                await self._service.change(id, None, lambda match: undelivered.timed_out(match, user or 0, ends))


def shown(match: Match, phase: int, at: int) -> int | None:
    """Logs that a phase's prompt has been delivered, and returns when its clock started."""
    clock = match.referee.clocks.find(phase)
    if clock and (clock.shown is None or clock.started is None):
        match.apply(log.Shown(phase=phase), log.Stamp(at=at, handled=match.now))
    return clock.started if clock else None
