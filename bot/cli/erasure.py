"""Erasing a server's or a person's data."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.matches.letter import Letter
from bot.store import Transaction, erasure
from bot.store.people import Person
from bot.store.schema import check_version, connect_reader, migrations
from bot.store.upkeep import erasing
from engines.core import Illegal
from engines.core.text.english import listing


def erase_server(database: Path, server: int) -> int:
    """Returns how many matches it had."""
    with erasing(database) as store:
        return erasure.erase_server(store, server)


def erase_person(database: Path, user: int) -> int:
    """Takes their id and names out of every match, and returns how many those were.

    The log knows people only by number, so the matches still verify.
    """
    with erasing(database) as store:
        rows = store.matches.naming(user)
        busy = [row.id for row in rows if row.open and (user in row.setup.rooms() or row.setup.creator.user == user)]
        if busy:
            raise Illegal(
                f"They hold a seat in, or host, match {listing(map(str, busy))}. Replace them, or end it, first."
            )
        for row in rows:
            for place, person in enumerate(row.setup.people):
                if person.user == user:
                    row.setup.people[place] = Person(user=place, name="Erased member", handle=f"erased{place}")
            store.matches.save(row)
            store.letters.blank(row.id, Letter(text="").model_dump_json())
        store.game_rooms.erase_user(user)
        for season in store.rooms.erase_user(user, (row.id for row in rows)):
            store.letters.blank(season, Letter(text="").model_dump_json())
        store.roll_calls.erase_user(user)
        store.designs.disown(user)
        store.letters.erase_for(user)
        store.directory.erase_user(user)
        store.erasure_requests.close("person", user)
    return len(rows)


def left_to_erase(database: Path) -> list[str]:
    """What waits for whoever runs the bot, each with its command."""
    with closing(connect_reader(database)) as sql:
        if check_version(sql, database) < len(migrations()):
            return []
        store = Transaction(sql)
        return [
            f"asked for on {datetime.fromtimestamp(request.asked / 1000, UTC):%Y-%m-%d}. Run `{request.command}`."
            for request in store.erasure_requests.waiting()
        ] + [
            f"this bot is not in server {server}, and Discord has not confirmed a removal, so its data is kept. "
            f"If it is gone for good, run `dealer erase server {server}`."
            for server in store.memberships.uncounted()
        ]
