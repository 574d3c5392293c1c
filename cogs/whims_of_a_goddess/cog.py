import discord
from discord import app_commands

from bot.kit.cog import OR_BUTTONS, GameCog

FACES = "Alpha's and beta's face for each pentagram, such as AB CD EF GH JK"


class WhimsOfAGoddess(GameCog, group_name="whims-of-a-goddess", group_description="The Whims of a Goddess"):
    @app_commands.command(description="See your three pentagrams, and take one")
    async def choose(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "choose")

    @app_commands.command(description="Put a card from each set on your pentagram")
    @app_commands.describe(cards=f"Such as 10h A, 4d C secret{OR_BUTTONS}")
    async def place(self, interaction: discord.Interaction, cards: str | None = None) -> None:
        await self.play_or_show(interaction, cards, "place")

    @app_commands.command(description="As the goddess, pick the next round's two sets")
    @app_commands.describe(cards=f"Such as 4d 5d 6d / 10h 2s 7c{OR_BUTTONS}")
    async def sets(self, interaction: discord.Interaction, cards: str | None = None) -> None:
        await self.play_or_show(interaction, cards, "sets")

    @app_commands.command(description="In the scoring round, send cards to your alpha and beta hands")
    @app_commands.describe(faces=f"{FACES}{OR_BUTTONS}")
    async def hands(self, interaction: discord.Interaction, faces: str | None = None) -> None:
        await self.play_or_show(interaction, faces, "hands")

    @app_commands.command(name="try", description="Preview your seven hands, without submitting them")
    @app_commands.describe(faces=FACES)
    async def try_(self, interaction: discord.Interaction, faces: str) -> None:
        await self.show(interaction, "try", faces)

    @app_commands.command(description="As the goddess, break a tie")
    @app_commands.describe(players=f"Best first, such as Ann, Bob{OR_BUTTONS}")
    async def rank(self, interaction: discord.Interaction, players: str | None = None) -> None:
        await self.play_or_show(interaction, players and f"rank {players}", "ties")

    @app_commands.command(description="See a player's pentagram")
    @app_commands.describe(player="Whose")
    async def pentagram(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.show(interaction, "pentagram", player.mention)


COG = WhimsOfAGoddess
