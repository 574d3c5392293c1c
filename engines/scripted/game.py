"""The one game that adapts any script. It passes each input to the sandbox, and checks all that comes back."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from engines.core import Deadline, Dice, Game, Illegal, Options, Outcome, Seat, Turn, Viewer, Watcher, scripts
from engines.core.errors import Late
from engines.core.models import Json
from engines.core.nouns import Transfer
from engines.core.parts.buzzer import WINDOW
from engines.core.parts.field_reader import read_move, split_names
from engines.core.parts.fields import reading, token
from engines.core.ranking import by_score
from engines.core.scripts import Fed, ScriptFault, fingerprint
from engines.core.seating import by_priority
from engines.core.text.refusals import ALREADY_RESIGNED, HOST_HAS_NO_MOVES, RESIGNED, SUPERSEDED
from engines.scripted import model
from engines.scripted.header import read_header
from engines.scripted.model import HOST, Ask, Made, Mend, Paused, Pay, Report, Result, Say, Sight, View

PHOTO_FINISH = " (photo finish)"
MOST_PUBLIC, RANDOM_ACTIONS = 6000, 12
"""The characters that one step may post, and the actions that a random player takes in one phase."""
ROOMS_IN_ALL = 200


class Scripted(Game[Options, Paused, Made | Mend, View]):
    state_type, action_type, event_type = Paused, Made | Mend, model.Happening
    random_moves_are_legal = False

    def __init__(self, source: str) -> None:
        self.source, self.header = source, read_header(source)
        vars(self).update(info=self.header.info, options_type=self.header.options_type)
        self.script = scripts.Source(text=source)

    def __reduce__(self) -> tuple[Any, ...]:
        return adapt, (self.source,)

    def deal(self, options: Options, seats: Sequence[Seat], turn: Turn[Options]) -> Paused:
        ranked = tuple(seat.number for seat in seats if seat.role == "player")
        table: Json = {
            "seats": [[token(seat), seats[seat].role] for seat in by_priority(seats)],
            "settings": {name: getattr(options, name) for name in self.header.settings},
            "pace": options.pace,
        }
        state = Paused(began=turn.at, table=table, seats=by_priority(seats), ranked=ranked)
        turn.announce(model.Began(fingerprint=fingerprint(self.source)))
        self._step(state, turn, do="begin", source=self.source, seed=f"{turn.dice('script').below(2**256):x}", **table)
        return state

    def _step(self, state: Paused, turn: Turn[Options], **step: Any) -> None:
        step |= {
            "at": max(0, turn.at - state.began),
            "garnets": {token(seat): held for seat, held in sorted(turn.garnets.items()) if held},
            "times": {name: time for name in self.header.times if (time := getattr(turn.options, name))},
            "limit": getattr(turn.options, "garnet_limit", 0),
        }
        answer, before = scripts.sandbox().step(state.head, step), state.report
        report = Report.read(answer.report)
        _seats(state, (who for who in report.sights if who != HOST))
        if len({ask.name for ask in report.asks}) < len(report.asks) or not (report.asks or report.result):
            raise ScriptFault("It waits with nothing asked.")
        if sum(len(say.said.text) + 1000 * bool(say.said.board) for say in _says(report) if not say.to) > MOST_PUBLIC:
            raise ScriptFault(f"It posts over {MOST_PUBLIC:,} characters between two moves. A board counts as 1,000.")
        turn.tell((), Fed(step=step, said=answer.said))
        for each in report.out:
            _pay(state, each, step["limit"], turn) if isinstance(each, Pay) else _say(state, each, turn)
        state.rooms_opened += sum(room not in before.rooms.items() for room in report.rooms.items())
        if state.rooms_opened > ROOMS_IN_ALL:
            raise ScriptFault(f"It opens more than {ROOMS_IN_ALL} rooms in one match.")
        state.latest = tuple(say.said for say in _says(report) if say.to is None) or state.latest
        state.head, state.report = answer.head, report.but(out=(), result=None)
        if report.result:
            prizes = [each for each in report.out if isinstance(each, Pay) and each.prize]
            self._finish(state, report.result, prizes, turn)
        if {ask.name for ask in before.asks} - {ask.name for ask in report.asks}:
            state.acted = {}
        state.buzzes = {seat: buzz for seat, buzz in state.buzzes.items() if _ask_of(state, seat, before)}
        if (ruling := report.sights.get(HOST, Sight())).ask not in (None, before.sights.get(HOST, Sight()).ask):
            turn.tell_hosts(model.Referred(phase=str(ruling.ask), ways=ruling.ways))

    def _finish(self, state: Paused, result: Result, prizes: Sequence[Pay], turn: Turn[Options]) -> None:
        levels = dict(zip(_seats(state, result.levels), result.levels.values(), strict=True))
        if sorted(levels) != sorted(state.ranked):
            raise ScriptFault("finish() needs a score for each player, and for nobody else.")
        if self.info.kind != "main":
            levels = {seat: level * 100 - state.seats.index(seat) for seat, level in levels.items()}
        outcome = by_score(levels, [seat for seat in state.gone if seat in levels], result.reason.rstrip("."))
        for name in ("winners", "losers", "immune") if self.info.kind == "main" else ():
            chosen = result.winners if name == "immune" and result.immune is None else getattr(result, name)
            if chosen is not None:
                seats = [seat for seat in _seats(state, chosen) if seat in levels and seat not in state.gone]
                left = [seat for seat in state.gone if seat in levels][:1] if name == "losers" else []
                outcome = outcome.but(**{name: tuple(dict.fromkeys(left or seats))})
        if set(outcome.winners) & set(outcome.losers):
            if result.losers is not None:
                raise ScriptFault("finish() has the same player among its winners and its losers.")
            outcome = outcome.but(losers=tuple(seat for seat in outcome.losers if seat not in outcome.winners))
        paid = (Transfer(seat=_seats(state, [each.pay])[0], amount=each.amount, reason=each.reason) for each in prizes)
        state.outcome = outcome.but(payouts=tuple(paid))
        turn.announce(model.Finished(outcome=state.outcome, board=state.report.board))

    def parse(self, text: str, view: View) -> Made:
        if view.resigned:
            raise Illegal(RESIGNED)
        move, known = split_names(text)
        asked, filled = read_move(move, view.own.ways, view.own.actions, known)
        return Made(asked=asked, move=filled)

    def play(self, state: Paused, seat: int, action: Made | Mend, turn: Turn[Options]) -> None:
        if isinstance(action, Mend):
            raise Illegal("Only a host can mend a script.")
        own, move = state.report.sights.get(token(seat), Sight()), action.move.model_dump(mode="json")
        ask = _ask_of(state, seat, state.report)
        if not action.asked:
            state.acted[seat] = state.acted.get(seat, 0) + 1
            self._step(state, turn, do="act", who=token(seat), move=move, used=round(turn.used * 1000))
            if not any(told.reaches(seat) for told in turn.events):
                turn.tell(seat, model.Taken(phase="Done", reading=reading(own.actions, action.move), sealed=False))
        elif ask is None or all(way.pattern != action.move.pattern for way in own.ways):
            raise Illegal("That move is not open to you now.")
        elif ask.kind == "buzzer":
            state.buzzes.setdefault(seat, model.Buzz(at=turn.at, move=action.move))
        else:
            if own.held is not None and turn.at < state.answered.get(seat, 0):
                raise Late(SUPERSEDED)
            state.answered[seat], sealed = turn.at, ask.kind == "sealed"
            if sealed or not ask.public:
                turn.tell(seat, model.Taken(phase=ask.name, reading=reading(own.ways, action.move), sealed=sealed))
            self._step(state, turn, do="answer", who=token(seat), ask=ask.name, move=move, used=round(turn.used * 1000))

    def rule(self, state: Paused, action: Made | Mend, turn: Turn[Options]) -> None:
        if isinstance(action, Mend):
            old, new = self.header, read_header(action.source)
            same = old.info.but(summary="", designers="") == new.info.but(summary="", designers="")
            if not same or (old.settings, old.times) != (new.settings, new.times):
                raise Illegal("A mended script keeps its game(), setting() and figure() lines as they were.")
            turn.announce(model.Mended(fingerprint=fingerprint(action.source)))
            self._step(state, turn, do="mend", source=action.source)
        elif ask := state.report.sights.get(HOST, Sight()).ask:
            self._step(state, turn, do="answer", who=HOST, ask=ask, move=action.move.model_dump(mode="json"))
        else:
            raise Illegal(HOST_HAS_NO_MOVES)

    def time_up(self, state: Paused, phase: str, turn: Turn[Options]) -> None:
        asks = state.report.asks
        ask = next(ask for ask in asks if phase in (ask.name, ask.name + PHOTO_FINISH))
        buzzers = [seat for seat in state.seats if seat in state.buzzes and _ask_of(state, seat, state.report) == ask]
        first = sorted(buzzers, key=lambda seat: state.buzzes[seat].at)[:1]
        moves = {token(seat): state.buzzes[seat].move.model_dump(mode="json") for seat in first}
        self._step(state, turn, do="close", ask=ask.name, first=moves, used=round(turn.used * 1000))

    def resign(self, state: Paused, seat: int, turn: Turn[Options]) -> None:
        if seat in state.gone:
            raise Illegal(ALREADY_RESIGNED)
        state.gone.append(seat)
        turn.announce(model.Resigned(seat=seat))
        if len(set(state.ranked) - set(state.gone)) > 1:
            self._step(state, turn, do="resign", who=token(seat))
        else:
            levels, reason = dict.fromkeys(map(token, state.ranked), 0), "nobody else is left"
            self._finish(state, Result(levels=levels, reason=reason, winners=None, losers=None, immune=None), (), turn)

    def adjust(self, state: Paused, seat: int, figure: str, amount: int, turn: Turn[Options]) -> None:
        if figure not in self.info.figures or seat not in state.ranked:
            raise Illegal("That seat has no such figure.")
        self._step(state, turn, do="adjust", who=token(seat), figure=figure, amount=amount)

    def view(self, state: Paused, viewer: Viewer) -> View:
        report = state.report
        own, refereeing = report.sights.get(_who(viewer), Sight()), viewer is Watcher.HOST
        asks = (
            model.Asking(
                name=ask.name,
                kind=ask.kind,
                ways=next((report.sights[who].ways for who in report.asked(ask) if ask.public), ()),
                showing=ask.showing,
            )
            for ask in report.asks
            if refereeing or not ask.private or own.ask == ask.name
        )
        held = {seat: report.sights.get(token(seat), Sight()).held for seat in sorted(state.seats) if refereeing}
        if isinstance(viewer, int) and viewer in state.buzzes:
            own = own.but(held="your buzz")
        return View(
            table=state.table,
            own=Sight() if state.outcome else own.but(board=None),
            board=own.board or report.board,
            asks=() if state.outcome else tuple(asks),
            has_actions=any(block.public for block in report.blocks) or bool(own.actions),
            latest=state.latest,
            resigned=viewer in state.gone,
            acted=state.acted.get(viewer, 0) if isinstance(viewer, int) else 0,
            held={seat: words for seat, words in held.items() if words is not None},
            outcome=state.outcome,
        )

    def deadlines(self, state: Paused) -> Sequence[Deadline]:
        report, deadlines = state.report, list[Deadline]()
        for ask in sorted(() if state.outcome else report.asks, key=lambda ask: ask.kind == "wait"):
            seats = tuple(sorted(_seats(state, (who for who in report.asked(ask) if who != HOST))))
            deadline = Deadline(phase=ask.name, kind="turn", seconds=ask.seconds, seats=seats, private=ask.private)
            if ask.kind == "sealed":
                waiting = tuple(seat for seat in seats if report.sights[token(seat)].held is None)
                deadline = deadline.but(kind="sealed", waiting=waiting, patient=not ask.early)
            elif ask.kind == "wait":
                present = tuple(sorted(set(state.seats) - set(state.gone))) if report.blocks else ()
                deadline = deadline.but(kind="break", seats=present, showing=bool(ask.showing))
            elif not seats:
                deadline = deadline.but(kind="break", private=False)
            deadlines.append(deadline)
            if state.buzzes.keys() & seats:
                deadlines.append(Deadline(phase=ask.name + PHOTO_FINISH, kind="window", seconds=WINDOW))
        return deadlines

    def rooms(self, state: Paused) -> Mapping[str, tuple[int, ...]]:
        return {name: tuple(_seats(state, who)) for name, who in state.report.rooms.items()}

    def outcome(self, state: Paused) -> Outcome | None:
        return state.outcome

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        """Takes an action now and then, and most offers. The script may refuse what it returns."""
        own = view.own
        asked = own.ways if own.held is None else ()
        actions = [way for way in own.actions if all(slot.kind != "text" for slot in way.slots)]
        accepts = [way for way in actions if way.slots[0].name == "accept"]
        if actions and view.acted < RANDOM_ACTIONS and (dice.chance(1, 5) if own.ways else True):
            return dice.choice(accepts if accepts and dice.chance(3, 4) else actions).at_random(dice)
        return dice.choice(asked).at_random(dice) if asked else None

    def random_ruling(self, view: View, dice: Dice) -> str | None:
        return self.random_move(view, 0, dice)

    def vary_secrets(self, state: Paused, viewer: Viewer, dice: Dice) -> None:
        """Varies what the adapter holds. `leaks.py` varies what the script does."""
        if viewer is not Watcher.HOST:
            sights = {
                who: sight
                if who == _who(viewer)
                else sight.but(board=None, mind="", held=sight.held and str(dice.below(999)))
                for who, sight in state.report.sights.items()
            }
            state.report = state.report.but(sights=sights, rolls=dice.below(999))


def _who(viewer: Viewer) -> str:
    return token(viewer) if isinstance(viewer, int) else viewer.value


def _seats(state: Paused, tokens: Iterable[str]) -> list[int]:
    known = {token(seat): seat for seat in state.seats}
    try:
        return [known[who] for who in tokens]
    except KeyError as error:
        raise ScriptFault(f"{error.args[0]!r:.40} is not at this table.") from None


def _says(report: Report) -> list[Say]:
    return [each for each in report.out if isinstance(each, Say)]


def _say(state: Paused, say: Say, turn: Turn[Options]) -> None:
    event = model.Revealed(**dict(say.said)) if say.reveals else say.said
    if say.to is None:
        turn.announce(event)
    elif seats := _seats(state, dict.fromkeys(who for who in say.to if who != HOST)):
        turn.tell(seats, event)
    if HOST in (say.to or ()):
        turn.tell_hosts(event)


def _pay(state: Paused, pay: Pay, limit: int, turn: Turn[Options]) -> None:
    seat = _seats(state, [pay.pay])[0]
    before = state.gains.get(seat, 0)
    state.gains[seat] = before + pay.amount
    allowed = min(-limit, before) <= state.gains[seat] <= max(limit, before)
    if seat not in state.ranked or not allowed or turn.garnets.get(seat, 0) + pay.amount < 0:
        raise ScriptFault(f"It moves more garnets than it may: the limit is {limit} for each player.")
    turn.pay(seat, pay.amount, pay.reason or "the game")
    if pay.amount and not pay.prize:
        turn.tell(seat, model.Revealed(text=f"Your garnets change by {pay.amount:+}: {pay.reason}."))


def _ask_of(state: Paused, seat: int, earlier: Report) -> Ask | None:
    """The seat's ask, if it is the one that it had in the earlier report."""
    name = earlier.sights.get(token(seat), Sight()).ask
    return next((ask for ask in state.report.asks if ask.name == name and seat not in state.gone), None)


@lru_cache(maxsize=256)
def adapt(source: str) -> Scripted:
    return Scripted(source)


_OWN = sorted((files(__package__) / "games").iterdir(), key=lambda file: file.name)
GAMES = [adapt(file.read_text(encoding="utf-8")) for file in _OWN if file.name.endswith(".py")]
