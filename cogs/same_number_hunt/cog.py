import discord
from discord import app_commands

from bot.kit.cog import GameCog


class SameNumberHunt(GameCog, group_name="same-number-hunt", group_description="Same Number Hunt"):
    @app_commands.command(description="Say that you are ready to see the tiles")
    async def ready(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "ready")

    @app_commands.command(description="Buzz for the target")
    async def buzz(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "buzz")

    @app_commands.command(description="Name the tiles that make the target")
    @app_commands.describe(letters="Number, operator, number, such as CPK")
    async def answer(self, interaction: discord.Interaction, letters: str) -> None:
        await self.play(interaction, f"answer {letters}")

    @app_commands.command(description="Use your Peek to see the back of one tile")
    @app_commands.describe(tile="A letter from A to P")
    async def peek(self, interaction: discord.Interaction, tile: str) -> None:
        await self.play(interaction, f"peek {tile}")


COG = SameNumberHunt
