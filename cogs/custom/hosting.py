"""What a host's commands, buttons and forms do to a custom match."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.kit import Form, Post, Table
from bot.matches import attachments
from bot.matches.match import Match
from bot.matches.times import read_moment
from cogs.custom import console, reports
from engines.core import Illegal, Unreadable, Watcher
from engines.core.options import DAY, parse_duration
from engines.core.running import log
from engines.custom.game import GAME
from engines.custom.model import Note, Revealed, Revealing, Rolled, Ruling, View, WrongSeats
from engines.custom.naming import Roster
from engines.custom.notation import NO_LIMIT, read_ruling


def admit(match: Match) -> None:
    if match.game is not GAME:
        raise Illegal(f"Match {match.id} is not a custom match.")
    match.rights.require_host()


def show_console(match: Match) -> Post:
    admit(match)
    post = console.console(match.scene(Watcher.SPECTATOR), seated=match.seat is not None)
    post = post.with_lines(f"-# {match.parent.heading} in <#{match.row.channel}>")
    return post.bound(match.id, match.mail.current_phase(None))


def show_form(match: Match, name: str) -> Form:
    admit(match)
    return console.form(name, match.scene(Watcher.SPECTATOR)).bound(match.id, 0)


async def read_deadline(text: str, now: int, zone: str) -> int | None:
    """The moment that a round's deadline names. None if it is a length of time, which the rules read themselves."""
    if not text or text.lower() in NO_LIMIT:
        return None
    try:
        parse_duration(text)
    except Unreadable:
        due = await read_moment(text, now, zone)
        if due > now + 30 * DAY * 1000:
            raise Illegal("A round's deadline is at most 30 days away.") from None
        return due
    return None


def roster(table: Table) -> Roster:
    names = {name for seat, who in enumerate(table.sitters) for name in (table.plain(seat), who.name, who.handle)}
    return Roster(names, table.find)


@contextmanager
def naming_seats(table: Table) -> Iterator[None]:
    """Puts names in a refusal that is about some seats."""
    try:
        yield
    except WrongSeats as wrong:
        raise Illegal(wrong.words.format(table.names(wrong.seats))) from None


def as_input(ruling: Ruling) -> log.Play:
    return log.Play(seat=None, action=GAME.actions.dump(ruling), by_host=True)


def rule(match: Match, verb: str, fields: Sequence[str], due: int | None, files: Sequence[attachments.File]) -> None:
    """Plays a host's move. With `due`, that is the deadline of the round that it opens."""
    admit(match)
    ruling = read_ruling(verb, ["", *fields[1:]] if due else fields, roster(match.table))
    if due:
        ruling = ruling.but(seconds=max(1, (due - match.sender.at) // 1000))
    with naming_seats(match.table):
        result = attachments.apply(match, as_input(ruling), files)
    if due:
        match.apply(log.Reschedule(phase=result.prompts[0].id, due=due, lasting=True), match.stamp(own=True))
    receipt = "✅ Done."
    for told in result.events:
        if isinstance(told.event, Note) and isinstance(told.to, tuple):
            receipt = f"✅ Sent to {match.table.names(told.to)}."
        elif isinstance(told.event, Rolled) and told.to == "everyone":
            receipt = f"✅ {reports.roll(told.event, match.table)}"
        elif isinstance(told.event, Rolled) and told.to == "afterwards" and match.seat is None:
            match.rights.require_referee("see a private roll")
            receipt = f"✅ {reports.roll(told.event, match.table)}"
    panel = show_console(match)
    match.mail.reply(replace(panel, text=f"{receipt}\n{panel.text}", in_place=True))


def read(match: Match, text: str) -> None:
    """Shows a round's sealed submissions to a host who holds no seat. The look is logged."""
    admit(match)
    match.rights.require_referee("read sealed submissions")
    view: View = match.referee.view(Watcher.HOST)
    number = int(text) if text else max(view.submissions, default=view.rounds)
    if not view.submissions.get(number):
        raise Illegal(f"Round {number} has no sealed submissions." if number else "No round has been opened yet.")
    match.apply(log.Look(at=f"round {number}"))
    entries = enumerate(view.submissions[number].items(), start=1)
    shown = (Revealed(seat=seat, place=place, words=words) for place, (seat, words) in entries)
    for event in (Revealing(round=number, showing="host"), *shown):
        if post := reports.announce(event, match.table):
            match.mail.reply(post)
