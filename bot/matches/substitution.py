"""Giving a seat, with its secrets and submissions, to somebody else."""

from bot.kit.post import Post
from bot.kit.table import Sitter
from bot.matches import lobby, playing, practice
from bot.matches.match import Match
from engines.core import Illegal
from engines.core.players import Computer
from engines.core.running import log


def substitute(match: Match, seat: int, new: Sitter) -> None:
    setup = match.setup
    if setup.seat_of(new.user) is not None:
        raise Illegal(f"<@{new.user}> already has a seat in {match.name}.")
    chair, leaver, was = setup.chairs[seat], setup.occupant(seat), match.table.name(seat)
    for target in filter(None, (chair.room, leaver.user)):
        match.store.letters.redirect(match.id, target, new.user)
    # The old player can read the room, so it is unlinked.
    leaver.insider, chair.person, chair.room = leaver.insider or match.started, setup.enrol(new), None
    setup.occupant(seat).left = False
    if new.computer:
        match.store.letters.give_up(match.id, "dm", new.user)
    if not match.started:
        lobby.show(match)
        return
    match.apply(log.Replace(seat=seat, person=chair.person, refereed=match.rights.refereed))
    match.mail.public(
        Post(f"{was}'s seat in {match.name} goes to {match.table.mention(seat)}.", ping=[new.user] * (not new.computer))
    )
    lobby.warn_of_insider(match, seat)
    match.mail.private(seat, Post(f"You have taken {was}'s seat, with its secrets and whatever it has submitted."))
    match.mail.private(seat, playing.status(match, seat))


def replace(match: Match, old: Sitter | str | None, new: Sitter | str | None) -> str:
    """Brings in a host's substitute. A seat can be named in words, and a substitute by a computer's level."""
    match.rights.require_host()
    if old is None or new is None:
        raise Illegal("Name who leaves, with `player` or `seat`, and who comes, with `substitute` or `computer`.")
    seat = match.table.find(old) if isinstance(old, str) else match.seat_of(old)
    new = practice.new_computer(match, Computer.named(new)) if isinstance(new, str) else new
    if not match.row.open:
        raise Illegal("This match is over.")
    unlinked = " Their private channel is unlinked, since the old player can read it." * bool(
        match.setup.chairs[seat].room
    )
    substitute(match, seat, new)
    return f"✅ {match.table.mention(seat)} has the seat.{unlinked}"
