"""Checked moves: the ways in which a round's fields can be filled, and what stands for somebody who sends nothing."""

import re
from collections.abc import Sequence

from engines.core import Illegal
from engines.core.parts.fields import Filled, Slot, Value, Way, token
from engines.core.text.english import plural
from engines.custom.plan import LONGEST_TEXT, Seats, SideAction, TypedField, Words

_NOTE = Slot(kind="text", name="note", high=LONGEST_TEXT, least=0)
"""Goes with the files, in a round that asks for nothing else."""


def _slot(field: TypedField, players: Seats, seat: int) -> Slot:
    slot = Slot(kind="choice", name=field.name, least=field.least, most=field.most, repeats=field.repeats)
    if field.kind in ("number", "text"):
        return slot.but(kind=field.kind, low=field.low, high=field.high)
    if field.kind == "choice":
        return slot.but(labels=field.labels)
    others = tuple(token(other) for other in players if other != seat or field.kind == "player")
    return slot.but(labels=others, least=min(field.least, len(others)))


def _slots(fields: Sequence[TypedField], players: Seats, seat: int) -> list[Slot]:
    """Text comes last, since it takes all that is left."""
    slots = (_slot(field, players, seat) for field in fields if field.kind != "file")
    return sorted(slots, key=lambda slot: slot.kind == "text")


def ways(fields: Sequence[TypedField], players: Seats, seat: int) -> tuple[Way, ...]:
    return (Way(pattern="", slots=tuple(_slots(fields, players, seat)) or (_NOTE,)),) if fields else ()


def action_way(action: SideAction, players: Seats, seat: int) -> Way:
    word = Slot(kind="word", name=action.name, labels=(action.name,))
    return Way(pattern=action.name, slots=(word, *_slots(action.fields, players, seat)))


def _checked(values: Sequence[tuple[str, tuple[Value, ...]]]) -> Words:
    return Words(text=" ".join(str(value) for _, given in values for value in given), values=tuple(values))


def as_words(way: Way, move: Filled) -> Words:
    return _checked([*zip((slot.name for slot in way.slots if slot.kind != "word"), move.values, strict=True)])


def default(fields: Sequence[TypedField]) -> Words | None:
    def given(field: TypedField) -> tuple[Value, ...]:
        parts = re.split(r"\s*,\s*" if field.kind != "number" else r"[\s,]+", field.default, maxsplit=field.most - 1)
        parts = parts if field.most > 1 else [field.default]
        return tuple(int(part) if re.fullmatch(r"-?[1-9][0-9]{0,12}|0", part) else part for part in parts if part)

    return _checked([(field.name, given(field)) for field in fields]) if any(map(given, fields)) else None


def require_fitting(fields: Sequence[TypedField], words: Words) -> None:
    """Refuses what the parser cannot judge: the number of files."""
    wanted, count = next((field for field in fields if field.kind == "file"), None), len(words.files)
    if wanted is None and count:
        raise Illegal("This round takes no files, so that did not count.")
    if wanted and not wanted.least <= count <= wanted.most:
        span = f"{wanted.least} to " * (wanted.least < wanted.most) + plural(wanted.most, "file")
        raise Illegal(f"This round takes {span} as the {wanted.name}, and that has {count}.")
