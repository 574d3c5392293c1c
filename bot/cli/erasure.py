"""Erasing a server's or a person's data."""

from pathlib import Path

from bot.matches.letter import Letter
from bot.store.people import Person
from bot.store.upkeep import erasing
from engines.core import Illegal
from engines.core.text.english import listing


def erase_server(database: Path, server: int) -> int:
    """Deletes its settings and all its matches, with their rooms' records, and returns how many those were."""
    with erasing(database) as store:
        rows = store.matches.of_server(server, finished=-1)
        for row in rows:
            store.ledger.erase(row.id)
            store.matches.erase(row.id)
        for user in {person.user for row in rows for person in row.setup.people}:
            if not store.matches.of_user(user) and not store.matches.of_user(user, open=False):
                store.directory.erase_user(user)
                store.letters.erase_for(user)
        store.directory.erase_server(server)
    return len(rows)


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
        for season in store.rooms.erase_user(user, (row.id for row in rows)):
            store.letters.blank(season, Letter(text="").model_dump_json())
        store.letters.erase_for(user)
        store.directory.erase_user(user)
    return len(rows)
