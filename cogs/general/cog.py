from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.base.workers import aside
from bot.catalogue import find_panel
from bot.client import Dealer, DealerCog
from bot.inputs import places, suggest
from bot.inputs.interactions import Press
from bot.kit import Picture, Post, escape
from bot.kit.panel import AnyPanel
from bot.matches.caller import Caller
from bot.matches.designs import games_for
from bot.matches.match import Match
from bot.matches.times import find_timezone, timezones
from bot.store import Transaction
from bot.store.servers import ServerSettings
from cogs.general import games
from engines.core import Illegal, Refusal
from engines.core.running import log

HELP = """\
## Dealer hosts the games of *The Genius*
It deals, keeps time, keeps secrets, draws the boards and scores.
**To play,** press **Join** in a match's lobby. Every round then says whose move it is, by when and how.
- `/me` shows your board, your secrets and what you have submitted. Only you see it.
- `/submit` sends a move, and so does a plain DM to Dealer.
- `/practice` starts any game at once, against computers.
- `/match status` shows where a match stands, and `/rules` has the rules.

**To host,** run `/match create` in the channel or thread that the match will use, and press **Host: start**.
- **Host: tools** sets the pace and the rules, adds computers, and later pauses, extends and undoes.
- `/match add` seats people, and `/host` has the rest: secrets, substitutes, uploads and rulings.
- `/custom` prepares a game of your own that you judge, and `/design` uploads one as a script.
- `/season create` runs a whole season, with `/garnets` and `/room`. `/stats` has the records.
- A server's managers choose the host role and the time zone with `/setup`, and test the server with `/checkup`.

`/games` lists what there is to play, and `/privacy` says what Dealer keeps."""


async def suggest_timezones(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return suggest.among(typed, timezones())


def rules_of(match: Match) -> Post:
    """The rules, then all that this match does differently."""
    options = match.options
    changed = [f"- `{name}` is {escape(options.shown(name))}" for name in options.model_dump(exclude_defaults=True)]
    for amendment in match.referee.position.amendments if match.started else ():
        if isinstance(amendment, log.Ruling):
            changed.append(f"- **Host's ruling:** {escape(amendment.text)}")
        else:
            changed.append(f"- **Amended in play:** `{amendment.option}` to {escape(amendment.value)}")
    picture = match.store.designs.picture(match.row.server, match.row.game)
    return Post(match.panel.rules, file=picture, files=match.panel.rules_files).with_lines(
        *([f"### In {match.name}", *changed] if changed else [])
    )


class General(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs |= {"rules": self._rules, "games": self._narrow, "game": self._game}
        self._samples: LRUCache[AnyPanel, Picture | None] = LRUCache(200)

    async def _readable(self, caller: Caller) -> dict[str, AnyPanel]:
        return await self.bot.database.read(lambda store: games_for(store, self.bot.panels, caller, reading=True))

    async def _rules(self, press: Press) -> Post:
        if press.text:
            panel = find_panel(press.text, await self._readable(press.caller))
            return Post(panel.rules, files=panel.rules_files)
        return await self.responder.service.look(press.match, press.caller, rules_of)

    async def _games(self, caller: Caller, search: str = "") -> Post:
        return games.listed((await self._readable(caller)).values(), games.Search.read(search.rpartition(" ")[2]))

    async def _narrow(self, press: Press) -> Post:
        return replace(await self._games(press.caller, press.text), in_place=True)

    async def _game(self, press: Press) -> Post:
        search, _, game = press.text.rpartition(" ")
        panel = find_panel(game, await self._readable(press.caller))
        if not panel.game.info.listed:
            return Post(panel.rules, files=panel.rules_files)
        if panel not in self._samples:
            self._samples[panel] = await aside(games.sample, panel)
        return games.card(panel.game.info, self._samples[panel], search)

    @app_commands.command(description="How to play and how to host")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.responder.say(interaction, Post(HELP))

    @app_commands.command(description="The games that Dealer can host")
    async def games(self, interaction: discord.Interaction) -> None:
        await self.responder.answer(interaction, self._games)

    @app_commands.command(description="A game's rules, with this match's changes and rulings")
    @app_commands.describe(game="Leave out for the game that is being played here")
    @app_commands.autocomplete(game=suggest.games)
    async def rules(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async def rules(caller: Caller) -> Post:
            panel = find_panel(game, await self._readable(caller)) if game else None
            with suppress(Refusal):
                match = await self.responder.find(caller, game=panel.game.info.id if panel else None)
                return await self.responder.service.look(match, caller, rules_of)
            return Post(panel.rules, files=panel.rules_files) if panel else await self._games(caller)

        await self.responder.answer(interaction, rules)

    @app_commands.command(description="Set this server's host role and time zone, and who may create matches")
    @app_commands.describe(
        host_role="Its holders are hosts of every match; choose @everyone for no role",
        timezone="For daily deadlines, such as New York or Asia/Seoul",
        creators="Who may create matches",
        typed_moves="Let players type buzz and their answers in a match's channel",
    )
    @app_commands.autocomplete(timezone=suggest_timezones)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.default_permissions(manage_guild=True)
    async def setup(
        self,
        interaction: discord.Interaction,
        host_role: discord.Role | None = None,
        timezone: str | None = None,
        creators: Literal["anyone", "hosts"] | None = None,
        typed_moves: bool | None = None,
    ) -> None:
        server = interaction.guild_id or 0

        def update(store: Transaction) -> ServerSettings:
            settings = store.directory.server(server)
            if typed_moves and not self.bot.intents.message_content:
                raise Illegal(
                    "This Dealer cannot read chat. Whoever runs it can allow that with `DEALER_READ_CHAT=on`."
                )
            settings = settings.but(
                typed_moves=settings.typed_moves if typed_moves is None else typed_moves,
                host_role=settings.host_role if host_role is None else None if host_role.id == server else host_role.id,
                timezone=find_timezone(timezone) if timezone else settings.timezone,
                creators=creators or settings.creators,
            )
            if settings.creators == "hosts" and settings.host_role is None:
                raise Illegal("With `creators: hosts` the server needs a `host_role`, or nobody could create a match.")
            store.directory.set_server(server, settings)
            return settings

        async def setup(caller: Caller) -> Post:
            if not interaction.permissions.manage_guild:
                raise Illegal("Only somebody with Manage Server can use `/setup`.")
            settings = await self.bot.database.write(update)
            try:
                await places.require_posting_here(interaction)
                here = "Dealer can host a match in this channel."
            except Refusal as refusal:
                here = f"⚠ {refusal}"
            return Post("## This server").with_lines(
                f"- Host role: {f'<@&{settings.host_role}>' if settings.host_role else 'none'}",
                f"- Time zone: {escape(settings.timezone)}",
                f"- Matches may be created by {settings.creators}",
                f"- Typed moves in a match's channel: {'on' if settings.typed_moves else 'off'}",
                here,
            )

        await self.responder.answer(interaction, setup)


COG = General
