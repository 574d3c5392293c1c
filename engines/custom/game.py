"""A custom match: the host has the rules, and Dealer keeps the secrets, clocks, dice and scores."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from engines.core import Attachment, Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer
from engines.core.parts.buzzer import Buzz
from engines.core.parts.field_reader import split_names
from engines.core.scripts import Source
from engines.core.seating import by_priority
from engines.core.text.refusals import ALREADY_RESIGNED, HOST_ONLY, RESIGNED
from engines.custom import calls, figures, model, notation, random_moves, results, rolls, turns, views
from engines.custom.model import Move, Note, Rules
from engines.custom.plan import MOST_PLAYERS, Plan, Words, read_plan
from engines.custom.state import Match, View

_WITH_FILES = model.Submit | model.OpenRound | model.OpenBuzzer | model.OpenTurns | model.Tell | model.Judge


class Custom(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="custom",
        title="Custom Match",
        summary="The host's own game. Dealer collects sealed submissions and keeps the clocks, dice and scores.",
        kind="custom",
        roles=(
            Role(name="player", least=2, most=MOST_PLAYERS, usual=6),
            Role(name="guest", most=MOST_PLAYERS, invited=True),
        ),
        designers="the host",
        uses_garnets=True,
        takes_files=True,
        has_rooms=True,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = model.Happening
    plan = Plan()

    def _plan(self, state: Match) -> Plan:
        return state.plan or self.plan

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        guests = tuple(seat.number for seat in seats if seat.role == "guest")
        secret = self.script is not None
        return Match(priority=list(by_priority(seats)), scores=[0] * len(seats), guests=guests, plan_is_secret=secret)

    def parse(self, text: str, view: View) -> Move:
        text, names = split_names(text)
        return notation.parse_ruling(text, view) if view.is_host else notation.parse_move(text, view, names)

    def attach(self, action: Move, files: tuple[Attachment, ...]) -> Move:
        if not isinstance(action, _WITH_FILES):
            raise Illegal("A file cannot go with that, so it did not count.")
        return action.but(words=action.words.but(files=files))

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal("You ran out of time, and are out of the match." if seat in state.timed_out else RESIGNED)
        match action:
            case model.Submit():
                calls.submit(state, seat, action.words, turn)
            case model.Withdraw():
                calls.take_back(state, seat, turn, restore=action.restore)
            case model.Act():
                calls.act(state, self._plan(state), seat, action, turn)
            case Buzz():
                calls.buzz(state, seat, action, turn.at)
            case _:
                raise Illegal(HOST_ONLY)
        calls.follow(state, self._plan(state), turn.options)

    def rule(self, state: Match, action: Move, turn: Turn[Rules]) -> None:
        """The host may hold a seat, so no refusal here depends on a secret."""
        plan = self._plan(state)
        match action:
            case model.OpenRound() | model.OpenBuzzer() | model.OpenTurns():
                calls.open_call(state, action, turn.options)
            case model.OpenPrepared():
                calls.open_prepared(state, plan, action, turn.options)
            case model.Prepare():
                state.plan, state.plan_is_secret = action.plan, state.plan_is_secret or action.secret
            case model.Close():
                state.follows &= not action.stop
                calls.close(state, turn)
            case model.Judge():
                turns.judge(state, action, turn)
            case model.Reveal():
                calls.reveal(state, action, turn)
            case model.Tell():
                calls.require_something(action.words, "message")
                seats, note = state.named(action.seats), Note(words=action.words)
                state.last_told |= dict.fromkeys(seats, note)
                turn.tell(seats, note)
            case model.Roll():
                rolls.roll(state, action, turn)
            case model.Score():
                figure = figures.find(plan, action.figure)
                if not figures.score(state, plan, figure, action.changes, turn) and not figure.private:
                    raise Illegal("That changes nothing.")
            case model.Pay():
                if not figures.pay(state, action.changes, turn, secret=action.secret):
                    raise Illegal("That changes nothing.")
            case model.Results():
                figures.deliver(state, plan, action, turn)
                if action.opens is not None:
                    calls.open_prepared(state, plan, model.OpenPrepared(place=action.opens), turn.options)
            case model.Finish():
                calls.require_none_open(state)
                results.finish(state, plan, action, turn)
            case _:
                raise Illegal("Only a player can do that.")
        calls.follow(state, plan, turn.options)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        calls.time_up(state, turn)
        self._go_on(state, "time ran out", turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(ALREADY_RESIGNED)
        state.resigned.append(seat)
        turn.announce(model.Resigned(seat=seat))
        if len(state.contenders) > 1:
            calls.withdraw(state, seat, turn)
        self._go_on(state, "everyone else resigned", turn)

    def _go_on(self, state: Match, reason: str, turn: Turn[Rules]) -> None:
        """Ends the match for this reason if one player is left, and otherwise opens any round that follows."""
        if len(state.contenders) == 1:
            results.finish(state, self._plan(state), model.Finish(ranking=None, reason=reason), turn)
        calls.follow(state, self._plan(state), turn.options)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        return () if state.outcome else calls.deadlines(state)

    def outcome(self, state: Match) -> Outcome | None:
        return state.outcome

    def rooms(self, state: Match) -> Mapping[str, tuple[int, ...]]:
        teams = {} if self._plan(state).teams == "blind" else figures.groups(state.teams, state.playing)
        return figures.groups(state.rooms, state.playing) | {f"Team {name}": seats for name, seats in teams.items()}

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, self._plan(state), viewer)

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)

    def random_ruling(self, view: View, dice: Dice) -> str | None:
        return random_moves.random_ruling(view, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        def anything() -> Words:
            return Words(text=str(dice.below(1000)))

        plan, others = self._plan(state), [seat for seat in state.playing if seat != viewer]
        for entries in (*state.held.values(), views.open_entries(state)):
            entries |= {seat: anything() for seat in entries if seat != viewer}
        state.last_told |= {seat: Note(words=anything()) for seat in others}
        for figure in (figure for figure in plan.figures if figure.private):
            for seat in others:
                state.add(figure, seat, dice.below(5))
        seen = self.view(state, viewer)
        state.teams |= {seat: f"t{dice.below(3)}" for seat in others if seat not in seen.teams and plan.teams != "open"}
        state.rooms |= {seat: f"r{dice.below(3)}" for seat in others if seat not in seen.rooms}


class Saved(Custom):
    """A custom game that a server keeps under its own name."""

    def __init__(self, source: str) -> None:
        self.source, self.script, self.plan = source, Source(text=source), read_plan(source)
        plan, info = self.plan, Custom.info
        named = {"summary": plan.summary or info.summary, "designers": plan.designers or info.designers}
        vars(self)["info"] = info.but(id=plan.id, title=plan.title, **named)

    def __reduce__(self) -> tuple[Any, ...]:
        return adapt, (self.source,)


@lru_cache(maxsize=256)
def adapt(source: str) -> Saved:
    return Saved(source)


GAME = Custom()
