"""What `/match` shows."""

from collections.abc import Mapping, Sequence

from bot.kit import Post, escape
from bot.kit.panel import AnyPanel
from bot.matches import lobby
from bot.matches.match import Match
from bot.store.matches import MatchRow
from engines.core import Illegal
from engines.core.export import Export
from engines.core.selfplay import PURSE

STATUSES = {"lobby": "waiting to start", "running": "being played", "finished": "over", "cancelled": "cancelled"}


def options(match: Match) -> Post:
    options, setup = match.options, match.setup
    rows = [(name, options.shown(name), field.description) for name, field in type(options).model_fields.items()]
    order = ", ".join(map(match.table.plain, lobby.priority(match))) or "dice"
    rows.append(("priority", order, "who wins a tie: names in order, with the dice placing anyone left out"))
    if match.game.info.uses_garnets:
        rows.append(("garnets", str(PURSE if setup.garnets is None else setup.garnets), "each player's purse"))
    how = "`/host amend`" if match.started else "`/match options name: value:`"
    lines = (f"- `{name}` **{escape(value)}** · {about}" for name, value, about in rows)
    return Post(f"## Options of match {match.id}").with_lines(*lines, f"A host changes one with {how}.")


def directory(rows: Sequence[MatchRow], panels: Mapping[str, AnyPanel]) -> Post:
    titles = {id: panel.game.info.title for id, panel in panels.items()}
    lines = [
        f"- **Match {row.id}** · {titles.get(row.game, row.game)} · <#{row.channel}> · {STATUSES[row.status]}"
        for row in rows
    ]
    return Post("\n".join(lines) or "This server has had no matches yet. `/match create` makes one.")


def export(match: Match) -> Post:
    if match.row.open or not match.started:
        raise Illegal(
            "An export holds every secret, so it is there only once a match has been played to its end or cancelled."
        )
    export = Export.of(match.row.seed, match.store.history.lines(match.id)).but(
        seats=tuple(map(match.table.plain, range(len(match.setup.chairs)))),
        people=tuple(person.name for person in match.setup.people),
    )
    name = f"{match.row.game}-{match.id}.json"
    return Post(
        f"The whole of match {match.id}. `dealer verify {name}` replays it.",
        file=(name, export.model_dump_json().encode()),
    )
