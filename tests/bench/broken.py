"""`dealer` with its store broken on purpose, to show that the crash run can fail. `BREAK` says how."""

import os
import time

from bot.cli import main
from bot.store import database
from bot.store.letters import Letters
from bot.store.matches import Deadlines
from bot.store.servers import Directory


def acknowledge_before_committing():
    committed = [time.monotonic()]

    def commit_now_and_then(batch, connection):
        class Lazy:
            in_transaction = False

            def execute(self, sql, *values):
                if sql.startswith("BEGIN") and connection.in_transaction:
                    return None
                if sql == "COMMIT":
                    if time.monotonic() < committed[0] + 0.5:
                        return None
                    committed[0] = time.monotonic()
                return connection.execute(sql, *values)

            def executemany(self, sql, rows):
                return connection.executemany(sql, rows)

        commit(batch, Lazy())

    commit, database._commit = database._commit, commit_now_and_then
    database.Database.read = lambda self, work, long=False: self.write(work)


def forget_attempts():
    Letters.attempt = lambda self, id, now: True


def forget_inputs():
    Directory.claim_input, Directory.has_input = (lambda self, id, edited: True), (lambda self, id, edited: False)


def forget_deadlines():
    Deadlines.set = lambda self, match, due: None


BREAKS = {
    work.__name__.replace("_", "-"): work
    for work in (acknowledge_before_committing, forget_attempts, forget_inputs, forget_deadlines)
}

if __name__ == "__main__":
    BREAKS[os.environ["BREAK"]]()
    main()
