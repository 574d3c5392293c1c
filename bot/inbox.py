"""Plain DMs. They are answered through the outbox, so a receipt survives a restart."""

from contextlib import suppress

import discord

from bot.clock import milliseconds
from bot.delivery.letter import Letter
from bot.desk import sitter
from bot.kit.post import MOVE, Post
from bot.matches import playing
from bot.matches.finding import WhichMatch, locate
from bot.matches.match import Match
from bot.matches.people import Caller
from bot.matches.service import AlreadyHandled, MatchService, claim
from bot.store import Transaction
from bot.store.letters import Envelope
from engines.core import Refusal

ASKS_FOR_VIEW = ("me", "help", "status", "board", "?")


class Inbox:
    def __init__(self, service: MatchService) -> None:
        self._service = service

    async def take(self, message: discord.Message) -> None:
        """Handles a DM once, and again each time that it is edited."""
        edited = milliseconds(message.edited_at) if message.edited_at else 0
        at = edited or milliseconds(message.created_at)
        self._service.clock.heard(at)
        caller = Caller(sitter(message.author), None, message.channel.id, at, message.id, edited, replies=False)
        text = message.content.strip()
        wants_view = text.lower().lstrip("/!") in ASKS_FOR_VIEW

        def find(store: Transaction) -> int:
            if store.directory.has_input(caller.event, caller.edited):
                raise AlreadyHandled
            return locate(store, caller)

        def handle(match: Match) -> None:
            if wants_view:
                match.mail.reply(playing.status(match, match.require_seat()))
            else:
                playing.play(match, text, None)

        with suppress(AlreadyHandled):
            try:
                await self._service.change(await self._service.database.read(find), caller, handle)
            except WhichMatch as which:
                verb, quote = ("me", "") if wants_view else (MOVE, text)
                await self._answer(caller, which.question(verb, quote, self._service.panels))
            except Refusal as refusal:
                await self._answer(caller, Post(f"❌ {refusal}"))

    async def _answer(self, caller: Caller, post: Post) -> None:
        def answer(store: Transaction) -> None:
            claim(store, caller)
            for message in post.messages():
                store.letters.add(Envelope(None, "dm", caller.user, Letter.of(message).model_dump_json()))

        await self._service.database.write(answer)
