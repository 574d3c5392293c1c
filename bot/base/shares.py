"""Whose work a task is doing, and queues that serve servers and people in turn."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Share(NamedTuple):
    """Whose work something is. With no person it is Dealer's own."""

    server: int = 0
    person: int = 0
    spare: bool = False
    """Whether it can wait for real matches, as practice, reviews and checks can."""
    asked: bool = False
    """Whether the person has just asked for it, and so can be told to ask again later."""


OWN = Share()
SHARE: ContextVar[Share] = ContextVar("share", default=OWN)
"""The running task's."""


class FairQueue:
    """Lets `places` tasks in at a time, and only one of any person's.

    Spare work goes last. Otherwise the servers take turns, and within each its people do. A turn is `streak` tasks.
    """

    def __init__(self, places: int = 1, *, streak: int = 1) -> None:
        self._places, self._streak = places, streak
        self._served: Counter[int] = Counter()
        """How many each person has had let in during their present turn."""
        self._inside: list[int] = []
        self._lines: tuple[dict[int, dict[int, deque[asyncio.Event]]], ...] = ({}, {})
        """For real work and for spare work: who is waiting, by server and person, in the order of their turns."""
        self.jobs: Counter[int] = Counter()
        """How many each person has, waiting or inside."""
        self.waiting = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        share, called = SHARE.get(), asyncio.Event()
        self._lines[share.spare].setdefault(share.server, {}).setdefault(share.person, deque()).append(called)
        self.jobs[share.person] += 1
        self.waiting += 1
        self._call_next()
        try:
            await called.wait()
            yield
        finally:
            if called.is_set():
                self._inside.remove(share.person)
                self._end_turn(share)
            else:
                self._leave_line(share, called)
            self.jobs[share.person] -= 1
            if not self.jobs[share.person]:
                del self.jobs[share.person], self._served[share.person]
            self._call_next()

    def _call_next(self) -> None:
        while len(self._inside) < self._places and (share := self._next()):
            called = self._lines[share.spare][share.server][share.person][0]
            self._leave_line(share, called)
            self._served[share.person] += 1
            self._end_turn(share)
            self._inside.append(share.person)
            called.set()

    def _leave_line(self, share: Share, called: asyncio.Event) -> None:
        servers = self._lines[share.spare]
        people = servers[share.server]
        people[share.person].remove(called)
        self.waiting -= 1
        if not people[share.person]:
            del people[share.person]
        if not people:
            del servers[share.server]

    def _next(self) -> Share | None:
        for spare, servers in enumerate(self._lines):
            for server, people in servers.items():
                for person in people:
                    if not (person and person in self._inside):
                        return Share(server, person, bool(spare))
        return None

    def _end_turn(self, share: Share) -> None:
        """Sends a person and their server to the back, unless the turn goes on."""
        servers = self._lines[share.spare]
        if 0 < self._served[share.person] < self._streak and share.person in servers.get(share.server, ()):
            return
        del self._served[share.person]
        if people := servers.pop(share.server, None):
            servers[share.server] = people
            if line := people.pop(share.person, None):
                people[share.person] = line


class Once(Generic[T]):
    """Has all who want the same job wait for one run of it."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}

    async def run(self, key: Hashable, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if key not in self._running:
            self._running[key] = asyncio.create_task(job())
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        return await asyncio.shield(self._running[key])
