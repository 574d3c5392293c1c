"""Dealer's computers must not be a way to cheat."""

import json

from bot.matches.people import Setup
from bot.store import Transaction
from engines.core import Illegal


def require_not_competing(store: Transaction, user: int, game: str) -> None:
    for row in store.matches.of_user(user):
        real = row.game == game and row.position and not Setup.model_validate_json(row.setup).practice
        if real and not json.loads(row.position or "")["options"]["allow_practice"]:
            raise Illegal(
                f"You hold a seat in match {row.id} of this game, so its practice and reviews wait until that is over. "
                "That match's host can allow them with `/host amend option:allow_practice value:on`."
            )
