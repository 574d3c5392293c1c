"""Autocomplete."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, cast

import discord
from discord import app_commands

from bot.matches.match import Match
from bot.store import StoreUnavailable
from engines.core import Refusal
from engines.core.names import fold

if TYPE_CHECKING:
    from bot.client import Dealer

Level = Literal["random", "easy", "normal", "hard"]
Suggestions = list[app_commands.Choice[str]]


def among(typed: str, labels: Mapping[str, str] | Iterable[str]) -> Suggestions:
    """The values, each with its label, that hold what has been typed so far."""
    pairs = labels.items() if isinstance(labels, Mapping) else ((value, value) for value in labels)
    fitting = [(value, label) for value, label in pairs if fold(typed) in fold(f"{value} {label}")]
    return [app_commands.Choice(name=label[:100], value=value) for value, label in fitting[:25]]


async def games(interaction: discord.Interaction, typed: str) -> Suggestions:
    return among(typed, {id: panel.game.info.title for id, panel in cast("Dealer", interaction.client).panels.items()})


async def from_match(
    interaction: discord.Interaction, typed: str, labels: Callable[[Match], Mapping[str, str] | Iterable[str]]
) -> Suggestions:
    responder = cast("Dealer", interaction.client).responder
    caller = responder.caller(interaction)
    try:
        return among(typed, await responder.service.look(await responder.find(caller), caller, labels))
    except (Refusal, StoreUnavailable):
        return []


async def seats(interaction: discord.Interaction, typed: str) -> Suggestions:
    return await from_match(interaction, typed, lambda match: map(match.table.plain, range(len(match.setup.chairs))))
