"""The table that a host downloads: what was sent, where each player stands, and empty columns for the results."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engines.core import Illegal
from engines.core.nouns import Told
from engines.core.parts.fields import TOKEN, Value
from engines.core.text.sheets import as_text
from engines.custom import model
from engines.custom.plan import GARNETS, Amount, Words
from engines.custom.sheet import MESSAGE, PLAYER, ROOM, TEAM, Names
from engines.custom.state import View

Column = Mapping[int, Value | Amount]


@dataclass
class Collected:
    """A sealed round, with the side actions that were taken since the one before it closed."""

    number: int = 0
    answers: dict[int, model.Received] = field(default_factory=dict)
    actions: list[model.Acted] = field(default_factory=list)
    closed: model.RoundClosed | None = None


def collect(events: Iterable[Told]) -> list[Collected]:
    """A match's sealed rounds. The last has not closed, and may not have opened."""
    rounds = [Collected()]
    for told in events:
        latest, seats = rounds[-1], told.to if isinstance(told.to, tuple) else ()
        match told.event:
            case model.Received() as received:
                latest.number, latest.answers[seats[0]] = received.round, received
            case model.Withdrawn():
                del latest.answers[seats[0]]
            case model.Resigned(seat=seat):
                latest.answers.pop(seat, None)
            case model.Acted() as acted if seats:
                latest.actions.append(acted)
            case model.RoundClosed() as closed:
                latest.number, latest.closed = closed.round, closed
                rounds.append(Collected())
    return rounds


def choose(rounds: Sequence[Collected], which: int | str) -> Sequence[Collected]:
    """One round by its number, `all`, or by default the last that has closed."""
    if not isinstance(which, int):
        return rounds if which == "all" else rounds[-2:-1] or rounds
    if found := [each for each in rounds if each.number == which]:
        return found
    raise Illegal(f"Round {which} has no sealed submissions.")


def _spread(words: Words) -> Iterable[tuple[str, int, Value]]:
    """Each value of an answer, with its field and its place there."""
    for name, values in words.values or [("answer", (words.text,))]:
        yield from ((name, place, value) for place, value in enumerate(values))
    yield from (("file", place, file.name) for place, file in enumerate(words.files))


def _columns(round: Collected) -> dict[str, Column]:
    lead = f"Round {round.number}" if round.number else "Since then"
    fields = round.closed.fields if round.closed else ()
    widths = {("file" if each.kind == "file" else each.name): each.most for each in fields}
    cells: dict[tuple[str, int], dict[int, Value]] = {}
    for seat, received in round.answers.items():
        for name, place, value in _spread(received.words):
            cells.setdefault((name, place), {})[seat] = value
            widths[name] = max(widths.get(name, 0), place + 1)
    columns: dict[str, Column] = {
        f"{lead}: {name}{f' {place + 1}' * (width > 1)}": cells.get((name, place), {})
        for name, width in widths.items()
        for place in range(width)
    }
    if round.number:
        sent = {seat: "default" if received.by_default else "sent" for seat, received in round.answers.items()}
        columns[lead] = dict.fromkeys(round.closed.missing if round.closed else (), "missing") | sent
    for name in dict.fromkeys(acted.name for acted in round.actions):
        taken: dict[int, list[str]] = {}
        for acted in (acted for acted in round.actions if acted.name == name):
            taken.setdefault(acted.seat, []).append(acted.words.text or "yes")
        columns[f"{lead}: {name} (side action)"] = {seat: "\n".join(uses) for seat, uses in taken.items()}
    return columns


def write_table(rounds: Sequence[Collected], view: View, garnets: Mapping[int, int], names: Names) -> str:
    """The table as CSV, from the host's view."""
    labels = [names.label(seat) for seat in range(len(names.seats))]
    columns: dict[str, Column] = {PLAYER: dict(enumerate(labels))}
    for round in rounds:
        columns |= _columns(round)
    columns |= {f"{figure.name} now": figure.values for figure in view.figures}
    columns |= {f"{GARNETS} now": {seat: garnets.get(seat, 0) for seat in range(view.players)}}
    columns |= {f"{TEAM} now": view.teams, f"{ROOM} now": view.rooms}
    changes = (f"{name} change" for name in (*(figure.name for figure in view.figures), GARNETS))
    columns |= {heading: {} for heading in (MESSAGE, *changes, TEAM, ROOM)}

    def cell(value: Value | Amount) -> Value | Amount:
        if not isinstance(value, str):
            return value
        return as_text(TOKEN.sub(lambda found: dict(enumerate(labels)).get(int(found[1]), found[0]), value))

    writer = csv.writer(text := io.StringIO())
    writer.writerow(columns)
    writer.writerows([cell(column.get(seat, "")) for column in columns.values()] for seat in range(len(labels)))
    return text.getvalue()
