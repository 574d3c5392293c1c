import discord
from discord import app_commands

from bot.kit.cog import OR_BUTTONS, GameCog


class Monorail(GameCog, group_name="monorail", group_description="Monorail"):
    @app_commands.command(description="Place tiles; you see a picture before you confirm")
    @app_commands.describe(tiles="Squares and open sides, such as I7:NW I6:SW" + OR_BUTTONS)
    async def place(self, interaction: discord.Interaction, tiles: str = "") -> None:
        await self.show(interaction, "try", tiles)

    @app_commands.command(description="Call the loop impossible; you are asked to confirm")
    async def impossible(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "doubt")


COG = Monorail
