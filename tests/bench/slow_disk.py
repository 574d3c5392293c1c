"""`dealer` on a disk that takes `COMMIT_MS` longer over each commit. The writer's thread waits, as it does in fsync."""

import os
import time

from bot.cli import main
from bot.store import database

commit = database._commit


def slow_commit(batch, connection):
    commit(batch, connection)
    time.sleep(int(os.environ["COMMIT_MS"]) / 1000)


if __name__ == "__main__":
    database._commit = slow_commit
    main()
