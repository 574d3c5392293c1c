from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Dealer, DealerCog
from bot.inputs import suggest
from bot.kit import Post
from bot.kit.post import MOVE
from bot.matches import notices, playing
from bot.matches.match import Match
from engines.core import Illegal, Watcher

ASKING_GAP = 3_600_000
"""Milliseconds between one person's requests for time, each of which pings the host."""


def own_view(match: Match) -> Post:
    if (seat := match.seat) is not None:
        return playing.status(match, seat)
    post = playing.status(match, Watcher.SPECTATOR)
    return replace(post, text=f"-# You have no seat in this match, so this is what everyone sees.\n{post.text}")


def ask_for_time(match: Match, phase: int) -> str:
    seat, clock = match.rights.require_seat(), match.referee.clocks.get(phase)
    person = match.setup.occupant(seat)
    if person.asked_for_time is not None and match.now - person.asked_for_time < ASKING_GAP:
        raise Illegal("You have asked within the last hour, and the host has your request.")
    person.asked_for_time = match.now
    text = f"{match.setup.host_mentions}, {match.table.name(seat)} asks for more time."
    match.mail.table_only(Post(text, rows=[notices.grants(match, clock)], ping=match.setup.hosts))
    return "The host has been asked. The deadline stands unless they move it."


async def suggest_moves(interaction: discord.Interaction, typed: str) -> suggest.Suggestions:
    return await suggest.from_match(interaction, "", lambda match: playing.suggestions(match, typed))


class SeatCommands(DealerCog):
    def __init__(self, bot: Dealer) -> None:
        super().__init__(bot)
        self.responder.verbs |= {
            "me": self.responder.showing(own_view),
            "earlier": self.responder.showing_by(playing.earlier),
            "more-time": self.responder.changing_by(lambda match, press: ask_for_time(match, press.phase or 0)),
        }

    @app_commands.command(description="Your board, your secrets and what you have submitted; only you see it")
    async def me(self, interaction: discord.Interaction) -> None:
        await self.responder.command(interaction, "me")

    @app_commands.command(description="Send a move; only you see the receipt")
    @app_commands.describe(move="As the round's prompt shows it", file="Only in a custom match; up to 8 MB")
    @app_commands.autocomplete(move=suggest_moves)
    async def submit(self, interaction: discord.Interaction, move: str, file: discord.Attachment | None = None) -> None:
        await self.responder.command(interaction, MOVE, move, file=file)


COG = SeatCommands
