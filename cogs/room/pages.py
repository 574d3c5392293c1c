"""What `/room` shows. Nobody is told of a room that they cannot see."""

from bot.kit import Post, listing, plural
from bot.matches.match import Match
from bot.rooms import plan
from bot.rooms.plan import Access
from bot.rooms.sync import StoredRooms
from bot.store.rooms import Room
from cogs.room.hosting import TALK

UNFINISHED = (
    "⏳ That is saved, but Discord is slow or failing. Dealer carries on by itself; `/room list` shows what stands."
)
HEADINGS = {
    "submissions": "Submissions",
    "confessional": "Confessionals",
    "guest": "Guests",
    "pair": "Pair chats",
    "alliance": "Alliances",
}


def _access(season: Match, record: StoredRooms, room: Room) -> Access:
    entry, user = plan.access_list(record.cast, room), season.sender.user
    if user in entry.people:
        return entry.people[user]
    parts = [part for part, users in plan.role_members(record.cast).items() if user in users]
    by_role = [entry.roles.get(part, Access.NONE) for part in parts] + [entry.hosts] * season.rights.is_host
    return max([Access.READ if entry.public else Access.NONE, *by_role])


def own_rooms(season: Match) -> Post:
    record = StoredRooms.of(season)
    cast = record.cast
    if record.layout.stage in ("draft", "deleted"):
        return Post("This season has no rooms." + " A host makes them with `/room setup`." * (not cast.roster.over))
    groups: dict[str, list[str]] = {}
    for room in record.rooms:
        if room.is_room and room.snowflake and room.state != "gone" and (access := _access(season, record, room)):
            line = f"<#{room.snowflake}>" + " (read-only)" * (access is Access.READ and not cast.archived)
            groups.setdefault(HEADINGS.get(room.kind, "Common"), []).append(line)
    lines = [f"- **{heading}:** {', '.join(rooms)}" for heading, rooms in groups.items()]
    if cast.talk != "free":
        lines.append(f"Until match {cast.roster.match} ends: {TALK[cast.talk]}")
    if (party := cast.party_of(season.sender.user)) and cast.is_in(party) and not cast.roster.over:
        lines.append("`/room pair` and `/room alliance` open more.")
    elif party is None and not season.rights.is_host and season.sender.user not in cast.spectators:
        lines.append("`/room watch` makes you a spectator.")
    if season.rights.is_host and record.layout.trouble:
        lines.append(f"⚠ {record.layout.trouble}")
    return Post(f"## Your rooms in season {season.id}" + " (archived)" * cast.archived).with_lines(*lines)


def after_setup(season: Match, overseers: list[int]) -> Post:
    record = StoredRooms.of(season)
    there = [room for room in record.rooms if room.snowflake and room.state == "kept"]
    common = listing(f"<#{room.snowflake}>" for room in there if room.kind in plan.COMMON)
    own = sum(room.is_room and room.kind not in (*plan.COMMON, *plan.CHATS) for room in there)
    roles = plural(sum(room.kind == "role" for room in there), "role")
    lines = [f"Players have {plural(own, 'room')} of their own." if own else "Players get their own at the start."]
    if overseers:
        lines.append(
            f"⚠ {listing(f'<@{user}>' for user in overseers)} can see every room: "
            "Discord hides nothing from the server's owner or an Administrator."
        )
    return Post(f"✅ The season has {common}, and {roles}." if common else "✅ Done.").with_lines(*lines)


def trouble(season: Match) -> str:
    layout = season.store.rooms.layout(season.id)
    if layout is None or not layout.trouble:
        return ""
    cause = layout.trouble if season.rights.is_host else "The host has been told why."
    return f"⚠ That is saved, but some rooms are not as they should be. {cause}"


def chat(season: Match, row: int) -> str:
    room = next((room for room in season.store.rooms.of(season.id) if room.id == row), None)
    return f"✅ <#{room.snowflake}> is open." if room and room.snowflake else ""
