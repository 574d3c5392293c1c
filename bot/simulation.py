"""`dealer simulate`."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.kit import Post, Scene, Table
from bot.kit.panel import AnyPanel
from engines.core import Fact, Watcher, log
from engines.core.contract import AnyGame
from engines.core.export import Export
from engines.core.names import pick
from engines.core.record import Record
from engines.core.registry import installed_games
from engines.core.selfplay import new_record, play_out
from engines.core.series import Series

PLAYERS = ("random",)


class Tally(Fact):
    matches: int
    finished: int
    wins: list[int]


def simulate(panel: AnyPanel, matches: int, seed: str, seats: str | None, out: Path | None) -> Tally:
    role = panel.game.info.roles[0]
    names = seats.split(",") if seats else [PLAYERS[0]] * (role.usual or role.least)
    players = [pick(name, {known: [known] for known in PLAYERS}, "computer player") for name in names]
    wins, finished = [0] * len(players), 0
    for number in range(matches):
        record, export = _play(panel.game, hashlib.sha256(f"{seed}/{number}".encode()).hexdigest(), len(players))
        if outcome := record.referee.outcome:
            finished += 1
            for seat in outcome.winners:
                # The players move one seat along for each match.
                wins[(seat + number) % len(players)] += 1
        if out:
            _save(panel, record, export(), out, f"match-{number + 1:03}")
    return Tally(matches=matches, finished=finished, wins=wins)


def _play(game: AnyGame, seed: str, players: int) -> tuple[Record, Callable[[], Export]]:
    if game.info.kind == "season":
        series = Series(game, installed_games(), seed, players).play_out()
        return series.records[0], series.export
    record = play_out(new_record(game, seed, players))
    return record, lambda: Export.of(seed, record.lines)


def _save(panel: AnyPanel, record: Record, export: Export, out: Path, name: str) -> None:
    (out / name).mkdir(parents=True, exist_ok=True)
    (out / f"{name}.json").write_text(export.model_dump_json(), encoding="utf-8")
    pictures = (picture for post in public_posts(panel, record) for picture in post.pictures)
    for number, picture in enumerate(pictures, start=1):
        (out / name / f"board-{number:03}.png").write_bytes(picture.draw().png())


def public_posts(panel: AnyPanel, played: Record) -> Iterator[Post]:
    """What a spectator saw of a match, and what was revealed after it."""
    first = played.lines[0]
    assert isinstance(first.input, log.Start)
    record, table = (
        Record(panel.game, played.referee.seed, first.input, first.stamp),
        Table.numbered(len(first.input.seats)),
    )
    for line in played.lines[1:]:
        result = record.apply(line.input, line.stamp)
        posts = [panel.announce(told.event, table) for told in result.events if told.to in ("everyone", "afterwards")]
        for deadline in (clock.deadline for clock in result.prompts):
            if not deadline.private and deadline.kind != "window":
                posts.append(
                    panel.prompt(Scene(record.referee.view(Watcher.SPECTATOR), table, Watcher.SPECTATOR), deadline)
                )
        yield from filter(None, posts)
