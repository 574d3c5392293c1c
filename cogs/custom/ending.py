"""Ending a custom match: the host is shown how their ranking reads, and is asked first."""

import zlib
from collections.abc import Sequence

from bot.kit import Button, Post
from bot.kit.post import QUOTED
from bot.matches.match import Match
from cogs.custom import hosting, reports
from cogs.custom.console import END
from engines.core import Outcome, Watcher
from engines.core.errors import Late
from engines.custom.model import Finish
from engines.custom.notation import format_finish, read_ruling, split_ruling

BY_SCORES = ("", "", "", "", "scores")
"""The fields of a finish that leaves everything to the deciding figure."""


def _outcome(match: Match, move: Finish) -> Outcome:
    with hosting.naming_seats(match.table):
        outcome = hosting.tried(match, move).outcome
    assert outcome is not None
    return outcome


def _is_secret(match: Match, move: Finish) -> bool:
    """Whether the ranking follows from something that this host may not know."""
    if move.ranking is not None or match.referee.view(Watcher.SPECTATOR).scores:
        return False
    return match.rights.has_stake(match.sender.user)


def _mark(match: Match, move: Finish) -> str:
    """Changes with each public step, undo and substitution, and with a secret ranking that the host was shown."""
    step = match.past.last_step()
    users = [sitter.user for sitter in match.table.sitters]
    shown = move.ranking is None and not _is_secret(match, move) and not match.referee.view(Watcher.SPECTATOR).scores
    ranking = _outcome(match, move).ranking if shown else ()
    return f"{zlib.crc32(repr((step and step[0], users, *ranking)).encode()):08x}"


def ask(match: Match, fields: Sequence[str]) -> Post:
    hosting.admit(match)
    table = match.table
    move = read_ruling("finish", fields, hosting.roster_of(match))
    assert isinstance(move, Finish)
    outcome = _outcome(match, move)
    honours = {"Winners": outcome.winners, "Losers": outcome.losers, "Immune": outcome.immune}
    tied = any(len(place) > 1 for place in move.ranking or ())
    mark = _mark(match, move)
    quote = "" if tuple(fields) == BY_SCORES else f"{mark} {format_finish(move)}"
    end = Button.command("Yes, end the match", END, QUOTED if quote else mark, "danger")
    question = Post("**End the match like this?**", rows=[[end]], quote=quote)
    shown = [
        *reports.ranking(outcome, table),
        " ".join(f"{noun}: **{table.names(seats) or 'nobody'}**." for noun, seats in honours.items()),
    ]
    return question.with_lines(
        *(["The ranking follows from secret figures, which you see at the end."] if _is_secret(match, move) else shown),
        "Commas and `=` make a tie. For an order, put `>` between the names." * tied,
        "Everyone is then shown the match's secrets.",
        "-# What the button sends, with seats by number:" * bool(quote),
    ).bound(match.id, 0)


def confirm(match: Match, text: str) -> Post:
    hosting.admit(match)
    mark, _, ruling = text.partition(" ")
    move = read_ruling(*split_ruling(ruling)) if ruling else read_ruling("finish", BY_SCORES)
    if not isinstance(move, Finish) or mark != _mark(match, move):
        raise Late("The match has changed since you were asked, so that did nothing. Ask to end it again.")
    match.apply(hosting.as_input(move))
    return Post("✅ The match is over.", in_place=True)
