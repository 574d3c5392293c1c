from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Dealer, DealerCog
from bot.inputs import opening, suggest
from bot.inputs.interactions import Answer, Press, human, replacing
from bot.kit.post import MOVE, Post
from bot.matches.caller import Caller
from bot.matches.designs import games_for
from bot.matches.match import Match
from bot.seasons.coordination import CONSOLE
from bot.seasons.parents import ALTERNATE, SEASON
from cogs.season import accounts, console, endings, hosting, recaps, staff
from cogs.season.drafts import STEP
from cogs.season.episode import Episodes
from cogs.season.reports import RECAP
from engines.core import Illegal
from engines.season.options import Rules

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
            endings.RESULT: self.responder.changing_by(
                lambda season, press: console.receipt(season, endings.enter_result(season, press.text), in_place=True)
            ),
            endings.REMOVE: self.responder.changing_by(lambda season, press: endings.remove(season, press.text)),
            CONSOLE.verb: self.responder.showing_by(console.page),
            STEP: self.responder.changing_by(console.take_step),
            RECAP: self.responder.changing_by(lambda season, press: recaps.page(season, press.text)),
            ALTERNATE.verb: self.responder.changing(lambda season: staff.add_alternate(season, season.sender.who)),
            "override": self.responder.changing_by(
                lambda m, press: hosting.override(m, int(press.text[1:]), press.phase)
            ),
        }
        self._act = partial(self.responder.act, game=SEASON)
        self._verb = partial(self.responder.command, game=SEASON)

    async def cog_load(self) -> None:
        await self.bot.add_cog(Episodes(self.bot))

    @season.command(description="Open the sign-up for a season in this channel; you will be its host")
    @app_commands.describe(pace="daily leaves each match its own pace; live makes them all live")
    async def create(self, interaction: discord.Interaction, pace: Literal["live", "daily"] | None = None) -> None:
        await self.responder.answer(
            interaction,
            lambda caller: opening.open_lobby(self.bot.matches, self.bot.limits, interaction, caller, SEASON, pace),
        )

    @season.command(description="Sign up for the season")
    @app_commands.describe(alternate="Wait for a place, in case somebody drops out")
    async def join(self, interaction: discord.Interaction, alternate: bool = False) -> None:
        await (self._verb(interaction, ALTERNATE.verb) if alternate else self._verb(interaction, "join", "player"))

    @season.command(description="Host: sign somebody up, with what they bring from a season begun by hand")
    @app_commands.describe(
        player="Who plays",
        garnets="Instead of the starting garnets",
        immune="In the first episode",
        alternate="They wait for a place",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        garnets: Range[int, 0, 10_000] | None = None,
        immune: bool = False,
        alternate: bool = False,
    ) -> None:
        def add(season: Match) -> str:
            season.rights.require_host()
            if alternate:
                return staff.add_alternate(season, human(player))
            return hosting.sign_up(season, human(player), garnets, immune)

        await self._act(interaction, add)

    @season.command(description="Host: give somebody a host's powers and notices in this season, or take them away")
    @app_commands.describe(member="Who co-hosts", remove="Take it away")
    async def cohost(self, interaction: discord.Interaction, member: discord.User, remove: bool = False) -> None:
        await self._act(interaction, lambda season: staff.set_cohost(season, human(member), cohost=not remove))

    @season.command(name="console", description="Host: what the season is waiting for, what comes next, and every step")
    async def open_console(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, CONSOLE.verb)

    @season.command(description="The season so far: the chart with its games, the places, garnets and wiki text")
    async def recap(self, interaction: discord.Interaction) -> None:
        await self._verb(interaction, RECAP)

    @season.command(description="Host: take somebody off the sign-up, or out of the season as if they had quit")
    @app_commands.describe(player="Who leaves")
    async def remove(self, interaction: discord.Interaction, player: discord.User) -> None:
        def remove(season: Match) -> Post | str:
            season.rights.require_open()
            return staff.drop_alternate(season, player.id) or endings.ask_removal(season, human(player))

        await self._act(interaction, remove)

    @season.command(description="Leave the season; once it has started you will be asked to confirm")
    async def quit(self, interaction: discord.Interaction) -> None:
        async def quit(caller: Caller) -> Answer:
            id = await self.responder.find(caller, game=SEASON)
            started, waiting = await self.responder.service.look(
                id, caller, lambda season: (season.started, staff.is_alternate(season, caller.user))
            )
            if waiting:
                return await self.responder.change(id, caller, lambda season: staff.drop_alternate(season, caller.user))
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
        final="Its games in order, with commas",
        pool="Death Matches to ban or pick from, with commas; for the whole season unless you give an episode",
    )
    @app_commands.autocomplete(main=suggest.games, death=suggest.games)
    async def schedule(
        self,
        interaction: discord.Interaction,
        episode: Range[int, 1, 99] | None = None,
        main: str | None = None,
        death: str | None = None,
        final: str | None = None,
        pool: str | None = None,
    ) -> None:
        games = {"main": main, "death": death, "final": final, "pool": pool}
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
        substitute="Who takes their place; leave out for the first alternate",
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
        def with_alternate(season: Match) -> str:
            return staff.bring_in_alternate(season, human(player) if player else seat)

        named = substitute or computer
        await self._act(interaction, replacing(player, seat, substitute, computer) if named else with_alternate)

    @season.command(description="The season as a file")
    @app_commands.describe(what="The first three are CSV; wiki is text; everything is JSON, once the season is over")
    async def export(
        self, interaction: discord.Interaction, what: Literal["standings", "garnets", "recap", "wiki", "everything"]
    ) -> None:
        if what in ("standings", "garnets"):
            await self._act(interaction, accounts.standings_sheet if what == "standings" else accounts.ledger_sheet)
        else:
            await (self._verb(interaction, "export") if what == "everything" else self._verb(interaction, RECAP, what))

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
