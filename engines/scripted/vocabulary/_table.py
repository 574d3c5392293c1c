"""The match that is being played: its settings, seats, garnets and dice, and all that it says."""

import json
import math

from host import pulse, refused, rolls, root

HOST, Player = "host", str


class _Match:
    def __init__(self, begin):
        self.seats, self.settings, self.live = dict(begin["seats"]), begin["settings"], begin["pace"] == "live"
        self.trap, self.step, self.purses = begin.get("trap"), begin, dict(begin["garnets"])
        self.out, self.asks, self.blocks, self.gone, self.woken, self.named = [], [], [], [], [], []
        self.figures, self.gains, self.counts, self.rooms = {}, {}, {}, {}
        self.marks = self.rolls = self.spins = self.promised = 0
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


# Setting up. Dealer also reads these three calls from the source, without running it.


def game(title, *, players, id=None, kind="main", designers="", guests=None, garnets=0, minutes=None):
    M.promised = garnets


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
    before, limit = M.gains.get(player, 0), M.step["limit"]
    if amount < 0 and M.step["do"] in ("answer", "act") and M.step["who"] == player:
        if garnets(player) + amount < 0:
            refuse(f"That costs {-amount} garnet{'s' * (amount != -1)}, and you have {garnets(player)}.")
        if before + amount < -limit:
            refuse(f"That would pass this match's limit of {limit} on the garnets that you can lose.")
    after = before + max(amount, -garnets(player))
    if limit >= M.promised and abs(after) > max(limit, abs(before)):
        raise ValueError(f"no player may gain or lose more than {limit} garnets: see game(garnets=)")
    # A host's lower limit is no fault of the script's, so the payment is cut to fit.
    amount = max(min(-limit, before), min(max(limit, before), after)) - before
    M.purses[player], M.gains[player] = garnets(player) + amount, before + amount
    M.out.append({"pay": player, "amount": amount, "reason": _bare(reason), "mark": _mark()})
    return amount


def _own_roll(limit):
    """A computer may roll far more often than Dealer could be asked to."""
    if limit < 1:
        raise ValueError("the dice need something to choose from")
    M.luck = M.luck * 48271 % 2147483647
    return M.luck * limit // 2147483647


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
