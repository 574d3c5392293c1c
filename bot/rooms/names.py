"""What rooms, categories and roles are called."""

import re

from bot.rooms.cast import Cast
from bot.store.rooms import Room

LONGEST = 100
TOPICS = {
    "announcements": "The season's news.",
    "lounge": "For all the players and their guests. Spectators can read it.",
    "stage": "Main Matches and the final are played here.",
    "arena": "Death Matches are played here.",
    "spectators": "For spectators and eliminated players. Nobody who is playing can see it.",
    "submissions": "Your boards, moves and receipts. Only you and the hosts can see it.",
    "confessional": "Your diary. The hosts and trusted spectators can read it.",
    "guest": "Your boards, moves and receipts as a guest. Only you and the hosts can see it.",
    "pair": "Only you two and the hosts can see it.",
    "alliance": "Only its members and the hosts can see it. /room invite adds somebody, and /room leave takes you out.",
}


def slug(text: str) -> str:
    """Text as Discord writes a channel's name."""
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")[:LONGEST]


def name_of(cast: Cast, room: Room) -> str | None:
    """What a room should be called. None if it is named after somebody who is no longer here."""
    season = cast.roster.season
    if room.kind == "role":
        return f"{room.label} (season {season})"
    if room.kind == "category":
        return f"Season {season} {room.label}".strip()
    if room.kind == "alliance":
        return slug(room.label) or room.kind
    if not all(party in cast.people for party in room.parties):
        return None
    handles = [cast.people[party].handle for party in room.parties]
    return slug(" and ".join(handles) if room.kind == "pair" else " ".join([*handles, room.kind]))


def signed(words: str, mark: str) -> str:
    return f"{words} {signature(mark)}"


def signature(mark: str) -> str:
    return f"[{mark}]"
