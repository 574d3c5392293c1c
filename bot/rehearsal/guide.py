"""What the rehearsal itself says: its opening choice, and where each answer leads."""

import math
from collections.abc import Iterable

import discord

from bot.catalogue import scripted_panel, starter_script
from bot.client import Dealer
from bot.inputs.interactions import Press
from bot.kit import Button, Post, escape
from bot.kit.post import chunks
from bot.matches import lobby, practice
from bot.matches.match import Match
from bot.store import Transaction
from bot.store.designs import Design
from engines.core import GameInfo, Illegal
from engines.core.players import Computer

SUGGESTIONS = 4
PARENT_PLAYERS = 4
"""The table of a game that is the parent of others. With two, a season would go straight to its final."""
_WHAT = "This is a rehearsal: the real Dealer, on a simulated server. You are **Hana**, and nothing is kept."
_WAYS_ROUND = (
    "-# **Viewing as**, at the top, switches between the made-up members, and opens their DMs and channels. "
    "**Run out the clock** skips to the next deadline. Type `/` for the commands."
)
OPENING = Post(
    f"## Welcome to Dealer\n{_WHAT}\nWhat would you like to try?\n{_WAYS_ROUND}",
    rows=[
        [Button.command("Play a game", "rehearse-game", style="primary")],
        [Button.command("Host a season", "rehearse-season", style="primary")],
        [Button.command("Try your own script", "rehearse-script", style="primary")],
    ],
)


def under_lobby(info: GameInfo) -> Post:
    alone = [[Button.command("Play it alone, against computers", "practise", info.id)]] * info.listed
    return Post(f"{_WHAT} Press **Host: start** above, then play each member's part.\n{_WAYS_ROUND}", rows=alone)


def _shortest_first(games: Iterable[GameInfo]) -> list[GameInfo]:
    """Of the games that need no guests."""
    simple = (info for info in games if info.listed and len(info.roles) == 1)
    return sorted(simple, key=lambda info: (info.minutes or math.inf, info.title))


class Guide:
    """Answers the opening's buttons."""

    def __init__(self, bot: Dealer) -> None:
        self._bot, self._games = bot, [panel.game.info for panel in bot.panels.values()]
        bot.responder.verbs |= {
            "rehearse-game": self._suggest_games,
            "rehearse-season": self._start_parent,
            "rehearse-script": self._show_starter,
        }

    async def _suggest_games(self, press: Press) -> Post:
        games = _shortest_first(self._games)[:SUGGESTIONS]
        buttons = [Button.command(info.title, "practise", info.id, "primary") for info in games]
        rows = [*chunks(buttons, 2), [Button.command("All the games", "games")]]
        return Post("## Play a game\nThese are the shortest. Each starts at once.", rows=rows).with_lines(
            *(f"- **{escape(info.title)}**: {escape(info.summary)}" for info in games)
        )

    async def _start_parent(self, press: Press) -> Post:
        """Starts the caller's season in a channel of its own, with computers for the other players."""
        bot, server = self._bot, press.interaction and press.interaction.guild
        parent = next(info for info in self._games if info.is_parent)
        assert isinstance(server, discord.Guild)
        running = await bot.database.read(lambda store: store.matches.latest(server.id, parent.id))
        if running and running.open:
            raise Illegal(f"A season is already running, in <#{running.channel}>.")
        channel = await server.create_text_channel(parent.id)
        host = press.caller.elsewhere(server.id, channel.id)
        first = next(
            info
            for info in _shortest_first(self._games)
            if info.kind == "main" and info.roles[0].least <= PARENT_PLAYERS <= info.roles[0].most
        )

        def start(match: Match) -> None:
            lobby.seat(match, host.who, None, None)
            practice.fill(match, Computer(), PARENT_PLAYERS)
            lobby.set_option(match, "main_games", f"1 {first.id}")
            lobby.start(match)

        id = await bot.database.write(lambda store: lobby.create(store, host, bot.panels[parent.id], "live"))
        await bot.matches.change(id, host, start)
        return Post(f"✅ Your season has started in <#{channel.id}>. You host it, and play against computers.")

    async def _show_starter(self, press: Press) -> Post:
        """Saves the starter as one of the server's own games, which an upload with its title then replaces."""
        source, server = starter_script(), press.caller.server or 0
        info = scripted_panel(source).game.info

        def save(store: Transaction) -> None:
            if info.id not in store.designs.of(server):
                store.designs.save(server, Design(info.id, source, press.caller.user, open=True))

        await self._bot.database.write(save)
        row = [
            Button.command("Play this one", "practise", info.id, "primary"),
            Button.command("Upload yours", "script?"),
        ]
        return Post("## Try your own script", rows=[row], file=("starter.py", source.encode())).with_lines(
            f"A game is one short Python file. This one is the whole of **{escape(info.title)}**. "
            "Play it as it is, or download it, change it and upload it."
        )
