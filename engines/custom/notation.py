"""Reading moves. A player's is any text. A host's is a verb, then its fields, one a line; seats count from 1.

round    deadline / who / who sees it / prompt        tell     who / text
buzzer   time / who / time to answer / prompt         roll     what / for whom
turns    time / who / reserve / laps / prompt         score    lines such as "1 3: +2"; likewise pay
reveal   round, then "anonymous"                      close
next     which prepared round / who                   close, or stop to keep the next round from following
finish   winners / losers / immune / reason / a line for each place
board    approval / running out / the fields of turns approve  a remark; likewise refuse
figure   its name / the lines of score                pay-secretly
results  a table                                      prepare  a plan's JSON
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engines.core import Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.names import fold, pick
from engines.core.options import DAY, parse_duration
from engines.core.parts.buzzer import parse_buzz
from engines.core.parts.field_reader import read_move
from engines.core.text.typed import require_whole
from engines.custom import answers, model
from engines.custom.model import MOST_DICE, Change, Lots, Move, Numbers, Ruling, Submit
from engines.custom.naming import Roster
from engines.custom.plan import LONGEST_TEXT, MOST_PLAYERS, Amount, Length, Seats, Showing, Words, read_plan, rounded
from engines.custom.sheet import Names, read_table
from engines.custom.state import View

WITHDRAW, RESTORE = "withdraw my answer", "restore my answer"
LITERAL = "answer:"
"""What follows this is a submission, even if it reads like something else."""
NO_LIMIT = ("none", "no", "off", "never", "no limit", "unlimited")
LARGEST_NUMBER = 10**9
MOST_THINGS = MOST_LAPS = 100
LONGEST_THING = LONGEST_REASON = 100
ROLLS = "Try `2d6`, `1-100`, `shuffle players`, `pick 2 of red, green, blue` or `deal spy, citizen, citizen`."
_CHANGE = re.compile(
    r"\s*([^\n]+?)(?:\s*:\s*|[ \t]+|(?=[+=−-]))((?:=\s*)?(?:[+−-]\s*)?\d(?:,\d{3}\b|[\d.])*)[ \t\r]*(?:[,;\n]|$)"
)
_SEATS = 2 * MOST_PLAYERS
NUMBERED = Roster([str(seat + 1) for seat in range(_SEATS)], lambda word: read_whole(word, "A seat", 1, _SEATS) - 1)
_SHOWINGS: dict[Showing, tuple[str, ...]] = {
    "host": ("host", "hosts", "me", "private"),
    "all": ("all", "everyone", "everybody", "public"),
    "anonymous": ("anonymous", "anonymously"),
}


def parse_move(text: str, view: View, names: Mapping[str, Sequence[str]]) -> Move:
    text, call = text.strip(), view.call
    ways, first = call.ways if call else (), fold("".join(text.split()[:1]))
    if literal := text.lower().startswith(LITERAL):
        text = text[len(LITERAL) :]
    elif text.lower() in (WITHDRAW, RESTORE):
        return model.Withdraw(restore=text.lower() == RESTORE)
    elif first in map(fold, view.used_up):
        raise Illegal(f"You have no {excerpt(first)} left. To answer with that word, begin with `{LITERAL}`.")
    elif any(fold(way.pattern) == first for way in view.actions):
        move = read_move(text, (), view.actions, names)[1]
        way = next(way for way in view.actions if way.pattern == move.pattern)
        return model.Act(name=way.pattern, words=answers.as_words(way, move))
    buzz, writing = None if literal else parse_buzz(text), call is not None and call.kind != "buzzer"
    # A buzz that names a race comes from an old button, and must not replace a submission.
    if buzz and (not writing or 0 < (buzz.race or 0) <= view.race):
        return buzz
    if ways and view.may_act:
        return Submit(words=answers.as_words(ways[0], read_move(text, ways, (), names)[1]))
    return Submit(words=words_of(text))


def parse_ruling(text: str, view: View) -> Ruling:
    verb, rest = [*re.split(r"\s", text, maxsplit=1), ""][:2]
    if verb == "prepare":
        return model.Prepare(plan=read_plan(rest))
    if verb == "results":
        table = read_table(rest, Names([[name] for name in NUMBERED.names]), [each.name for each in view.figures])
        return model.Results(rows=table.rows, words=words_of(table.public))
    return read_ruling(*split_ruling(text))


def split_ruling(text: str) -> tuple[str, list[str]]:
    """A typed ruling's verb and fields: a line for each, and the rest for the last."""
    verb = re.split(r"\s", text, maxsplit=1)[0]
    if verb not in _VERBS:
        raise Unreadable(f"{excerpt(verb)} is not something that a host can do. `/custom console` shows what is.")
    count, rest = _VERBS[verb][0], text[len(verb) :]
    parts = rest.partition("anonymous") if verb == "reveal" else rest.split("\n", count - 1)
    return verb, [*parts, *[""] * count][:count]


def read_ruling(verb: str, fields: Sequence[str], roster: Roster = NUMBERED) -> Ruling:
    for field in fields:
        require_whole(field)
    return _VERBS[verb][1](roster, *map(str.strip, fields))


def format_finish(move: model.Finish) -> str:
    """The ruling as text, with seats by number."""

    def named(seats: Seats | None, group: str = "nobody") -> str:
        return "" if seats is None else " = ".join(str(seat + 1) for seat in seats) or group

    ranking = "scores" if move.ranking is None else " > ".join(named(place, "rest") for place in move.ranking)
    return f"finish {named(move.winners)}\n{named(move.losers)}\n{named(move.immune)}\n{move.reason}\n{ranking}"


def words_of(text: str) -> Words:
    if len(text := text.strip()) > LONGEST_TEXT:
        raise Illegal(f"That is {len(text):,} characters, and the most is {LONGEST_TEXT:,}.")
    return Words(text=text)


def read_whole(text: str, noun: str, least: int, most: int) -> int:
    digits = re.sub(r"\s|,(?=\d{3}\b)", "", text).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits) or not least <= int(digits) <= most:
        raise Unreadable(f"{noun} is a whole number from {least:,} to {most:,}, not {excerpt(text)}.")
    return int(digits)


def read_amount(text: str) -> Amount:
    digits = re.sub(r"\s|,(?=\d{3}\b)", "", text).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}(\.[0-9]+)?", digits) or abs(float(digits)) > LARGEST_NUMBER:
        raise Unreadable(f"An amount is a number up to {LARGEST_NUMBER:,}, such as `3` or `-1.5`, not {excerpt(text)}.")
    return rounded(float(digits))


def read_length(text: str) -> Length:
    if not text:
        return None
    if text.lower() in NO_LIMIT:
        return "none"
    if not 1 <= (seconds := parse_duration(text)) <= 30 * DAY:
        raise Illegal(f"A clock runs for 1 s to 30 days, not {excerpt(text)}.")
    return seconds


def _round(roster: Roster, time: str, who: str, showing: str, prompt: str) -> Ruling:
    shown = pick(showing, _SHOWINGS, "way to reveal") if showing else None
    return model.OpenRound(words=words_of(prompt), seats=roster.seats(who), seconds=read_length(time), showing=shown)


def _buzzer(roster: Roster, time: str, who: str, answer: str, prompt: str) -> Ruling:
    answer_time = None if (length := read_length(answer)) == "none" else length
    return model.OpenBuzzer(
        words=words_of(prompt), seats=roster.seats(who), seconds=read_length(time), answer_time=answer_time
    )


def _turns(roster: Roster, time: str, who: str, reserve: str, laps: str, prompt: str) -> Ruling:
    words, seats, each = (
        words_of(prompt),
        roster.seats(who),
        read_whole(laps or "1", "The number of turns each", 1, MOST_LAPS),
    )
    seconds, spare = read_length(time), read_length(reserve)
    return model.OpenTurns(words=words, seats=seats, seconds=seconds, reserve=spare, laps=each, lasting=spare is None)


def _board(roster: Roster, approval: str, running_out: str, *turns: str) -> Ruling:
    late = pick(running_out or "skip", {"skip": ["skip"], "lose": ["lose"]}, "result of running out")
    return _turns(roster, *turns).but(approval=bool(approval), running_out=late)


def _next(roster: Roster, number: str, who: str) -> Ruling:
    place = read_whole(number, "A prepared round", 1, 9999) - 1 if number else None
    return model.OpenPrepared(place=place, seats=roster.seats(who))


def _judge(approved: bool, roster: Roster, remark: str) -> Ruling:
    return model.Judge(approved=approved, words=words_of(remark))


def _reveal(roster: Roster, round: str, anonymous: str) -> Ruling:
    return model.Reveal(round=read_whole(round, "A round", 1, 9999) if round else None, anonymous=bool(anonymous))


def _tell(roster: Roster, who: str, text: str) -> Ruling:
    if roster.who(who) in ((), "none"):
        raise Unreadable("Name who is to be told, or write `everyone`.")
    return model.Tell(seats=roster.seats(who), words=words_of(text))


def _roll(roster: Roster, what: str, to: str) -> Ruling:
    public = roster.who(to) in ((), "none")
    return model.Roll(what=_numbers(what) or _lots(what), to=None if public else roster.seats(to))


def _numbers(text: str) -> Numbers | None:
    if dice := re.fullmatch(r"(?i)(\d*)\s*d\s*(\d[\d,]*)", text):
        count = read_whole(dice[1] or "1", "The number of dice", 1, MOST_DICE)
        return Numbers(count=count, low=1, high=read_whole(dice[2], "The number of sides", 2, LARGEST_NUMBER))
    if span := re.fullmatch(r"(?i)([-−]?\d[\d,]*)\s*(?:-|–|to|\.\.)\s*([-−]?\d[\d,]*)", text):
        low, high = sorted(read_whole(end, "Each end", -LARGEST_NUMBER, LARGEST_NUMBER) for end in span.groups())
        return Numbers(count=1, low=low, high=high)
    return None


def _lots(text: str) -> Lots:
    found = re.fullmatch(r"(?is)((?a:shuffle|deal|pick))\b:?\s*(.+)", text)
    if not found:
        raise Unreadable(f"{excerpt(text)} is not a roll. {ROLLS}")
    how, listed, count = found[1].lower(), found[2], 1
    if how == "pick" and (some := re.fullmatch(r"(?is)(\d+)\s+(?:(?:of|from)\s+(.+)|(players?))", listed)):
        count, listed = read_whole(some[1], "The number to pick", 1, MOST_THINGS), some[2] or some[3]
    things = tuple(thing.strip() for thing in re.split("[,，、]", listed) if thing.strip())
    if re.fullmatch(r"(?i)(the |a )?players?", listed):
        things = ()
    elif not 2 <= len(things) <= MOST_THINGS:
        raise Unreadable(f"List 2 to {MOST_THINGS} things with commas between, or write `players`. {ROLLS}")
    elif len(longest := max(things, key=len)) > LONGEST_THING:
        raise Illegal(f"{excerpt(longest)} is over {LONGEST_THING} characters, which is too long to draw.")
    return Lots.model_validate({"how": how, "things": things, "count": count})


def _changes(roster: Roster, text: str) -> tuple[Change, ...]:
    # A long run of spaces would make the pattern backtrack for seconds.
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    changes, at = list[Change](), 0
    while at < len(text) or not changes:
        if not (change := _CHANGE.match(text, at)) or roster.who(change[1]) in ("none", "rest"):
            raise Unreadable(f"{excerpt(text[at:])} needs a name and an amount, as in `Ann +3, Bob -1, Cho =10`.")
        amount, at = read_amount(change[2].removeprefix("=")), change.end()
        changes.append(Change(seats=roster.seats(change[1]), amount=amount, absolute=change[2].startswith("=")))
    return tuple(changes)


def _finish(roster: Roster, winners: str, losers: str, immune: str, reason: str, ranking: str) -> Ruling:
    places = None if ranking.lower() in ("score", "scores", "by score", "by scores") else roster.ranking(ranking)
    if places == ():
        raise Unreadable("Give the ranking, best first, as in `Ann > Bob = Cho > rest`, or write `scores`.")
    if len(reason) > LONGEST_REASON:
        raise Illegal(f"The reason is {len(reason):,} characters, and the most is {LONGEST_REASON}.")
    if "all" in map(roster.who, (winners, losers, immune)):
        raise Unreadable("Name the winners, losers and immune players one by one, or write `nobody`.")
    won, lost, safe = (roster.seats(names) if names else None for names in (winners, losers, immune))
    return model.Finish(ranking=places, winners=won, losers=lost, immune=safe, reason=" ".join(reason.split()))


_VERBS: dict[str, tuple[int, Callable[..., Ruling]]] = {
    "round": (4, _round),
    "buzzer": (4, _buzzer),
    "turns": (5, _turns),
    "board": (7, _board),
    "next": (2, _next),
    "close": (0, lambda roster: model.Close()),
    "stop": (0, lambda roster: model.Close(stop=True)),
    "approve": (1, partial(_judge, True)),
    "refuse": (1, partial(_judge, False)),
    "figure": (2, lambda roster, name, text: model.Score(changes=_changes(roster, text), figure=name)),
    "pay-secretly": (1, lambda roster, text: model.Pay(changes=_changes(roster, text), secret=True)),
    "reveal": (2, _reveal),
    "tell": (2, _tell),
    "roll": (2, _roll),
    "score": (1, lambda roster, text: model.Score(changes=_changes(roster, text))),
    "pay": (1, lambda roster, text: model.Pay(changes=_changes(roster, text))),
    "finish": (5, _finish),
}
