import discord
from discord import app_commands

from bot.kit.cog import OR_BUTTONS, GameCog

DIGITS = "Four digits, such as 0427"


class TruthDetector(GameCog, group_name="truth-detector", group_description="Truth Detector"):
    @app_commands.command(description="Set your secret password")
    @app_commands.describe(digits=DIGITS)
    async def password(self, interaction: discord.Interaction, digits: str) -> None:
        await self.play(interaction, f"password {digits}")

    @app_commands.command(description="Ask about your opponent's password; you confirm how it was read")
    @app_commands.describe(question="Such as: is the sum greater than 20?" + OR_BUTTONS)
    async def ask(self, interaction: discord.Interaction, question: str | None = None) -> None:
        await self.play_or_show(interaction, question and f"ask {question}", "build")

    @app_commands.command(description="Ask anything about the password, for the host to rule on")
    @app_commands.describe(question="In your own words")
    async def free(self, interaction: discord.Interaction, question: str) -> None:
        await self.play(interaction, f"free {question}")

    @app_commands.command(description="Answer the question with a lie")
    @app_commands.describe(lie="A number, or yes or no")
    async def answer(self, interaction: discord.Interaction, lie: str) -> None:
        await self.play(interaction, f"answer {lie}")

    @app_commands.command(description="Use your turn to guess your opponent's password")
    @app_commands.describe(digits=DIGITS)
    async def guess(self, interaction: discord.Interaction, digits: str) -> None:
        await self.play(interaction, f"guess {digits}")

    @app_commands.command(description="See the questions, answers and penalties so far")
    async def log(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "log")


COG = TruthDetector
