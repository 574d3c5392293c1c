"""Dealer's runtime."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

from bot import sandbox
from engines.core import scripts

if TYPE_CHECKING:
    from bot.client import Dealer
    from bot.kit.panel import AnyPanel

__all__ = ["create_bot"]
scripts.sandbox = sandbox.sandbox


def create_bot(
    database: str | PathLike[str], *, extra_games: "Sequence[AnyPanel]" = (), read_chat: bool = False
) -> "Dealer":
    """The real bot on one shard, not yet logged in. It does not limit a person's pace: simulated time stands still."""
    from bot.client import Dealer

    return Dealer(database, extra_games=extra_games, shard_count=1, read_chat=read_chat)
