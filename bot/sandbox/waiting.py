"""Keeps scripts off the store's writer, where one that ran long would hold up every match."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_thread = threading.local()


def may_wait() -> bool:
    return not getattr(_thread, "hurried", False)


@contextmanager
def without_waiting() -> Iterator[None]:
    """Within this, a step that has not been run yet raises `Wanted`."""
    _thread.hurried = True
    try:
        yield
    finally:
        _thread.hurried = False
