"""A stored match or season as an export."""

from bot.matches.match import Match
from bot.matches.people import Setup
from bot.store import Transaction
from bot.store.matches import MatchRow
from engines.core import Illegal
from engines.core.running.export import Export


def _export(store: Transaction, row: MatchRow) -> Export:
    setup = Setup.model_validate_json(row.setup)
    return Export.of(row.seed, store.history.lines(row.id)).but(
        seats=tuple(map(setup.table().plain, range(len(setup.chairs)))),
        people=tuple(person.name for person in setup.people),
    )


def export(match: Match) -> Export:
    if match.row.open or not match.started:
        raise Illegal(
            f"An export holds every secret, so there is one only once {match.name} has been played and has ended."
        )
    season = match.store.matches.get(match.row.season or 0)
    if season and season.open and match.game.info.uses_garnets:
        raise Illegal(
            "This export holds everyone's garnets, so it waits until the season ends. `/match replay` works now."
        )
    store, whole = match.store, _export(match.store, match.row)
    if not match.is_season:
        return whole
    rows = filter(None, map(store.matches.get, store.matches.of_season(match.id, open=False)))
    ledger = (line.but(match=0) if line.match == match.id else line for line in store.ledger.lines(match.purse))
    return whole.but(matches={row.id: _export(store, row) for row in rows if row.position}, ledger=tuple(ledger))
