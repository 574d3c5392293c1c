"""`dealer play`: a match of any game, from the terminal or a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.kit import Post, Scene, Table
from bot.kit.panel import AnyPanel
from bot.kit.table import Sitter
from bot.kit.transcripts import opening_posts, plain_text, step_posts
from engines.core import Illegal, Options, Refusal, Unreadable, Watcher
from engines.core.nouns import Audience
from engines.core.running import log
from engines.core.running.selfplay import chore, new_record
from engines.core.seating import usual_table
from engines.core.text.markup import unwrapped


@dataclass
class Terminal:
    panel: AnyPanel
    names: Sequence[str]
    seed: str
    options: Options
    refused: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        info, count = self.panel.game.info, len(self.names)
        if not all(self.names) or len({name.casefold() for name in self.names}) < count:
            raise Unreadable("Give each player a name of their own, as in `--players Ann,Bob`.")
        if info.is_parent:
            raise Illegal("A season is many matches. `dealer simulate season` plays one.")
        sizes = range(min(count, info.roles[0].most), info.roles[0].least - 1, -1)
        last = info.roles[-1]
        tables = ((size, guests) for guests in (None, *range(last.least, last.most + 1)) for size in sizes)
        ranked, guests = next((table for table in tables if len(usual_table(info, *table)) == count), (count, None))
        if (seats := len(usual_table(info, ranked, guests))) != count:
            raise Illegal(f"With so many players this game has {seats} seats. Name them all, the ranked ones first.")
        self._table = Table([Sitter(seat + 1, name, name) for seat, name in enumerate(self.names)])
        self._record = new_record(
            self.panel.game, self.seed, ranked, self.options, priority=range(count), guests=guests
        )
        self._now = 0

    @property
    def summary(self) -> dict[str, object]:
        outcome = self._record.referee.outcome
        ranking = [[self.names[seat] for seat in tied] for tied in outcome.ranking] if outcome else []
        return {"finished": outcome is not None, "ranking": ranking, "refused": self.refused}

    def begin(self) -> Iterator[str]:
        yield from self._said(opening_posts(self.panel, self._record, self._table))
        yield from self._settle()

    def play(self, lines: Iterable[str]) -> Iterator[str]:
        for number, line in enumerate(lines, start=1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    yield from self._take(line.strip())
                except Refusal as refusal:
                    self.refused.append(number)
                    yield f"Line {number} is refused. {refusal}"
                yield from self._settle()

    def _take(self, line: str) -> Iterator[str]:
        referee, (name, colon, text) = self._record.referee, line.partition(":")
        if line.lower() == "close":
            clocks = sorted(referee.clocks.open, key=lambda clock: (clock.due is None, clock.due))
            if referee.over or not clocks:
                raise Illegal("This match is over." if referee.over else "No clock is running.")
            self._now = max(self._now, clocks[0].due or 0)
            yield from self._apply(log.Close(phase=clocks[0].id))
        elif not colon:
            raise Unreadable("A line is `NAME: move`, or `close`.")
        elif name.strip().lower() == "host" and name.strip() not in self.names:
            yield from self._apply(referee.read(self._read(text), Watcher.HOST, by_host=True))
        elif (seat := self._table.find(name)) is not None and text.strip().lower() == "resign":
            yield from self._apply(log.Resign(seat=seat))
        else:
            try:
                yield from self._apply(referee.read(self._read(text), seat))
            except Refusal as refusal:
                scene = Scene(referee.view(seat), self._table, seat, self._record.garnets().get(seat, 0))
                raise Illegal(plain_text(Post(self.panel.refused(scene, refusal, text).text))) from None

    def _read(self, text: str) -> str:
        return self.panel.translate(unwrapped(text.strip()), self._table)

    def _settle(self) -> Iterator[str]:
        """Does what needs nobody: content, rounds that are complete, and phases in which nobody acts."""
        referee = self._record.referee
        while not referee.over:
            alarms = referee.alarms()
            windows = {clock.id for clock in referee.clocks.open if clock.deadline.kind == "window"}
            due = next((alarm for at, alarm in alarms if at == 0 or alarm.phase in windows), None)
            if (input := chore(self._record) or due) is None:
                return
            yield from self._apply(input)

    def _apply(self, input: log.Input) -> Iterator[str]:
        result = self._record.apply(input, log.Stamp(at=self._now + 1, handled=self._now + 1))
        self._now += 1
        yield from self._said(step_posts(self.panel, self._record, self._table, result.events, result.prompts))

    def _said(self, posts: Iterable[tuple[Audience, Post]]) -> Iterator[str]:
        for to, post in posts:
            reader = ", ".join(self.names[seat] for seat in to) if isinstance(to, tuple) else to
            yield f"To {reader}: " + plain_text(post).replace("\n", "\n    ")
