"""What `/match` shows."""

import gzip
from collections.abc import Mapping

from bot.kit import Post, escape
from bot.kit.panel import AnyPanel
from bot.matches import exporting
from bot.matches.caller import Caller
from bot.matches.match import Match
from bot.matches.reach import reaches
from bot.matches.settings import all_settings
from bot.store import Transaction

LARGEST_FILE = 10_000_000
LATEST = 10
"""How many of the matches that have ended are listed."""
STATUSES = {"lobby": "waiting to start", "running": "being played", "finished": "over", "cancelled": "cancelled"}


def options(match: Match) -> Post:
    how = "`/host amend`" if match.started and not match.game.info.is_parent else f"`/{match.parent.commands} options`"
    lines = (f"- `{each.name}` **{escape(each.value)}** · {each.about}" for each in all_settings(match))
    return Post(f"## Options of {match.name}").with_lines(
        *lines, f"A host changes one in **Host: tools**, or with {how}."
    )


def directory(store: Transaction, caller: Caller, panels: Mapping[str, AnyPanel]) -> Post:
    rows = store.matches.of_server(caller.server, LATEST) if caller.server else store.matches.of_user(caller.user)
    titles = {id: panel.game.info.title for id, panel in panels.items()}
    lines = [
        f"- **Match {row.id}** · {titles.get(row.game, row.game)} · <#{row.channel}> · {STATUSES[row.status]}"
        for row in rows
        if reaches(store, row, caller)
    ]
    nothing = (
        "There is no match that you can see. `/match create` makes one." if caller.server else "You are in no match."
    )
    return Post("\n".join(lines) or nothing)


def export(match: Match) -> Post:
    name = f"{match.row.game}-{match.id}.json"
    data = exporting.export(match).model_dump_json().encode()
    return Post(f"The whole of {match.name}. `dealer verify {name}` replays it.", file=fitted(name, data))


def fitted(name: str, data: bytes) -> tuple[str, bytes]:
    """Compresses a file that has outgrown what Discord lets a bot send."""
    return (name, data) if len(data) <= LARGEST_FILE else (f"{name}.gz", gzip.compress(data))
