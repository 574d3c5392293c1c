import discord
from discord import app_commands

from bot.kit.cog import GameCog

Tile = app_commands.Range[int, 1, 256]


class GeniusBoard(GameCog, group_name="genius-board", group_description="Genius Board"):
    @app_commands.command(description="Your tiles, with those that fit marked; only you see them")
    async def tiles(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "rack")

    @app_commands.command(name="play", description="Play a tile on its square")
    @app_commands.describe(tile="The number that you play it as")
    async def play_(self, interaction: discord.Interaction, tile: Tile) -> None:
        await self.play(interaction, f"play {tile}")

    @app_commands.command(description="Draw a tile from the pool")
    async def draw(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "draw")

    @app_commands.command(description="Keep the tile that you have drawn, and end your turn")
    async def keep(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "keep")

    @app_commands.command(description="After a corner: give a tile to an opponent")
    @app_commands.describe(tile="One of yours", opponent="Needed if you have more than one")
    async def give(self, interaction: discord.Interaction, tile: Tile, opponent: discord.User | None = None) -> None:
        await self.play(interaction, f"give {tile} {opponent.mention if opponent else ''}")

    @app_commands.command(description="After a prime or a repeated digit: swap a tile with the pool or an opponent")
    @app_commands.describe(tile="One of yours", opponent="For a repeated digit, if you have more than one")
    async def swap(self, interaction: discord.Interaction, tile: Tile, opponent: discord.User | None = None) -> None:
        await self.play(interaction, f"swap {tile} {opponent.mention if opponent else ''}")


COG = GeniusBoard
