"""All that a host can set in a match: the game's options, and in a lobby its priority and purses."""

from dataclasses import dataclass

from bot.matches import lobby
from bot.matches.match import Match
from engines.core import Options
from engines.core.names import pick
from engines.core.options import few_values
from engines.core.running import log
from engines.core.running.selfplay import PURSE


@dataclass(frozen=True)
class Setting:
    name: str
    value: str
    about: str
    choices: tuple[str, ...] = ()
    """Its values, if it has only a few."""


def all_settings(match: Match) -> list[Setting]:
    """The pace, then the game's own, then those of every game."""
    options, fields = match.options, type(match.options).model_fields
    found = []
    for name in sorted(fields, key=lambda name: (name != "pace", name in Options.model_fields)):
        values = few_values(options, name)
        auto = ("auto",) if values and fields[name].default is None else ()
        found.append(Setting(name, options.shown(name), fields[name].description or "", values + auto))
    order = ", ".join(map(match.table.plain, lobby.priority(match))) or "dice"
    found.append(Setting("priority", order, "who wins a tie: names in order, with the dice placing anyone left out"))
    if lobby.deals_purses(match):
        purse = PURSE if match.setup.garnets is None else match.setup.garnets
        found.append(Setting("garnets", str(purse), "each player's purse"))
    return found


def settings(match: Match) -> list[Setting]:
    """The settings that can still be changed."""
    amendable = type(match.options).model_fields.keys() - match.options.fixed
    return [setting for setting in all_settings(match) if not match.started or setting.name in amendable]


def find_setting(match: Match, name: str) -> Setting:
    return pick(name, {setting: [setting.name] for setting in settings(match)}, "option")


def change(match: Match, name: str, value: str) -> Setting:
    """Sets an option in the lobby, or amends it in play. Returns it as it now stands."""
    if match.started:
        match.apply(log.Amend(option=match.options.find(name), value=value))
    else:
        lobby.set_option(match, name, value)
    return find_setting(match, name)
