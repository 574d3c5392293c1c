import discord
from discord import app_commands

from bot.kit.cog import OR_BUTTONS, GameCog


class ScammingHorseRace(GameCog, group_name="scamming-horse-race", group_description="Scamming Horse Race"):
    @app_commands.command(description="Bet on this round")
    @app_commands.describe(chips="3x2 5x1 is 2 chips on horse 3 and 1 on horse 5" + OR_BUTTONS)
    async def bet(self, interaction: discord.Interaction, chips: str = "") -> None:
        await self.show(interaction, "bet", chips)

    @app_commands.command(name="pass", description="Bet nothing this round")
    async def pass_(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "pass")

    @app_commands.command(description="Read your hints, or buy another")
    async def hints(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "hints")


COG = ScammingHorseRace
