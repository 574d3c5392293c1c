"""Writes a stored match as an export."""

from bot.matches.match import Match
from bot.store import Transaction
from bot.store.matches import MatchRow
from engines.core import Illegal
from engines.core.running.export import Export


def of_row(store: Transaction, row: MatchRow) -> Export:
    return Export.of(row.seed, store.history.lines(row.id)).but(
        seats=tuple(map(row.setup.table().plain, range(len(row.setup.chairs)))),
        people=tuple(person.name for person in row.setup.people),
    )


def export(match: Match) -> Export:
    if match.row.open or not match.started:
        raise Illegal(
            f"An export holds every secret, so there is one only once {match.name} has been played and has ended."
        )
    return match.parent.complete(of_row(match.store, match.row))
