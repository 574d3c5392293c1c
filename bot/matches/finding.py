"""Which match somebody means."""

from collections.abc import Mapping, Sequence

from bot.kit.panel import AnyPanel
from bot.kit.post import QUOTED, Button, Post
from bot.matches.caller import Caller
from bot.store import Transaction
from bot.store.matches import MatchRow
from engines.core import Ambiguous, Illegal


class WhichMatch(Ambiguous):
    def __init__(self, rows: Sequence[MatchRow]) -> None:
        super().__init__("You are in more than one match. Do that in the channel of the one that you mean.")
        self.rows = rows

    def question(self, verb: str, text: str, panels: Mapping[str, AnyPanel]) -> Post:
        """Offers to send the same thing to each match."""
        titles = {row.id: panels[row.game].game.info.title if row.game in panels else row.game for row in self.rows}
        buttons = [
            Button(label=f"Match {id}: {title}", verb=verb, arg=QUOTED if text else "", match=id, style="primary")
            for id, title in titles.items()
        ]
        lines = [f"- Match {row.id}: {titles[row.id]} in <#{row.channel}>" for row in self.rows]
        ask = "Which match is this for?" + (" **It does not count until you choose.**" if verb == "move" else "")
        rows = [buttons[first : first + 5] for first in range(0, len(buttons), 5)]
        return Post("\n".join([ask, *lines]), rows=rows, quote=text)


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
    if here and game not in (None, here.game):
        raise Illegal(f"This channel's match is another game. Its own commands are under `/{here.game}`.")
    if here:
        return here.id
    if caller.server and (last := store.matches.last_in(caller.channel)) and game in (None, last.game):
        return last.id
    for open in (True, False):
        rows = store.matches.of_user(caller.user, open=open)
        rows = [row for row in rows if caller.server in (None, row.server) and game in (None, row.game)]
        rows = [row for row in rows if row.status == "running"] or rows
        rows = [row for row in rows if not any(other.parent == row.id for other in rows)]
        if len(rows) > 1 and open:
            raise WhichMatch(rows)
        if rows and (open or not caller.server):
            return rows[0].id
    if caller.server:
        raise Illegal(
            "There is no match in this channel. `/match list` shows the server's, and `/match create` makes one."
        )
    raise Illegal("You have no seat in a match. Join one in your server; `/help` says how.")
