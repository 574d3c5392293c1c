"""`dealer` on a disk that takes `COMMIT_MS` longer over each commit. The writer's thread waits, as it does in fsync."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from bot.cli import main
from bot.store import database

commit = database._commit


def slow_commit(batch, connection):
    commit(batch, connection)
    # What is rolled back never reaches the disk.
    if any(job.changes for job in batch):
        time.sleep(int(os.environ["COMMIT_MS"]) / 1000)


def name_threads():
    """So that a benchmark can tell from outside which one is busy."""
    while True:
        for thread in threading.enumerate():
            with suppress(OSError):
                name = "loop" if thread is threading.main_thread() else thread.name.partition("_")[0]
                Path(f"/proc/self/task/{thread.native_id}/comm").write_text(name)
        time.sleep(2)


if __name__ == "__main__":
    threading.Thread(target=name_threads, daemon=True).start()
    database._commit = slow_commit
    main()
