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
from engines.core import Illegal
from engines.core.players import Computer


class Practice(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs["practise"] = self._practise

    async def _practise(self, press: Press) -> Post:
        assert press.interaction is not None
        return await self._begin(press.interaction, press.caller, press.text, Computer())

    @app_commands.command(description="Play any game now, alone, against computers")
    @app_commands.describe(game="What to play", level="How well the computers play; normal if you leave it out")
    @app_commands.autocomplete(game=suggest.games)
    async def practice(self, interaction: discord.Interaction, game: str, level: suggest.Level = "normal") -> None:
        await self.responder.answer(
            interaction, lambda caller: self._begin(interaction, caller, game, Computer.named(level))
        )

    async def _begin(self, interaction: discord.Interaction, caller: Caller, game: str, computer: Computer) -> Post:
        caller.require_new()
        database, panels = self.bot.database, self.bot.panels
        panel = find_panel(game, await database.read(lambda store: games_for(store, panels, caller, reading=True)))
        if not panel.game.info.listed:
            raise Illegal("That needs a host, so it cannot be practised. `/games` lists what can.")

        def earlier_practice(store: Transaction) -> list[int]:
            require_not_competing(store, caller.user, panel.game.info.id)
            own = store.matches.in_play_for(caller.user)
            return [row.id for row in own if row.setup.practice and row.setup.creator.user == caller.user]

        earlier = await database.read(earlier_practice)
        place = await self._place(interaction, caller, f"Practice: {panel.game.info.title}")
        for id in earlier:
            await self.bot.matches.change(id, None, lambda match: lobby.cancel(match, "a new practice began"))
        id = await database.write(lambda store: lobby.create(store, place, panel, "live"))
        await self.bot.matches.change(id, place, lambda match: practice.begin(match, computer))
        where = (
            "here" if place.channel == caller.channel else f"in <#{place.channel}>" if place.server else "in your DMs"
        )
        return Post(f"✅ Your practice has started {where}. `/match resign` ends it, and so does another `/practice`.")

    async def _place(self, interaction: discord.Interaction, caller: Caller, name: str) -> Caller:
        """The caller as if in a new thread, or in their DMs where Dealer may not make one."""
        channel, granted = interaction.channel, interaction.app_permissions
        if isinstance(channel, discord.TextChannel) and granted.send_messages_in_threads and granted.attach_files:
            for kind in (discord.ChannelType.private_thread, discord.ChannelType.public_thread):
                with suppress(discord.HTTPException):
                    thread = await channel.create_thread(name=name, type=kind)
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
