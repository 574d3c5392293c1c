from collections.abc import Mapping

import discord
from discord import app_commands

from bot.client import DealerCog
from bot.kit import Post, plural
from bot.matches.caller import Caller
from bot.store.results import Results
from engines.core.registry import installed_games


def of_player(results: Results, server: int, user: int, titles: Mapping[str, str]) -> Post:
    lines = [
        f"- {titles.get(game, game)}: {tally.played} played, {tally.won} won, {tally.lost} lost"
        for game, tally in results.of_user(server, user).items()
    ]
    return Post(f"## <@{user}>'s record").with_lines(*lines or ["No finished match in this server yet."])


def of_server(results: Results, server: int, titles: Mapping[str, str]) -> Post:
    games = [f"- {titles.get(game, game)}: {count:,}" for game, count in results.games(server).items()]
    parents = {id for id, game in installed_games().items() if game.info.is_parent}
    champions = [
        f"- <@{user}>: {plural(tally.won, 'season')}" for user, tally in results.leaders(server, parents).items()
    ]
    leaders = results.leaders(server, results.games(server).keys() - parents)
    winners = [f"- <@{user}>: {tally.won} of {tally.played}" for user, tally in leaders.items()]
    sections = {"Champions": champions, "Most matches won": winners, "Played to the end": games}
    lines = [line for title, rows in sections.items() if rows for line in (f"### {title}", *rows)]
    return Post("## This server's records").with_lines(*lines or ["No match has been finished here yet."])


class Stats(DealerCog):
    @app_commands.command(description="This server's champions and winners, or one player's record")
    @app_commands.describe(player="Leave out for the whole server")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        titles = {id: panel.game.info.title for id, panel in self.bot.panels.items()}

        async def stats(caller: Caller) -> Post:
            server = caller.server or 0
            if player:
                return await self.bot.database.read(
                    lambda store: of_player(store.matches.results, server, player.id, titles)
                )
            return await self.bot.database.read(lambda store: of_server(store.matches.results, server, titles))

        await self.responder.answer(interaction, stats)


COG = Stats
