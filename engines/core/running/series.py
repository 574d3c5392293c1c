"""A season together with its matches: playing one by computer, and verifying its export."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engines.core.contract import AnyGame
from engines.core.fixtures import Fixture, MatchResult, result_of
from engines.core.nouns import Seat
from engines.core.options import Options
from engines.core.players import Computer
from engines.core.running import log
from engines.core.running.export import Altered, Export, LedgerLine, verify
from engines.core.running.log import Input, Line, Stamp
from engines.core.running.record import Record
from engines.core.running.selfplay import inputs
from engines.core.seating import usual_table


def _holders(start: log.Start) -> Sequence[int | None]:
    return start.holders or range(len(start.seats))


def _start_of(lines: Sequence[Line]) -> log.Start:
    start = lines[0].input
    assert isinstance(start, log.Start)
    return start


def _moved(match: int, line: Line, holders: Sequence[int | None]) -> list[LedgerLine]:
    return [
        LedgerLine(match=match, line=line.number, holder=holder, amount=transfer.amount, reason=transfer.reason)
        for transfer in line.transfers
        if (holder := holders[transfer.seat]) is not None
    ]


class Series:
    """A season and its matches in memory, on one ledger."""

    def __init__(
        self,
        season: AnyGame,
        games: Mapping[str, AnyGame],
        seed: str,
        players: Mapping[int, Computer],
        options: Options,
    ) -> None:
        self._players = players
        self._games = games
        self._balances: Counter[int] = Counter()
        self.ledger: list[LedgerLine] = []
        self.records: list[Record] = []
        """The season, then its matches."""
        self._begin(season, seed, usual_table(season.info, len(players)), options, None)

    def _stamp(self, stamp: Stamp, holders: Sequence[int | None]) -> Stamp:
        held = {seat: self._balances[holder] for seat, holder in enumerate(holders) if holder is not None}
        return stamp.but(garnets=held)

    def _book(self, number: int) -> None:
        lines = self.records[number].lines
        for entry in _moved(number, lines[-1], _holders(_start_of(lines))):
            self._balances[entry.holder] += entry.amount
            self.ledger.append(entry)

    def _begin(self, game: AnyGame, seed: str, seats: list[Seat], options: Options, fixture: Fixture | None) -> int:
        held = [place.holder for place in fixture.places] if fixture else []
        start = log.Start(
            game=game.info.id,
            rules_version=game.info.rules_version,
            options=options.model_dump(mode="json"),
            seats=tuple(seats),
            priority=tuple(range(len(fixture.places))) if fixture else (),
            fixture=fixture,
            script=game.script,
            holders=(*held, *[None] * (len(seats) - len(held))) if fixture else (),
        )
        self.records.append(Record(game, seed, start, self._stamp(Stamp(at=0, handled=0), _holders(start))))
        self._book(len(self.records) - 1)
        return len(self.records) - 1

    def _apply(self, number: int, input: Input, stamp: Stamp) -> None:
        record = self.records[number]
        record.apply(input, self._stamp(stamp, _holders(_start_of(record.lines))))
        self._book(number)

    def _play(self, fixture: Fixture) -> MatchResult:
        game = self._games[fixture.game]
        seats = [Seat(number=number, role=place.role, items=place.items) for number, place in enumerate(fixture.places)]
        for role in game.info.roles:
            lacking = [None] * (role.least - sum(seat.role == role.name for seat in seats))
            brought: list[int | None] = [*(seat.number for seat in seats if seat.role == role.of), *lacking]
            seats += [Seat(number=len(seats) + index, role=role.name, of=of) for index, of in enumerate(brought)]
        seed = hashlib.sha256(f"{self.records[0].referee.seed}/{fixture.number}".encode()).hexdigest()
        number = self._begin(game, seed, seats, game.options_type(), fixture)
        holders = _start_of(self.records[number].lines).holders
        owners = (holders[seat.number if seat.of is None else seat.of] for seat in seats)
        computers = {seat: self._players[owner] for seat, owner in enumerate(owners) if owner is not None}
        for input, stamp in inputs(self.records[number], computers=computers):
            self._apply(number, input, stamp)
        outcome = self.records[number].referee.outcome
        assert outcome is not None, f"{fixture.game} did not end"
        return result_of(fixture, holders, outcome)

    def play_out(self) -> "Series":
        season = self.records[0]
        for input, stamp in inputs(season):
            fixture = next((need for need in season.referee.needs() if isinstance(need, Fixture)), None)
            if fixture and isinstance(input, log.Supply):
                input = input.but(content=season.referee.game.contents.dump(self._play(fixture)))
            self._apply(0, input, stamp)
        return self

    def export(self) -> Export:
        season, *matches = (Export.of_record(record) for record in self.records)
        return season.but(matches=dict(enumerate(matches, start=1)), ledger=tuple(self.ledger))


def verify_all(export: Export, games: Mapping[str, AnyGame]) -> None:
    """Verifies a match; or a season, each of its matches, the results that it took from them, and their one ledger."""
    game = verify(export, games).referee.game
    if not game.info.is_parent:
        if export.matches or export.ledger:
            raise Altered("Only a season's export holds other matches and a ledger.")
        return
    results = []
    for number, match in export.matches.items():
        try:
            verify(match, games)
        except Altered as error:
            raise Altered(f"Match {number}: {error}") from None
        start = _start_of(match.log)
        if start.fixture:
            results += [result_of(start.fixture, start.holders, line.outcome) for line in match.log if line.outcome]
    for line in export.log:
        if isinstance(line.input, log.Supply) and not line.input.uploaded:
            content = game.contents.load(line.input.content)
            if isinstance(content, MatchResult) and content not in results:
                raise Altered(f"Line {line.number} takes a result that none of the season's matches had.")
    _verify_ledger({0: export.log} | {number: match.log for number, match in export.matches.items()}, export.ledger)


def _verify_ledger(logs: Mapping[int, Sequence[Line]], ledger: Iterable[LedgerLine]) -> None:
    holders = {number: _holders(_start_of(lines)) for number, lines in logs.items()}
    logged = (
        entry for number, lines in logs.items() for line in lines for entry in _moved(number, line, holders[number])
    )
    if Counter(logged) != Counter(ledger):
        raise Altered("The ledger does not hold the transfers that the logs do.")
    balances: Counter[int] = Counter()
    last = None
    for entry in ledger:
        if last != (last := (entry.match, entry.line)):
            read = logs[entry.match][entry.line].stamp.garnets or {}
            if any(
                balances[holder] != read.get(seat, 0)
                for seat, holder in enumerate(holders[entry.match])
                if holder is not None
            ):
                raise Altered(
                    f"Match {entry.match}, line {entry.line} was played with balances that the ledger does not lead to."
                )
        balances[entry.holder] += entry.amount
