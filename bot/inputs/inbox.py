"""Plain messages. They are answered through the outbox, so a receipt survives a restart."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.base.clock import milliseconds, stamp_of
from bot.base.limits import MOST_UNREAD, WINDOW, Allowance, TooFast
from bot.inputs import roll_call
from bot.inputs.admission import Admission
from bot.inputs.interactions import sitter
from bot.inputs.own_rooms import OwnRooms
from bot.kit.post import Post
from bot.matches import attachments, direct, playing
from bot.matches.caller import Caller
from bot.matches.finding import DM, WhichMatch, locate, panel_of
from bot.matches.letter import Letter
from bot.matches.match import Match
from bot.matches.service import AlreadyHandled, MatchService, claim
from bot.store import StoreUnavailable, Transaction
from bot.store.letters import Envelope
from bot.store.matches import MatchRow
from engines.core import Refusal
from engines.core.text.markup import unwrapped

ASKS_FOR_VIEW = ("me", "help", "status", "board", "?")
FILE_FOR_WHICH = (
    "You are in more than one match, so that did not count. Send a file with `/submit` in its match's channel."
)
OUTRUN = (
    "Your DMs came faster than Dealer can answer them, so that one did not count, nor will any that gets no answer."
)


class Inbox:
    def __init__(self, service: MatchService, admission: Admission, client: discord.Client) -> None:
        assert client.user is not None
        self._reads_chat = client.intents.message_content
        self._rooms = OwnRooms(service, admission, client.user.id)
        self._service = service
        self._admission = admission
        self._warnings = Allowance(1, WINDOW)
        self._typists: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def take(self, message: discord.Message, *, missed: bool = False) -> None:
        """Handles a DM once, and again each time that it is edited."""
        edited = milliseconds(message.edited_at) if message.edited_at else 0
        at = edited or stamp_of(message.id)
        self._service.clock.heard(at)
        caller = Caller(sitter(message.author), None, message.channel.id, at, message.id, edited, replies=False)
        text = message.content.strip()
        wants_view = unwrapped(text).lower().lstrip("/!") in ASKS_FOR_VIEW and not message.attachments

        def files_for(rows: Iterable[MatchRow | None]) -> Sequence[discord.Attachment]:
            """The message's files, if any of these games takes them. Otherwise a picture is only a picture."""
            panels = (panel_of(row, self._service.panels) for row in rows if row)
            return message.attachments if any(panel and panel.game.info.takes_files for panel in panels) else ()

        def find(store: Transaction) -> tuple[int, Sequence[discord.Attachment]]:
            if store.directory.has_input(caller.event, caller.edited):
                raise AlreadyHandled
            if not missed and len(store.letters.next_for(caller.user, MOST_UNREAD)) == MOST_UNREAD:
                raise TooFast(OUTRUN)
            id = store.directory.sent_to(message.id)[0] or locate(store, caller)
            return id, message.attachments and files_for([store.matches.get(id)])

        def handle(match: Match, files: Sequence[attachments.File]) -> None:
            if wants_view:
                match.mail.reply(playing.status(match, match.rights.require_seat()))
            elif direct.is_doubtful(match, text):
                direct.ask(match, message.id, text, with_files=bool(files))
            else:
                direct.play(match, message.id, text, files, edited=bool(edited))

        with suppress(AlreadyHandled):
            try:
                self._admission.admit(None, caller.user, at, text, missed=missed)
                if await roll_call.take_answer(self._service.database, caller, text):
                    return
                id, sent = await self._service.database.read(find)
                files = await self._service.fetch(id, caller, sent)
                await self._service.change(id, caller, partial(handle, files=files))
            except WhichMatch as which:
                verb, quote, lead = ("me", "", "") if wants_view else (DM, text, f"{message.id} {edited} ")
                question = which.question(verb, quote, self._service.panels, lead)
                await self._answer(caller, Post(f"❌ {FILE_FOR_WHICH}") if files_for(which.rows) else question)
            except Refusal as refusal:
                await self._answer(caller, None if self._has_been_told(caller, refusal) else Post(f"❌ {refusal}"))

    def _has_been_told(self, caller: Caller, refusal: Refusal) -> bool:
        return isinstance(refusal, TooFast) and self._warnings.exceeded(caller.user, caller.at)

    def reads(self, store: Transaction, server: int) -> bool:
        """Whether Dealer can read a server's chat, and has its leave to."""
        return self._reads_chat and store.directory.server(server).typed_moves

    async def overhear(self, message: discord.Message, server: int, *, missed: bool = False) -> None:
        """Handles a message in a server, if it is in a running match's channel or in one of its seats' rooms."""

        def find(store: Transaction) -> tuple[MatchRow | None, bool]:
            row = store.matches.open_in(message.channel.id)
            return (row, self.reads(store, server)) if row and row.status == "running" else (None, False)

        with suppress(AlreadyHandled, Refusal, StoreUnavailable):
            # One at a time, so that each of a fast typist's messages is judged after the one before it.
            async with self._typists.setdefault(message.author.id, asyncio.Lock()):
                row, readable = self._service.database.glance(find)
                if row and row.channel != message.channel.id:
                    await self._rooms.take(message, row, readable=readable, missed=missed)
                elif row and readable and not (message.edited_at or missed):
                    await self._at_the_table(message, row.id, server)

    async def _at_the_table(self, message: discord.Message, id: int, server: int) -> None:
        """Plays a message in a match's channel, if the game takes it for a move."""
        at, text = milliseconds(message.created_at), message.content.strip()
        self._service.clock.heard(at)
        caller = Caller(sitter(message.author), server, message.channel.id, at, message.id, replies=False)

        def is_move(match: Match) -> bool:
            return match.seat is not None and match.panel.overhears(match.scene(match.seat), unwrapped(text))

        def refuse(refusal: Refusal, match: Match) -> None:
            match.mail.table_only(Post(f"❌ {match.table.name(match.rights.require_seat())}: {refusal}"))

        if await self._service.look(id, caller, is_move):
            try:
                self._admission.admit(server, caller.user, at, text)
            except Refusal as refusal:
                if not self._has_been_told(caller, refusal):
                    await self._service.change(id, caller, partial(refuse, refusal))
            else:
                await self._service.change(id, caller, lambda match: playing.play(match, text, None))

    async def _answer(self, caller: Caller, post: Post | None) -> None:
        def answer(store: Transaction) -> None:
            claim(store, caller)
            for message in post.messages() if post else ():
                store.letters.add(Envelope(None, "dm", caller.user, Letter.of(message).model_dump_json()))

        await self._service.database.write(answer)
