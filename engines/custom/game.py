"""A custom match: the host has the rules, and Dealer keeps the secrets, clocks, dice and scores."""

from collections.abc import Sequence

from engines.core import Attachment, Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer, Watcher
from engines.core.parts.buzzer import Buzz
from engines.core.seating import by_priority
from engines.core.text.refusals import ALREADY_RESIGNED, HOST_ONLY, RESIGNED
from engines.custom import calls, model, notation, random_moves, results, rolls
from engines.custom.model import CallView, Match, Move, Note, Race, Round, Rules, Turns, View, Words


class Custom(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="custom",
        title="Custom Match",
        summary="The host's own game. Dealer collects sealed submissions and keeps the clocks, dice and scores.",
        kind="custom",
        roles=(Role(name="player", least=2, most=16, usual=6),),
        designers="the host",
        uses_garnets=True,
        takes_files=True,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = model.Happening

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        return Match(priority=list(by_priority(seats)), scores=[0] * len(seats))

    def parse(self, text: str, view: View) -> Move:
        return notation.read_ruling(*notation.split_ruling(text)) if view.is_host else notation.parse_move(text, view)

    def attach(self, action: Move, files: tuple[Attachment, ...]) -> Move:
        if not isinstance(action, model.Submit | model.OpenRound | model.OpenBuzzer | model.Tell):
            raise Illegal("A file cannot go with that, so it did not count.")
        return action.but(words=action.words.but(files=files))

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(RESIGNED)
        if isinstance(action, model.Submit):
            calls.submit(state, seat, action.words, turn)
        elif isinstance(action, Buzz):
            calls.buzz(state, seat, action, turn.at)
        else:
            raise Illegal(HOST_ONLY)

    def rule(self, state: Match, action: Move, turn: Turn[Rules]) -> None:
        """The host may hold a seat, so no refusal here depends on a secret."""
        match action:
            case model.OpenRound() | model.OpenBuzzer() | model.OpenTurns():
                calls.open_call(state, action, turn.options)
            case model.Close():
                calls.close(state, turn)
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
                results.score(state, action.changes, turn)
            case model.Pay():
                results.pay(state, action.changes, turn)
            case model.Finish():
                calls.require_none_open(state)
                results.finish(state, action, turn)
            case _:
                raise Illegal("Only a player can do that.")

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        calls.time_up(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(ALREADY_RESIGNED)
        state.resigned.append(seat)
        turn.announce(model.Resigned(seat=seat))
        if len(state.playing) == 1:
            results.finish(state, model.Finish(ranking=None, reason="everyone else resigned"), turn)
        else:
            calls.withdraw(state, seat, turn)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        return () if state.outcome else calls.deadlines(state)

    def outcome(self, state: Match) -> Outcome | None:
        return state.outcome

    def view(self, state: Match, viewer: Viewer) -> View:
        call, seat = state.call, viewer if isinstance(viewer, int) else -1
        sealed = {call.number: dict(sorted(call.sealed.entries.items()))} if isinstance(call, Round) else {}
        mine = call.sealed.get(seat) if isinstance(call, Round) else None
        may_act = call is not None and seat in ([call.mover] if isinstance(call, Turns) else call.seats)
        return View(
            is_host=viewer is Watcher.HOST,
            scores=tuple(state.scores),
            resigned=tuple(state.resigned),
            rounds=state.rounds,
            race=state.buzzer.race,
            call=_call_view(call) if call else None,
            may_act=may_act,
            awaited=may_act and mine is None and not (isinstance(call, Race) and seat in state.buzzer.stamps),
            mine=mine,
            last_told=state.last_told.get(seat),
            held=tuple(state.held),
            submissions=state.held | sealed if viewer is Watcher.HOST else {},
            outcome=state.outcome,
        )

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)

    def random_ruling(self, view: View, dice: Dice) -> str | None:
        return random_moves.random_ruling(view, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        def anything() -> Words:
            return Words(text=str(dice.below(1000)))

        for entries in (*state.held.values(), state.call.sealed.entries if isinstance(state.call, Round) else {}):
            entries |= {seat: anything() for seat in entries if seat != viewer}
        state.last_told |= {seat: Note(words=anything()) for seat in state.playing if seat != viewer}


def _call_view(call: Round | Race | Turns) -> CallView:
    view = CallView(kind=call.kind, number=call.number, words=call.words)
    if isinstance(call, Turns):
        return view.but(mover=call.mover, reserve=call.clock.reserve(call.mover, call.limits))
    return view.but(showing=call.showing) if isinstance(call, Round) else view


GAME = Custom()
