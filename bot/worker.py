"""What a worker process runs first. It imports nothing else, so that a worker starts quickly."""

import os
import signal
import threading
import time


def exit_with_parent(parent: int) -> None:
    """Ends this process once Dealer is gone, even if Dealer was killed while a job was running."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On Windows a virtual environment's launcher stands between the two, and the idle time-out does the job.
    if os.name == "posix":
        # People's presses come first.
        os.nice(10)
        threading.Thread(target=watch, daemon=True).start()
