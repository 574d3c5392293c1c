import discord
from discord import app_commands

from bot.kit.cog import OR_BUTTONS, GameCog


class OpenPass(GameCog, group_name="open-pass", group_description="Open, Pass"):
    @app_commands.command(description="See the sets, and buy one")
    async def shop(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "shop")

    @app_commands.command(description="Offer another player cards or garnets")
    @app_commands.describe(offer="Such as: Bob red 5, 1 garnet for blue 9" + OR_BUTTONS)
    async def trade(self, interaction: discord.Interaction, offer: str = "") -> None:
        await self.show(interaction, "trade", offer)

    @app_commands.command(description="Build your deck, or hand it in")
    @app_commands.describe(cards="Such as: black 5 6 + x, blue 9 9 …" + OR_BUTTONS)
    async def deck(self, interaction: discord.Interaction, cards: str = "") -> None:
        await self.show(interaction, "deck", cards)

    @app_commands.command(description="Open the next card")
    async def open(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "open")

    @app_commands.command(name="pass", description="Throw the next card away unseen")
    async def pass_(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "pass")

    @app_commands.command(description="Have your deck shuffled again, before its first card")
    async def reshuffle(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "reshuffle")


COG = OpenPass
