"""Stands in for a game that cannot be loaded, so that its match can still be looked at and cancelled."""

from typing import Any, NoReturn

from pydantic import ConfigDict

from bot.kit import Panel, Post
from bot.matches.match import Match
from engines.core import Game, GameInfo, Illegal, Options, Role, State


class AnyOptions(Options):
    model_config = ConfigDict(extra="allow")


class AnyState(State):
    model_config = ConfigDict(extra="allow")


class MissingGame(Game[AnyOptions, AnyState, Any, Any]):
    """Keeps whatever was stored, and refuses every step."""

    options_type, state_type, action_type, event_type = AnyOptions, AnyState, None, None

    def __init__(self, id: str) -> None:
        why = f"This Dealer does not have `{id}`, or has a version of it that cannot read this match."
        why += " The match goes on once the game is back, or a host can end it with `/host cancel`."
        roles = (Role(name="player"),)
        vars(self)["info"] = GameInfo(
            id=id, title=id, summary=why, kind="custom", roles=roles, rules_version=2**31, uses_garnets=True
        )

    def refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise Illegal(self.info.summary)

    def nothing(self, *_: Any, **__: Any) -> None: ...

    deal = parse = play = time_up = resign = deadlines = refuse
    view = outcome = random_move = nothing


class MissingPanel(Panel[Any]):
    def __init__(self, id: str) -> None:
        vars(self)["game"] = game = MissingGame(id)
        self.rules = game.info.summary

    def explain(self, *_: Any, **__: Any) -> Post:
        return Post(self.rules)

    announce = prompt = status = explain


def is_missing(match: Match) -> bool:
    return isinstance(match.panel, MissingPanel)
