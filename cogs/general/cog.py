from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.base.workers import aside
from bot.catalogue import find_panel
from bot.client import Dealer, DealerCog
from bot.inputs import opening, places, suggest
from bot.inputs.interactions import Press
from bot.kit import Blank, Button, Choice, Form, Menu, Picture, Post, escape
from bot.kit.panel import AnyPanel
from bot.kit.post import Row
from bot.matches import designs
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.matches.times import find_timezone, timezones
from bot.store import Transaction
from bot.store.servers import ServerSettings
from cogs.general import games, help
from engines.core import Illegal, Refusal
from engines.core.running import log


async def suggest_timezones(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return suggest.among(typed, timezones())


def rules_of(match: Match) -> Post:
    """The rules, then all that this match does differently."""
    options = match.options
    changed = [f"- `{name}` is {escape(options.shown(name))}" for name in options.model_dump(exclude_defaults=True)]
    for amendment in match.referee.position.amendments if match.started else ():
        if isinstance(amendment, log.Ruling):
            changed.append(f"- **Host's ruling:** {escape(amendment.text)}")
        elif not options.hides(amendment.option):
            changed.append(f"- **Amended in play:** `{amendment.option}` to {escape(amendment.value)}")
    return designs.rules(match.store, match.row.server, match.panel).with_lines(
        *([f"### In {match.name}", *changed] if changed else [])
    )


def _settings_controls(server: discord.Guild | None, settings: ServerSettings) -> list[Row]:
    """A server's roles are offered highest first, as far as three menus hold them. Its own id stands for no role."""
    roles = [role for role in reversed(server.roles if server else ()) if not (role.managed or role.is_default())]
    choices = [Choice(label=role.name, value=str(role.id)) for role in roles]
    if server and settings.host_role:
        choices.insert(0, Choice(label="No host role", value=str(server.id)))
    menus = (
        Menu.command("More roles" if more else "Choose the host role", "setup-role", page)
        for more, page in enumerate(Menu.pages(choices)[:3])
    )
    others = "anyone" if settings.creators == "hosts" else "hosts"
    creators = Button.command(f"Let {'only ' * (others == 'hosts')}{others} create matches", "setup-creators", others)
    row = [Button.command("Set the time zone", "timezone?"), Button.command("Check this server", "checkup")]
    return [*menus, [*[creators] * bool(settings.host_role), *row]]


class General(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs |= {
            "rules": self._rules,
            "games": self._narrow,
            "game": self._game,
            "help": self._help,
            "host": self._host,
            "setup": self._set_up_by_control,
            "setup-role": self._set_host_role,
            "setup-creators": self._set_creators,
            "timezone?": self._ask_timezone,
        }
        self._samples: LRUCache[AnyPanel, Picture | None] = LRUCache(200)

    async def _readable(self, caller: Caller) -> dict[str, AnyPanel]:
        return await self.bot.database.read(
            lambda store: designs.games_for(store, self.bot.panels, caller, reading=True)
        )

    async def _rules_of(self, panel: AnyPanel, caller: Caller) -> Post:
        return await self.bot.database.read(lambda store: designs.rules(store, caller.server, panel))

    async def _rules(self, press: Press) -> Post:
        if press.text:
            panel = find_panel(press.text, await self._readable(press.caller))
            return await self._rules_of(panel, press.caller)
        return await self.responder.service.look(press.match, press.caller, rules_of)

    async def _games(self, caller: Caller, search: str = "") -> Post:
        return games.listed((await self._readable(caller)).values(), games.Search.read(search.rpartition(" ")[2]))

    async def _narrow(self, press: Press) -> Post:
        return replace(await self._games(press.caller, press.text), in_place=True)

    async def _game(self, press: Press) -> Post:
        search, _, game = press.text.rpartition(" ")
        panel = find_panel(game, await self._readable(press.caller))
        if not panel.game.info.listed:
            return await self._rules_of(panel, press.caller)
        if panel not in self._samples:
            self._samples[panel] = await aside(games.sample, panel)
        return games.card(panel.game.info, self._samples[panel], search)

    async def _help(self, press: Press) -> Post:
        def page(store: Transaction) -> Post:
            return help.page(
                help.Reader(store, press.caller, designs.games_for(store, self.bot.panels, press.caller)), press.text
            )

        return await self.bot.database.read(page)

    async def _host(self, press: Press) -> Post:
        """Opens a lobby here. The text is a game, and perhaps a pace."""
        assert press.interaction is not None
        bot, (game, _, pace) = self.bot, press.text.partition(" ")
        return await opening.open_lobby(bot.matches, bot.limits, press.interaction, press.caller, game, pace or None)

    @app_commands.command(description="How to play and how to host")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.responder.say(interaction, help.FRONT)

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
            return await self._rules_of(panel, caller) if panel else await self._games(caller)

        await self.responder.answer(interaction, rules)

    @app_commands.command(description="Set this server's host role and time zone, and who may create matches")
    @app_commands.describe(
        host_role="Its holders are hosts of every match; choose @everyone for no role",
        timezone="For daily deadlines, such as New York or Asia/Seoul",
        creators="Who may create matches",
        typed_moves="Let players type buzz and answers in a match's channel, and any move in their own room",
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
        role = host_role.id if host_role else None
        await self.responder.answer(
            interaction, lambda _: self._set_up(interaction, role, timezone, creators, typed_moves)
        )

    async def _set_up_by_control(self, press: Press) -> Post:
        assert press.interaction is not None
        return replace(await self._set_up(press.interaction, timezone=press.text), in_place=bool(press.text))

    async def _set_host_role(self, press: Press) -> Post:
        assert press.interaction is not None
        return replace(await self._set_up(press.interaction, host_role=int(press.text)), in_place=True)

    async def _set_creators(self, press: Press) -> Post:
        assert press.interaction is not None
        page = await self._set_up(press.interaction, creators="hosts" if press.text == "hosts" else "anyone")
        return replace(page, in_place=True)

    async def _ask_timezone(self, press: Press) -> Form:
        blank = Blank(label="A city, or a zone's name", example="New York or Asia/Seoul", limit=100)
        return Form(title="This server's time zone", verb="setup", blanks=(blank,), timeless=True)

    async def _set_up(
        self,
        interaction: discord.Interaction,
        host_role: int | None = None,
        timezone: str | None = None,
        creators: Literal["anyone", "hosts"] | None = None,
        typed_moves: bool | None = None,
    ) -> Post:
        """Changes the settings that are given, and shows them all."""
        server = interaction.guild_id or 0

        def update(store: Transaction) -> ServerSettings:
            settings = store.directory.server(server)
            if typed_moves and not self.bot.intents.message_content:
                raise Illegal(
                    "This Dealer cannot read chat. Whoever runs it can allow that with `DEALER_READ_CHAT=on`."
                )
            settings = settings.but(
                typed_moves=settings.typed_moves if typed_moves is None else typed_moves,
                host_role=settings.host_role if host_role is None else None if host_role == server else host_role,
                timezone=find_timezone(timezone) if timezone else settings.timezone,
                creators=creators or settings.creators,
            )
            if settings.creators == "hosts" and settings.host_role is None:
                raise Illegal("With `creators: hosts` the server needs a `host_role`, or nobody could create a match.")
            store.directory.set_server(server, settings)
            return settings

        if not interaction.permissions.manage_guild:
            raise Illegal("Only somebody with Manage Server can use `/setup`.")
        settings = await self.bot.database.write(update)
        try:
            await places.require_posting_here(interaction)
            here = "Dealer can host a match in this channel."
        except Refusal as refusal:
            here = f"⚠ {refusal}"
        return Post("## This server", rows=_settings_controls(interaction.guild, settings)).with_lines(
            f"- Host role: {f'<@&{settings.host_role}>' if settings.host_role else 'none'}",
            f"- Time zone: {escape(settings.timezone)}",
            f"- Matches may be created by {settings.creators}",
            f"- Typed moves in a match's channel: {'on' if settings.typed_moves else 'off'}",
            here,
            "-# Holders of the host role can run every match, and design games. `/setup` also changes any of these.",
        )


COG = General
