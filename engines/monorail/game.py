"""Monorail's turns, its call of impossible, and its end."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.ranking import duel
from engines.core.seating import by_priority
from engines.core.text.refusals import NOT_YOUR_TURN
from engines.monorail import random_moves
from engines.monorail.loops import completions
from engines.monorail.model import (
    Called,
    CallImpossible,
    Concede,
    Ended,
    Ending,
    Happening,
    Match,
    Move,
    Place,
    Placed,
    Rules,
    View,
)
from engines.monorail.notation import parse_move
from engines.monorail.track import Tile, check_loop, is_loop, lay, place, tiles_left, track_of

ALREADY_CALLED = "Your opponent has already called that. Finish the loop, or say `give up`."
REASONS: dict[Ending, str] = {
    "closed": "the loop was closed",
    "completed": "the loop was finished after a call of impossible",
    "no tiles": "impossible was called with no tiles left",
    "conceded": "a call of impossible was conceded",
    "not completed": "the loop was not finished in time after a call of impossible",
    "out of time": "a player ran out of time",
    "resigned": "a player resigned",
}


class Monorail(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="monorail",
        title="Monorail",
        summary="Take turns laying track. Close the loop, or call it impossible when it no longer can be.",
        kind="death",
        minutes=10,
        roles=(Role(name="player", least=2, most=2),),
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening
    parse_needs_view = False

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        return Match(rules=options, mover=by_priority(seats)[0])

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat != state.mover:
            raise Illegal("You called impossible, so your opponent is building." if state.called else NOT_YOUR_TURN)
        match action, state.called:
            case Place(tiles=tiles), False:
                _place(state, tiles, turn)
            case CallImpossible(), False:
                _call(state, turn)
            case Concede(), False:
                raise Illegal("Nobody has called impossible. To leave the match, use `/match resign`.")
            case Place(tiles=tiles), True:
                _complete(state, tiles, turn)
            case CallImpossible(), True:
                raise Illegal(ALREADY_CALLED)
            case Concede(), True:
                _end(state, 1 - seat, "conceded", turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        _end(state, 1 - state.mover, "not completed" if state.called else "out of time", turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        _end(state, 1 - seat, "resigned", turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        return View(
            mover=state.mover,
            mine=viewer == state.mover and not state.result,
            turn=state.turn,
            tiles=state.tiles,
            latest=state.latest,
            called=state.called,
            reserves={seat: round(state.clock.reserve(seat, state.rules)) for seat in (0, 1) if state.rules.reserve},
            result=state.result,
        )

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        if state.result:
            return []
        if state.called:
            seconds, seats = state.rules.paced(state.rules.completion_time, live=10 * MINUTE), (state.mover,)
            return [Deadline(phase="The completion", kind="turn", seconds=seconds, seats=seats, waiting=seats)]
        return [state.clock.deadline(f"Turn {state.turn}", state.mover, state.rules)]

    def outcome(self, state: Match) -> Outcome | None:
        return duel(result.winner, 1 - result.winner, REASONS[result.how]) if (result := state.result) else None

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)


def _place(match: Match, tiles: tuple[Tile, ...], turn: Turn[Rules]) -> None:
    closed = is_loop(place(track_of(match.tiles), tiles))
    _put_down(match, tiles, turn)
    if closed:
        _end(match, match.mover, "closed", turn)
    else:
        _hand_over(match, turn)


def _call(match: Match, turn: Turn[Rules]) -> None:
    match.called = True
    turn.announce(Called(seat=match.mover))
    if tiles_left(track_of(match.tiles)):
        _hand_over(match, turn)
    else:
        _end(match, match.mover, "no tiles", turn)


def _complete(match: Match, tiles: tuple[Tile, ...], turn: Turn[Rules]) -> None:
    check_loop(lay(track_of(match.tiles), tiles))
    _put_down(match, tiles, turn)
    _end(match, match.mover, "completed", turn)


def _put_down(match: Match, tiles: tuple[Tile, ...], turn: Turn[Rules]) -> None:
    match.tiles, match.latest = (*match.tiles, *tiles), tiles
    turn.announce(Placed(seat=match.mover, tiles=tiles))


def _hand_over(match: Match, turn: Turn[Rules]) -> None:
    match.clock.spend(match.mover, turn.used, match.rules)
    match.mover, match.turn, match.rules = 1 - match.mover, match.turn + 1, turn.options


def _end(match: Match, winner: int, how: Ending, turn: Turn[Rules]) -> None:
    completion = next(completions(track_of(match.tiles)), ()) if match.called else ()
    match.result = Ended(
        winner=winner, how=how, tiles=match.tiles, latest=match.latest, called=match.called, completion=completion
    )
    turn.announce(match.result)


GAME = Monorail()
