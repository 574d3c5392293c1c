import dataclasses

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.base.permissions import IN_SERVERS
from bot.client import Dealer, DealerCog
from bot.inputs import suggest
from bot.inputs.interactions import NUMBER, Answer, Verb, human, naming, replacing
from bot.inputs.places import PlaceOption
from bot.matches.caller import Caller
from bot.matches.times import read_moment
from cogs.host import cancelling, clocks, links, seats, undo, uploads


async def suggest_figures(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return await suggest.from_match(interaction, typed, seats.figures)


def overseeing(verb: Verb) -> Verb:
    return lambda press: verb(dataclasses.replace(press, caller=press.caller.overseeing()))


class Hosts(DealerCog):
    host = app_commands.Group(name="host", description="Run a match that you host", allowed_contexts=IN_SERVERS)

    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        changing, showing = self.responder.changing_by, self.responder.showing_by
        self.responder.verbs |= {
            "advance": changing(clocks.advance_by_button),
            "grant": changing(clocks.grant),
            "resume": self.responder.changing(naming(clocks.resume)),
            "undo?": self.responder.showing(undo.ask),
            "undo": changing(lambda match, press: undo.undo(match, press.text)),
            "upload": changing(lambda match, press: uploads.confirm(match, press.text)),
            "cancel?": overseeing(showing(cancelling.ask, long=True)),
            "cancel": overseeing(changing(lambda match, press: cancelling.cancel(match, press.text))),
        }

    @host.command(description="Close the open phase now, as if its time had run out")
    @app_commands.describe(match=NUMBER)
    async def advance(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.act(interaction, naming(clocks.advance), match)

    @host.command(description="Stop the clocks; no moves are taken until you resume")
    @app_commands.describe(reason="Announced to the table", match=NUMBER)
    async def pause(
        self, interaction: discord.Interaction, reason: Range[str, 1, 300] = "", match: int | None = None
    ) -> None:
        await self.responder.act(interaction, naming(lambda match: clocks.pause(match, reason)), match)

    @host.command(description="Start the clocks again")
    @app_commands.describe(match=NUMBER)
    async def resume(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, "resume", number=match)

    @host.command(description="Move the open phase's deadline")
    @app_commands.describe(
        when="+2h adds to the deadline; or give a time, such as: in 30 min, 20:00, tomorrow 8pm", match=NUMBER
    )
    async def deadline(self, interaction: discord.Interaction, when: str, match: int | None = None) -> None:
        async def deadline(caller: Caller) -> Answer:
            id = await self.responder.find(caller, match)
            zone, due = await self.responder.service.look(
                id, caller, lambda m: (m.settings.timezone, clocks.open_clocks(m)[0].due)
            )
            moment = await read_moment(when, caller.at, zone, extending=due)
            return await self.responder.change(id, caller, naming(lambda match: clocks.reschedule(match, moment)))

        await self.responder.answer(interaction, deadline)

    @host.command(description="Go back to before the last public step; you are shown what that discards first")
    @app_commands.describe(match=NUMBER)
    async def undo(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, "undo?", number=match)

    @host.command(description="Give a seat, with its secrets and submissions, to a substitute")
    @app_commands.describe(
        player="Who leaves",
        substitute="Who takes the seat",
        computer="Or a computer of this level takes it",
        seat="Who leaves, by name: for a computer, or somebody who has left the server",
        match=NUMBER,
    )
    @app_commands.autocomplete(seat=suggest.seats)
    async def replace(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        substitute: discord.User | None = None,
        computer: suggest.Level | None = None,
        seat: str | None = None,
        match: int | None = None,
    ) -> None:
        await self.responder.act(interaction, naming(replacing(player, seat, substitute, computer)), match)

    @host.command(name="submit-for", description="Send a move on a player's behalf")
    @app_commands.describe(player="Whose move it is", move="As they would type it", match=NUMBER)
    async def submit_for(
        self, interaction: discord.Interaction, player: discord.User, move: str, match: int | None = None
    ) -> None:
        await self.responder.act(interaction, naming(lambda match: seats.submit_for(match, human(player), move)), match)

    @host.command(description="Add to or take from one of a seat's figures, or deal an item before the start")
    @app_commands.describe(
        player="Whose figure",
        figure="Which one",
        amount="Negative to take away",
        reason="Announced to the table",
        match=NUMBER,
    )
    @app_commands.autocomplete(figure=suggest_figures)
    async def adjust(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        figure: str,
        amount: Range[int, -1_000_000, 1_000_000],
        reason: Range[str, 1, 300],
        match: int | None = None,
    ) -> None:
        await self.responder.act(
            interaction, naming(lambda match: seats.adjust(match, human(player), figure, amount, reason)), match
        )

    @host.command(description="See the secrets; this is logged, and closed to a host who holds a seat")
    @app_commands.describe(player="See exactly what this seat sees", match=NUMBER)
    async def view(
        self, interaction: discord.Interaction, player: discord.User | None = None, match: int | None = None
    ) -> None:
        await self.responder.act(
            interaction, naming(lambda match: seats.view(match, human(player) if player else None)), match
        )

    @host.command(description="Use your own maze or puzzle; it is checked and shown to you first")
    @app_commands.describe(
        file="Text, CSV, .xlsx or .ods, as the game's rules describe", round="Leave out for the next one", match=NUMBER
    )
    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        round: Range[int, 1, 999] | None = None,
        match: int | None = None,
    ) -> None:
        await self.responder.answer(
            interaction, lambda caller: uploads.preview(self.responder, caller, file, round, match)
        )

    @host.command(description="Change an option from the next round, or post a ruling in words")
    @app_commands.describe(
        option="The option to change", value="Its new value", ruling="Posted, and shown in /rules", match=NUMBER
    )
    @app_commands.autocomplete(option=suggest.options)
    async def amend(
        self,
        interaction: discord.Interaction,
        option: str | None = None,
        value: Range[str, 1, 100] | None = None,
        ruling: Range[str, 1, 1000] | None = None,
        match: int | None = None,
    ) -> None:
        await self.responder.act(interaction, naming(lambda match: seats.amend(match, option, value, ruling)), match)

    @host.command(description="Give a seat a private room, copy posts for spectators, or move the match")
    @app_commands.describe(
        channel="Leave out for this one",
        player="Whose private room it is",
        purpose="Leave out for a player's room",
        match=NUMBER,
    )
    async def link(
        self,
        interaction: discord.Interaction,
        channel: app_commands.Transform[int, PlaceOption] | None = None,
        player: discord.User | None = None,
        purpose: links.Purpose | None = None,
        match: int | None = None,
    ) -> None:
        async def link(caller: Caller) -> Answer:
            assert isinstance(interaction.user, discord.Member)
            host, owner = interaction.user, human(player) if player else None
            return await links.link(self.bot, caller, host, channel or caller.channel, purpose, owner, match)

        await self.responder.answer(interaction, link)

    @host.command(description="End the match with no result and refund its garnets; you will be asked to confirm")
    @app_commands.describe(reason="Announced to the table", match=NUMBER)
    async def cancel(
        self, interaction: discord.Interaction, reason: Range[str, 1, 300] = "", match: int | None = None
    ) -> None:
        await self.responder.command(interaction, "cancel?", reason, number=match)


COG = Hosts
