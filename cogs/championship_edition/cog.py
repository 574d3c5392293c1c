from typing import Literal

import discord
from discord import app_commands

from bot.kit.cog import OR_BUTTONS, GameCog

PATH = "Such as RRDL, r2 d l or arrows"


class ChampionshipEdition(GameCog, group_name="championship-edition", group_description="Championship Edition 2"):
    @app_commands.command(description="Submit your path, or your ghost's loop")
    @app_commands.describe(moves=PATH + OR_BUTTONS)
    async def path(self, interaction: discord.Interaction, moves: str = "") -> None:
        await self.play_or_show(interaction, moves, "steer")

    @app_commands.command(name="try", description="See what a path would do, without submitting it")
    @app_commands.describe(moves=PATH)
    async def try_(self, interaction: discord.Interaction, moves: str) -> None:
        await self.show(interaction, "try", moves)

    @app_commands.command(description="Pay to see a later maze")
    @app_commands.describe(ahead="How many rounds ahead", pay="Ghost points need your guest to agree")
    async def peek(
        self,
        interaction: discord.Interaction,
        ahead: app_commands.Range[int, 1, 99],
        pay: Literal["garnets", "ghost points"],
    ) -> None:
        await self.play(interaction, f"peek {ahead} {pay}")


COG = ChampionshipEdition
