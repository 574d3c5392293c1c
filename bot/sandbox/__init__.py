"""Runs scripts, in processes that hold nothing of Dealer's. Monty is loaded when the first one runs."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.sandbox.tapes import Tapes


@cache
def sandbox() -> "Tapes":
    from bot.sandbox.tapes import Tapes

    return Tapes()
