import discord
from discord import app_commands

from bot.kit.cog import GameCog
from engines.winning_streak.throws import Throw


class WinningStreak(GameCog, group_name="winning-streak", group_description="Winning Streak"):
    @app_commands.command(description="Make your secret throw")
    @app_commands.describe(hand="You can change it until both throws are in")
    async def throw(self, interaction: discord.Interaction, hand: Throw) -> None:
        await self.play(interaction, hand)


COG = WinningStreak
