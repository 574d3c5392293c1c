"""Suggests values for a command's option as it is typed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

import discord
from discord import app_commands

from bot.inputs.interactions import Responder
from bot.matches.designs import games_for
from bot.matches.match import Match
from bot.matches.settings import settings
from bot.store import StoreUnavailable
from engines.core import Refusal
from engines.core.names import fold

Level = Literal["random", "easy", "normal", "hard"]
Labels = Callable[[Match], Mapping[str, str] | Iterable[str]]
Suggestions = list[app_commands.Choice[str]]


def among(typed: str, labels: Mapping[str, str] | Iterable[str]) -> Suggestions:
    """The values, each with its label, that hold what has been typed so far."""
    pairs = labels.items() if isinstance(labels, Mapping) else ((value, value) for value in labels)
    fitting = [(value, label) for value, label in pairs if fold(typed) in fold(f"{value} {label}")]
    return [app_commands.Choice(name=label[:100], value=value) for value, label in fitting[:25]]


def _responder(interaction: discord.Interaction) -> Responder:
    responder: Responder = interaction.client.responder  # type: ignore[attr-defined]
    return responder


async def games(interaction: discord.Interaction, typed: str) -> Suggestions:
    service, caller = _responder(interaction).service, _responder(interaction).caller(interaction)
    panels = await service.database.read(lambda store: games_for(store, service.panels, caller))
    return among(typed, {id: panel.game.info.title for id, panel in panels.items()})


async def from_match(
    interaction: discord.Interaction, typed: str, labels: Labels, game: str | None = None
) -> Suggestions:
    responder = _responder(interaction)
    caller = responder.caller(interaction)
    try:
        return among(
            typed,
            await responder.service.look(
                await responder.find(caller, interaction.namespace.match, game), caller, labels
            ),
        )
    except (Refusal, StoreUnavailable):
        return []


def seat_names(match: Match) -> Iterable[str]:
    return map(match.table.plain, range(len(match.setup.chairs)))


async def seats(interaction: discord.Interaction, typed: str) -> Suggestions:
    return await from_match(interaction, typed, seat_names)


async def options(interaction: discord.Interaction, typed: str) -> Suggestions:
    return await from_match(interaction, typed, lambda match: [setting.name for setting in settings(match)])
