import discord
from discord import app_commands

from bot.inputs.suggest import Suggestions, from_match
from bot.kit.cog import GameCog
from bot.matches.match import Match
from engines.core import Watcher
from engines.endless_horse_race.model import View


async def suggest_horses(interaction: discord.Interaction, typed: str) -> Suggestions:
    def unplaced(match: Match) -> dict[str, str]:
        view = match.scene(Watcher.SPECTATOR).view
        if not (isinstance(view, View) and view.race and view.race.attempt):
            return {}
        horses = enumerate(view.race.names, 1)
        return {str(horse): f"{horse} {name}" for horse, name in horses if horse not in view.race.attempt.placed}

    return await from_match(interaction, typed, unplaced)


class EndlessHorseRace(GameCog, group_name="endless-horse-race", group_description="Endless Horse Race"):
    @app_commands.command(description="Say that you are ready for the next round")
    async def ready(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "ready")

    @app_commands.command(description="Secretly add a fake clue")
    @app_commands.describe(clue="Such as: 3 beats 8 by 2. Leave out to have one drawn")
    async def fake(self, interaction: discord.Interaction, clue: str | None = None) -> None:
        await self.play(interaction, f"fake {clue}" if clue else "draw")

    @app_commands.command(name="pass", description="Add no fake clue this round")
    async def pass_(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "pass")

    @app_commands.command(description="Buzz in, to name the horses from last to first")
    async def buzz(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "buzz")

    @app_commands.command(description="Name the horse for the place that is asked")
    @app_commands.describe(horse="Its number, its name or the start of its name")
    @app_commands.autocomplete(horse=suggest_horses)
    async def answer(self, interaction: discord.Interaction, horse: str) -> None:
        await self.play(interaction, horse)

    @app_commands.command(description="After your opponent's miss: take 1 point")
    async def stop(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "stop")

    @app_commands.command(description="After your opponent's miss: name the rest for 2 points")
    async def steal(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, "steal")

    @app_commands.command(description="See every form that a clue can take")
    async def language(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, "language")


COG = EndlessHorseRace
