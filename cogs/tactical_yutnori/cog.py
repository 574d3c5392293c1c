from typing import Literal

import discord
from discord import app_commands

from bot.inputs import suggest
from bot.kit.cog import GameCog
from bot.matches.match import Match
from engines.core import Watcher
from engines.tactical_yutnori.model import View
from engines.tactical_yutnori.notation import format_move


async def suggest_moves(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    def legal(match: Match) -> list[str]:
        view = match.scene(Watcher.SPECTATOR).view
        return list(map(format_move, view.legal)) if isinstance(view, View) and view.mover == match.seat else []

    return await suggest.from_match(interaction, typed, legal)


class TacticalYutnori(GameCog, group_name="tactical-yutnori", group_description="Tactical Yutnori"):
    @app_commands.command(description="Choose your stick for this throw, in secret")
    @app_commands.describe(side="The number of sticks that are up makes the throw")
    async def stick(self, interaction: discord.Interaction, side: Literal["up", "down"]) -> None:
        await self.play(interaction, side)

    @app_commands.command(description="Spend a throw on one of your pieces")
    @app_commands.describe(move="Such as gae 3 to 5")
    @app_commands.autocomplete(move=suggest_moves)
    async def move(self, interaction: discord.Interaction, move: str) -> None:
        await self.play(interaction, move)

    @app_commands.command(description="Send a message to your teammate alone")
    @app_commands.describe(message="It stays private until the match's export is out")
    async def team(self, interaction: discord.Interaction, message: str) -> None:
        await self.play(interaction, f"team {message}")


COG = TacticalYutnori
