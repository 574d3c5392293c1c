"""What a host's commands, buttons and forms do to a custom match."""

from collections.abc import Iterator, Mapping, Sequence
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
from engines.core.running.referee import Referee
from engines.custom.game import GAME, Custom
from engines.custom.model import Note, Revealed, Revealing, Rolled, Ruling, WrongSeats
from engines.custom.naming import Roster
from engines.custom.notation import NO_LIMIT, read_ruling
from engines.custom.state import View


def admit(match: Match) -> None:
    if not isinstance(match.game, Custom):
        raise Illegal(f"Match {match.id} is not a custom match.")
    match.rights.require_host()


def show_console(match: Match) -> Post:
    admit(match)
    post = console.console(match.scene(Watcher.SPECTATOR), seated=match.seat is not None)
    post = post.with_lines(f"-# {match.parent.heading} in <#{match.row.channel}>")
    return post.bound(match.id, match.mail.current_phase(None))


def console_after(match: Match, receipt: str) -> Post:
    panel = show_console(match)
    return replace(panel, text=f"{receipt}\n{panel.text}", in_place=True)


def require_phase(match: Match, phase: int | None) -> None:
    """Refuses a control that was for one move or one moment, once that has passed."""
    if phase:
        match.referee.clocks.get(phase)


def show_form(match: Match, name: str, phase: int | None) -> Form:
    admit(match)
    require_phase(match, phase)
    return console.form(name, match.scene(Watcher.SPECTATOR)).bound(match.id, phase or 0)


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


def roster(table: Table, teams: Mapping[int, str] = {}) -> Roster:
    names = {name for seat, who in enumerate(table.sitters) for name in (table.plain(seat), who.name, who.handle)}
    members = {f"team {name.lower()}": tuple(seat for seat in teams if teams[seat] == name) for name in teams.values()}
    return Roster(names, table.find, members)


def roster_of(match: Match) -> Roster:
    """The players, and the teams that the host may know."""
    view: View = match.referee.view(Watcher.SPECTATOR if match.rights.has_stake(match.sender.user) else Watcher.HOST)
    if view.is_host and view.teams:
        match.rights.require_referee("name a team")
    return roster(match.table, {seat: name for seat, name in view.teams.items() if seat not in view.resigned})


@contextmanager
def naming_seats(table: Table) -> Iterator[None]:
    """Puts names in a refusal that is about some seats."""
    try:
        yield
    except WrongSeats as wrong:
        raise Illegal(wrong.words.format(table.names(wrong.seats))) from None


def as_input(ruling: Ruling) -> log.Play:
    return log.Play(seat=None, action=GAME.actions.dump(ruling), by_host=True)


def tried(match: Match, ruling: Ruling) -> Referee:
    """A copy of the match after this ruling. The match itself is left as it was."""
    trial = Referee(match.game, match.row.seed, match.referee.position.clone())
    trial.apply(as_input(ruling), match.stamp(own=True), match.past)
    return trial


def rule(match: Match, verb: str, fields: Sequence[str], due: int | None, files: Sequence[attachments.File]) -> None:
    """Plays a host's move. With `due`, that is the deadline of the round that it opens."""
    ruling = read_ruling(verb, ["", *fields[1:]] if due else fields, roster_of(match))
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
    match.mail.reply(console_after(match, receipt))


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
