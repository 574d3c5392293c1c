from discord import Interaction, app_commands

from bot.kit.cog import GameCog


class Commands(GameCog, group_name="lowest-unique", group_description="Lowest Unique"):
    @app_commands.command(description="Pick a number from 1 to 20")
    async def pick(self, interaction: Interaction, number: int) -> None:
        await self.play(interaction, str(number))


COG = Commands
