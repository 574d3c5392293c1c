"""Plays a seat with the script's own `computer`."""

from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from engines.core import Dice, scripts
from engines.core.parts.fields import token
from engines.core.players import Decision, Player, Sight
from engines.core.scripts import ScriptFault
from engines.scripted.game import Scripted
from engines.scripted.model import View

MOST_ACTIONS = 60
"""In one phase, so that two computers cannot make and decline an offer for ever."""
_DECISION: TypeAdapter[Decision | None] = TypeAdapter(Decision | None)


@dataclass(frozen=True)
class ScriptedPlayer(Player[View]):
    source: str

    def decide(self, sight: Sight[View], dice: Dice) -> Decision | None:
        view, own = sight.view, sight.view.own
        if (own.held is not None or not own.ways) and (not own.actions or view.acted >= MOST_ACTIONS):
            return None
        if not own.mind:
            raise ScriptFault("A computer is asked to move before play() has called knows().")
        asked = own.model_dump(mode="json", include={"ways", "actions", "mind"}) | {
            "held": own.held is not None,
            "player": token(sight.seat),
            "level": sight.level,
            "phase": sight.deadline.phase,
            "seconds": sight.deadline.seconds or 0,
            "garnets": sight.garnets,
            "acted": view.acted,
            "luck": dice.between(1, 2**31 - 2),
        }
        try:
            chosen = _DECISION.validate_json(scripts.sandbox().think(view.table | {"source": self.source}, asked))
        except ValidationError:
            raise ScriptFault("after() takes a number of seconds, and a move.") from None
        if chosen is None:
            return None
        # A move that waited for longer than its phase would never be made.
        return Decision(chosen.text, min(max(0, chosen.at), 0.9 * (sight.deadline.seconds or 60)))


def player_of(game: Scripted) -> ScriptedPlayer | None:
    return ScriptedPlayer(game.source) if game.header.has_computer else None
