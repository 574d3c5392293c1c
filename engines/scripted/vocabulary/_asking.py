"""What a script waits for, and the moves and rooms that stay open during a block."""

import asyncio

from _fields import Choice, Move, _reading, _value, _ways
from _table import HOST, Clock, M, _bare, _for, _mark, _say, _seats, paced, refuse, seconds, tell
from host import park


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
        made = [to for by, to in self.open if by == seat]
        return ways + _ways(Move("withdraw {}", Choice("player", made)) if made else None)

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
        ways = {by: _ways(_for(self.moves, by)) for by in {by for by, _ in self.open if by not in M.gone}}
        for pair, offer in list(self.open.items()):
            fits = not set(pair) & set(M.gone) and _value(ways[pair[0]], offer["move"])
            if not fits or (self.stands and not self.stands(pair[0], offer["value"])):
                self.end(pair, "has lapsed")
