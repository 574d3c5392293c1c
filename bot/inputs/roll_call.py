"""Tells the answer to a check-up's roll call from a move, since both come as plain DMs."""

import re

from rapidfuzz.distance import OSA

from bot.matches.caller import Caller
from bot.matches.letter import Letter
from bot.matches.service import claim
from bot.store import Database, Transaction
from bot.store.letters import Envelope
from engines.core.names import fold

TYPOS = 2


def phrase(user: int) -> str:
    """What somebody sends to answer. It never changes, so an answer is known for one however late it comes."""
    return f"checkup {1000 + user % 8999}"


def resembles_answer(user: int, text: str) -> bool:
    typed = fold(text)
    return bool(re.fullmatch(r"checkup\d*", typed)) or OSA.distance(typed, fold(phrase(user))) <= TYPOS


async def take_answer(database: Database, caller: Caller, text: str) -> bool:
    """Answers a DM that is for a roll call. False if it is not, and may be a move."""

    def take(store: Transaction) -> bool:
        if fold(text) == fold(phrase(caller.user)):
            claim(store, caller)
            counted = store.roll_calls.set_answered(caller.user)
            reply = "✅ Your DMs reach Dealer." if counted else "That roll call is over."
            reply += " This was not taken for a move."
        elif caller.user in store.roll_calls.awaited():
            claim(store, caller)
            reply = (
                "❌ That counted neither as a move nor for the roll call. "
                f"To answer that, send `{phrase(caller.user)}`. If it was a move, send it with `/submit`."
            )
        else:
            return False
        store.letters.add(Envelope(None, "dm", caller.user, Letter(text=reply).model_dump_json()))
        return True

    return resembles_answer(caller.user, text) and await database.write(take)
