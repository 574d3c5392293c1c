"""A worker process: it reads jobs from standard input, and answers on standard output.

It imports only what its jobs need, so that it starts quickly and stays small.
"""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress

IDLE_SECONDS = 300
URGENT = "--urgent"


class Elsewhere(Exception):
    """Where in a worker an error was raised. A traceback does not survive the journey."""


def _listen(jobs: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when Dealer is gone, even if it was killed, and that ends a running job too."""
    with suppress(EOFError, pickle.UnpicklingError), open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        while True:
            jobs.put(pickle.load(pipe))
    os._exit(0)


def _do(job: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        place = "".join(traceback.format_tb(error.__traceback__))
        try:
            pickle.loads(answer := pickle.dumps((error, place)))
        except Exception:
            return pickle.dumps((RuntimeError(type(error).__name__), place))
        return answer


def serve(*, urgent: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix" and not urgent:
        # People's presses come first.
        os.nice(10)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    with suppress(queue.Empty, BrokenPipeError), open(os.dup(1), "wb") as answers:
        # Whatever a game prints must not be taken for an answer.
        os.dup2(2, 1)
        while True:
            pickle.dump(_do(jobs.get(timeout=None if urgent else IDLE_SECONDS)), answers)
            answers.flush()
    os._exit(0)


if __name__ == "__main__":
    serve(urgent=URGENT in sys.argv)
