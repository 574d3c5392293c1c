"""A computer player. It runs in a copy of the script of its own, where `play` never does."""

import itertools
import json

from _fields import _fits
from _table import M, _for
from host import exchange

_MOST_MOVES = 1000


def _mind(seat, ways):
    """All that a seat's computer gets besides its fields, as Python, which keeps tuples and numbers as keys."""
    layouts = [[part and (part.many, _unlike_labels(part)) for part in way[2]] for way in ways]
    return repr((_for(M.knows[0], seat), [offer for block in M.blocks for offer in block.made_to(seat)], layouts))


def _unlike_labels(part):
    return {label: one for label, one in (part.options or {}).items() if isinstance(one, (int, float, tuple))}


def _open_slots(way):
    return [slot for slot in way["slots"] if slot["kind"] != "word"]


def _fillings(slot, many, options):
    numbers = range(slot["low"], slot["high"] + 1, slot["step"])[:_MOST_MOVES] if slot["kind"] == "number" else []
    values = [options.get(label, label) for label in slot["labels"]] or list(numbers)
    if not many:
        return list(dict.fromkeys(values))
    found = []
    for size in range(slot["least"], slot["most"] + 1):
        lists = itertools.product(values, repeat=size) if slot["repeats"] else itertools.combinations(values, size)
        found += itertools.islice(lists, _MOST_MOVES - len(found))
    return [list(one) for one in dict.fromkeys(found)]


def _answers(ways, layouts):
    found = []
    for way, layout in zip(ways, layouts):
        slots = _open_slots(way)
        parts = [_fillings(slots.pop(0), *part) if part else [None] for part in layout]
        for values in itertools.islice(itertools.product(*parts), _MOST_MOVES - len(found)):
            found.append(tuple([way["slots"][0]["name"], *values]) if way["pattern"] else values[0])
    return found


def _typed(ways, move):
    """A move in the form that a script gets it, as a person would type it."""
    for way in ways:
        if way["pattern"] and not (isinstance(move, tuple) and move[0] == way["slots"][0]["name"]):
            continue
        given = [part for part in move[1:] if part is not None] if way["pattern"] else [move]
        slots, values = _open_slots(way), [part if isinstance(part, list) else [part] for part in given]
        values = [[str(one) for one in own] if slot["labels"] else own for slot, own in zip(slots, values)]
        if len(given) == len(slots) and all([_fits(slot, own) for slot, own in zip(slots, values)]):
            words = [slot["labels"] if slot["kind"] == "word" else values.pop(0) for slot in way["slots"]]
            return " ".join([str(word) for own in words for word in own]) or "nothing"
    raise ValueError(f"computer() returned {move!r}, which is not a move that is open to it")


class Me:
    def __init__(self, asked, known, offered):
        self.player, self.level, self.phase = asked["player"], asked["level"], asked["phase"]
        self.seconds, self.garnets, self.acted = asked["seconds"], asked["garnets"], asked["acted"]
        self.knows, self.offers = known, offered


class after:
    def __init__(self, seconds, move):
        self.seconds, self.move = seconds, move


def _think(computer, evaluate):
    asked = json.loads(exchange(""))
    M.luck, (known, offered, layouts) = asked["luck"], evaluate(asked["mind"])
    chosen = computer(Me(asked, known, offered), [] if asked["held"] else _answers(asked["ways"], layouts))
    at, move = (chosen.seconds, chosen.move) if isinstance(chosen, after) else (0, chosen)
    exchange(json.dumps(None if move is None else {"text": _typed(asked["ways"] + asked["actions"], move), "at": at}))
