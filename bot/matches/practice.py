"""Computer seats, and practice matches."""

from bot.kit.table import Sitter
from bot.matches import lobby
from bot.matches.letter import Letter
from bot.matches.match import Match
from bot.store.letters import Envelope
from bot.store.people import Chair
from engines.core import Illegal
from engines.core.players import Computer

NAMES = "Abacus Boole Cog Dynamo Ember Fuse Gizmo Hex Ion Jolt Kilo Lumen Morse Nano Ohm Pixel"


def new_computer(match: Match, computer: Computer) -> Sitter:
    """Names a computer, with a negative user id that neither this match nor its parent has."""
    user = min(0, *(person.user for person in match.setup.people)) - 1
    if match.row.parent is not None:
        user = min(user, -100 - len(match.setup.people))
    taken = {person.name for person in match.setup.people}
    name = next((name for name in (f"{name} (bot)" for name in NAMES.split()) if name not in taken), f"Bot {-user}")
    return Sitter(user, name, f"bot{-user}", computer)


def ranked_seats(match: Match) -> int:
    return sum(chair.role == match.game.info.roles[0].name for chair in match.setup.chairs)


def has_room(match: Match) -> bool:
    """Whether `fill` could seat another computer."""
    return not lobby.ready(match) or (
        not match.parent.fixed_roles and ranked_seats(match) < match.game.info.roles[0].most
    )


def fill(match: Match, computer: Computer, players: int | None) -> int:
    """Seats computers until the match can start, with at least this many ranked players. Returns how many it added."""
    lobby.require_lobby(match, "`/host replace` can give a seat to a computer.")
    setup, roles = match.setup, match.game.info.roles
    if players is not None:
        match.parent.require_open_role(roles[0])
        if not roles[0].least <= players <= roles[0].most:
            raise Illegal(f"This game takes {roles[0].least} to {roles[0].most} players.")
    seated = len(setup.chairs)

    def add(role: str, of: int | None) -> None:
        setup.chairs.append(Chair(person=setup.enrol(new_computer(match, computer)), role=role, of=of))

    for role in roles:
        wanted = (players or min(role.most, max(2, role.least))) if role is roles[0] else role.least
        for _ in range(wanted - sum(chair.role == role.name for chair in setup.chairs)):
            add(role.name, None)
    for seat, role in lobby.vacancies(match):
        add(role.name, seat)
    return len(setup.chairs) - seated


def clear(match: Match) -> None:
    lobby.require_lobby(match)
    setup = match.setup
    gone = {seat for seat in setup.computer_seats if setup.chairs[seat].holder is None}
    setup.keep([seat for seat, chair in enumerate(setup.chairs) if not gone & {seat, chair.of}])


def give_way(match: Match) -> None:
    """Ends a practice for the sake of its player's next, and closes its thread."""
    if match.row.open:
        lobby.cancel(match, "a new practice began")
        match.mail.flush()
    if match.row.server:
        closing = Letter(text="", archives=True).model_dump_json(exclude_defaults=True)
        match.store.letters.add(Envelope(match.id, "table", match.row.channel, closing))


def begin(match: Match, computer: Computer) -> None:
    """Starts the caller against a full table of computers, with everything in the one channel.

    They have priority, so that no game is lost before their first move.
    """
    setup, role = match.setup, match.game.info.roles[0]
    setup.practice = True
    setup.chairs.append(Chair(person=setup.enrol(match.sender.who), role=role.name, room=match.row.channel, priority=0))
    fill(match, computer, role.usual)
    lobby.start(match)
