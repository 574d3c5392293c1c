"""Puzzle files: `horses: N`, `names: …`, one clue a line and, for a puzzle in a host's own words, `finish: …`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engines.core import Dice, Illegal, Refusal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold
from engines.core.parts.clues import Clue, Lineup, parse_clue, solve
from engines.core.parts.clues.lineup import LARGEST_FIELD
from engines.core.text import sheets
from engines.endless_horse_race.generator import make_decoys
from engines.endless_horse_race.model import SMALLEST_FIELD, Puzzle
from engines.endless_horse_race.notation import own_words, parse_horse

MOST_CLUES = 100
LONGEST_NAME = 32
_LONGEST_LINE = 2000
_QUOTES = '"“”'
_HEADINGS = {"horses": "horses", "names": "names"} | dict.fromkeys(("finish", "finishing order", "solution"), "finish")
_HEADING = re.compile(rf"[\"“]?((?a:{'|'.join(_HEADINGS)}))[\"”\s]*[:：=,;|\t][\"“”\s,;|]*(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"#(?!\d)|sep=.?$|clues?:?$", re.IGNORECASE)
_EMPTY_CELL = re.compile(r'(?<![^,;|\t])(""|“”)(?![^,;|\t])')
_BULLET = re.compile(r"\A(?:[-*•]|\d{1,3}[.)])\s+")


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class PuzzleFile:
    lineup: Lineup
    lines: list[Line]
    finish: tuple[int, ...] | None
    unused: tuple[str, ...]

    def clues(self) -> list[Clue]:
        if self.finish:
            raise Unreadable("With a `finish:` line the clues are in their writer's own words, and cannot be solved.")
        clues = []
        for line in self.lines:
            with _pointing_at(line):
                clues.append(parse_clue(line.text, self.lineup))
        return clues


def format_puzzle(puzzle: Puzzle) -> str:
    return "\n".join([f"horses: {len(puzzle.names)}", f"names: {', '.join(puzzle.names)}", *puzzle.clues]) + "\n"


def read_file(text: str) -> PuzzleFile:
    headings: dict[str, Line] = {}
    above: list[Line] = []
    clues: list[Line] = []
    for line in _lines(text):
        if heading := _HEADING.fullmatch(line.text):
            name = _HEADINGS[heading[1].lower()]
            if name in headings:
                raise Unreadable(f"Line {line.number}: a second `{name}:` line. A file holds one puzzle.")
            headings[name] = Line(line.number, heading[2].strip(_QUOTES))
        else:
            (clues if headings else above).append(line)
    lineup = _read_lineup(headings.get("horses"), headings.get("names"))
    clues[:0] = [line for line in above if _is_clue(line, lineup)]
    if len(clues) > MOST_CLUES:
        raise Illegal(f"This file has {len(clues):,} clues, and a puzzle may have {MOST_CLUES}.")
    used = {line.number for line in (*headings.values(), *clues)}
    unused = sheets.unused("Line", (line for line in enumerate(sheets.lines(text), 1) if line[0] not in used))
    finish = _read_finish(headings["finish"], lineup) if "finish" in headings else None
    return PuzzleFile(lineup, clues, finish, unused)


def read_puzzle(text: str) -> Puzzle:
    """A host's upload, which must be playable."""
    file = read_file(text)
    if not file.lines:
        raise Illegal("This file has no clues. Put one on each line, below `horses:` and `names:`.")
    dice = Dice(ascii([line.text for line in file.lines]), "upload")
    lineup = file.lineup if file.lineup.names else Lineup.draw(file.lineup.size, dice)
    if file.finish:
        written = []
        for line in file.lines:
            with _pointing_at(line):
                written.append(own_words(line.text))
        return Puzzle(names=lineup.names, order=file.finish, clues=tuple(written), own_words=True, unused=file.unused)
    try:
        clues = file.clues()
    except Unreadable as refusal:
        raise Unreadable(f"{refusal} For clues in your own words, add a line `finish:` with the order.") from None
    orders = solve(clues, lineup.size)
    if not orders:
        raise Illegal("This puzzle has no solution: no order fits all of its clues.")
    if len(orders) > 1:
        one, other = (", ".join(map(str, order)) for order in orders)
        raise Illegal(f"This puzzle has several solutions. From first to last, both `{one}` and `{other}` fit.")
    decoys = make_decoys(lineup, "normal", dice)
    return Puzzle(names=lineup.names, order=orders[0], clues=tuple(map(str, clues)), decoys=decoys, unused=file.unused)


def _lines(text: str) -> Iterator[Line]:
    """Without what a spreadsheet or a list adds: empty cells, quotes around a cell, and bullets."""
    for number, raw in enumerate(sheets.lines(text), 1):
        if len(raw) > _LONGEST_LINE:
            raise Unreadable(f"Line {number} is too long, at {len(raw):,} characters.")
        line = _EMPTY_CELL.sub("", raw).strip().strip(",;|\t ")
        if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', line) or re.fullmatch("“([^“”]*)”", line):
            line = quoted[1].replace('""', '"').strip()
        if line.strip('",;|- \t') and not _COMMENT.match(line):
            yield Line(number, _BULLET.sub("", line))


@contextmanager
def _pointing_at(line: Line) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"Line {line.number}: {refusal}") from None


def _is_clue(line: Line, lineup: Lineup) -> bool:
    """Anything else above the first heading is a title."""
    if line.number > MOST_CLUES:
        raise Unreadable("A puzzle file begins with a line such as `horses: 12`.")
    try:
        parse_clue(line.text, lineup)
    except Refusal:
        return False
    return True


def _items(line: Line) -> list[str]:
    return [
        item for cell in re.split(r"[,，、;|\t>]", line.text) if (item := " ".join(cell.strip(f" {_QUOTES}").split()))
    ]


def _read_lineup(horses: Line | None, named: Line | None) -> Lineup:
    line = horses or named
    if line is None:
        raise Unreadable("A puzzle file begins with a line such as `horses: 12`.")
    names = tuple(_items(named)) if named else ()
    with _pointing_at(line):
        if horses and not re.fullmatch(r"\d{1,6}(\.0+)?", horses.text):
            raise Unreadable(f"{excerpt(horses.text)} is not a number of horses.")
        size = int(horses.text.partition(".")[0]) if horses else len(names)
        if not SMALLEST_FIELD <= size <= LARGEST_FIELD:
            raise Illegal(f"A race has {SMALLEST_FIELD} to {LARGEST_FIELD} horses, not {size}.")
    if named:
        with _pointing_at(named):
            _check_names(names, size)
    return Lineup(size, names)


def _check_names(names: tuple[str, ...], size: int) -> None:
    if len(names) != size:
        raise Illegal(f"{size} horses need {size} names with commas between, not {len(names)}.")
    for index, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise Illegal(f"{excerpt(name)} is longer than the {LONGEST_NAME} characters that a name may have.")
        if not any(character.isalpha() for character in name):
            raise Illegal(f"{excerpt(name)} has no letters, and a name needs some.")
        if fold(name) in map(fold, names[:index]):
            raise Illegal(f"Two horses are called {excerpt(name)}.")


def _read_finish(line: Line, lineup: Lineup) -> tuple[int, ...]:
    with _pointing_at(line):
        if not lineup.names:
            raise Illegal("A puzzle in your own words needs a `names:` line too.")
        items = re.findall(r"\d+", line.text) if re.fullmatch(r"[\d\s,;]+", line.text) else _items(line)
        order = tuple(parse_horse(item, lineup.names) for item in items)
        missing = [horse for horse in lineup.horses if horse not in order]
        if missing or len(order) != lineup.size:
            fault = f"horse {missing[0]} is missing" if missing else f"it has {len(order)} entries"
            raise Illegal(f"`finish:` lists each of the {lineup.size} horses once, from first to last, but {fault}.")
        return order
