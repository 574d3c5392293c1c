"""The roll call: each player presses a button in the channel and answers a DM. A channel has one at a time."""

from bot.inputs.roll_call import phrase
from bot.kit import Button, Post, listing
from bot.matches.caller import Caller
from bot.matches.letter import Letter
from bot.store import Transaction
from bot.store.checkups import Called, RollCall
from engines.core import Illegal
from engines.core.errors import Late
from engines.core.options import DAY

LASTS_DAYS = 7
DM_GAP = 60_000
"""Milliseconds between two tries at somebody's closed DMs. Discord bans a bot that is refused too often."""
MOST_MEMBERS = 100
MOST_PINGS = 50
BEGIN = Button.command("Roll call", "roll-call", style="primary")
HERE = Button.command("I'm here", "roll-here", style="primary")
RESULTS = Button.command("Managers: who has answered", "roll-results")
END = Button.command("End the roll call", "roll-end")


def _stored(post: Post) -> str:
    return Letter.of(post).model_dump_json()


def _open(store: Transaction, caller: Caller) -> RollCall:
    if roll := store.roll_calls.at(caller.channel):
        return roll
    raise Late("There is no roll call in this channel now. A server's manager can start one from `/checkup`.")


def _players(store: Transaction, caller: Caller) -> list[int]:
    """Those of the match that is played here. Naming another's would tell who is in a private channel."""
    row = store.matches.open_in(caller.channel)
    return list(row.setup.rooms()) if row and row.channel == caller.channel else []


def _ask(store: Transaction, caller: Caller, user: int) -> None:
    text = (
        f"**Roll call** in <#{caller.channel}>. To show that your DMs reach Dealer, send it `{phrase(user)}` here.\n"
        "-# That is never taken for a move. Your moves count as usual meanwhile."
    )
    store.roll_calls.ask(caller.channel, user, caller.at, _stored(Post(text)))


def begin(store: Transaction, caller: Caller) -> Post:
    """Starts the channel's roll call, or adds to it whoever has taken a seat since."""
    roll, called = store.roll_calls.at(caller.channel), store.roll_calls.members(caller.channel)
    players = _players(store, caller)
    if roll is None or roll.post_failed:
        pinged = players[:MOST_PINGS]
        post = Post("## Roll call", rows=[[HERE, RESULTS]], ping=pinged).with_lines(
            " ".join(f"<@{user}>" for user in pinged),
            f"If you will be playing, press **{HERE.label}**, and answer the DM that Dealer sends you.",
        )
        store.letters.withdraw(roll.post if roll else None)
        store.roll_calls.begin(caller.channel, caller.server or 0, caller.at, _stored(post))
    for user in players:
        if user not in called:
            _ask(store, caller, user)
    return results(store, caller)


def press(store: Transaction, caller: Caller) -> Post:
    _open(store, caller)
    members = store.roll_calls.members(caller.channel)
    called = members.get(caller.user)
    if called is None and len(members) >= MOST_MEMBERS:
        raise Illegal(f"This roll call has {MOST_MEMBERS} people on it, which is the most.")
    if called is None or (called.dm == "failed" and caller.at - called.asked >= DM_GAP):
        _ask(store, caller, caller.user)
    store.roll_calls.set_pressed(caller.channel, caller.user)
    if called and called.answered and called.dm != "failed":
        return Post("✅ Your button and your DMs both reach Dealer. That is all.")
    return Post(
        "✅ Your button works. Now answer Dealer's DM.\n"
        "-# If none has come, allow direct messages in this server's Privacy Settings, and press again in a minute."
    )


def _standing(called: Called) -> str:
    if called.dm == "failed":
        return "⛔ **Dealer cannot DM**"
    if called.pressed and called.answered:
        return "✅ **Reached both ways**"
    owed = ["press the button"] * (not called.pressed) + ["answer the DM"] * (not called.answered)
    return f"⏳ **Yet to {listing(owed)}**"


def results(store: Transaction, caller: Caller) -> Post:
    roll, members = _open(store, caller), store.roll_calls.members(caller.channel).values()
    groups: dict[str, list[str]] = {}
    for called in members:
        groups.setdefault(_standing(called), []).append(f"<@{called.user}>")
    lines = [f"{standing}: {listing(users)}" for standing, users in sorted(groups.items())]
    if any(called.dm == "failed" for called in members):
        lines.append(
            "-# Their DMs are closed, they have blocked Dealer, or they have left. "
            "They can play with `/me`, or in a room from `/host link`."
        )
    if roll.post_failed:
        lines.append("⛔ Dealer could not post the roll call here. `/checkup` says why; then start it again.")
    page = Post("## Roll call", rows=[[RESULTS.but(label="Refresh"), END]])
    return page.with_lines(*lines or [f"Nobody is on it yet. Whoever presses **{HERE.label}** is added."])


def end(store: Transaction, caller: Caller) -> Post:
    last = results(store, caller)
    store.roll_calls.end(_open(store, caller))
    return last.without_controls().with_lines("The roll call is over.")


def end_old(store: Transaction, now: int) -> None:
    for roll in store.roll_calls.begun_before(now - LASTS_DAYS * DAY * 1000):
        store.roll_calls.end(roll)
