"""Which match somebody means."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from bot.catalogue import scripted_panel
from bot.kit.panel import AnyPanel
from bot.kit.post import QUOTED, Button, Post
from bot.matches.caller import Caller
from bot.store import Transaction
from bot.store.matches import MatchRow
from engines.core import Ambiguous, Illegal
from engines.core.registry import adapter_of
from engines.core.running.clocks import Clocks

DM = "dm"
"""The verb that sends a DM on to the match that its sender chose."""
IDLE = 3_600_000
"""Milliseconds after which a practice no longer competes with a real match for its player's DMs."""


class _Timing(BaseModel):
    """The part of a stored position that is the same in every game."""

    clocks: Clocks


class WhichMatch(Ambiguous):
    def __init__(self, rows: Sequence[MatchRow]) -> None:
        super().__init__("You are in more than one match. Do that in the channel of the one that you mean.")
        self.rows = rows[:25]

    def question(self, verb: str, text: str, panels: Mapping[str, AnyPanel], lead: str = "") -> Post:
        """Offers to send the same thing to each match."""
        titles = {row.id: panel.game.info.title if (panel := panel_of(row, panels)) else row.game for row in self.rows}
        buttons = [
            Button(label=f"Match {id}: {title}", verb=verb, arg=lead + QUOTED * bool(text), match=id, style="primary")
            for id, title in titles.items()
        ]
        lines = [f"- Match {row.id}: {titles[row.id]} in <#{row.channel}>" for row in self.rows]
        ask = "Which match is this for?" + (" **It does not count until you choose.**" if verb in ("move", DM) else "")
        rows = [buttons[first : first + 5] for first in range(0, len(buttons), 5)]
        return Post("\n".join([ask, *lines]), rows=rows, quote=text)


def panel_of(row: MatchRow, panels: Mapping[str, AnyPanel]) -> AnyPanel | None:
    return scripted_panel(row.setup.script) if row.setup.script else panels.get(row.game)


def _is_of(row: MatchRow, game: str | None) -> bool:
    """Whether a game's commands act on this match. A saved custom game takes those of its adapter."""
    return game in (None, row.game) or game == (row.setup.script and adapter_of(row.setup.script))


def locate_parent(store: Transaction, caller: Caller, game: str) -> int:
    """Finds the server's parent match of this game, from any of its channels. A server has one open at a time."""
    if caller.server is None:
        return locate(store, caller, game)
    if row := store.matches.latest(caller.server, game):
        return row.id
    raise Illegal(f"This server has no {game}. `/{game} create` opens the sign-up.")


def locate(store: Transaction, caller: Caller, game: str | None = None) -> int:
    """Finds the channel's match; else the caller's own, in this server or by DM; else the last one here."""
    here = store.matches.open_in(caller.channel) if caller.server else None
    if here and not _is_of(here, game):
        raise Illegal(f"This channel's match is another game. Its own commands are under `/{here.game}`.")
    if here:
        return here.id
    if caller.server and (last := store.matches.last_in(caller.channel)) and _is_of(last, game):
        return last.id
    rows = store.matches.in_play_for(caller.user) or store.matches.of_user(caller.user)
    rows = [row for row in rows if caller.server in (None, row.server) and _is_of(row, game)]
    rows = [row for row in rows if row.status == "running"] or rows
    rows = [row for row in rows if not any(other.parent == row.id for other in rows)]
    if len(rows) > 1:
        rows = [row for row in rows if not _is_left(store, caller, row)] or rows
    if len(rows) > 1 and not caller.replies:
        rows = _waiting_for(store, caller, rows) or rows
    if len(rows) > 1:
        raise WhichMatch(rows)
    if not rows and not caller.server:
        rows = [row for row in store.matches.of_user(caller.user, open=False) if _is_of(row, game)]
    if rows:
        return rows[0].id
    if caller.server:
        raise Illegal(
            "There is no match in this channel. `/match list` shows the server's, and `/match create` makes one."
        )
    raise Illegal("You have no seat in a match. Join one in your server; `/help` says how.")


def _is_left(store: Transaction, caller: Caller, row: MatchRow) -> bool:
    return row.setup.practice and caller.at - store.history.last_by_person(row.id) > IDLE


def _waiting_for(store: Transaction, caller: Caller, rows: Sequence[MatchRow]) -> list[MatchRow]:
    """The matches in which the caller has a phase to act in."""
    return [
        row
        for row in rows
        if row.position and _Timing.model_validate_json(row.position).clocks.of(row.setup.seat_of(caller.user))
    ]
