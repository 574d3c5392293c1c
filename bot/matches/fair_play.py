"""Keeps practice and reviews from being a way to cheat in a real match."""

import json

from bot.matches.match import Match
from bot.store import Transaction
from engines.core import Illegal


def require_not_competing(store: Transaction, user: int, game: str) -> None:
    for row in store.matches.of_user(user):
        real = row.game == game and row.position and not row.setup.practice
        if real and not json.loads(row.position or "")["options"]["allow_practice"]:
            raise Illegal(
                f"You hold a seat in match {row.id} of this game, so its practice and reviews wait until that is over. "
                "That match's host can allow them with `/host amend option:allow_practice value:on`."
            )


def require_fair_play(match: Match) -> None:
    if match.setup.practice:
        require_not_competing(match.store, match.sender.user, match.row.game)
