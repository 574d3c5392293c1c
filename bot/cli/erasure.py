"""Erasing a server's or a person's data."""

from pathlib import Path

from bot.matches.letter import Letter
from bot.matches.people import Person, Setup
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
        for user in {person.user for row in rows for person in Setup.model_validate_json(row.setup).people}:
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
        matches = [(row, Setup.model_validate_json(row.setup)) for row in store.matches.naming(user)]
        busy = [
            row.id
            for row, setup in matches
            if row.open and (setup.seat_of(user) is not None or setup.creator.user == user)
        ]
        if busy:
            raise Illegal(
                f"They hold a seat in, or host, match {listing(map(str, busy))}. Replace them, or end it, first."
            )
        for row, setup in matches:
            for place, person in enumerate(setup.people):
                if person.user == user:
                    setup.people[place] = Person(user=place, name="Erased member", handle=f"erased{place}")
            row.setup = setup.model_dump_json()
            store.matches.save(row, setup.rooms())
            store.letters.blank(row.id, Letter(text="").model_dump_json())
        for season in store.rooms.erase_user(user, (row.id for row, _ in matches)):
            store.letters.blank(season, Letter(text="").model_dump_json())
        store.letters.erase_for(user)
        store.directory.erase_user(user)
    return len(matches)
