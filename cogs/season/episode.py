"""`/episode`: a host's steps, as slash commands."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Dealer, DealerCog
from bot.inputs import suggest
from bot.inputs.interactions import human
from bot.kit import Post
from bot.matches.match import Match
from bot.seasons.parents import SEASON
from cogs.season import console, hosting, recaps
from cogs.season.endings import read_seats
from engines.core.fixtures import FixtureKind
from engines.core.names import pick
from engines.season import model
from engines.season.options import OF_AN_EPISODE

PLAYERS = "Names or mentions, with commas"


async def suggest_options(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return suggest.among(typed, OF_AN_EPISODE)


class Episodes(DealerCog):
    episode = app_commands.Group(name="episode", description="Shape an episode of this server's season")

    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self._act = partial(self.responder.act, game=SEASON)

    async def _step(self, interaction: discord.Interaction, step: Callable[[Match], model.HostsStep]) -> None:
        def take(season: Match) -> Post:
            season.rights.require_open()
            hosting.view_of(season)
            hosting.rule(season, step(season))
            return console.receipt(season)

        await self._act(interaction, take)

    @episode.command(description="Host: open a lobby for any game with any players, in place of the open one")
    @app_commands.describe(
        game="What to play",
        players=f"{PLAYERS}; leave out for everyone left",
        kind="main gives tokens, death eliminates, final counts in the final, and extra changes nothing",
    )
    @app_commands.autocomplete(game=suggest.games)
    async def call(
        self, interaction: discord.Interaction, game: str, players: str = "everyone", kind: FixtureKind = "main"
    ) -> None:
        def step(season: Match) -> model.Call:
            id = pick(game, {id: (id, title) for id, title in hosting.callable_games(season).items()}, "game")
            return model.Call(game=id, kind=kind, seats=read_seats(season, players))

        await self._step(interaction, step)

    @episode.command(description="Host: eliminate players, immune or not")
    @app_commands.describe(players=f"{PLAYERS}; the first takes the lowest place")
    async def eliminate(self, interaction: discord.Interaction, players: str) -> None:
        await self._step(interaction, lambda season: model.Eliminate(seats=read_seats(season, players)))

    @episode.command(name="bring-back", description="Host: bring players back into the season")
    @app_commands.describe(players=PLAYERS)
    async def bring_back(self, interaction: discord.Interaction, players: str) -> None:
        await self._step(interaction, lambda season: model.BringBack(seats=read_seats(season, players)))

    @episode.command(description="Host: give immunity for this episode, or take it away")
    @app_commands.describe(players=PLAYERS, take="Take it away")
    async def immunity(self, interaction: discord.Interaction, players: str, take: bool = False) -> None:
        await self._step(
            interaction, lambda season: model.SetImmunity(seats=read_seats(season, players), immune=not take)
        )

    @episode.command(description="Host: give a player an item for the final, or take one away")
    @app_commands.describe(player="Whose item", item="Such as Item Copy", take="Take it away")
    async def item(self, interaction: discord.Interaction, player: discord.User, item: str, take: bool = False) -> None:
        await self._step(
            interaction, lambda season: model.SetItem(seat=season.seat_of(human(player)), item=item, held=not take)
        )

    @episode.command(description="Host: set the teams that win or lose this Main Match whole")
    @app_commands.describe(teams="Such as: Ann, Bob vs Cho, Dev")
    async def teams(self, interaction: discord.Interaction, teams: str) -> None:
        def step(season: Match) -> model.SetTeams:
            sides = re.split(r"(?i)\s+(?:vs\.?|versus)\s+", teams)
            return model.SetTeams(teams=tuple(read_seats(season, side) for side in sides))

        await self._step(interaction, step)

    @episode.command(description="Host: ask players, or the jury, for a choice or a vote")
    @app_commands.describe(
        question="As they will read it",
        who=f"{PLAYERS}; or jury; leave out for everyone left",
        among="The players to choose from; leave out for all to whom it can apply",
        answers="Or your own answers, with commas",
        stake="What follows for whoever is chosen",
        secret="Show the count, and not who chose what",
    )
    async def ask(
        self,
        interaction: discord.Interaction,
        question: Range[str, 1, 300],
        who: str = "everyone",
        among: str = "",
        answers: str = "",
        stake: Literal["nothing", "elimination", "immunity", "return", "champion"] = "nothing",
        secret: bool = False,
    ) -> None:
        def step(season: Match) -> model.Ask:
            return model.Ask(
                question=question,
                choosers=read_seats(season, who),
                among=read_seats(season, among),
                answers=tuple(answer.strip() for answer in answers.split(",") if answer.strip()),
                stake=stake,
                secret=secret,
            )

        await self._step(interaction, step)

    @episode.command(description="Host: end this episode as it stands, and begin the next")
    async def end(self, interaction: discord.Interaction) -> None:
        await self._step(interaction, lambda season: model.EndEpisode())

    @episode.command(description="Host: stop the automatic flow, and take this episode's steps yourself")
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._step(interaction, lambda season: model.SetFlow(by_hand=True))

    @episode.command(description="Host: hand this episode back to the automatic flow")
    async def resume(self, interaction: discord.Interaction) -> None:
        await self._step(interaction, lambda season: model.SetFlow(by_hand=False))

    @episode.command(name="set", description="Host: name one episode, or change an option for it alone")
    @app_commands.describe(
        option="Such as eliminations", value="Its value, or default", episode="Leave out for this one"
    )
    @app_commands.autocomplete(option=suggest_options)
    async def set_option(
        self, interaction: discord.Interaction, option: str, value: str, episode: Range[int, 1, 99] | None = None
    ) -> None:
        await self._act(interaction, lambda season: hosting.set_for_episode(season, episode, option, value))

    @episode.command(description="An episode's games, results and garnets, with wiki text")
    @app_commands.describe(episode="Leave out for the last that has ended")
    async def recap(self, interaction: discord.Interaction, episode: Range[int, 1, 999] | None = None) -> None:
        def recap(season: Match) -> Post:
            view = hosting.view_of(season)
            last = max((recap.number for recap in view.progress.recaps), default=view.episode)
            return recaps.page(season, str(episode or last))

        await self._act(interaction, recap)
