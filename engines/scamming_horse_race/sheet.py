"""A race as a file: one row a horse, and one column a round. A host's own hints go underneath."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from engines.core import Ambiguous, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold
from engines.core.text.sheets import cells, lines, unused
from engines.scamming_horse_race.own_hints import read_hints
from engines.scamming_horse_race.race import HORSES, LONGEST_MOVE, ROUNDS, TRACK, Moves, Race, merit, pulled_up

LONGEST_NAME = 32
_TELLING = 4
"""This many cells of one sort tell what a row or column is for, so that a slip in another can be named."""
_LABEL = re.compile("horse|name|number")
_RESULT = re.compile("total|sum|place|rank|finish|result|position|order|distance")
_DASHES = "-–—−"
_FEWEST_ROUNDS = -(-TRACK // LONGEST_MOVE)


@dataclass(frozen=True)
class Row:
    number: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def format_race(race: Race) -> str:
    rows = [["Horse", *map(str, range(1, ROUNDS + 1))]]
    for horse, moves in zip(HORSES, race.moves, strict=True):
        rows.append([str(horse), *(str(move) if sum(moves[:at]) < TRACK else "-" for at, move in enumerate(moves))])
    return "".join(",".join(row) + "\n" for row in rows)


def parse_race(text: str) -> Race:
    written = lines(unicodedata.normalize("NFKC", text))
    separated = cells(written)
    table = separated or [line.split() for line in written]
    rows = [Row(number, [cell.strip("'") for cell in row]) for number, row in enumerate(table, start=1) if any(row)]
    header = next(filter(_is_header, rows), None)
    runners = [row for row in rows if _is_runner(row) and (header is None or row.number > header.number)]
    # A hint may name several horses by number.
    runners[len(HORSES) :] = [row for row in runners[len(HORSES) :] if _figures(row) >= _FEWEST_ROUNDS]
    if len(runners) != len(HORSES):
        if header is None and len(runners) == len(HORSES) + 1:
            raise Unreadable(
                f"A race has {len(HORSES)} horses, and this has {len(runners)} rows of figures. "
                f"If row {runners[0].number} is a header, it must number the rounds from 1 to {ROUNDS}."
            )
        where = f", from row {runners[0].number} to row {runners[-1].number}" if runners else ""
        raise Unreadable(
            f"A race has one row for each of {len(HORSES)} horses, and one column for each of {ROUNDS} rounds. "
            f"This has {len(runners)} rows of moves{where}."
        )
    taken = {row.number for row in (*runners, header) if row}
    others = {row.number: (", " if separated else " ").join(filter(None, row.cells)) for row in rows}
    hints = {row.number: " ".join(others[row.number].split()) for row in rows if _is_hint(row, runners[-1])}
    passed = unused("Row", (row for row in others.items() if row[0] not in taken and row[0] not in hints))
    # Where spaces part the cells, a heading of two words would not stand over its column.
    width = max(len(row.cells) for row in (*runners, header) if row)
    columns = _columns(header, width) if header and separated else range(width)
    arranged = [Row(row.number, list(map(row.cell, columns))) for row in runners]
    first, numbers, names, spare = _labels(arranged)
    skipped = sorted({*range(width)} - {*columns} | {columns[at] for at in spare})
    shown = [header, *runners] if header and separated else runners
    passed += unused("Column", ((at + 1, ", ".join(row.cell(at) for row in shown)) for at in skipped))
    by_number = sorted(zip(numbers, arranged, names or [""] * len(runners), strict=True))
    race = Race(
        moves=tuple(_moves(row, horse, first) for horse, row, _ in by_number),
        names=tuple(name for _, _, name in by_number if name),
    )
    _check(race, [row.number for _, row, _ in by_number])
    return race.but(hints=read_hints(hints, race), unused=passed)


def _whole(cell: str) -> int | None:
    found = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]0+)?", cell)
    return int(found[1]) if found else None


def _numbered(cell: str) -> int | None:
    """The number in `3`, `R3`, `Round 3`, `3rd` or `Horse #3`."""
    found = re.fullmatch(
        r"(?:r|rd|round|turn|h|horse|no|lane)?[ ._#]*([0-9.,]+)(?:st|nd|rd|th|r|번|라운드)?", cell.lower()
    )
    return _whole(found[1].rstrip(".")) if found else None


def _is_header(row: Row) -> bool:
    return set(map(_numbered, row.cells)) >= set(range(1, _FEWEST_ROUNDS + 1))


def _columns(header: Row, width: int) -> list[int]:
    """Those that say which horse it is, then the rounds in order, then any that have no heading."""
    rounds = {column: number for column, heading in enumerate(header.cells) if (number := _numbered(heading))}
    labels, strays, first = list[int](), list[int](), min(rounds)
    for column in range(width):
        heading = fold(header.cell(column))
        if column in rounds or _RESULT.search(heading):
            continue
        if column < first or _LABEL.search(heading):
            labels.append(column)
        elif not heading:
            strays.append(column)
    return [*labels, *sorted(rounds, key=rounds.__getitem__), *strays]


def _figures(row: Row) -> int:
    return sum(_whole(cell) is not None for cell in row.cells)


def _is_total(row: Row) -> bool:
    return fold(next(filter(None, row.cells), "")) in ("total", "totals", "sum")


def _is_runner(row: Row) -> bool:
    """Titles, notes, totals and blank rows are not."""
    return _figures(row) >= _TELLING and not _is_total(row) and not _is_header(row)


def _is_hint(row: Row, last_runner: Row) -> bool:
    """Any words under the table are, apart from totals, a second header, and a note that begins with `#`."""
    words = "".join(row.cells)
    aside = _is_total(row) or _is_header(row) or re.match(r"#(?!\d)", words)
    return row.number > last_runner.number and any(map(str.isalpha, words)) and not aside


def _labels(rows: Sequence[Row]) -> tuple[int, Sequence[int], Sequence[str], list[int]]:
    """The column of round 1; and from the columns before it, the horses' numbers, their names, and any to spare."""
    numbers: Sequence[int] = HORSES
    names: Sequence[str] = ()
    spare: list[int] = []
    for column in range(max(len(row.cells) for row in rows)):
        labels = [row.cell(column) for row in rows]
        figures = [_numbered(label) for label in labels]
        if not any(labels) or figures == list(range(len(HORSES))):
            continue
        if sum((figure or 0) > LONGEST_MOVE for figure in figures) >= _TELLING:
            if numbers is not HORSES and numbers != _horse_numbers(rows, column):
                raise Ambiguous("Two columns could be the horses' numbers. Remove one, or head it `Place`.")
            numbers = _horse_numbers(rows, column)
        elif sum(any(map(str.isalpha, label)) for label in labels) >= _TELLING:
            spare += [column] * bool(names)
            names = names or _names(rows, column)
        else:
            return column, numbers, names, spare
    raise Unreadable(f"No column holds the moves of round 1. A move is 0 to {LONGEST_MOVE} spaces.")


def _horse_numbers(rows: Sequence[Row], column: int) -> list[int]:
    numbers: list[int] = []
    for row in rows:
        number = _numbered(row.cell(column))
        if number is None or number not in HORSES or number in numbers:
            raise Unreadable(
                f"Row {row.number} calls its horse {excerpt(row.cell(column))}. "
                f"The horses are numbered 1 to {len(HORSES)}, once each."
            )
        numbers.append(number)
    return numbers


def _names(rows: Sequence[Row], column: int) -> list[str]:
    names: list[str] = []
    for row in rows:
        name = " ".join(row.cell(column).split())
        if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME or fold(name) in map(fold, names):
            raise Unreadable(
                f"Row {row.number} calls its horse {excerpt(name)}. "
                f"Each name has a letter in it, is {LONGEST_NAME} characters at most, and differs from the others."
            )
        names.append(name)
    return names


def _moves(row: Row, horse: int, first: int) -> Moves:
    where, moves = f"Row {row.number} (horse {horse})", list[int]()
    for round in range(1, ROUNDS + 1):
        cell = row.cell(first + round - 1)
        move = _whole(cell)
        if not cell.strip(_DASHES):
            if sum(moves) < TRACK:
                raise Unreadable(
                    f"{where} has no move for round {round}, but is only on space {sum(moves)} of {TRACK}. "
                    "Write 0 for a horse that stands still."
                )
        elif move is None or move > LONGEST_MOVE:
            raise Unreadable(
                f"{where} has {excerpt(cell)} for round {round}. "
                f"A cell holds the spaces moved in that round: 0 to {LONGEST_MOVE}."
            )
        else:
            moves.append(move)
    if any(cell.strip(_DASHES) for cell in row.cells[first + ROUNDS :]):
        raise Unreadable(f"{where} has more than {ROUNDS} rounds. Any other column needs a heading.")
    return pulled_up(moves)


def _check(race: Race, rows: Sequence[int]) -> None:
    if race.decided_in is None:
        second = race.order[1]
        raise Illegal(
            f"At least two horses must reach space {TRACK}. "
            f"The second best, in row {rows[second - 1]} (horse {second}), reaches {sum(race.moves[second - 1])}."
        )
    for one, other in combinations(HORSES, 2):
        if (tie := merit(race.moves[one - 1])) == merit(race.moves[other - 1]):
            how = f"finish in round {tie[0]}" if tie[0] <= ROUNDS else "end"
            raise Illegal(
                f"Rows {rows[one - 1]} and {rows[other - 1]} (horses {one} and {other}) tie: "
                f"both {how} on space {-tie[1]}. A race has no ties."
            )
