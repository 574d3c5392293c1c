from collections.abc import Mapping

import discord
from discord import app_commands

from bot.client import DealerCog
from bot.kit import Post, escape, plural
from bot.store import Transaction
from bot.store.results import Results
from engines.core.registry import installed_games, scripted_game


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
        def page(store: Transaction) -> Post:
            results, server = store.results, interaction.guild_id or 0
            own = (scripted_game(design.source) for design in store.designs.of(server).values())
            games = (*own, *(panel.game for panel in self.bot.panels.values()))
            titles = {game.info.id: escape(game.info.title) for game in games}
            return of_player(results, server, player.id, titles) if player else of_server(results, server, titles)

        await self.responder.answer(interaction, lambda caller: self.bot.database.read(page))


COG = Stats
