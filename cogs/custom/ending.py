"""Ending a custom match: the host is shown how their ranking reads, and is asked first."""

import zlib
from collections.abc import Sequence

from bot.kit import Button, Post
from bot.kit.post import QUOTED
from bot.matches.match import Match
from cogs.custom import hosting, reports
from cogs.custom.console import END
from engines.core.errors import Late
from engines.core.running.referee import Referee
from engines.custom.model import Finish
from engines.custom.notation import format_finish, read_ruling, split_ruling


def _mark(match: Match) -> str:
    """Changes with each public step, undo and substitution, and with nothing secret."""
    step = match.past.last_step()
    users = [sitter.user for sitter in match.table.sitters]
    return f"{zlib.crc32(repr((step and step[0], users)).encode()):08x}"


def ask(match: Match, fields: Sequence[str]) -> Post:
    hosting.admit(match)
    table = match.table
    move = read_ruling("finish", fields, hosting.roster(table))
    assert isinstance(move, Finish)
    trial = Referee(match.game, match.row.seed, match.referee.position.clone())
    with hosting.naming_seats(table):
        trial.apply(hosting.as_input(move), match.stamp(own=True), match.past)
    outcome = trial.outcome
    assert outcome is not None
    honours = {"Winners": outcome.winners, "Losers": outcome.losers, "Immune": outcome.immune}
    tied = any(len(place) > 1 for place in move.ranking or ())
    end = Button.command("Yes, end the match", END, QUOTED, "danger")
    question = Post("**End the match like this?**", rows=[[end]], quote=f"{_mark(match)} {format_finish(move)}")
    return question.with_lines(
        *reports.ranking(outcome, table),
        " ".join(f"{noun}: **{table.names(seats) or 'nobody'}**." for noun, seats in honours.items()),
        "Commas and `=` make a tie. For an order, put `>` between the names." * tied,
        "Everyone is then shown the match's secrets.",
        "-# What the button sends, with seats by number:",
    ).bound(match.id, 0)


def confirm(match: Match, text: str) -> Post:
    hosting.admit(match)
    mark, _, ruling = text.partition(" ")
    if mark != _mark(match):
        raise Late("The match has changed since you were asked, so that did nothing. Use `/custom finish` again.")
    match.apply(hosting.as_input(read_ruling(*split_ruling(ruling))))
    return Post("✅ The match is over.", in_place=True)
