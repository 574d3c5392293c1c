from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Dealer
from bot.inputs.interactions import NUMBER, Answer, Press
from bot.kit.cog import GameCog
from bot.matches.caller import Caller
from bot.matches.match import Match
from cogs.custom import ending, hosting, preparing, round_trip
from cogs.custom.console import CONSOLE, DELIVER, DESIGN, EDIT, END, FORM, READ, RESULTS, RULING, TABLE
from engines.custom.notation import split_ruling
from engines.custom.plan import Showing

GAME = "custom"
FILE = "A picture or other file to go with it, up to 8 MB"
WHO = "Names with commas between; leave out for everyone"


class Custom(GameCog, group_name=GAME, group_description="Run a game of your own"):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        responder = self.responder = bot.responder
        responder.verbs |= {
            CONSOLE: responder.showing(hosting.show_console),
            FORM: self._form,
            READ: responder.changing_by(lambda match, press: hosting.read(match, press.text)),
            RULING: self._ruling,
            END: responder.changing_by(lambda match, press: ending.confirm(match, press.text)),
            DESIGN: partial(preparing.design_by_control, responder),
            EDIT: partial(preparing.edit, responder),
            TABLE: partial(round_trip.download, responder),
            RESULTS: partial(round_trip.preview, responder),
            DELIVER: responder.changing_by(lambda match, press: round_trip.deliver(match, press.text.split())),
        }

    async def _form(self, press: Press) -> Answer:
        form = partial(hosting.show_form, name=press.text, phase=press.phase)
        return await self.responder.service.look(press.match, press.caller, form)

    async def _ruling(self, press: Press) -> Answer:
        """A command or a form brings its fields. A button has only its text."""
        verb, fields = (press.text.split()[0], press.fields) if press.fields else split_ruling(press.text)
        responder, due = self.responder, None
        if verb == "finish":
            fields = ending.BY_SCORES if press.text == verb else fields
            return await responder.service.look(press.match, press.caller, lambda match: ending.ask(match, fields))
        if verb == "round":
            zone = await responder.service.look(press.match, press.caller, lambda match: match.settings.timezone)
            due = await hosting.read_deadline(fields[0].strip(), press.caller.at, zone)
        files = await responder.fetch(press)

        def rule(match: Match) -> None:
            hosting.admit(match)
            hosting.require_phase(match, press.phase)
            hosting.rule(match, verb, fields, due, files)

        return await responder.change(press.match, press.caller, rule)

    async def _rule(
        self,
        interaction: discord.Interaction,
        match: int | None,
        verb: str,
        *fields: str,
        file: discord.Attachment | None = None,
    ) -> None:
        """Sends what the verb's form would. The text is for the buttons that ask which match is meant."""
        text = f"{verb} " + "\n".join(fields)
        await self.responder.command(interaction, RULING, text, number=match, game=GAME, file=file, fields=fields)

    @app_commands.command(description="Buttons and forms for all that a host can do")
    @app_commands.describe(match=NUMBER)
    async def console(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, CONSOLE, number=match, game=GAME)

    @app_commands.command(description="Prepare a game for this server: its rules, rounds, fields and figures")
    @app_commands.describe(name="A new game's name, or that of one to change", file="A game that was passed on to you")
    async def design(
        self, interaction: discord.Interaction, name: Range[str, 1, 60] = "", file: discord.Attachment | None = None
    ) -> None:
        await self.responder.answer(interaction, lambda caller: preparing.design(self.responder, caller, name, file))

    @app_commands.command(name="next", description="Open the next prepared round")
    @app_commands.describe(
        number="Another one, counting each repeat",
        players="Names or a team; leave out for those that it was prepared for",
        match=NUMBER,
    )
    async def next_(
        self, interaction: discord.Interaction, number: int | None = None, players: str = "", match: int | None = None
    ) -> None:
        await self._rule(interaction, match, "next", "" if number is None else str(number), players)

    @app_commands.command(description="Download the submissions as a table; logged, and closed to a host who plays")
    @app_commands.describe(round="Leave out for the last that closed", all="Every round, side by side", match=NUMBER)
    async def table(
        self,
        interaction: discord.Interaction,
        round: Range[int, 1, 9999] | None = None,
        all: bool = False,
        match: int | None = None,
    ) -> None:
        await self.responder.command(interaction, TABLE, "all" if all else str(round or ""), number=match, game=GAME)

    @app_commands.command(description="Upload a table of messages, figures, garnets and teams; you see it first")
    @app_commands.describe(
        table="CSV, .xlsx or .ods, with a row for each player",
        message="Shown to everyone",
        picture="Shown to everyone",
        second_picture="Shown to everyone",
        match=NUMBER,
    )
    async def results(
        self,
        interaction: discord.Interaction,
        table: discord.Attachment,
        message: str = "",
        picture: discord.Attachment | None = None,
        second_picture: discord.Attachment | None = None,
        match: int | None = None,
    ) -> None:
        async def results(caller: Caller) -> Answer:
            id, files = await self.responder.find(caller, match, GAME), filter(None, (table, picture, second_picture))
            return await self.responder.verbs[RESULTS](Press(caller, id, files=[*files], fields=[message]))

        await self.responder.answer(interaction, results)

    @app_commands.command(description="Ask for sealed submissions")
    @app_commands.describe(
        prompt="What the players are to send; the console's form takes several lines",
        deadline="Such as 10 min, 24h, tomorrow 8pm, or none",
        players=WHO,
        reveal="Who sees the submissions when the round closes",
        file=FILE,
        match=NUMBER,
    )
    async def round(
        self,
        interaction: discord.Interaction,
        prompt: str,
        deadline: str = "",
        players: str = "",
        reveal: Showing | None = None,
        file: discord.Attachment | None = None,
        match: int | None = None,
    ) -> None:
        await self._rule(interaction, match, "round", deadline, players, reveal or "", prompt, file=file)

    @app_commands.command(description="Open the buzzer")
    @app_commands.describe(
        prompt="The question",
        time="How long it stays open, such as 60s",
        players=WHO,
        answer="Gives whoever is first this long to answer, such as 15s",
        file=FILE,
        match=NUMBER,
    )
    async def buzzer(
        self,
        interaction: discord.Interaction,
        prompt: str,
        time: str = "",
        players: str = "",
        answer: str = "",
        file: discord.Attachment | None = None,
        match: int | None = None,
    ) -> None:
        await self._rule(interaction, match, "buzzer", time, players, answer, prompt, file=file)

    @app_commands.command(description="Have players move in turn, in public and on the clock")
    @app_commands.describe(
        prompt="What to do on a turn",
        time="For each turn, such as 30s",
        players="Names in order; leave out for everyone, by priority",
        reserve="Each player's extra time over all these turns",
        laps="How many turns each player has",
        match=NUMBER,
        approval="Each move waits for you, with the clocks stopped",
        running_out="Whether running out of time skips the turn or loses the match",
        file=FILE,
    )
    async def turns(
        self,
        interaction: discord.Interaction,
        prompt: str,
        time: str = "",
        players: str = "",
        reserve: str = "",
        laps: int = 1,
        match: int | None = None,
        approval: bool = False,
        running_out: Literal["skip", "lose"] = "skip",
        file: discord.Attachment | None = None,
    ) -> None:
        fields = ("approval" * approval, running_out, time, players, reserve, str(laps), prompt)
        await self._rule(interaction, match, "board", *fields, file=file)

    @app_commands.command(description="Close the open round, buzzer or turns now")
    @app_commands.describe(match=NUMBER)
    async def close(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self._rule(interaction, match, "close")

    @app_commands.command(description="Read a round's submissions yourself; logged, and closed to a host who plays")
    @app_commands.describe(round="Leave out for the latest", match=NUMBER)
    async def read(
        self, interaction: discord.Interaction, round: Range[int, 1, 9999] | None = None, match: int | None = None
    ) -> None:
        await self.responder.command(interaction, READ, str(round or ""), number=match, game=GAME)

    @app_commands.command(description="Show a closed round's submissions to everyone")
    @app_commands.describe(round="Leave out for the latest", anonymous="Shuffled, and without the names", match=NUMBER)
    async def reveal(
        self,
        interaction: discord.Interaction,
        round: int | None = None,
        anonymous: bool = False,
        match: int | None = None,
    ) -> None:
        await self._rule(interaction, match, "reveal", "" if round is None else str(round), "anonymous" * anonymous)

    @app_commands.command(description="Give players private information")
    @app_commands.describe(
        players="Names with commas between, or everyone", message="Only they see it", file=FILE, match=NUMBER
    )
    async def tell(
        self,
        interaction: discord.Interaction,
        players: str,
        message: str,
        file: discord.Attachment | None = None,
        match: int | None = None,
    ) -> None:
        await self._rule(interaction, match, "tell", players, message, file=file)

    @app_commands.command(description="Roll, shuffle, pick or deal with the match's verifiable dice")
    @app_commands.describe(
        what="2d6 · 1-100 · shuffle players · pick 2 of a, b, c · deal spy, citizen, citizen",
        to="Who sees it in private; leave out for a public roll",
        match=NUMBER,
    )
    async def roll(self, interaction: discord.Interaction, what: str, to: str = "", match: int | None = None) -> None:
        await self._rule(interaction, match, "roll", what, to)

    @app_commands.command(description="Change the score table, and post it")
    @app_commands.describe(changes="Such as: Ann +3, Bob -1, Cho =10", match=NUMBER, figure="Leave out for the first")
    async def score(
        self, interaction: discord.Interaction, changes: str, match: int | None = None, figure: str = ""
    ) -> None:
        await self._rule(interaction, match, "figure", figure, changes)

    @app_commands.command(description="Give or take garnets")
    @app_commands.describe(changes="Such as: Ann +3, Bob -1", match=NUMBER, secret="Each is told only their own")
    async def pay(
        self, interaction: discord.Interaction, changes: str, match: int | None = None, secret: bool = False
    ) -> None:
        await self._rule(interaction, match, "pay-secretly" if secret else "pay", changes)

    @app_commands.command(description="End the match with its final ranking; you are asked first")
    @app_commands.describe(
        ranking="Best first, such as: Ann > Bob = Cho > rest. Or: scores",
        winners="Leave out for first place; or nobody",
        losers="Leave out for the lowest who are not immune; or nobody",
        immune="Leave out for the winners; or nobody",
        reason="Why it ended",
        match=NUMBER,
    )
    async def finish(
        self,
        interaction: discord.Interaction,
        ranking: str,
        winners: str = "",
        losers: str = "",
        immune: str = "",
        reason: str = "",
        match: int | None = None,
    ) -> None:
        await self._rule(interaction, match, "finish", winners, losers, immune, reason, ranking)


COG = Custom
