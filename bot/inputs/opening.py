"""Opening the lobby of a match or a season."""

import discord

from bot.base.limits import Limits
from bot.catalogue import find_panel
from bot.inputs import places
from bot.kit.post import Post
from bot.matches import lobby, quota
from bot.matches.caller import Caller
from bot.matches.designs import games_for
from bot.matches.service import MatchService, claim
from bot.store import Transaction
from bot.store.files import HOSTS
from engines.core import Illegal


async def open_lobby(
    service: MatchService, limits: Limits, interaction: discord.Interaction, caller: Caller, game: str, pace: str | None
) -> Post:
    if caller.server is None:
        raise Illegal("A match needs a channel. Run this in a server.")
    games = await service.database.read(lambda store: games_for(store, service.panels, caller))
    panel, server, now = find_panel(game, games), caller.server, service.clock.now()
    service.traffic.admit_opening("lobbies", caller.user, caller.at)
    await places.require_posting_here(interaction)
    if panel.game.info.listed and panel.game.info.has_rooms:
        places.require_space_for_rooms(interaction)

    def create(store: Transaction) -> str:
        claim(store, caller)
        settings = store.directory.server(server)
        if settings.creators == "hosts" and settings.host_role not in caller.roles:
            raise Illegal(f"In this server only <@&{settings.host_role}> may create matches.")
        if store.matches.count_open(server) >= (most := limits.matches_a_server):
            raise Illegal(f"This server is at its limit of open matches, {most}. Finish or cancel one first.")
        match = service.load(store, lobby.create(store, caller, panel, pace), now, caller)
        if size := sum(store.files.sizes(match.id, HOSTS).values()):
            # It has taken a copy of its game's pictures.
            quota.require_room(match, size)
            quota.charge(match, size)
        lobby.show(match)
        match.mail.flush()
        return match.name.capitalize()

    name = await service.database.write(create)
    opened = Post(f"✅ {name} is open, and you are its host. Press **Host: start** once everyone has joined.")
    return opened.with_lines(places.slow_mode(interaction.channel))
