"""What a match does when a message cannot be delivered."""

from dataclasses import replace

from bot.base.network import BLOCKED_BY_AUTOMOD, DM_REFUSED, MISSING_ACCESS, QUARANTINED, cause, code_of
from bot.kit.post import Post
from bot.kit.words import moment
from bot.matches.letter import Letter
from bot.matches.match import Match
from bot.matches.notices import MY_VIEW, RESUME
from bot.matches.service import pause
from bot.store.letters import Envelope
from engines.core.options import format_duration
from engines.core.running import log

CLOSED_DOORS = (*DM_REFUSED, QUARANTINED, 50083, 160005, 40058, 50008, BLOCKED_BY_AUTOMOD)
"""Codes that can come with status 400: a refused DM, a closed thread, a channel with no messages, and AutoMod."""
NUDGE_GAP = 15 * 60_000
"""Milliseconds between two mentions of the same person about their closed DMs."""
PERMISSIONS = "View Channel, Send Messages, Attach Files and Read Message History"


def reader(match: Match, envelope: Envelope) -> int | None:
    """The seated user that a private message is for."""
    setup = match.setup
    users = (
        setup.occupant(seat).user
        for seat, chair in enumerate(setup.chairs)
        if envelope.target in (chair.room, setup.occupant(seat).user)
    )
    return next(users, None)


def is_expected(match: Match, envelope: Envelope) -> bool:
    """Whether everyone can tell that this was sent. If not, word of its failure would give a secret away."""
    clock = match.referee.clocks.find(envelope.prompt or 0) if match.row.status == "running" else None
    if envelope.route in ("table", "spectators") or not match.started or (clock and not clock.deadline.private):
        return True
    if envelope.line is None:
        return envelope.route == "host"
    line, chairs = match.store.history.line(match.id, envelope.line), match.setup.chairs
    seat = match.setup.seat_of(reader(match, envelope) or 0)
    if clock or seat is None or envelope.route == "host":
        return line.public
    told = {seat for logged in line.events if isinstance(logged.to, tuple) for seat in logged.to}
    return line.public and told >= {other for other, chair in enumerate(chairs) if chair.role == chairs[seat].role}


def unreachable(match: Match, envelope: Envelope, error: Exception, time_out: str) -> None:
    why = cause(error) or time_out
    letters, setup, mail, target = match.store.letters, match.setup, match.mail, envelope.target
    user = reader(match, envelope)
    seat = None if user is None else setup.seat_of(user)
    expected = is_expected(match, envelope)
    if envelope.route == "table":
        known = letters.has_held(match.id)
        pause(match, "it could not post in this channel")
        mail.flush()
        letters.hold(match.id, target)
        if not known:
            thread = ", or mention Dealer there if it is a private thread" * (code_of(error) == MISSING_ACCESS)
            cure = why or f"Give Dealer {PERMISSIONS} there{thread}."
            text = (
                f"Dealer cannot post in <#{target}>, so the match is on hold and nothing is lost. "
                f"{cure} Then press Resume. If the channel is gone, "
                f"run `/host link purpose:table match:{match.id}` in a new one."
            )
            mail.host(Post(text, rows=[[RESUME]]))
    elif envelope.route == "room" and seat is not None:
        setup.chairs[seat].room = None
        letters.redirect(match.id, target, setup.occupant(seat).user)
        if expected:
            text = f"Dealer cannot post in <#{target}>, so {match.table.name(seat)} gets DMs instead."
            mail.host(Post(text).with_lines(why))
    elif envelope.route == "host":
        letters.finish(envelope.id, "failed")
        if expected:
            _tell_host_in_channel(match, envelope)
    else:
        expected |= any(is_expected(match, lost) for lost in letters.give_up(match.id, envelope.route, target))
        if envelope.route == "spectators":
            setup.spectators = None if setup.spectators == target else setup.spectators
            mail.host(
                Post(f"Dealer cannot post in <#{target}>, so it has stopped copying posts there.").with_lines(why)
            )
        elif seat is not None:
            clock = match.referee.clocks.of(seat) if match.row.status == "running" else None
            unprompted = bool(clock and clock.deadline.private and (clock.shown is None or clock.started is None))
            if expected:
                _nudge(match, seat, why, urgently=unprompted)
            setup.occupant(seat).missed = not expected
            if clock and unprompted:
                # They can be given no better prompt than the channel's.
                match.apply(log.Shown(phase=clock.id))


def _nudge(match: Match, seat: int, why: str, *, urgently: bool) -> None:
    person = match.setup.occupant(seat)
    if person.nudged is None:
        name = match.table.name(seat)
        closed = f"Dealer cannot DM {name}. {why}" if why else f"{name}'s DMs are closed."
        match.mail.host(Post(f"{closed} They can play with `/me`, or in a room from `/host link`."))
    if not person.left and (urgently or person.nudged is None or match.now - person.nudged >= NUDGE_GAP):
        person.nudged = match.now
        text = f"<@{person.user}>, Dealer cannot DM you. Use `/me` or this button to see what is yours."
        match.mail.table_only(Post(text, rows=[[MY_VIEW]], ping=[person.user]))


def _tell_host_in_channel(match: Match, envelope: Envelope) -> None:
    """Posts a notice that the host's DMs refused. A game's event, which has a log line, may be secret."""
    host, letter = envelope.target, Letter.model_validate_json(envelope.letter)
    notice = replace(letter.post(None), text=letter.text.partition("\n")[2])
    post = notice if envelope.line is None else Post("something waits for you in `/host view`.")
    match.mail.table_only(replace(post, text=f"<@{host}>: {post.text}", ping=[host]))


def rejected(match: Match, envelope: Envelope, error: Exception) -> None:
    match.store.letters.finish(envelope.id, "failed")
    if envelope.route != "host" and pause(match, "one of its messages could not be sent"):
        text = "A message could not be sent, so the match is paused. `/me` and `/match status` are up to date."
        match.mail.host(Post(text, rows=[[RESUME]]).with_lines(cause(error)))


def stuck(match: Match, envelope: Envelope) -> None:
    if envelope.route == "table" and pause(match, "Discord was not taking its messages"):
        text = "Discord has not taken Dealer's messages for some minutes, so the match is paused. Dealer keeps trying."
        match.mail.host(Post(text, rows=[[RESUME]]))
    elif envelope.route not in ("table", "host") and is_expected(match, envelope):
        where = f"<@{envelope.target}>" if envelope.direct else f"<#{envelope.target}>"
        match.mail.host(Post(f"Messages to {where} have been failing for some minutes. Dealer keeps trying."))


def overran(envelope: Envelope, letter: Letter, late: int, match: Match) -> None:
    match.store.letters.finish(envelope.id, "sent")
    if envelope.route == "table":
        match.mail.host(
            Post(f"{letter.text}: its message stayed up {format_duration(late / 1000)} longer than it should have.")
        )


def timed_out(match: Match, user: int, until: int) -> None:
    if (seat := match.setup.seat_of(user)) is not None:
        text = (
            f"{match.table.name(seat)} is in a time-out in the server until {moment(until)}, so its commands and "
            "buttons are closed to them. They can still play by DM, and `/host submit-for` enters a move for them."
        )
        match.mail.host(Post(text, tag=f"time-out {seat} {until}"))


def left_server(match: Match, user: int) -> None:
    seat = match.setup.seat_of(user)
    if seat is not None and not match.setup.occupant(seat).left:
        match.setup.occupant(seat).left = True
        text = (
            f"{match.table.name(seat)} has left the server. The match goes on; `/host replace` brings in a substitute."
        )
        match.mail.host(Post(text))
