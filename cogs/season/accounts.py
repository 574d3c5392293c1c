"""A season's garnets and standings, as pages and as spreadsheets."""

import csv
import io
from collections.abc import Iterable

from bot.kit import Post, escape, plural
from bot.kit.table import Sitter
from bot.matches.match import Match
from cogs.season import hosting
from engines.core import Illegal
from engines.core.running import log
from engines.core.running.referee import GARNETS
from engines.core.text.sheets import as_text

HISTORY_LINES = 40


def _started(season: Match) -> None:
    if not season.started:
        raise Illegal("The season has not started, so nobody has garnets yet.")


def _whose(season: Match, who: Sitter | None) -> int | None:
    """The caller's own seat; or, for a host who holds none, anybody's, with None for everybody's."""
    _started(season)
    if season.seat is not None and (who is None or who.user == season.sender.user):
        return season.seat
    if season.row.open:
        if not season.rights.is_host:
            raise Illegal("Until the season ends, that is known only to each player and to the hosts.")
        season.rights.require_referee("see other players' garnets")
        season.apply(log.Look(at="garnets"))
    return season.seat_of(who) if who else None


def balance(season: Match, who: Sitter | None) -> Post:
    _started(season)
    public = hosting.rules_of(season).of_episode(hosting.this_episode(season)).public_garnets
    seat = (season.seat_of(who) if who else None) if public else _whose(season, who)
    garnets = season.past.garnets()
    if seat is not None:
        return Post(f"💎 {season.table.name(seat)} has {plural(garnets.get(seat, 0), 'garnet')}.")
    seats = hosting.view_of(season).alive
    return Post("## Garnets").with_lines(*(f"- {season.table.name(seat)}: {garnets.get(seat, 0):,}" for seat in seats))


def history(season: Match, who: Sitter | None) -> Post:
    seat, lines = _whose(season, who), []
    balances = dict.fromkeys(range(len(season.setup.chairs)), 0)
    for line in season.store.ledger.lines(season.parent.purse):
        balances[line.holder] += line.amount
        if seat in (None, line.holder):
            where = "" if line.match == season.id else f", in match {line.match}"
            change = f"{season.table.name(line.holder)} **{line.amount:+,}** to {balances[line.holder]:,}"
            lines.append(f"- {change}: {escape(line.reason)}{where}")
    title = f"## Garnet history{f': the last {HISTORY_LINES} of {len(lines)}' * (len(lines) > HISTORY_LINES)}"
    return Post(title).with_lines(*lines[-HISTORY_LINES:] or ["Nothing has changed hands yet."])


def adjust(season: Match, who: Sitter, amount: int, reason: str) -> str:
    season.rights.require_host()
    _started(season)
    if not amount:
        raise Illegal("The amount is added to the balance, so 0 changes nothing. A negative amount takes away.")
    season.apply(log.Adjust(seat=season.seat_of(who), figure=GARNETS, amount=amount, reason=reason))
    return "✅ Adjusted. No balance goes below 0."


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Excel reads UTF-8 only with the mark.
    return text.getvalue().encode("utf-8-sig")


def standings_sheet(season: Match) -> Post:
    view = hosting.view_of(season)
    marks = view.progress.marks
    episodes = sorted({episode for own in marks.values() for episode in own})
    rows = [
        [
            place if view.outcome or seat not in view.alive else "",
            season.table.plain(seat),
            *(marks[seat].get(episode, "") for episode in episodes),
        ]
        for place, seat in enumerate(view.progress.order, start=1)
    ]
    data = as_csv([["place", "player", *(f"episode {episode}" for episode in episodes)], *rows])
    return Post("The standings, for a spreadsheet.", file=(f"season-{season.id}-standings.csv", data))


def ledger_sheet(season: Match) -> Post:
    seat = _whose(season, None) if season.row.open else None
    rows = [
        [season.table.plain(line.holder), line.amount, line.reason, "" if line.match == season.id else line.match]
        for line in season.store.ledger.lines(season.parent.purse)
        if seat in (None, line.holder)
    ]
    data = as_csv([["player", "garnets", "reason", "match"], *rows])
    return Post(
        "Your garnets' ledger." if seat is not None else "The garnet ledger.",
        file=(f"season-{season.id}-garnets.csv", data),
    )
