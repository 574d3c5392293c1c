"""Reads a host's results table: a row for a player, a team or everyone, and a column for each thing that changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from engines.core import Illegal, Refusal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold
from engines.core.text import sheets
from engines.core.text.english import listing
from engines.core.text.typed import normalised, require_whole
from engines.custom.model import Change, Row
from engines.custom.plan import GARNETS, LONGEST_TEXT, Amount, Seats, rounded

PLAYER, USERNAME, MESSAGE, TEAM, ROOM = "Player", "Username", "Message", "Team", "Room"
_HEADINGS = {
    PLAYER: ("player", "players", "name", "player name", "who"),
    USERNAME: ("username", "handle", "discord", "discord name"),
    MESSAGE: ("message", "messages", "private message", "private", "dm", "tell"),
    TEAM: ("team", "new team"),
    ROOM: ("room", "new room", "chat"),
}
_EVERYONE = ("everyone", "everybody", "all", "public")
_SUMS = ("total", "totals", "sum", "average")
_NOWHERE = ("-", "none", "nobody", "no")
_BROKEN = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|SPILL!|CALC!)|Err:\d+|#{4,}")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LARGEST = 10**9


@dataclass(frozen=True)
class Names:
    """What each seat may be called, the most readable name first and its mention last. Nothing is guessed."""

    seats: Sequence[Sequence[str]]

    @cached_property
    def _folded(self) -> list[set[str]]:
        return [{*map(fold, names)} for names in self.seats]

    def fitting(self, text: str) -> list[int]:
        mentioned = [seat for seat, names in enumerate(self.seats) if text.replace("<@!", "<@") == names[-1]]
        return mentioned or [seat for seat, names in enumerate(self._folded) if fold(text) in names]

    def label(self, seat: int) -> str:
        """A name that fits this seat alone, and that a spreadsheet will leave as it is."""
        fine = (
            name
            for name in self.seats[seat]
            if self.fitting(name) == [seat] and _group(name) is None and sheets.is_inert(name)
        )
        return next(fine, self.seats[seat][-1])


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    public: str
    unused: tuple[str, ...]


@dataclass(frozen=True)
class _Column:
    use: str
    """One of the headings, or the name of a figure."""
    absolute: bool = False


def _columns(figures: Sequence[str]) -> dict[str, _Column]:
    known: dict[str, _Column] = {}
    for name in figures:
        known |= {fold(form): _Column(name, True) for form in (f"{name} total", f"total {name}", f"new {name}")}
    for name in (*figures, GARNETS):
        known |= {fold(form): _Column(name) for form in (f"{name} change", f"change in {name}", name.rstrip("s"))}
    known |= {fold(word): _Column(use) for use, words in _HEADINGS.items() for word in words}
    return known | {fold(name): _Column(name) for name in (*figures, GARNETS)}


def _group(name: str) -> Seats | str | None:
    """The team that a row is for, or no seats if it is for everyone."""
    team = re.fullmatch(r"(?i)team\s+(.+)", name)
    return team[1] if team else () if fold(name) in _EVERYONE else None


def _whose(name: str, username: str, names: Names) -> Seats | str:
    seats, group = names.fitting(name or username), _group(name)
    if name and username:
        if not (seats := [seat for seat in seats if seat in names.fitting(username)]):
            raise Unreadable(f"no player is both {excerpt(name)} and {excerpt(username)}")
    elif group is not None and not seats:
        return group
    if not (name or username):
        raise Unreadable("it is empty, and the row is not")
    if not seats:
        raise Unreadable(f"there is no player called {excerpt(name or username)}")
    if len(seats) > 1 or (group is not None and not username):
        either = [*(excerpt(names.label(seat), 80) for seat in seats), *["the whole group"] * (group is not None)]
        raise Unreadable(f"{excerpt(name or username)} could be {listing(either, 'or')}")
    return (seats[0],)


def _amount(text: str, decimal_mark: str) -> Amount:
    """Reads a number. `decimal_mark` is the one that the rest of the table uses, if that is clear."""
    typed = re.sub(r"[\s'’]", "", normalised(text)).replace("−", "-").replace("–", "-")
    found = re.fullmatch(r"([+-]?)([\d.,]*\d(?:[eE][+-]\d\d?)?)", re.sub(r"^\((.+)\)$", r"-\1", typed))
    sign, digits = (found[1], found[2]) if found else ("", "")
    if _EITHER.fullmatch(digits) and not decimal_mark:
        raise Unreadable(f"{excerpt(text)} could be a decimal or thousands. Leave out the mark, or add a 0 at the end")
    for mark, other in sorted([(".", ","), (",", ".")], key=lambda pair: pair[0] != decimal_mark):
        if (
            re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}(\{other}\d{{3}})+)(\{mark}\d+)?([eE][+-]\d+)?", digits)
            and digits[:1] != "e"
        ):
            number = Decimal(sign + digits.replace(other, "").replace(mark, ".")) if digits else None
            if number is not None and abs(number) <= _LARGEST:
                return rounded(float(number))
    raise Unreadable(f"{excerpt(text)} is not a number up to {_LARGEST:,}, such as `3`, `-2` or `1.5`")


def _decimal_mark(numbers: Sequence[str], separator: str) -> str:
    clear = (number for number in numbers if not _EITHER.fullmatch(number.lstrip("+-−")))
    marks = {found[1] for number in clear if (found := re.fullmatch(r"[+−-]?\d*([.,])\d+", number))}
    dotted = separator != ";" and not any("," in number for number in numbers)
    return marks.pop() if len(marks) == 1 else "." * dotted


def _cell(row: Row, column: _Column, text: str, decimal_mark: str) -> Row:
    """The row with one more of its cells."""
    if _BROKEN.fullmatch(text):
        raise Unreadable(f"the spreadsheet has the error {excerpt(text)} there")
    if column.use == MESSAGE:
        if len(text) > LONGEST_TEXT:
            raise Unreadable(f"that is {len(text):,} characters, and the most is {LONGEST_TEXT:,}")
        return row.but(message=text)
    if column.use in (TEAM, ROOM):
        if len(text) > 30 or "\n" in text or not isinstance(row.to, tuple):
            raise Unreadable("a player's row can name one, of up to 30 characters")
        name = "" if text.lower() in _NOWHERE else re.sub(rf"(?i)^{column.use}\s+", "", text)
        return row.but(**{column.use.lower(): name})
    amount = 0 if text == "-" and not column.absolute else _amount(text, decimal_mark)
    if column.use == GARNETS and isinstance(amount, float):
        raise Unreadable(f"garnets come in whole numbers, not {excerpt(text)}")
    change = Change(seats=(), amount=amount, absolute=column.absolute)
    return row.but(changes=(*row.changes, (column.use, change))) if amount or column.absolute else row


def _used_columns(cells: Sequence[str], known: Mapping[str, _Column]) -> dict[int, _Column]:
    """What each column is for, if this is the row of headings."""
    used = {place: known[fold(cell)] for place, cell in enumerate(cells) if fold(cell) in known}
    return used if {PLAYER, USERNAME} & {column.use for column in used.values()} else {}


def read_table(text: str, names: Names, figures: Sequence[str], out: Seats = ()) -> Table:
    """The rows of players who are `out` are passed over."""
    require_whole(text)
    known = _columns(figures)
    wanted = f"{MESSAGE}, {', '.join(f'{name} change' for name in (*figures, GARNETS))}, {TEAM} or {ROOM}"
    if not (headed := sheets.headed(text, lambda cells: len(_used_columns(cells, known)))):
        raise Unreadable(f"No row has the headings. The table needs a column {PLAYER}, and any of {wanted}.")
    separator, top, grid = headed
    heads, used = grid[top], _used_columns(grid[top], known)
    places = {column.use: place for place, column in used.items()}

    def at(number: int, place: int) -> str:
        return f"Row {number}, column {sheets.letter(place)} ({excerpt(heads[place])})"

    for place, column in used.items():
        if places[column.use] != place:
            raise Unreadable(f"{at(top + 1, place)}: column {sheets.letter(places[column.use])} is for that too.")
    filled = {place: column for place, column in used.items() if column.use not in (PLAYER, USERNAME)}
    numeric = [place for place, column in filled.items() if column.use not in _HEADINGS]
    mark = _decimal_mark([cell for cells in grid[top + 1 :] for p, cell in enumerate(cells) if p in numeric], separator)
    skipped = [(number, " ".join(cells)) for number, cells in enumerate(grid[:top], start=1)]
    rows: dict[Seats | str, Row] = {}
    for number, cells in enumerate(grid[top + 1 :], start=top + 2):
        given = {place: cell for place, cell in enumerate(cells) if cell}
        name, username = (given.get(places.get(use, -1), "") for use in (PLAYER, USERNAME))
        if cells == heads or not re.search(r"[^-: ]", "".join(cells)):
            continue
        if not names.fitting(name or username) and (fold(name) in _SUMS or not given.keys() & filled):
            skipped.append((number, " ".join(cells)))
            continue
        if max(given) >= len(heads):
            raise Unreadable(
                f"Row {number}, column {sheets.letter(max(given))}: it has no heading. "
                "If a message has the separator in it, put quotation marks round the message."
            )
        if not given.keys() & filled:
            continue
        place = places.get(PLAYER, places.get(USERNAME, 0))
        try:
            row = Row(number=number, to=_whose(name, username, names))
            if earlier := rows.get(key := fold(row.to) if isinstance(row.to, str) else row.to):
                raise Unreadable(f"{excerpt(name or username)} is in row {earlier.number} too")
            for place in sorted(given.keys() & filled):
                row = _cell(row, filled[place], given[place], mark)
        except Refusal as refusal:
            raise Unreadable(f"{at(number, place)}: {str(refusal).rstrip('.')}.") from None
        if row.to in [(seat,) for seat in out]:
            skipped.append((number, f"{name or username} is out of the match"))
        else:
            rows[key] = row
    passed = [
        f"Column {sheets.letter(place)}: {excerpt(head)}"
        for place, head in enumerate(heads)
        if place not in used and not re.fullmatch(r"(Round \d+|Since then)(: .+)?|.+ now", head)
        if any(cell for cells in grid[top + 1 :] for cell in cells[place : place + 1])
    ]
    public = rows[()].message if () in rows else ""
    kept = (row.but(message="") if row.to == () else row for row in rows.values())
    table = Table(
        tuple(row for row in kept if row != Row(number=row.number, to=row.to)),
        public,
        (*passed, *sheets.unused("Row", skipped)),
    )
    if not (table.rows or public):
        raise Illegal(f"That table has nothing in {wanted}." + "".join(f"\n- Not used: {part}" for part in passed[:9]))
    return table
