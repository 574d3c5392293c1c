"""What hosts decide: to have rooms, who watches, who may talk, and what is left afterwards."""

from typing import Literal

from bot.kit import Button, Post, plural
from bot.matches.match import Match
from bot.rooms import caps, plan
from bot.rooms.sync import StoredRooms
from bot.store.rooms import Layout
from engines.core import Illegal
from engines.core.nouns import Talk

Level = Literal["spectator", "trusted", "none"]
TALK: dict[Talk, str] = {
    "free": "Everyone may talk to everyone.",
    "no rival guests": "A player talks to another's guest only in the lounge. Guests may talk to each other.",
    "own guests only": "Guests talk only to their own player, and stay out of the lounge.",
    "lounge only": "All talk is in the lounge. Pair chats and alliances are read-only.",
    "silence": "No talking. The lounge, pair chats and alliances are read-only.",
}


def require_builder(season: Match, *, manages_channels: bool) -> None:
    """Admits a host who may make channels, since anyone may be able to create a season."""
    season.rights.require_host()
    if not manages_channels and season.settings.host_role not in season.sender.roles:
        raise Illegal("Making rooms needs Manage Channels, or the host role that `/setup` names.")


def _save(season: Match, layout: Layout) -> None:
    layout.settled = False
    season.store.rooms.save_layout(layout)


def _with_rooms(season: Match) -> StoredRooms:
    record = StoredRooms.of(season)
    if record.layout.stage == "draft":
        raise Illegal("This season has no rooms yet. A host makes them with `/room setup`.")
    if record.layout.stage == "deleted":
        raise Illegal("This season's rooms have been deleted.")
    return record


def set_up(season: Match, census: caps.Census, *, manages_channels: bool) -> None:
    """Records every standard room and role that is missing, if all will fit."""
    require_builder(season, manages_channels=manages_channels)
    record, rooms = StoredRooms.of(season), season.store.rooms
    cast, layout = record.cast, record.layout
    if cast.roster.over:
        if layout.stage == "draft":
            raise Illegal("This season is over.")
        _save(season, layout)
        return
    kept = [room for room in record.rooms if room.state == "kept" and census.holds(room)]
    coming = plan.lacking(plan.standard(cast, seats=True), kept)
    caps.require_space([*plan.to_make(cast, kept), *coming], kept, census)
    layout.stage = "open"
    _save(season, layout)
    for room in plan.lacking(plan.standard(cast, seats=cast.roster.started), kept):
        rooms.add(room)
    rooms.doubt_role_members(season.id)


def _require_watcher(record: StoredRooms, user: int) -> None:
    if not record.cast.may_watch(user):
        raise Illegal(f"<@{user}> is playing in this season, so cannot be a spectator.")


def watch(season: Match, *, stop: bool) -> str:
    record, user = _with_rooms(season), season.sender.user
    _save(season, record.layout)
    if stop:
        season.store.rooms.remove_spectator(season.id, user)
        return "✅ You are not a spectator."
    _require_watcher(record, user)
    season.store.rooms.add_spectator(season.id, user, trusted=record.cast.spectators.get(user, False))
    return "✅ You are a spectator. `/room list` shows what you can see."


def set_spectator(season: Match, user: int, level: Level) -> str:
    season.rights.require_host()
    record = _with_rooms(season)
    _save(season, record.layout)
    if level == "none":
        season.store.rooms.remove_spectator(season.id, user)
        return f"✅ <@{user}> is not a spectator."
    _require_watcher(record, user)
    if level == "trusted" and season.sender.user in record.cast.seated and user in record.cast.seated:
        raise Illegal("A host who holds a seat cannot let a player into the confessionals. Another host can.")
    season.store.rooms.add_spectator(season.id, user, trusted=level == "trusted")
    return f"✅ <@{user}> is a " + (
        "trusted spectator, and can read confessionals." if level == "trusted" else "spectator."
    )


def restrict(season: Match, talk: Talk) -> str:
    season.rights.require_host()
    record = _with_rooms(season)
    layout, match = record.layout, record.cast.roster.match
    if match is None:
        raise Illegal("A restriction lasts for one match, and the season has none open. Set it once the lobby is up.")
    layout.talk, layout.talk_match = talk, match
    _save(season, layout)
    season.mail.public(Post(f"**Talk until match {match} ends.** {TALK[talk]}"))
    return f"✅ {TALK[talk]}"


def _finished(season: Match) -> StoredRooms:
    season.rights.require_host()
    record = _with_rooms(season)
    if not record.cast.roster.over:
        raise Illegal(f"Season {season.id} is not over, and still needs its rooms.")
    return record


def archive(season: Match) -> str:
    layout = _finished(season).layout
    layout.stage = "archived"
    _save(season, layout)
    return "✅ Every room is read-only, for those who could see it. `/room delete` frees the channels."


def confirm_deletion(season: Match) -> Post:
    made = [room for room in _finished(season).rooms if room.snowflake and not room.adopted and room.state != "gone"]
    if not made:
        raise Illegal(f"Nothing that Dealer made for season {season.id} is left.")
    channels, roles = sum(room.is_room for room in made), sum(room.kind == "role" for room in made)
    text = (
        f"Delete the {plural(channels, 'room')} and {plural(roles, 'role')} that Dealer made for season {season.id}, "
        "with every message in them? This cannot be undone. Adopted rooms stay."
    )
    return Post(text, rows=[[Button.command("Delete the rooms", "delete-rooms", style="danger")]]).bound(season.id, 0)


def delete(season: Match) -> Post:
    layout = _finished(season).layout
    layout.stage = "deleted"
    _save(season, layout)
    return Post("✅ The rooms are being deleted.", in_place=True)
