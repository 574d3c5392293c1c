"""What a script imports. This runs inside the sandbox, so nothing that it reports is trusted. Types are in the stub.

A match begun under this vocabulary must go on saying the same under every later release.
"""

import asyncio
import itertools
import json
import math

from host import exchange, idle, park, pulse, refused, rolls, root

HOST, Player = "host", str


class _Match:
    def __init__(self, begin):
        self.seats, self.settings, self.live = dict(begin["seats"]), begin["settings"], begin["pace"] == "live"
        self.trap, self.step, self.purses = begin.get("trap"), begin, dict(begin["garnets"])
        self.out, self.asks, self.blocks, self.gone, self.woken, self.named = [], [], [], [], [], []
        self.figures, self.gains, self.counts, self.rooms = {}, {}, {}, {}
        self.marks = self.rolls = self.spins = 0
        self.result = self.view = self.knows = self.farewell = self.luck = None
        self.looking = self.rechecking = False


M = _Match(json.loads(root()))


def _mark():
    """Numbers a call. Dealer finds its line by playing the match again with a trap on that number."""
    if M.looking:
        raise RuntimeError("a view or a field may only look: it cannot say, pay, roll or ask")
    M.marks += 1
    if M.marks == M.trap:
        raise RuntimeError("trap")
    return M.marks


def _spin(condition):
    M.spins += 1
    if M.spins % 200 == 0:
        try:  # noqa: SIM105
            pulse()
        except NotImplementedError:
            pass  # Monty cannot call out from within a sort's key.
    return condition


class _Spinning:
    def __init__(self, items):
        self.items = iter(items)

    def __iter__(self):
        return self

    def __next__(self):
        return _spin(next(self.items))


def _over(items):
    long = len(items) > 10_000 if isinstance(items, range) else type(items).__name__.endswith(("count", "cycle"))
    return _Spinning(items) if long else _spin(items)


def _for(thing, player):
    if type(thing) is not type(_for):
        return thing
    was, M.looking = M.looking, True
    value = thing(player)
    M.looking = was
    return value


def _bare(words):
    """Words that Dealer repeats in sentences of its own, where no name is put in and nothing is escaped."""
    if "⟦" in str(words):
        raise ValueError("a phase's name and a payment's reason cannot name a player. Dealer says who is asked")
    return " ".join("".join([" " if sign in "*_~`|<>[]@#\\/" else sign for sign in str(words)]).split())


def _seats(who):
    who = [who] if isinstance(who, str) else list(who)
    for one in who:
        if one != HOST and one not in M.seats:
            raise ValueError(f"{one!r} is not at this table")
    return who


# Fields


class _Field:
    def __init__(self, slot=None, options=None, many=False, pattern="", parts=()):
        self.slot, self.options, self.many, self.pattern, self.parts = slot, options, many, pattern, parts


Field = list
"""Scripts name it only in annotations."""


def Number(name, low, high, step=1):
    return _Field({"kind": "number", "name": name, "low": low, "high": high, "step": step})


def Choice(name, options):
    options, by_label = list(options), {}
    for option in options:
        if by_label.setdefault(str(option), option) != option or not 0 < len(str(option)) <= 40:
            raise ValueError(f"each option needs a label of its own, of 1 to 40 characters, unlike {str(option)!r}")
    return _Field({"kind": "choice", "name": name, "labels": [str(option) for option in options]}, by_label)


def Text(name, longest=200):
    return _Field({"kind": "text", "name": name, "high": longest})


def Time(name):
    return _Field({"kind": "time", "name": name})


def Many(field, least, most, repeats=False):
    if field.parts or field.many or field.pattern or field.slot["kind"] == "text":
        raise ValueError("Many takes a Number or a Choice")
    slot = {**field.slot, "least": least, "most": max(1, most), "repeats": repeats}
    return _Field(slot, field.options, True)


def Move(pattern, *parts):
    words = pattern.replace("[", " ").replace("]", " ").split()
    if not words or not words[0].isalpha() or words.count("{}") != len(parts) or pattern.count("[") > 1:
        raise ValueError("a Move begins with a word, has a {} for each part, and has at most one [optional piece]")
    filling, last = list(parts), None
    for word in words:
        part = filling.pop(0) if word == "{}" else None
        if part and part.pattern:
            raise ValueError("a Move cannot be a part of another")
        if last and (last.slot["kind"] == "text" or (part and last.slot.get("least", 1) != last.slot.get("most", 1))):
            raise ValueError("Text must come last, and a list of no fixed length must be followed by a word")
        last = part
    return _Field(pattern=" ".join(pattern.split()), parts=parts)


def _possible(slot):
    count = len(slot.get("labels", "x"))
    if slot["kind"] == "number":
        count = max(0, (slot["high"] - slot["low"]) // slot["step"] + 1)
    return slot.get("least", 1) <= (30 if count and slot.get("repeats") else count)


def _ways(field):
    """Each way to answer, as its pattern, its slots, its parts (None for one that is left out) and its first word."""
    if field is None:
        return []
    if not isinstance(field, _Field):
        return [way for one in field for way in _ways(one)]
    if not field.pattern:
        return [("", [field.slot], [field], None)] if _possible(field.slot) else []
    ways = []
    for whole in [True, False] if "[" in field.pattern else [True]:
        words, slots, parts, within = [], [], [], False
        for word in field.pattern.replace("[", " [ ").replace("]", " ] ").split():
            if word in ("[", "]"):
                within = word == "["
                continue
            part = field.parts[len(parts)] if word == "{}" else None
            if part:
                parts.append(part if whole or not within else None)
            if whole or not within:
                words.append(word)
                slots.append(part.slot if part else {"kind": "word", "name": word, "labels": [word]})
        if all([_possible(slot) for slot in slots]):
            ways.append((" ".join(words), slots, parts, words[0]))
    return ways


def _fits(slot, values):
    if not slot.get("least", 1) <= len(values) <= slot.get("most", 1):
        return False
    for value in values:
        if slot["kind"] == "choice":
            stock = slot["labels"].count(value)
        elif slot["kind"] == "number":
            stock = int(isinstance(value, int) and value in range(slot["low"], slot["high"] + 1, slot["step"]))
        else:
            stock = int(isinstance(value, str) and len(value) <= slot["high"])
        if not stock or (values.count(value) > stock and not slot.get("repeats")):
            return False
    return True


def _value(ways, move):
    """A list that holds what the script is given for a move, or an empty one if the move does not fit."""
    for pattern, _, parts, verb in ways:
        given, values = [part for part in parts if part], list(move["values"])
        if pattern != move["pattern"] or len(given) != len(values):
            continue
        if all([_fits(part.slot, own) for part, own in zip(given, values)]):
            found = []
            for part in parts:
                own = [part.options[one] if part.options else one for one in values.pop(0)] if part else [None]
                found.append(own if part and part.many else own[0])
            return [tuple([verb, *found]) if verb else found[0]]
    return []


def _reading(ways, move, hidden=()):
    words, values = [], list(move["values"])
    for slot in [way[1] for way in ways if way[0] == move["pattern"]][0]:
        own = slot["labels"] if slot["kind"] == "word" else values.pop(0)
        words += ["(hidden)"] if slot["name"] in hidden else [str(one) for one in own] or ["nothing"]
    return " ".join(words)


def _wire(ways):
    return [{"pattern": way[0], "slots": way[1]} for way in ways]


# Setting up. Dealer reads these three calls from the source, without running it.


def game(title, *, players, id=None, kind="main", designers="", guests=None, garnets=0, minutes=None):
    pass


def setting(field, default):
    name = field.slot["name"]
    if field.slot["kind"] == "time":
        return Clock(default, option=name)
    if M.settings[name] is None:
        return default
    return field.options[M.settings[name]] if field.options else M.settings[name]


def figure(name, start=0):
    M.figures[name] = dict.fromkeys(seated("player"), start)
    return M.figures[name]


def paced(live, daily):
    return live if M.live else daily


class Clock:
    def __init__(self, seconds, reserve=0, option=None):
        self.seconds, self.reserve, self.option, self.spent = seconds, reserve, option, {}

    def left(self, player):
        return max(0, seconds(self.reserve) - self.spent.get(player, 0))


def seconds(time):
    if isinstance(time, Clock):
        return M.step["times"].get(time.option) or seconds(time.seconds)
    if time is not None and not 0 <= time <= 30 * 86400:
        raise ValueError("a time is at most 30 days, in seconds")
    return time


# The table


def seated(role):
    return [seat for seat in M.seats if M.seats[seat] == role]


def resigned(player):
    return player in M.gone


def leaders(scores):
    left = {player: score for player, score in scores.items() if player not in M.gone}
    return [player for player in left if left[player] == max(left.values()) > min(left.values())]


def when_resigned(does):
    M.farewell = does


def now():
    return M.step["at"] / 1000


def elapsed():
    return M.step.get("used", 0) / 1000


def refuse(reason):
    if M.rechecking:
        raise ValueError("refused")
    if M.step["do"] not in ("answer", "act") or M.looking:
        raise RuntimeError("refuse() needs a player's move to refuse. For a sealed answer, use check=")
    refused(str(reason))


def garnets(player):
    return M.purses.get(player, 0)


def pay(player, amount, reason):
    if not isinstance(amount, int) or player not in seated("player"):
        raise ValueError("pay() takes one of the players, and a whole number")
    if amount < 0 and M.step["do"] in ("answer", "act") and M.step["who"] == player:
        if garnets(player) + amount < 0:
            refuse(f"That costs {-amount} garnet{'s' * (amount != -1)}, and you have {garnets(player)}.")
        if M.gains.get(player, 0) + amount < -M.step["limit"]:
            refuse(f"That would pass this match's limit of {M.step['limit']} on the garnets that you can lose.")
    amount = max(amount, -garnets(player))
    M.purses[player], M.gains[player] = garnets(player) + amount, M.gains.get(player, 0) + amount
    if abs(M.gains[player]) > M.step["limit"]:
        raise ValueError(f"no player may gain or lose more than {M.step['limit']} garnets: see game(garnets=)")
    M.out.append({"pay": player, "amount": amount, "reason": _bare(reason), "mark": _mark()})
    return amount


def _roll(limits):
    if M.luck is not None:
        return [_own_roll(limit) for limit in limits]
    _mark()
    M.rolls += 1
    return rolls(M.rolls, limits)


def roll(low, high):
    return low + _roll([high - low + 1])[0]


def pick(items):
    items = list(items)
    return items[roll(0, len(items) - 1)]


def shuffled(items):
    left = list(items)
    return [left.pop(at) for at in _roll(list(range(len(left), 0, -1)))]


class Fraction:
    def __init__(self, numerator, denominator=1):
        if not denominator:
            raise ZeroDivisionError("division by zero")
        common = math.gcd(numerator, denominator) * (1 if denominator > 0 else -1)
        self.numerator, self.denominator = numerator // common, denominator // common
        self.value = self.numerator / self.denominator

    def __add__(self, other):
        other = _exact(other)
        top = self.numerator * other.denominator + other.numerator * self.denominator
        return Fraction(top, self.denominator * other.denominator)

    def __sub__(self, other):
        return self + _exact(other) * -1

    def __mul__(self, other):
        other = _exact(other)
        return Fraction(self.numerator * other.numerator, self.denominator * other.denominator)

    def __truediv__(self, other):
        other = _exact(other)
        return self * Fraction(other.denominator, other.numerator)

    def __eq__(self, other):
        return isinstance(other, (int, Fraction)) and repr(self) == repr(_exact(other))

    def __repr__(self):
        return f"Fraction({self.numerator}, {self.denominator})"

    def __str__(self):
        return str(self.numerator) + (f"/{self.denominator}" if self.denominator > 1 else "")


def _exact(number):
    return number if isinstance(number, Fraction) else Fraction(number)


# Saying


def _say(to, content, reveals, buttons=()):
    if len(M.out) >= 200:
        raise RuntimeError("a script may say and pay at most 200 things between two moves")
    boards = [part for part in content if isinstance(part, dict)]
    text = " ".join([str(part) for part in content if not isinstance(part, dict)])
    if len(text) > 1500 or len(boards) > 1:
        raise ValueError("a message has at most 1,500 characters and one Board")
    said = {"text": text, "board": boards[0] if boards else None, "buttons": buttons}
    M.out.append({"to": to, "said": said, "reveals": reveals, "mark": _mark()})


def announce(*content):
    _say(None, content, False)


def reveal(*content):
    _say(None, content, True)


def tell(who, *content):
    _say(_seats(who), content, True)


def view(board):
    M.view = (board, _mark())


def knows(data):
    M.knows = (data, _mark())


def finish(scores, reason, *, winners=None, losers=None, immune=None, prizes=None):
    if sorted(scores) != sorted(seated("player")):
        raise ValueError("finish() needs a score for each player, and for nobody else")
    for player, amount in (prizes or {}).items():
        if amount and player not in M.gone:
            pay(player, amount, "a prize")
            M.out[-1]["prize"] = True
    levels = sorted(set(scores.values()))
    M.result = {"levels": {player: levels.index(scores[player]) for player in scores}, "reason": str(reason)}
    for name, who in (("winners", winners), ("losers", losers), ("immune", immune)):
        M.result[name] = None if who is None else _seats(who)
    exchange(_report())


# Boards


def Tile(face="", colour=None, shape=None, ground=None, badge="", state=None, label=""):
    words = {"face": str(face), "badge": str(badge), "label": str(label)}
    return {**words, "colour": colour, "shape": shape, "ground": ground, "state": state}


def _tiles(tiles):
    return [tile if tile is None or isinstance(tile, dict) else Tile(tile) for tile in tiles]


def Row(tiles, label="", *, big=False):
    return {"part": "row", "tiles": _tiles(tiles), "label": str(label), "big": big}


def Grid(rows, *, hex=False, axes=True, upwards=False, walls=(), paths=()):
    marks = {"walls": list(walls), "paths": list(paths)}
    return {
        "part": "grid",
        "rows": [_tiles(row) for row in rows],
        "hex": hex,
        "axes": axes,
        "upwards": upwards,
        **marks,
    }


def Meter(label, value, most, colour=None):
    return {"part": "meter", "label": str(label), "value": value, "most": most, "colour": colour}


def _cell(cell):
    if isinstance(cell, (dict, list)):
        return _tiles([cell] if isinstance(cell, dict) else cell)
    return f"{cell:,}".replace("-", "−") if type(cell) is int else str(cell)


def Table(rows, heads=(), marked=()):
    rows, marked = [[_cell(cell) for cell in row] for row in rows], [_cell(cell) for cell in marked]
    return {"part": "table", "rows": rows, "heads": [str(head) for head in heads], "marked": marked}


def Panel(name, detail="", state=None, tile=None):
    return {"part": "panel", "name": str(name), "detail": str(detail), "state": state, "tile": _tiles([tile])[0]}


def Board(*parts, title="", note=""):
    parts = [{"part": "text", "text": part} if isinstance(part, str) else part for part in parts if part]
    return {"parts": parts, "title": str(title), "note": str(note)}


def squares(columns, rows):
    return [f"{chr(65 + column)}{row + 1}" for row in range(rows) for column in range(columns)]


def shifted(square, right, down):
    column, row = ord(square[0]) - 65 + right, int(square[1:]) + down
    return f"{chr(65 + column)}{row}" if 0 <= column < 26 and row > 0 else None


def neighbours(square, board, *, hex=False, diagonal=False):
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    if hex:
        lean = -1 if int(square[1:]) % 2 else 1
        steps += [(lean, 1), (lean, -1)]
    elif diagonal:
        steps += [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    return [near for near in [shifted(square, right, down) for right, down in steps] if near in board]


# Asking


class _Ask:
    def __init__(self, kind, name, who, field, time, public=False, private=False, check=None, until=None):
        M.counts[kind] = M.counts.get(kind, 0) + 1
        words = {"sealed": "Round", "turn": "Turn", "buzzer": "Buzzer", "wait": "Break"}
        self.name = base = f"{words[kind]} {M.counts[kind]}" if name is None else _bare(name)
        while self.name in M.named:
            self.name = f"{base} ({len([one for one in M.named if one.startswith(base)]) + 1})"
        M.named.append(self.name)
        self.kind, self.who, self.field, self.seconds, self.mark = kind, who, field, seconds(time) or None, _mark()
        self.public, self.private, self.check, self.until = public and not private, private, check, until
        self.held, self.got, self.showing, self.used, self.early = {}, {}, None, 0, True
        for ask in M.asks:
            if set(ask.who) & set(who):
                raise RuntimeError("a seat can be asked only one thing at a time")

    def ways(self, seat):
        return _ways(_for(self.field, seat)) if seat in self.who and seat not in M.gone else []

    def value(self, seat):
        return _value(self.ways(seat), self.held[seat]) if seat in self.held else []

    def void(self, seat):
        self.held.pop(seat)
        if seat not in M.gone:
            _say([seat], [f"Your answer for {self.name} no longer fits, so it does not count."], True)

    def is_over(self):
        if self.until and _for(lambda _: self.until(), None):
            return True
        return self.kind != "wait" and not any([self.ways(seat) for seat in self.who])

    def close(self):
        for seat in [seat for seat in self.who if seat in self.held]:
            found, M.rechecking = self.value(seat), self.kind == "sealed"
            try:
                if found and self.check and M.rechecking:
                    self.check(seat, found[0])
            except ValueError as error:
                if str(error) != "refused":
                    raise
                found = []
            M.rechecking = False
            if found:
                self.got[seat] = found[0]
            else:
                self.void(seat)
        self.used = M.step.get("used", 0) / 1000
        M.asks.remove(self)
        M.woken.append(self.mark)


async def _ask(ask):
    if not ask.is_over():
        M.asks.append(ask)
        await park(ask.mark)
    return ask.got


def _default(default, seat):
    return default(seat) if type(default) is type(_for) else default


def _is_common(who, field):
    return len(who) > 1 and type(field) is not type(_for)


async def sealed(who, field, *, default, name=None, time=0, check=None, until=None, private=False, early=True):
    who, time = _seats(who), Clock(paced(300, 86400), option="round_time") if time == 0 else time
    if HOST in who:
        raise ValueError("ask the host with turn(HOST, ...)")
    ask = _Ask("sealed", name, who, field, time, _is_common(who, field), private, check, until)
    ask.early = bool(early)
    got = await _ask(ask)
    return {seat: got[seat] if seat in got else _default(default, seat) for seat in who}


async def turn(who, field, *, default, name=None, time=0, public=False, private=False):
    time = Clock(None if who == HOST else paced(60, 86400), option="turn_time") if time == 0 else time
    own = seconds(time)
    reserve = time.left(who) if own and isinstance(time, Clock) else 0
    ask = _Ask("turn", name, _seats([who]), field, own and own + reserve, public, private)
    got = await _ask(ask)
    if reserve:
        time.spent[who] = time.spent.get(who, 0) + max(0, ask.used - own)
    return got[who] if who in got else _default(default, who)


async def buzzer(who, field=None, *, name=None, time=60):
    who, field = _seats(who), Move("buzz") if field is None else field
    got = await _ask(_Ask("buzzer", name, who, field, time, _is_common(who, field)))
    return list(got.items())[0] if got else None


async def wait(time, *, name=None, until=None, showing=None):
    ask = _Ask("wait", name, [], None, time, until=until)
    ask.showing = showing
    await _ask(ask)


async def together(*jobs):
    return await asyncio.gather(*jobs)


def answer(player):
    found = [value for ask in M.asks for value in ask.value(player)]
    return found[0] if found else None


# Moves that stay open during a block


class action:
    def __init__(self, who, field, does, public=False):
        self.who, self.field, self.does, self.public, self.mark = _seats(who), field, does, public, _mark()

    def __enter__(self):
        M.blocks.append(self)

    def __exit__(self, *_):
        M.blocks.remove(self)

    def ways(self, seat):
        return _worded(_for(self.field, seat)) if seat in self.who else []

    def take(self, seat, move, value):
        self.does(seat, value)

    def made_to(self, seat):
        return []

    def tidy(self):
        pass


def _worded(field):
    ways = _ways(field)
    if not all([way[3] for way in ways]):
        raise ValueError("an action or an offer is a Move, so that it begins with a word of its own")
    return ways


class room:
    def __init__(self, name, who):
        self.name, self.who = _bare(name), _seats(who)

    def __enter__(self):
        if HOST in self.who or not 0 < len(self.name) <= 40 or self.name in M.rooms or len(M.rooms) == 12:
            raise ValueError(
                "a room is for seats, and has a name of its own of up to 40 characters. At most 12 are open"
            )
        M.rooms[self.name] = self.who
        tell(self.who, f"In the room {self.name}:", ", ".join(self.who) + ".")

    def __exit__(self, *_):
        M.rooms.pop(self.name)


class offers:
    def __init__(self, who, moves, does, *, reply=None, stands=None, hidden=()):
        self.who, self.moves, self.does, self.reply, self.stands = _seats(who), moves, does, reply, stands
        self.hidden, self.public, self.mark, self.open = hidden, False, _mark(), {}

    def __enter__(self):
        M.blocks.append(self)

    def __exit__(self, *_):
        M.blocks.remove(self)
        for seat in dict.fromkeys([seat for pair in self.open for seat in pair]):
            _say([seat], ["The offers that you had open have lapsed."], True)

    def ways(self, seat):
        ways = _worded(_for(self.moves, seat)) if seat in self.who else []
        for (_, to), offer in self.open.items():
            if to == seat:
                number = Choice("offer", [offer["number"]])
                reply = _for(lambda p, value=offer["value"]: self.reply(p, value), seat) if self.reply else None
                ways += _ways(Move("accept {} {}", number, reply) if reply else Move("accept {}", number))
                ways += _ways(Move("decline {}", number))
        return ways + _ways(Move("withdraw {}", Choice("player", [to for by, to in self.open if by == seat])))

    def end(self, pair, how):
        self.open.pop(pair)
        _say(list(pair), [f"The offer from {pair[0]} to {pair[1]} {how}."], True)

    def take(self, seat, move, value):
        if value[0] == "withdraw":
            self.end((seat, value[1]), "is withdrawn")
        elif value[0] in ("accept", "decline"):
            pair = [pair for pair, offer in self.open.items() if pair[1] == seat and offer["number"] == value[1]][0]
            offered = self.open[pair]["value"]
            self.end(pair, "is accepted" if value[0] == "accept" else "is declined")
            if value[0] == "accept":
                self.does(pair[0], offered, value[2] if len(value) > 2 else None)
        else:
            self.make(seat, move, value)

    def make(self, seat, move, value):
        to, ways = value[1] if len(value) > 1 else None, self.ways(seat)
        if not isinstance(to, str) or to not in M.seats:
            raise ValueError("the first part of an offer is the player that it is made to")
        if to == seat or to in M.gone or (self.stands and not self.stands(seat, value)):
            refuse("That offer cannot be made.")
        number = M.counts[to] = M.counts.get(to, 0) + 1
        parts = [way[2] for way in ways if way[0] == move["pattern"]][0]
        shown = [None if part and part.slot["name"] in self.hidden else one for part, one in zip(parts, value[1:])]
        self.open[(seat, to)] = {"number": number, "move": move, "value": value, "shown": tuple([value[0], *shown])}
        _say([seat], [f"You have offered: {_reading(ways, move)}."], True, [["Withdraw", f"withdraw {to}"]])
        buttons = [["Accept", f"accept {number}"], ["Decline", f"decline {number}"]]
        _say([to], [f"Offer {number}, from {seat}: {_reading(ways, move, self.hidden)}."], True, buttons)

    def made_to(self, seat):
        return [(offer["number"], by, offer["shown"]) for (by, to), offer in self.open.items() if to == seat]

    def tidy(self):
        for pair, offer in list(self.open.items()):
            fits = not set(pair) & set(M.gone) and _value(_ways(_for(self.moves, pair[0])), offer["move"])
            if not fits or (self.stands and not self.stands(pair[0], offer["value"])):
                self.end(pair, "has lapsed")


# A computer player. It runs in a copy of the script of its own, where `play` never does.

_MOST_MOVES = 1000


def _mind(seat, ways):
    """All that a seat's computer gets besides its fields, as Python, which keeps tuples and numbers as keys."""
    layouts = [[part and (part.many, _unlike_labels(part)) for part in way[2]] for way in ways]
    return repr((_for(M.knows[0], seat), [offer for block in M.blocks for offer in block.made_to(seat)], layouts))


def _unlike_labels(part):
    return {label: one for label, one in (part.options or {}).items() if isinstance(one, (int, float, tuple))}


def _own_roll(limit):
    """A computer may roll far more often than Dealer could be asked to."""
    if limit < 1:
        raise ValueError("the dice need something to choose from")
    M.luck = M.luck * 48271 % 2147483647
    return M.luck * limit // 2147483647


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


# Taking a step


def _actions(seat):
    return [] if seat in M.gone else [way for block in M.blocks for way in block.ways(seat)]


def _sight(seat, common):
    sight, board = {"actions": _wire(_actions(seat))}, _for(M.view[0], seat) if M.view and seat != HOST else None
    if board != common and seat != HOST:
        sight["board"] = board
    asked = []
    for ask in M.asks:
        if ways := ask.ways(seat):
            held, asked = _reading(ways, ask.held[seat]) if seat in ask.held else None, ways
            sight.update({"ask": ask.name, "ways": _wire(ways), "held": held})
    if M.knows and seat != HOST and (asked or sight["actions"]):
        sight["mind"] = _mind(seat, asked)
    return sight


def _report():
    report = {"out": M.out, "result": M.result, "rolls": M.rolls}
    if not M.step.get("quiet"):
        report["board"] = common = _for(M.view[0], None) if M.view else None
        report["sights"] = {seat: _sight(seat, common) for seat in [*M.seats, HOST]}
        report["view_mark"], report["knows_mark"] = M.view[1] if M.view else 0, M.knows[1] if M.knows else 0
        report["rooms"] = {name: [seat for seat in who if seat not in M.gone] for name, who in M.rooms.items()}
        report["blocks"] = [{"mark": block.mark, "public": block.public} for block in M.blocks]
        report["asks"] = [
            {
                "name": ask.name,
                "kind": ask.kind,
                "seconds": ask.seconds,
                "mark": ask.mark,
                "public": ask.public,
                "private": ask.private,
                "showing": ask.showing,
                "early": ask.early,
            }
            for ask in M.asks
        ]
    return json.dumps(report)


def _take(step):
    M.step, M.out, M.purses, M.named = step, [], dict(step["garnets"]), [ask.name for ask in M.asks]
    seat, do = step.get("who"), step["do"]
    ask = [ask for ask in M.asks if ask.name == step["ask"]][0] if "ask" in step else None
    if do == "act":
        for block in [] if seat in M.gone else M.blocks:
            if found := _value(block.ways(seat), step["move"]):
                block.take(seat, step["move"], found[0])
                return
        refused("That move is not open to you now.")
    elif do == "answer":
        found = _value(ask.ways(seat), step["move"])
        if not found:
            refused("That move is not open to you now.")
        if ask.check:
            ask.check(seat, found[0])
        ask.held[seat] = step["move"]
        if ask.kind != "sealed":
            ask.close()
    elif do == "close":
        ask.held.update(step.get("first", {}))
        ask.close()
    elif do == "resign":
        M.gone.append(seat)
        if M.farewell:
            M.farewell(seat)
    elif do == "adjust":
        M.figures[step["figure"]][seat] += step["amount"]


def _settle():
    """Drops what no longer fits, and closes the first ask that has nothing left to wait for."""
    for block in M.blocks:
        block.tidy()
    for ask in M.asks:
        for seat in [seat for seat in ask.held if not ask.value(seat)]:
            ask.void(seat)
    for ask in M.asks:
        if ask.is_over():
            ask.close()
            return


async def _serve():
    while True:
        # Dealer wakes the ask with this mark, and comes back here once every job is waiting again.
        await idle(M.woken.pop(0) if M.woken else None)
        _settle()
        if not M.woken:
            _take(json.loads(exchange(_report())))


async def _play(play):
    await play(seated("player"))
    raise RuntimeError("play() came to its end without calling finish()")


async def _main(play):
    await asyncio.gather(_play(play), _serve())
