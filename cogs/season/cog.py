from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Dealer, DealerCog
from bot.inputs import opening, suggest
from bot.inputs.interactions import Answer, Press, human, replacing
from bot.kit.post import MOVE
from bot.matches.caller import Caller
from bot.matches.designs import games_for
from bot.matches.match import Match
from bot.seasons.parents import SEASON
from cogs.season import accounts, endings, hosting
from engines.core import Illegal
from engines.season.model import Rules

GAMES = "A game, or auto for the dice"


async def suggest_options(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return suggest.among(typed, [*Rules.model_fields, "priority"])


async def suggest_seats(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    """The season's players, wherever it is asked: the channel's own match may have only two of them."""
    return await suggest.from_match(interaction, typed, suggest.seat_names, SEASON)


class Seasons(DealerCog):
    season = app_commands.Group(name="season", description="Run or follow this server's season")
    garnets = app_commands.Group(name="garnets", description="The season's currency")

    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs |= {
            "reopen": self.responder.changing(hosting.reopen),
            endings.RESULT: self.responder.changing_by(lambda season, press: endings.enter_result(season, press.text)),
            endings.REMOVE: self.responder.changing_by(lambda season, press: endings.remove(season, press.text)),
            "override": self.responder.changing_by(
                lambda m, press: hosting.override(m, int(press.text[1:]), press.phase)
            ),
        }
        self._act = partial(self.responder.act, game=SEASON)
        self._verb = partial(self.responder.command, game=SEASON)

    @season.command(description="Open the sign-up for a season in this channel; you will be its host")
    @app_commands.describe(pace="daily leaves each match its own pace; live makes them all live")
    async def create(self, interaction: discord.Interaction, pace: Literal["live", "daily"] | None = None) -> None:
        await self.responder.answer(
            interaction,
            lambda caller: opening.open_lobby(self.bot.matches, self.bot.limits, interaction, caller, SEASON, pace),
        )

    @season.command(description="Sign up for the season")
    async def join(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, "join", "player")

    @season.command(description="Host: sign somebody up, with what they bring from a season begun by hand")
    @app_commands.describe(player="Who plays", garnets="Instead of the starting garnets", immune="In the first episode")
    async def add(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        garnets: Range[int, 0, 10_000] | None = None,
        immune: bool = False,
    ) -> None:
        await self._act(interaction, lambda season: hosting.sign_up(season, human(player), garnets, immune))

    @season.command(description="Host: take somebody off the sign-up, or out of the season as if they had quit")
    @app_commands.describe(player="Who leaves")
    async def remove(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._act(interaction, lambda season: endings.ask_removal(season, human(player)))

    @season.command(description="Leave the season; once it has started you will be asked to confirm")
    async def quit(self, interaction: discord.Interaction) -> None:
        async def quit(caller: Caller) -> Answer:
            id = await self.responder.find(caller, game=SEASON)
            started = await self.responder.service.look(id, caller, lambda season: season.started)
            return await self.responder.verbs["resign?" if started else "leave"](Press(caller, id))

        await self.responder.answer(interaction, quit)

    @season.command(description="See the season's options, or as a host change one")
    @app_commands.describe(name="The option to change", value="Its new value, or default")
    @app_commands.autocomplete(name=suggest_options)
    async def options(
        self, interaction: discord.Interaction, name: str | None = None, value: str | None = None
    ) -> None:
        def change(season: Match) -> str:
            if name is None or value is None:
                raise Illegal("To change an option, give both `name` and `value`.")
            hosting.set_option(season, name, value)
            return "✅ Changed."

        await (self._act(interaction, change) if value else self._verb(interaction, "options"))

    @season.command(description="See the schedule of games, or as a host change it")
    @app_commands.describe(
        episode="Leave out for this one",
        main=GAMES,
        death=f"{GAMES}; two, with a comma, for two matches",
        final="Three games, with commas",
    )
    @app_commands.autocomplete(main=suggest.games, death=suggest.games)
    async def schedule(
        self,
        interaction: discord.Interaction,
        episode: Range[int, 1, 99] | None = None,
        main: str | None = None,
        death: str | None = None,
        final: str | None = None,
    ) -> None:
        games = {"main": main, "death": death, "final": final}
        await self._act(
            interaction,
            lambda season: hosting.schedule(
                season, games_for(season.store, self.bot.panels, season.sender), episode, games
            ),
        )

    @season.command(description="Host: close the sign-up and begin the first episode")
    async def start(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, "start")

    @season.command(description="The progress chart, whose choice it is, and your own garnets")
    async def status(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, "me")

    @season.command(description="Make your choice: a token, a candidate, an opponent or a gift")
    @app_commands.describe(player="Who you choose")
    async def choose(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._verb(interaction, MOVE, f"<@{player.id}>")

    @season.command(description="See the finals shop, and buy from it")
    async def shop(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, ".shop")

    @season.command(description="Host: put an item in the finals shop")
    @app_commands.describe(item="Such as Item Copy", price="In garnets", count="How many; 0 takes it off sale")
    async def stock(
        self, interaction: discord.Interaction, item: str, price: Range[int, 0, 10_000], count: Range[int, 0, 99] = 1
    ) -> None:
        await self._act(interaction, lambda season: hosting.stock(season, item, price, count))

    @season.command(description="Host: make the open choice yourself")
    @app_commands.describe(player="Who is chosen")
    async def override(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._act(interaction, lambda season: hosting.override(season, season.seat_of(human(player))))

    @season.command(description="Host: enter the result of the match that the season waits for; you are asked first")
    @app_commands.describe(
        ranking="Best first, with = for a tie: Ann > Bob = Cho > Dev. The middle can be left out.",
        immune="Anyone immune besides the winners",
    )
    async def result(self, interaction: discord.Interaction, ranking: str, immune: str = "") -> None:
        await self._act(interaction, lambda season: endings.ask_result(season, ranking, immune))

    @season.command(description="Host: take back the season's last result or choice; you are asked first")
    async def undo(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, "undo?")

    @season.command(description="Host: give a player's place, garnets and open match to a substitute")
    @app_commands.describe(
        player="Who leaves",
        substitute="Who takes their place",
        computer="Or a computer of this level",
        seat="Who leaves, by name: for a computer, or somebody who has left the server",
    )
    @app_commands.autocomplete(seat=suggest_seats)
    async def replace(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        substitute: discord.User | None = None,
        computer: suggest.Level | None = None,
        seat: str | None = None,
    ) -> None:
        await self._act(interaction, replacing(player, seat, substitute, computer))

    @season.command(description="The season as a file")
    @app_commands.describe(what="The two spreadsheets are CSV; everything is JSON, once the season is over")
    async def export(
        self, interaction: discord.Interaction, what: Literal["standings", "garnets", "everything"]
    ) -> None:
        sheet = accounts.standings_sheet if what == "standings" else accounts.ledger_sheet
        await (self._verb(interaction, "export") if what == "everything" else self._act(interaction, sheet))

    @season.command(description="Host: end the season with no champion; you are asked first")
    async def cancel(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, "cancel?")

    @garnets.command(description="Your garnets; a host who is not playing sees anybody's")
    @app_commands.describe(player="Leave out for your own, or as a host for everybody's")
    async def balance(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await self._act(interaction, lambda season: accounts.balance(season, human(player) if player else None))

    @garnets.command(description="Give garnets to another player; only the two of you are told")
    @app_commands.describe(player="Who gets them", amount="How many")
    async def give(
        self, interaction: discord.Interaction, player: discord.User, amount: Range[int, 1, 100_000]
    ) -> None:
        await self._verb(interaction, MOVE, f"give {amount} to <@{player.id}>")

    @garnets.command(description="Every change to your garnets, with its reason")
    @app_commands.describe(player="Leave out for your own, or as a host for everybody's")
    async def history(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await self._act(interaction, lambda season: accounts.history(season, human(player) if player else None))

    @garnets.command(description="Host: add to or take from a player's garnets")
    @app_commands.describe(player="Whose garnets", amount="Negative to take away", reason="Announced")
    async def adjust(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        amount: Range[int, -100_000, 100_000],
        reason: Range[str, 1, 300],
    ) -> None:
        await self._act(interaction, lambda season: accounts.adjust(season, human(player), amount, reason))


COG = Seasons
