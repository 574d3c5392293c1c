"""What a match does when a message cannot be delivered."""

from dataclasses import replace

from bot.kit.post import Post
from bot.matches.letter import Letter
from bot.matches.match import Match
from bot.matches.notices import MY_VIEW, RESUME
from bot.matches.service import pause
from bot.store.letters import Envelope
from engines.core.options import format_duration
from engines.core.running import log

CLOSED_DOORS = (50007, 50083, 50278, 160005)
"""Discord's codes for a refused DM and for an archived or locked thread, which can come with status 400."""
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


def unreachable(match: Match, envelope: Envelope) -> None:
    letters, setup, mail, target = match.store.letters, match.setup, match.mail, envelope.target
    user = reader(match, envelope)
    seat = None if user is None else setup.seat_of(user)
    if envelope.route == "table":
        known = letters.has_held(match.id)
        pause(match, "it could not post in this channel")
        mail.flush()
        letters.hold(match.id, target)
        if not known:
            text = (
                f"Dealer cannot post in <#{target}>, so the match is on hold and nothing is lost. "
                f"Give Dealer {PERMISSIONS} there and press Resume. If the channel is gone, "
                f"run `/host link purpose:table match:{match.id}` in a new one."
            )
            mail.host(Post(text, rows=[[RESUME]]))
    elif envelope.route == "room" and seat is not None:
        setup.chairs[seat].room = None
        letters.redirect(match.id, target, setup.occupant(seat).user)
        mail.host(Post(f"Dealer cannot post in <#{target}>, so {match.table.name(seat)} gets DMs instead."))
    elif envelope.route == "host":
        letters.finish(envelope.id, "failed")
        _tell_host_in_channel(match, envelope)
    else:
        letters.give_up(match.id, envelope.route, target)
        if envelope.route == "spectators":
            setup.spectators = None if setup.spectators == target else setup.spectators
            mail.host(Post(f"Dealer cannot post in <#{target}>, so it has stopped copying posts there."))
        elif seat is not None:
            clock = match.referee.clocks.of(seat) if match.row.status == "running" else None
            unprompted = bool(clock and clock.deadline.private and (clock.shown is None or clock.started is None))
            _nudge(match, seat, urgently=unprompted)
            if clock and unprompted:
                # The mention in the channel is all the prompt that they can be given.
                match.apply(log.Shown(phase=clock.id))


def _nudge(match: Match, seat: int, *, urgently: bool) -> None:
    person = match.setup.occupant(seat)
    if person.nudged is None:
        text = f"{match.table.name(seat)}'s DMs are closed. They can play with `/me`, or in a room from `/host link`."
        match.mail.host(Post(text))
    if not person.left and (urgently or person.nudged is None or match.now - person.nudged >= NUDGE_GAP):
        person.nudged = match.now
        text = f"<@{person.user}>, Dealer cannot DM you. Use `/me` or this button to see what is yours."
        match.mail.table_only(Post(text, rows=[[MY_VIEW]], ping=[person.user]))


def _tell_host_in_channel(match: Match, envelope: Envelope) -> None:
    """Posts a notice that the host's DMs refused. A game's event, which has a log line, may be secret."""
    host, letter = match.setup.creator.user, Letter.model_validate_json(envelope.letter)
    notice = replace(letter.post(None), text=letter.text.partition("\n")[2])
    post = notice if envelope.line is None else Post("something waits for you in `/host view`.")
    match.mail.table_only(replace(post, text=f"<@{host}>: {post.text}", ping=[host]))


def rejected(match: Match, envelope: Envelope) -> None:
    match.store.letters.finish(envelope.id, "failed")
    if envelope.route != "host" and pause(match, "one of its messages could not be sent"):
        text = "A message could not be sent, so the match is paused. `/me` and `/match status` are up to date."
        match.mail.host(Post(text, rows=[[RESUME]]))


def stuck(match: Match, envelope: Envelope) -> None:
    if envelope.route == "table" and pause(match, "Discord was not taking its messages"):
        text = "Discord has not taken Dealer's messages for some minutes, so the match is paused. Dealer keeps trying."
        match.mail.host(Post(text, rows=[[RESUME]]))
    elif envelope.route not in ("table", "host"):
        where = f"<@{envelope.target}>" if envelope.direct else f"<#{envelope.target}>"
        match.mail.host(Post(f"Messages to {where} have been failing for some minutes. Dealer keeps trying."))


def overran(envelope: Envelope, letter: Letter, late: int, match: Match) -> None:
    match.store.letters.finish(envelope.id, "sent")
    if envelope.route == "table":
        match.mail.host(
            Post(f"{letter.text}: its message stayed up {format_duration(late / 1000)} longer than it should have.")
        )


def left_server(match: Match, user: int) -> None:
    seat = match.setup.seat_of(user)
    if seat is not None and not match.setup.occupant(seat).left:
        match.setup.occupant(seat).left = True
        text = (
            f"{match.table.name(seat)} has left the server. The match goes on; `/host replace` brings in a substitute."
        )
        match.mail.host(Post(text))
