"""Plain messages in the private room of a seat."""

import math
import re
from functools import partial

import discord
from cachetools import LRUCache

from bot.base.clock import milliseconds, stamp_of
from bot.base.limits import WINDOW, Allowance, TooFast
from bot.inputs.admission import Admission
from bot.inputs.interactions import sitter
from bot.kit.post import Post
from bot.matches import talk
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.matches.service import MatchService
from bot.store.matches import MatchRow
from engines.core import Refusal

CONVERSATION = 5 * 60_000
"""Milliseconds after a player's answer to somebody in which more of that answer may come."""


class OwnRooms:
    def __init__(self, service: MatchService, admission: Admission, dealer: int) -> None:
        self._service, self._admission, self._dealer = service, admission, dealer
        self._warnings = Allowance(1, WINDOW)
        self._talking_until: LRUCache[int, float] = LRUCache(50_000)

    def _answers_somebody(self, message: discord.Message, at: int) -> bool:
        if talking := at < self._talking_until.get(message.channel.id, 0):
            self._talking_until[message.channel.id] = at + CONVERSATION
        earlier = message.reference and message.reference.resolved
        return talking or bool(message.reference and not (isinstance(earlier, discord.Message) and earlier.author.bot))

    async def take(self, message: discord.Message, row: MatchRow, *, readable: bool, missed: bool) -> None:
        """Plays the message if it is surely a move, and asks if it may be one."""
        if row.setup.rooms().get(message.author.id) != message.channel.id:
            self._talking_until[message.channel.id] = math.inf
            return
        edited = milliseconds(message.edited_at) if message.edited_at else 0
        at, who = edited or stamp_of(message.id), sitter(message.author)
        caller = Caller(who, row.server, message.channel.id, at, message.id, edited, replies=False, in_room=True)
        self._service.clock.heard(at)
        # Discord hands over the text of a message that mentions the bot, with no intent.
        text, mentions = re.subn(rf"\A\s*<@!?{self._dealer}>[\s,:]*", "", message.content)
        answers = self._answers_somebody(message, at)
        remark = talk.Remark(message.id, text.strip(), readable or bool(mentions), bool(mentions), answers)

        def judge(match: Match) -> tuple[talk.Verdict, bool]:
            stale = missed and at < min((clock.opened for clock in match.referee.clocks.open), default=at)
            if stale or match.store.directory.has_input(message.id, edited):
                return "ignore", False
            return talk.judge(match, remark), match.game.info.takes_files

        verdict, takes_files = await self._service.look(row.id, caller, judge)
        if verdict == "ignore":
            return
        try:
            self._admission.admit(row.server, caller.user, at, remark.text, missed=missed)
            sent = message.attachments if takes_files and verdict in ("play", "ask") else ()
            files = await self._service.fetch(row.id, caller, sent)
            await self._service.change(row.id, caller, partial(talk.act, remark=remark, verdict=verdict, files=files))
        except Refusal as refusal:
            if isinstance(refusal, TooFast) and self._warnings.exceeded(caller.user, at):
                return
            post = Post(f"❌ {refusal}")
            await self._service.change(row.id, caller, lambda match: match.mail.reply(post))
