from contextlib import suppress

import discord
from discord import app_commands

from bot.base.network import DM_REFUSED, cause
from bot.catalogue import find_panel
from bot.client import Dealer, DealerCog
from bot.inputs import suggest
from bot.inputs.interactions import Press
from bot.kit import Post
from bot.matches import lobby, practice
from bot.matches.caller import Caller
from bot.matches.designs import games_for
from bot.matches.rights import require_not_competing
from bot.store import Transaction
from bot.store.matches import MatchRow
from engines.core import Illegal, Refusal
from engines.core.players import Computer


class Practice(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self._starting: set[int] = set()
        self.responder.verbs["practise"] = self._practise

    async def _practise(self, press: Press) -> Post:
        assert press.interaction is not None
        game, _, level = press.text.partition(" ")
        return await self._begin_one(press.interaction, press.caller, game, Computer.named(level or "normal"))

    @app_commands.command(description="Play any game now, alone, against computers")
    @app_commands.describe(game="What to play", level="How well the computers play; normal if you leave it out")
    @app_commands.autocomplete(game=suggest.games)
    async def practice(self, interaction: discord.Interaction, game: str, level: suggest.Level = "normal") -> None:
        await self.responder.answer(
            interaction, lambda caller: self._begin_one(interaction, caller, game, Computer.named(level))
        )

    async def _begin_one(self, interaction: discord.Interaction, caller: Caller, game: str, computer: Computer) -> Post:
        caller.require_new()
        if caller.user in self._starting:
            raise Illegal("Dealer is already starting a practice for you, and you can have one at a time.")
        self._starting.add(caller.user)
        try:
            return await self._begin(interaction, caller, game, computer)
        finally:
            self._starting.remove(caller.user)

    async def _begin(self, interaction: discord.Interaction, caller: Caller, game: str, computer: Computer) -> Post:
        database, panels = self.bot.database, self.bot.panels
        panel = find_panel(game, await database.read(lambda store: games_for(store, panels, caller, reading=True)))
        if not panel.game.info.listed:
            raise Illegal("That needs a host, so it cannot be practised. `/games` lists what can.")

        def own(rows: list[MatchRow]) -> list[int]:
            return [row.id for row in rows if row.own_practice and row.setup.creator.user == caller.user]

        def earlier_practice(store: Transaction) -> list[int]:
            require_not_competing(store, caller.user, panel.game.info.id)
            earlier = own(store.matches.in_play_for(caller.user)) or own(store.matches.of_user(caller.user, open=False))
            for server in {caller.server or 0, 0}:
                lobby.require_computers_free(store, server, caller.user, ending=earlier)
            return earlier

        earlier = await database.read(earlier_practice)
        self.bot.traffic.admit_opening("practices", caller.user, caller.at)
        place = await self._place(interaction, caller, f"Practice: {panel.game.info.title}")
        for id in earlier:
            # Its game may have been uninstalled.
            with suppress(Refusal):
                await self.bot.matches.change(id, None, practice.give_way)

        def create(store: Transaction) -> int:
            id = lobby.create(store, place, panel, "live")
            store.designs.add_reader(caller.server, panel.game.info.id, caller.user)
            return id

        id = await database.write(create)
        await self.bot.matches.change(id, place, lambda match: practice.begin(match, computer))
        where = (
            "here" if place.channel == caller.channel else f"in <#{place.channel}>" if place.server else "in your DMs"
        )
        return Post(f"✅ Your practice has started {where}. `/match resign` ends it, and so does another `/practice`.")

    async def _place(self, interaction: discord.Interaction, caller: Caller, name: str) -> Caller:
        """The caller as if in a new thread, or in their DMs where Dealer may not make one."""
        channel, granted = interaction.channel, interaction.app_permissions
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if isinstance(channel, discord.TextChannel) and granted.send_messages_in_threads and granted.attach_files:
            for kind in (discord.ChannelType.private_thread, discord.ChannelType.public_thread):
                with suppress(discord.HTTPException):
                    thread = await channel.create_thread(name=name, type=kind, auto_archive_duration=1440)
                    await thread.add_user(interaction.user)
                    return caller.elsewhere(caller.server, thread.id)
        try:
            # Only a message shows whether their DMs are open.
            dms = await self.bot.outbox.channel_of(caller.user, direct=True)
            await dms.send(f"-# {name}")
        except discord.HTTPException as error:
            closed = "Your DMs are closed to Dealer: allow them in the server's Privacy Settings."
            why = cause(error) or (closed if error.code in DM_REFUSED else "Discord did not take Dealer's DM.")
            raise Illegal(
                f"Dealer can make no thread here and could not DM you, so no practice has started. {why} "
                "`/practice` in an ordinary text channel needs no DMs, if Dealer may create threads there."
            ) from None
        return caller.elsewhere(None, dms.id)


COG = Practice
