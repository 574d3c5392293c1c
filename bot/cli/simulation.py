"""`dealer simulate`."""

import hashlib
import math
import os
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.base.workers import Pool
from bot.catalogue import panel_or_script
from bot.kit import Post, Table
from bot.kit.panel import AnyPanel
from bot.kit.transcripts import all_posts
from engines.core import Fact, Options, Unreadable
from engines.core.errors import excerpt
from engines.core.players import Computer
from engines.core.registry import installed_games
from engines.core.running import log
from engines.core.running.export import Export
from engines.core.running.record import Record
from engines.core.running.selfplay import new_record, play_out
from engines.core.running.series import Series
from engines.core.seating import usual_table

WORTH_A_WORKER = 8
"""Fewer matches than this are over before another process has started."""


class Spread(Fact):
    least: float
    median: float
    most: float


class Summary(Fact):
    matches: int
    finished: int
    seats: list[str]
    wins: list[int]
    intervals: list[tuple[float, float]]
    """For each seat's rate of wins: Wilson's 95% interval."""
    moves: Spread
    phases: Spread


@dataclass(frozen=True)
class Played:
    winners: Sequence[int] | None
    """By their place in the list of seats."""
    moves: int
    phases: int


@dataclass(frozen=True)
class Simulation:
    game: str
    """An id, or a script's file."""
    seed: str
    seats: Sequence[Computer]
    settings: Sequence[str]
    out: Path | None

    @classmethod
    def read(cls, game: str, seed: str, seats: str | None, settings: Sequence[str], out: Path | None) -> "Simulation":
        panel = panel_or_script(game)
        role = panel.game.info.roles[0]
        computers = [*map(Computer.named, seats.split(",") if seats else ["random"] * role.usual)]
        usual_table(panel.game.info, len(computers))
        read_options(panel, settings)
        return cls(game, seed, computers, settings, out)

    def play(self, number: int) -> Played:
        """The players move one seat along for each match. A guest or partner plays as its player does."""
        panel, count = panel_or_script(self.game), len(self.seats)
        game, options = panel.game, read_options(panel, self.settings)
        seed = hashlib.sha256(f"{self.seed}/{number}".encode()).hexdigest()
        ranked = {seat: self.seats[(seat + number) % count] for seat in range(count)}
        if game.info.is_parent:
            series = Series(game, installed_games(), seed, ranked, options).play_out()
            records, export = series.records, series.export
        else:
            brought = {seat.number: ranked[seat.of] for seat in usual_table(game.info, count) if seat.of is not None}
            records = [play_out(new_record(game, seed, count, options), computers=ranked | brought)]
            export = partial(Export.of_record, records[0])

        if self.out:
            _save(panel, records[0], export(), self.out, f"match-{number + 1:03}")
        outcome = records[0].referee.outcome
        return Played(
            [(seat + number) % count for seat in outcome.winners] if outcome else None,
            sum(isinstance(line.input, log.Play) for record in records for line in record.lines),
            sum(record.referee.clocks.issued for record in records),
        )

    def run(self, matches: int, jobs: int | None, on_each: Callable[[], None]) -> Summary:
        played = []
        for match in self._results(matches, jobs):
            played.append(match)
            on_each()
        wins = [sum(seat in (match.winners or ()) for match in played) for seat in range(len(self.seats))]
        return Summary(
            matches=matches,
            finished=sum(match.winners is not None for match in played),
            seats=[computer.name for computer in self.seats],
            wins=wins,
            intervals=[wilson(won, matches) for won in wins],
            moves=_spread([match.moves for match in played]),
            phases=_spread([match.phases for match in played]),
        )

    def _results(self, matches: int, jobs: int | None) -> Iterator[Played]:
        jobs = min(matches, jobs or ((os.cpu_count() or 1) if matches >= WORTH_A_WORKER else 1))
        if jobs == 1:
            yield from map(self.play, range(matches))
            return
        with closing(Pool(jobs, seconds=None)) as pool:
            for match in [pool.submit(partial(self.play, number)) for number in range(matches)]:
                yield match.result()


def read_options(panel: AnyPanel, settings: Sequence[str]) -> Options:
    options: Options = panel.game.options_type()
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise Unreadable(f"Write an option as NAME=VALUE, not {excerpt(setting)}.")
        options = options.amended(name, value)
    return options


def wilson(wins: int, matches: int) -> tuple[float, float]:
    z = statistics.NormalDist().inv_cdf(0.975)
    centre = (wins + z * z / 2) / (matches + z * z)
    reach = z * math.sqrt(wins * (matches - wins) / matches + z * z / 4) / (matches + z * z)
    return round(max(0, centre - reach), 4), round(min(1, centre + reach), 4)


def _spread(values: Sequence[int]) -> Spread:
    return Spread(least=min(values), median=statistics.median(values), most=max(values))


def describe(summary: Summary) -> str:
    lines = [f"{summary.finished} of {summary.matches} matches finished"]
    for number, (name, wins, (low, high)) in enumerate(
        zip(summary.seats, summary.wins, summary.intervals, strict=True), 1
    ):
        lines.append(
            f"seat {number} ({name}): {wins} won, {wins / summary.matches:.1%} (95% interval {low:.1%} to {high:.1%})"
        )
    for name, spread in (("moves", summary.moves), ("phases", summary.phases)):
        lines.append(f"{name} in a match: {spread.least:g} to {spread.most:g}, median {spread.median:g}")
    return "\n".join(lines)


def _save(panel: AnyPanel, record: Record, export: Export, out: Path, name: str) -> None:
    (out / name).mkdir(parents=True, exist_ok=True)
    (out / f"{name}.json").write_text(export.model_dump_json(), encoding="utf-8")
    pictures = (picture for post in public_posts(panel, record) for picture in post.pictures)
    for number, picture in enumerate(pictures, start=1):
        (out / name / f"board-{number:03}.png").write_bytes(picture.draw().png())


def public_posts(panel: AnyPanel, played: Record) -> Iterator[Post]:
    """What a spectator saw of a match, and what was revealed after it."""
    first = played.lines[0].input
    assert isinstance(first, log.Start)
    posts = all_posts(panel, played, Table.numbered(len(first.seats)))
    return (post for to, post in posts if to in ("everyone", "afterwards"))
