"""Erasing a server, which whoever runs the bot can ask for and Dealer does by itself after a removal."""

from bot.store.transaction import Transaction


def erase_server(store: Transaction, server: int) -> int:
    """Deletes its settings and all its matches, with their rooms' records, and returns how many those were."""
    rows = store.matches.of_server(server, finished=-1)
    for row in rows:
        store.ledger.erase(row.id)
        store.matches.erase(row.id)
    theirs = {person.user for row in rows for person in row.setup.people} | store.roll_calls.erase_server(server)
    for user in theirs - store.matches.everyone() - store.roll_calls.everyone():
        store.directory.erase_user(user)
        store.letters.erase_for(user)
    store.designs.erase(server)
    store.directory.erase_server(server)
    store.erasure_requests.close("server", server)
    return len(rows)
