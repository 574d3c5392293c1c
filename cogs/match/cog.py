from typing import Literal

import discord
from discord import app_commands

from bot.client import Dealer, DealerCog
from bot.inputs import opening, suggest
from bot.inputs.interactions import NUMBER, Answer, Press, human, naming
from bot.kit import Button, Post
from bot.kit.table import Sitter
from bot.kit.words import moment
from bot.matches import lobby, playing, practice
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.matches.missing import is_missing
from bot.matches.times import read_moment
from cogs.match import pages
from cogs.match.looking_back import LookingBack
from engines.core import Illegal, Refusal, Watcher, seating
from engines.core.players import Computer
from engines.core.running import log
from engines.core.text.refusals import RESIGNED


async def suggest_roles(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return await suggest.from_match(interaction, typed, lambda match: [role.name for role in match.game.info.roles])


def join(match: Match, role: str | None, of: Sitter | None) -> str:
    lobby.seat(match, match.sender.who, role, of)
    chair = match.setup.chairs[-1]
    taken = next(role for role in match.game.info.roles if role.name == chair.role)
    place = seating.one(taken) if chair.of is None else f"{match.table.name(chair.of)}'s {chair.role}"
    brings = "".join(
        f" Your {role.name} joins from the lobby's menu, or you can `/match add` them."
        for role in match.game.info.roles
        if role.of == chair.role
    )
    return f"✅ You are in, as {place}.{brings}"


def join_by_control(match: Match, press: Press) -> str:
    role, _, owner = press.text.partition(" ")
    return join(match, role or None, Sitter(int(owner), "", "") if owner else None)


def leave(match: Match) -> str:
    lobby.unseat(match, match.rights.require_seat())
    return "You have left the match."


def start(match: Match) -> Post | str:
    match.rights.require_host()
    lobby.require_lobby(match)
    try:
        lobby.check_table(match)
    except Refusal as refusal:
        fill = [[Button.command("Fill the seats with computers", "computers", "normal")]]
        return Post(f"❌ {refusal}", rows=[] if is_missing(match) else fill)
    lobby.start(match)
    return f"✅ {match.name.capitalize()} has started."


def resign(match: Match) -> str:
    match.apply(log.Resign(seat=match.rights.require_seat()))
    return RESIGNED


def confirm_resignation(match: Match) -> Post:
    match.rights.require_seat()
    if match.row.status != "running":
        raise Illegal(
            "The match has not started. `/match leave` gives up your seat." if match.row.open else "This match is over."
        )
    button = Button.command("Resign", "resign", style="danger")
    return Post(f"Resign from {match.name}? A player who is still in ranks last.", rows=[[button]]).bound(match.id, 0)


class MatchCommands(DealerCog):
    match = app_commands.Group(name="match", description="Set up a match, and see how it stands")

    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        responder, looking_back = self.responder, LookingBack(self.responder, bot.limits)
        responder.verbs |= {
            "replay": looking_back.replay,
            "review": looking_back.review,
            "join": responder.changing_by(join_by_control),
            "leave": responder.changing(leave),
            "start": responder.changing(start),
            "resign": responder.changing(resign),
            "resign?": responder.showing(confirm_resignation),
            "options": responder.showing(pages.options),
            "export": responder.showing(pages.export, long=True),
            "status": responder.showing(lambda match: playing.status(match, Watcher.SPECTATOR)),
        }

    @match.command(description="Open a lobby in this channel or thread; you will be its host")
    @app_commands.describe(game="What to play", pace="live takes minutes, daily has 24-hour rounds")
    @app_commands.autocomplete(game=suggest.games)
    async def create(
        self, interaction: discord.Interaction, game: str, pace: Literal["live", "daily"] | None = None
    ) -> None:
        await self.responder.answer(
            interaction,
            lambda caller: opening.open_lobby(self.bot.matches, self.bot.limits, interaction, caller, game, pace),
        )

    @match.command(description="Take a seat in this channel's match")
    @app_commands.describe(role="Leave out to be a player", of="Whose guest or partner you are")
    @app_commands.autocomplete(role=suggest_roles)
    async def join(
        self, interaction: discord.Interaction, role: str | None = None, of: discord.User | None = None
    ) -> None:
        await self.responder.act(interaction, lambda match: join(match, role, human(of) if of else None))

    @match.command(description="Give up your seat before the match starts")
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.responder.command(interaction, "leave")

    @match.command(description="Seat somebody: a host may add anyone, and a player their own guest or partner")
    @app_commands.describe(
        player="Who to seat", role="Leave out for a player", of="Whose guest or partner they are", match=NUMBER
    )
    @app_commands.autocomplete(role=suggest_roles)
    async def add(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        role: str | None = None,
        of: discord.User | None = None,
        match: int | None = None,
    ) -> None:
        def add(match: Match) -> str:
            owner = human(of) if of else None
            if not match.rights.is_host:
                owner = owner or match.sender.who
                if owner.user != match.sender.user or match.seat is None or not lobby.vacancies(match):
                    match.rights.require_host()
            lobby.seat(match, human(player), role, owner)
            return f"✅ <@{player.id}> has a seat."

        await self.responder.act(interaction, naming(add), match)

    @match.command(description="Host: fill the empty seats with computers")
    @app_commands.describe(
        level="How well they play; none takes them out again", players="Fill up to this many players", match=NUMBER
    )
    async def fill(
        self,
        interaction: discord.Interaction,
        level: Literal["random", "easy", "normal", "hard", "none"] = "normal",
        players: int | None = None,
        match: int | None = None,
    ) -> None:
        def fill(match: Match) -> str:
            match.rights.require_host()
            if level == "none":
                practice.clear(match)
            elif not practice.fill(match, Computer.named(level), players):
                raise Illegal("The match can start as it is. To add computers all the same, give `players`.")
            lobby.show(match)
            return "✅ The lobby is up to date."

        await self.responder.act(interaction, naming(fill), match)

    @match.command(description="Take somebody's seat away before the match starts")
    @app_commands.describe(player="Who to remove; their guest or partner leaves too", match=NUMBER)
    async def remove(self, interaction: discord.Interaction, player: discord.User, match: int | None = None) -> None:
        def remove(match: Match) -> str:
            seat = match.seat_of(human(player))
            if match.seat is None or match.setup.chairs[seat].of != match.seat:
                match.rights.require_host()
            lobby.unseat(match, seat)
            return f"<@{player.id}> no longer has a seat."

        await self.responder.act(interaction, naming(remove), match)

    @match.command(description="See the options, or as a host change one before the start")
    @app_commands.describe(name="The option to change", value="Its new value, or default", match=NUMBER)
    @app_commands.autocomplete(name=suggest.options)
    async def options(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        value: str | None = None,
        match: int | None = None,
    ) -> None:
        def change(match: Match) -> Post:
            match.rights.require_host()
            if name is None or value is None:
                raise Illegal("To change an option, give both `name` and `value`.")
            lobby.set_option(match, name, value)
            return pages.options(match)

        await (
            self.responder.act(interaction, naming(change), match)
            if value
            else self.responder.command(interaction, "options", number=match)
        )

    @match.command(description="Start the match, now or at a time")
    @app_commands.describe(at="Such as: in 2h, 20:00, tomorrow 8pm; or never, to call off a timed start", match=NUMBER)
    async def start(self, interaction: discord.Interaction, at: str | None = None, match: int | None = None) -> None:
        async def later(caller: Caller) -> Answer:
            assert at is not None
            id = await self.responder.find(caller, match)
            zone = await self.responder.service.look(id, caller, lambda match: match.settings.timezone)
            when = None if at.strip().lower() == "never" else await read_moment(at, caller.at, zone)

            def schedule(match: Match) -> str:
                match.rights.require_host()
                lobby.schedule(match, when)
                return f"✅ The match starts {moment(when)}." if when else "The match will wait for you to start it."

            return await self.responder.change(id, caller, naming(schedule))

        now = at is None or at.strip().lower() == "now"
        await (
            self.responder.command(interaction, "start", number=match)
            if now
            else self.responder.answer(interaction, later)
        )

    @match.command(description="How a match stands, as everyone may see it")
    @app_commands.describe(match=NUMBER)
    async def status(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, "status", number=match)

    @match.command(description="The matches that you can see; in a DM, your own")
    async def list(self, interaction: discord.Interaction) -> None:
        read, panels = self.bot.database.read, self.bot.panels
        await self.responder.answer(
            interaction, lambda caller: read(lambda store: pages.directory(store, caller, panels))
        )

    @match.command(description="Give up; you will be asked to confirm")
    async def resign(self, interaction: discord.Interaction) -> None:
        await self.responder.command(interaction, "resign?")

    @match.command(description="Step through a finished match, with everything revealed")
    @app_commands.describe(match=NUMBER)
    async def replay(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, "replay", number=match)

    @match.command(description="Where a finished match was won and lost")
    @app_commands.describe(match=NUMBER)
    async def review(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, "review", number=match)

    @match.command(description="A finished match as a file that anyone can verify")
    @app_commands.describe(match=NUMBER)
    async def export(self, interaction: discord.Interaction, match: int | None = None) -> None:
        await self.responder.command(interaction, "export", number=match)


COG = MatchCommands
