"""Who is told what, and by which route. Everything goes into the outbox in the transaction that caused it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

from bot.kit.post import Post, joined
from bot.matches import notices
from bot.matches.letter import Letter
from bot.store.letters import Envelope, Route
from engines.core import Event, Watcher
from engines.core.running import log
from engines.core.running.clocks import Clock
from engines.core.running.referee import Result

if TYPE_CHECKING:
    from bot.matches.match import Match

FALLBACK_DELAY = 3000
"""How long the outbox's copy of a prompt waits, to see whether the reply that carries it gets through."""


@dataclass(frozen=True)
class Address:
    route: Route
    target: int
    line: int | None = None


class Mail:
    def __init__(self, match: "Match") -> None:
        self._match = match
        self._queued: list[tuple[Address, Post]] = []
        self._prompts: dict[int, int] = {}
        self.replies: list[Post] = []
        """For the interaction that is being answered."""
        self.answered = False
        self.replied_prompt: int | None = None
        """The phase whose prompt is among the replies."""
        self.excuse = notices.OFFLINE
        """Why the clocks start again, if they do."""

    def public(self, post: Post, line: int | None = None) -> None:
        self._queued += [(address, self._bind(post, None)) for address in self._public_addresses(line)]

    def table_only(self, post: Post) -> None:
        """Posts in the match's channel, with no copy for spectators."""
        self._queued.append((Address("table", self._match.row.channel), self._bind(post, None)))

    def private(self, seat: int, post: Post, line: int | None = None) -> None:
        if not self._match.setup.occupant(seat).computer:
            self._queued.append((self._seat_address(seat, line), self._bind(post, seat)))

    def host(self, post: Post, line: int | None = None) -> None:
        """Tells the creator and the co-hosts. A post that has a log line may be secret."""
        self._queued.append((Address("host", self._match.setup.creator.user, line), self._bind(post, None)))
        self._cohosts(post, line)

    def _cohosts(self, post: Post, line: int | None) -> None:
        for person in self._match.setup.cohosts:
            if line is None or not self._match.rights.has_stake(person.user):
                person.insider |= line is not None
                self._queued.append((Address("host", person.user, line), self._bind(post, None)))

    def reply(self, post: Post, line: int | None = None) -> None:
        """Answers the caller, by the way that they came."""
        caller, post = self._match.sender, self._bind(post, self._match.seat)
        self.answered = True
        if caller.replies:
            self.replies.append(post)
        elif caller.server is None and caller.channel != self._match.row.channel:
            self._queued.append((Address("dm", caller.user, line), post))
        elif (seat := self._match.seat) is not None:
            self.private(seat, post, line)

    def reply_by_dm(self, user: int, post: Post) -> None:
        """Sends an answer that Discord did not take. Never as a host's notice, which closed DMs would make public."""
        self._queued.append((Address("dm", user), replace(post, tag=None)))

    def _public_addresses(self, line: int | None) -> list[Address]:
        table, spectators = Address("table", self._match.row.channel, line), self._match.setup.spectators
        return [table, Address("spectators", spectators, line)] if spectators else [table]

    def _seat_address(self, seat: int, line: int | None) -> Address:
        room = self._match.setup.chairs[seat].room
        return Address("room", room, line) if room else Address("dm", self._match.setup.occupant(seat).user, line)

    def _bind(self, post: Post, seat: int | None) -> Post:
        return post.bound(self._match.id, self.current_phase(seat) if post.timely else 0)

    def current_phase(self, seat: int | None) -> int:
        """The phase that a control shown to this seat, or to the table, belongs to."""
        if not self._match.started:
            return 0
        clocks = self._match.referee.clocks
        clock = clocks.of(seat) or next((clock for clock in clocks.open if not clock.deadline.private), None)
        return clock.id if clock else 0

    def after(self, result: Result, clocks_before: Sequence[Clock], *, ended: bool) -> None:
        """Queues all that follows from one log line."""
        match, line = self._match, result.line
        for clock in clocks_before:
            if not match.referee.clocks.find(clock.id):
                self._withdraw_prompt(clock)
        notices.tell_of(match, result)
        if ended:
            self.public(notices.proof(match), line.number)
        if ended and not match.referee.position.cancelled:
            for sealed in match.store.history.sealed(match.id):
                events = (match.game.events.load(logged.event) for logged in sealed.events if logged.to == "afterwards")
                for post in self._posts(events):
                    self.public(post, line.number)
        for told in result.events:
            for post in self._posts([told.event] if told.to != "afterwards" else []):
                if told.to == "everyone":
                    self.public(post, line.number)
                elif told.to == "hosts":
                    self._tell_referee(post, line)
                else:
                    for seat in told.to:
                        assert isinstance(seat, int)
                        self._tell_seat(seat, post, line)
        if ended:
            self.public(notices.farewell(match), line.number)
        self._prompts |= {clock.id: line.number for clock in result.prompts}

    def _posts(self, events: Iterable[Event]) -> list[Post]:
        return [post for event in events if (post := self._match.panel.announce(event, self._match.table))]

    def _tell_referee(self, post: Post, line: log.Line) -> None:
        setup = self._match.setup
        if self._match.rights.refereed:
            setup.creator.insider = True
            self.host(post, line.number)
            return
        self._cohosts(post, line.number)
        if line.public:
            self.public(Post("A host who holds no seat is needed: `/host view` shows what for."), line.number)

    def _tell_seat(self, seat: int, post: Post, line: log.Line) -> None:
        match, play = self._match, line.input
        if not (isinstance(play, log.Play) and play.seat == seat and match.caller):
            self.private(seat, post, line.number)
            return
        room = None if match.setup.practice else match.setup.chairs[seat].room
        if room or play.by_host:
            self.private(seat, post, line.number)
        if match.caller.in_room:
            self.answered = True
        elif room != match.caller.channel:
            self.reply(replace(post, rows=()) if play.by_host else post, line.number)

    def _withdraw_prompt(self, clock: Clock) -> None:
        letters = self._match.store.letters
        letters.drop_prompts(self._match.id, clock.id)
        for out in letters.prompts_out(self._match.id, clock.id) if clock.deadline.kind == "break" else ():
            if Letter.model_validate_json(out.letter).fleeting:
                removal = Letter(text=clock.deadline.phase, due=clock.due).model_dump_json()
                letters.add(Envelope(out.match, out.route, out.target, removal, removes=out.id))

    def _private_prompt(self, clock: Clock, seat: int) -> Post | None:
        return self._match.panel.private_prompt(self._match.scene(seat), clock.deadline)

    def flush(self) -> None:
        """Writes the letters. Prompts come last, and show the match as it stands after every line."""
        for address, queued in groupby(sorted(self._queued, key=lambda item: item[0].target), key=lambda item: item[0]):
            for post in joined(post for _, post in queued):
                self._write(address, post)
        for phase, line in self._prompts.items():
            clock = self._match.referee.clocks.find(phase)
            if clock and clock.deadline.kind != "window" and not clock.withheld:
                self._send_prompts(clock, line)
        self._queued, self._prompts = [], {}

    def _send_prompts(self, clock: Clock, line: int) -> None:
        match, deadline, caller = self._match, clock.deadline, self._match.caller
        match.store.letters.drop_prompts(match.id, clock.id)
        public = None if deadline.private else match.panel.prompt(match.scene(Watcher.SPECTATOR), deadline)
        people = [seat for seat in deadline.seats if not match.setup.occupant(seat).computer]
        private = {seat: post for seat in people if (post := self._private_prompt(clock, seat))}
        assert public or private or not people, "a private phase needs a private prompt"
        if public and private and all(match.setup.chairs[seat].room == match.row.channel for seat in private):
            # In practice the table is the player's own room, and one prompt will do.
            public, private = private.popitem()[1], {}
        seat, not_before = match.seat, 0
        if caller and caller.replies and seat is not None and deadline.seats == (seat,) and clock.opener == seat:
            post = private.get(seat) or public
            assert post is not None
            post = post.with_lines(notices.closing(clock, match, starting=match.now))
            self.replies.append(replace(post, in_place=True).bound(match.id, clock.id))
            self.replied_prompt, not_before = clock.id, match.now + FALLBACK_DELAY
        if public:
            for address in self._public_addresses(line):
                self._write(address, notices.public_prompt(match, clock, public), clock, not_before)
        for seat, post in private.items():
            # With a public prompt to wait for, one seat's DM does not start the clock of several.
            starts = public is None or not clock.short or len(deadline.seats) == 1
            post = notices.private_prompt(match, clock, post)
            self._write(self._seat_address(seat, line), post, clock, not_before, starts=starts)

    def _write(
        self, address: Address, post: Post, clock: Clock | None = None, not_before: int = 0, *, starts: bool = True
    ) -> None:
        match = self._match
        if clock:
            post = post.bound(match.id, clock.id)
        if address.route == "spectators":
            post, starts = replace(post, rows=(), ping=()), False
        if address.route in ("dm", "host"):
            post = replace(post, text=f"-# {match.parent.heading} in <#{match.row.channel}>\n{post.text}")
        if post.tag:
            match.store.letters.drop_tagged(match.id, address.target, post.tag)
        *most, last = (Letter.of(message, match.panel) for message in post.messages())
        if clock:
            unstarted = clock.seconds if clock.started is None and not match.referee.clocks.paused else None
            roll_call = clock.deadline.kind == "sealed" and not clock.short and address.route in ("dm", "room")
            last = last.but(countdown=unstarted, starts_clock=starts, roll_call=roll_call)
        for letter in (*most, last):
            tag, phase = post.tag if letter is last else None, clock.id if clock else None
            stored = letter.model_dump_json(exclude_defaults=True)
            match.store.letters.add(
                Envelope(
                    match.id, address.route, address.target, stored, address.line, phase, tag, not_before=not_before
                )
            )
