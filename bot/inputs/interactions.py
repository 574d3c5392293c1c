"""Answers every command, button, menu and form."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, cast

import discord

from bot.base.clock import stamp_of
from bot.delivery.outbox import shown
from bot.delivery.reply import FAULT, PATIENCE, Reply
from bot.delivery.wire import Origin, with_contents
from bot.inputs.repeats import Repeats
from bot.kit.post import MOVE, QUOTED, RULE, TAP, Form, Move, Post, joined
from bot.kit.table import Sitter
from bot.kit.words import unfenced
from bot.matches import attachments, direct, playing, substitution
from bot.matches.caller import Caller
from bot.matches.finding import DM, WhichMatch, locate, locate_parent
from bot.matches.mail import Mail
from bot.matches.match import Match
from bot.matches.reach import can_see
from bot.matches.service import AlreadyHandled, MatchService
from bot.store import StoreUnavailable
from engines.core import Illegal, Refusal, Watcher
from engines.core.errors import Late
from engines.core.text.markup import without_signs

logger = logging.getLogger(__name__)
FEW = 8
UNKNOWN_CONTROL = "That button is not one that this Dealer knows. `/me` has the current ones."
NUMBER = "A number from /match list; leave out for this channel's match"
"""Describes a command's `match` option."""


@dataclass(frozen=True)
class Press:
    """A use of a verb: by a control, or by a command that stands for one."""

    caller: Caller
    match: int
    text: str = ""
    phase: int | None = None
    files: Sequence[discord.Attachment] = ()
    fields: Sequence[str] = ()
    """A form's blanks or a command's options, one by one."""
    interaction: discord.Interaction | None = None
    """A control's own, for a verb that makes something on Discord."""


@dataclass(frozen=True)
class Changed:
    """The answer to a change, which may carry the caller's next prompt."""

    match: int
    posts: Sequence[Post]
    prompt: int | None


Answer = Post | Form | Changed
Verb = Callable[[Press], Awaitable[Answer]]
Work = Callable[[Match], object]
"""A change to a match. If it returns a post or some text, that is said to the caller."""


def sitter(user: discord.abc.User) -> Sitter:
    return Sitter(user.id, user.display_name, user.name)


def human(user: discord.abc.User) -> Sitter:
    if user.bot:
        raise Illegal(f"<@{user.id}> is a bot, and cannot hold a seat.")
    return sitter(user)


def naming(work: Work) -> Work:
    """A host's work, answered with the match that it changed: a host can mean one that they are not looking at."""

    def named(match: Match) -> Post:
        said = work(match)
        post = said if isinstance(said, Post) else Post(said if isinstance(said, str) else "")
        others = match.store.matches.children(match.id, open=True)
        return post.with_lines(
            f"-# {match.parent.heading} in <#{match.row.channel}>",
            *(f"-# For its match in <#{row.channel}>, add `match:{row.id}` to the command." for row in others),
        )

    return named


def replacing(
    player: discord.User | None, seat: str | None, substitute: discord.User | None, computer: str | None
) -> Work:
    """The work of a substitution: a member or a named seat leaves, and a member or a computer comes."""
    return lambda match: substitution.replace(
        match, human(player) if player else seat, human(substitute) if substitute else computer
    )


class Responder:
    def __init__(self, service: MatchService) -> None:
        self.service = service
        self._answering: set[asyncio.Task[Any]] = set()
        self._repeats = Repeats()
        self.verbs: dict[str, Verb] = {
            MOVE: self._move,
            TAP: self._tap,
            RULE: self.changing_by(_rule),
            DM: self._dm,
            playing.READING: self.changing_by(_reading),
        }
        """Cogs add theirs. Posted buttons hold these names, so none is ever renamed."""

    def caller(self, interaction: discord.Interaction) -> Caller:
        at, user = stamp_of(interaction.id), interaction.user
        self.service.clock.heard(at)
        # `Member.roles` drops roles that the cache has yet to learn of, as it has just after connecting.
        roles = frozenset(getattr(user, "_roles", ()))
        server, channel = interaction.guild_id, interaction.channel_id or 0
        return Caller(
            sitter(user),
            server,
            channel,
            at,
            interaction.id,
            roles=roles,
            sees=partial(can_see, user),
            manages=interaction.permissions.manage_guild,
        )

    async def find(self, caller: Caller, number: int | None = None, game: str | None = None) -> int:
        if game and not number and (panel := self.service.panels.get(game)) and panel.game.info.is_parent:
            return await self.service.database.read(lambda store: locate_parent(store, caller, game))
        return number or self.service.database.glance(lambda store: locate(store, caller, game))

    async def change(self, id: int, caller: Caller, work: Work, *, quiet: bool = False) -> Changed:
        """Changes a match. The reply is whatever that told the caller, then whatever `work` returns."""

        def run(match: Match) -> Mail:
            if isinstance(said := work(match), Post | str):
                match.mail.reply(Post(said) if isinstance(said, str) else said)
            return match.mail

        mail = await self.service.change(id, caller, run)
        return Changed(id, mail.replies or ([] if quiet else [Post("✅ Done.")]), mail.replied_prompt)

    async def fetch(self, press: Press) -> list[attachments.File]:
        return await self.service.fetch(press.match, press.caller, press.files)

    def changing(self, work: Work) -> Verb:
        return self.changing_by(lambda match, press: work(match))

    def changing_by(self, work: Callable[[Match, Press], object]) -> Verb:
        return lambda press: self.change(press.match, press.caller, lambda match: work(match, press))

    def showing(self, page: Callable[[Match], Post], *, long: bool = False) -> Verb:
        return lambda press: self.service.look(press.match, press.caller, page, long=long)

    def showing_by(self, page: Callable[[Match, str], Post | Form], *, long: bool = False) -> Verb:
        return lambda press: self.service.look(
            press.match, press.caller, lambda match: page(match, press.text), long=long
        )

    async def say(self, interaction: discord.Interaction, post: Post) -> None:
        await Reply(interaction, 0).send([post])

    async def act(
        self, interaction: discord.Interaction, work: Work, number: int | None = None, game: str | None = None
    ) -> None:
        """Answers a command by changing the match that it means."""

        async def act(caller: Caller) -> Answer:
            return await self.change(await self.find(caller, number, game), caller, work)

        await self.answer(interaction, act)

    async def command(
        self,
        interaction: discord.Interaction,
        verb: str,
        text: str = "",
        *,
        number: int | None = None,
        game: str | None = None,
        file: discord.Attachment | None = None,
        fields: Sequence[str] = (),
    ) -> None:
        """Answers a command as the verb's button would be answered."""

        async def command(caller: Caller) -> Answer:
            try:
                id = await self.find(caller, number, game)
                return await self._use(verb, Press(caller, id, text, files=[file] if file else (), fields=fields))
            except WhichMatch as which:
                # A button cannot carry the file.
                if file:
                    raise
                return which.question(verb, text, self.service.panels)

        await self.answer(interaction, command, again=(verb, text))

    async def control(self, interaction: discord.Interaction) -> None:
        """Answers a button, menu or form."""
        data = cast(dict[str, Any], interaction.data or {})
        origin = Origin.read(data.get("custom_id", ""))
        if origin is None:
            # A cog from another package may have controls of its own.
            await asyncio.sleep(PATIENCE)
            if not interaction.response.is_done():
                await self.say(interaction, Post(f"❌ {UNKNOWN_CONTROL}"))
            return
        arg = origin.arg
        if interaction.message and re.match(rf"(\d+ )*{QUOTED}", arg):
            arg = arg.replace(QUOTED, unfenced(interaction.message.content), 1)
        blanks = [part for row in data.get("components", ()) for part in row.get("components") or [row["component"]]]
        typed = [blank.get("value") or "" for blank in blanks if "values" not in blank]
        text = " ".join(filter(None, [arg, *data.get("values", ()), "\n".join(typed)]))
        sent = data.get("resolved", {}).get("attachments", {})
        files = [discord.Attachment(data=file, state=interaction._state) for file in sent.values()]
        await self.answer(
            interaction,
            lambda caller: self._use(
                origin.verb, Press(caller, origin.match, text, origin.phase, files, typed, interaction)
            ),
            again=(origin.verb, text),
        )

    async def answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[Caller], Awaitable[Answer]],
        again: tuple[str, str] = ("me", ""),
    ) -> None:
        """Runs `work`, and gives the caller its answer or the reason why there is none."""
        caller = self.caller(interaction)
        now = self.service.clock.now()
        if self._repeats.is_one(interaction, now):
            caller = replace(caller, repeats=True)
        reply = Reply(interaction, (now - caller.at) / 1000)
        task = asyncio.current_task()
        assert task is not None
        self._answering.add(task)
        try:
            answer = await work(caller)
            if isinstance(answer, Changed):
                await self._confirm(reply, answer, partial(_send_receipt, interaction, answer))
            else:
                await self._show(reply, answer, again)
        except AlreadyHandled:
            pass
        except Refusal as refusal:
            await reply.send([Post(f"❌ {refusal}")])
        except StoreUnavailable:
            await reply.send(
                [Post("❌ Dealer could not save that, so it did not count. The clocks wait; try again soon.")]
            )
        except Exception:
            logger.exception("An interaction could not be answered")
            await reply.send([Post(f"❌ {FAULT}")])
        finally:
            self._answering.discard(task)
            await reply.stop_waiting()

    async def finish(self, patience: float) -> None:
        """Waits for the answers that are being worked on."""
        if self._answering:
            await asyncio.wait(self._answering, timeout=patience)

    async def give_way(self, patience: float) -> None:
        """Waits for a few of the answers in hand, so that the cost does not grow with their number."""
        if self._answering:
            await asyncio.wait(list(islice(self._answering, FEW)), timeout=patience)

    async def _show(self, reply: Reply, answer: Post | Form, again: tuple[str, str]) -> None:
        if isinstance(answer, Form):
            if not await reply.open(answer):
                verb, text = again
                offer = playing.form_button(answer, verb, QUOTED if text else "")
                await reply.send([replace(offer, quote=text).bound(answer.match or 0, answer.phase)])
        else:
            await self._send(reply, [answer])

    async def _confirm(self, reply: Reply, answer: Changed, if_lost: Work) -> None:
        sent_at, phase = self.service.clock.now(), answer.prompt or 0

        def prompted(match: Match) -> None:
            match.store.letters.drop_prompts(match.id, phase, fallbacks_only=True)
            shown(match, phase, sent_at)

        delivered = await (self._send(reply, answer.posts) if answer.posts else reply.acknowledge())
        if phase or not delivered:
            with suppress(Refusal, StoreUnavailable):
                await self.service.change(answer.match, None, prompted if delivered else if_lost)

    async def _send(self, reply: Reply, posts: Sequence[Post]) -> bool:
        """One post at a time, so that a whole round's files are never in memory together."""
        for post in joined(posts):
            if not await reply.send([await with_contents(post, self.service.database)]):
                return False
        return True

    async def _use(self, verb: str, press: Press) -> Answer:
        if verb.startswith("."):
            page = await self.service.look(
                press.match, press.caller, lambda match: playing.show(match, verb[1:], press.text, press.phase)
            )
            return await self._move(replace(press, text=page.text)) if isinstance(page, Move) else page
        if verb not in self.verbs:
            raise Late(UNKNOWN_CONTROL)
        return await self.verbs[verb](press)

    async def _move(self, press: Press) -> Answer:
        move = partial(playing.play, text=press.text, phase=press.phase, files=await self.fetch(press))
        return await self.change(press.match, press.caller, move)

    async def _dm(self, press: Press) -> Answer:
        """Plays a DM in the match that its sender chose, under the DM's own stamp."""
        message, edited, text = [*press.text.split(" ", 2), ""][:3]

        def play(match: Match) -> None:
            if (chosen := match.store.directory.sent_to(int(message))[0]) is not None:
                raise Illegal(f"That message has already gone to match {chosen}. Send a new one.")
            direct.play(match, int(message), text, edited=bool(int(edited)))

        return await self.change(press.match, replace(press.caller, at=int(edited) or stamp_of(int(message))), play)

    async def _tap(self, press: Press) -> Answer:
        tap = partial(playing.play, text=press.text, phase=press.phase, quiet=True)
        return await self.change(press.match, press.caller, tap, quiet=True)


def _send_receipt(interaction: discord.Interaction, answer: Changed, match: Match) -> None:
    """Sends a lost answer through the outbox, or its reader would take Discord's word that nothing happened."""
    what = f"`/{interaction.command.qualified_name}`" if interaction.command else "press"
    lead = f"📨 Your {what} of <t:{stamp_of(interaction.id) // 1000}:T> reached Dealer, whatever Discord showed."
    # A prompt comes last, and the outbox already has a copy of it.
    posts = answer.posts[:-1] if answer.prompt else answer.posts
    for post in (Post(lead), *(posts or [Post("✅ Accepted.")])):
        match.mail.reply_by_dm(interaction.user.id, post)


def _reading(match: Match, press: Press) -> None:
    exact, _, text = press.text.partition(" ")
    playing.play(match, text if exact == "1" else without_signs(text), press.phase, exact=True)


def _rule(match: Match, press: Press) -> None:
    match.rights.require_referee("rule on this")
    text = match.table.with_names(match.panel.translate(press.text, match.table)) if match.game.script else press.text
    with playing.naming_causes(match):
        match.apply(match.referee.read(text, Watcher.HOST, press.phase, by_host=True))
