"""Asking a computer player for its move."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from engines.core.contract import AnyGame
from engines.core.dice import Dice
from engines.core.players import Computer, Decision, Player, Sight
from engines.core.registry import module_beside
from engines.core.running.log import Line, standing
from engines.core.running.referee import Referee

REDRAWS = 10
"""How often a random move is drawn, in a game that may refuse one."""


@dataclass(frozen=True)
class RandomPlayer(Player[Any]):
    game: AnyGame

    def decide(self, sight: Sight[Any], dice: Dice) -> Decision | None:
        text = self.game.random_move(sight.view, sight.garnets, dice)
        return Decision(text) if text else None


def strong_player(game: AnyGame) -> Player[Any] | None:
    """The `PLAYER` of a game's `strong.py`, or what its `player_of` makes where one class plays many games."""
    if (module := module_beside(game, "strong")) is None:
        return None
    player: Player[Any] | None = getattr(module, "PLAYER", None) or module.player_of(game)
    return player


def player_for(game: AnyGame, computer: Computer) -> Player[Any]:
    return (strong_player(game) if computer.strong else None) or RandomPlayer(game)


@dataclass(frozen=True)
class Question:
    """All that goes to a computer player. Nothing in it depends on what its seat may not know."""

    game: AnyGame
    computer: Computer
    sight: Sight[Any]
    phase: int
    key: str

    @classmethod
    def put(
        cls, referee: Referee, seat: int, computer: Computer, garnets: int, log: Iterable[Line]
    ) -> "Question | None":
        """The question for a seat, if it has a phase to act in. `log` is read only if the player remembers anything."""
        game, clock = referee.game, referee.clocks.of(seat)
        if clock is None or clock.held or clock.started is None or referee.clocks.paused is not None:
            return None
        kinds = {kind.__name__ for kind in player_for(game, computer).remembers}
        events = [
            game.events.load(logged.event)
            for line in (standing(log) if kinds else ())
            for logged in line.events
            if logged.event["$"] in kinds
            and (logged.to == "everyone" or (isinstance(logged.to, tuple) and seat in logged.to))
        ]
        sight = Sight(seat, referee.view(seat), garnets, clock.deadline, events, computer.level)
        label = f"{referee.seed}/computer/{seat}/{clock.id}/{clock.moves.get(seat, 0)}"
        return cls(game, computer, sight, clock.id, hashlib.sha256(label.encode()).hexdigest())

    def answer(self, redraws: int = 0) -> Decision | None:
        return player_for(self.game, self.computer).decide(self.sight, Dice(self.key + "+" * redraws))
