"""The card table as a file: a header, and then one row a set."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from engines.core import Illegal, Refusal, Unreadable
from engines.core.errors import excerpt
from engines.core.text.sheets import cells, lines, unused
from engines.open_pass.cards import COLOURS, DECK, OPERATORS, CardSet, CardTable
from engines.open_pass.notation import read_face, tidy

HEADER = ("set", "garnets", "back", "numbers", "plus", "minus", "times", "divide")
MOST_ON_SALE, LARGEST_SET, MOST_NUMBER_CARDS = 5, 30, 50
"""What a row of buttons, a picture and two menus can hold."""
_SYNONYMS = {"name": "set", "price": "garnets", "cost": "garnets", "colour": "back", "color": "back"}
_COLUMNS = (*HEADER[:4], *OPERATORS)


def format_table(table: CardTable) -> str:
    rows: list[Sequence[str]] = [HEADER]
    for listed in table.sets:
        faces = [card.face for card in listed.cards]
        numbers = " ".join(card.face for card in listed.cards if card.is_number)
        counts = (str(faces.count(operator)) for operator in OPERATORS)
        rows.append((listed.name, str(listed.price), listed.cards[0].colour, numbers, *counts))
    return "".join(",".join(row) + "\n" for row in rows)


def parse_table(text: str) -> CardTable:
    written = cells(lines(text)) or []
    rows = [[tidy(cell).strip("'") for cell in row] for row in written]
    start, header = _header(rows)
    sets: list[CardSet] = []
    for number, row in enumerate(rows[start + 1 :], start=start + 2):
        if _is_aside(row) or row == rows[start]:
            continue
        try:
            if any(row[len(header) :]):
                raise Unreadable("it has more cells than the header. Put spaces between a set's numbers.")
            sets.append(_read_set(dict(zip(header, row, strict=False))))
            if any(earlier.name == sets[-1].name for earlier in sets[:-1]):
                raise Illegal(f"there is already a set called {excerpt(sets[-1].name)}.")
        except Refusal as refusal:
            raise type(refusal)(f"Row {number}: {refusal}") from None
    asides = {at for at, row in enumerate(rows) if at < start or _is_aside(row)}
    read = set(map(header.index, _COLUMNS))
    table = [row for at, row in enumerate(written) if at not in asides]
    columns = enumerate(zip_longest(*table, fillvalue=""))
    return _checked(sets).but(
        unused=unused("Row", ((at + 1, ", ".join(written[at])) for at in sorted(asides)))
        + unused("Column", ((at + 1, ", ".join(column)) for at, column in columns if at not in read))
    )


def _header(rows: Sequence[Sequence[str]]) -> tuple[int, list[str]]:
    for index, row in enumerate(rows):
        header = [read_face(cell) or _SYNONYMS.get(cell, cell) for cell in row]
        if "numbers" in header:
            for column, word in zip(_COLUMNS, HEADER, strict=True):
                if header.count(column) != 1:
                    raise Unreadable(f"Row {index + 1}: the header needs exactly one `{word}` column.")
            return index, header
    raise Unreadable(f"A card table needs the header `{','.join(HEADER)}`, and then one row for each set.")


def _is_aside(row: Sequence[str]) -> bool:
    """A blank row, a rule under the header, or a note in one cell that holds no figure."""
    filled = [cell for cell in row if cell.strip("-:= ")]
    return not filled or (len(filled) == 1 and (filled[0][0] == "#" or not re.search("[0-9]", filled[0])))


def _read_set(row: Mapping[str, str]) -> CardSet:
    name, colour = row.get("set", ""), row.get("back", "")
    if not (name and colour):
        raise Unreadable(f"the `{'back' if name else 'set'}` cell is empty.")
    if not re.fullmatch(r"[^\W_]+([ -][^\W_]+)*", name) or len(name) > 20:
        raise Unreadable(f"a set's name is up to 20 letters, digits and spaces, so it cannot be {excerpt(name)}.")
    if colour not in COLOURS:
        raise Unreadable(f"{excerpt(colour)} is not a back. Choose from {', '.join(COLOURS)}.")
    numbers = [_whole(word, "a number card") for word in re.findall(r"[^\s,;]+", row.get("numbers", ""))]
    operators = [_whole(row.get(operator, ""), f"the count of {operator}") for operator in OPERATORS]
    size = len(numbers) + sum(operators)
    if not 1 <= size <= LARGEST_SET:
        raise Illegal(f"a set holds 1 to {LARGEST_SET} cards, and this has {size}.")
    return CardSet.of(name, _whole(row.get("garnets", ""), "the price"), colour, numbers, operators)


def _whole(cell: str, what: str) -> int:
    if not (found := re.fullmatch(r"\+?0*([0-9]{1,2})(?:[.,]0{1,2})?", cell)):
        raise Unreadable(f"{what} is a whole number from 0 to 99, not {excerpt(cell) if cell else 'an empty cell'}.")
    return int(found[1])


def _checked(sets: Sequence[CardSet]) -> CardTable:
    free = [listed for listed in sets if listed.price == 0]
    if len(free) != 1:
        raise Illegal(f"Exactly one set costs 0 garnets and is given to everyone. This table has {len(free)}.")
    table = CardTable(base=free[0], on_sale=tuple(listed for listed in sets if listed.price))
    if len(table.base.cards) < DECK:
        raise Illegal(f"The free set needs at least {DECK} cards to make a deck, and has {len(table.base.cards)}.")
    if not 1 <= len(table.on_sale) <= MOST_ON_SALE:
        raise Illegal(f"The shop sells 1 to {MOST_ON_SALE} sets, and this table has {len(table.on_sale)}.")
    if (kinds := len({card for card in table.cards if card.is_number})) > MOST_NUMBER_CARDS:
        raise Illegal(f"At most {MOST_NUMBER_CARDS} number cards may differ in face or back, and here {kinds} do.")
    return table
