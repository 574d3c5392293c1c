"""Genius Board as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer
from engines.core.text.refusals import ALREADY_RESIGNED, NOT_YOUR_TURN, RESIGNED
from engines.genius_board import random_moves, rounds, turns, views
from engines.genius_board.model import Happening, Match, Move, Player, Rules, Step, View
from engines.genius_board.notation import parse_move

STEP_NAMES: dict[Step, str] = {
    "move": "",
    "drawn": " (after the draw)",
    "give": " (corner)",
    "exchange": " (prime)",
    "swap": " (repeated digit)",
}


def turn_name(match: Match | View) -> str:
    return f"Round {match.round}, turn {match.turn}" if match.rules.scoring else f"Turn {match.turn}"


class GeniusBoard(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="genius-board",
        title="Genius Board",
        summary="Fit numbered tiles beside those on a 16 × 16 board, and be the first to have none left.",
        kind="death",
        minutes=30,
        designers="an unnamed designer",
        roles=(Role(name="player", least=2, most=4, usual=3),),
        figures=("total",),
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        match = Match(rules=options, players=[Player(priority=seat.priority) for seat in seats])
        rounds.deal(match, turn)
        return match

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text, view)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat != state.mover:
            raise Illegal(RESIGNED if seat in state.gone else NOT_YOUR_TURN)
        turns.move(state, action, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        turns.miss(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        if seat in state.gone:
            raise Illegal(ALREADY_RESIGNED)
        turns.leave(state, seat, turn)

    def adjust(self, state: Match, seat: int, figure: str, amount: int, turn: Turn[Rules]) -> None:
        if not state.rules.scoring:
            raise Illegal("Only the long game keeps totals, and `scoring` is off.")
        state.players[seat].total = max(0, state.players[seat].total + amount)

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        phases = [turn_name(state) + STEP_NAMES[step] for step in state.steps[:1]]
        return [state.clock.deadline(phase, state.mover, state.rules) for phase in phases]

    def outcome(self, state: Match) -> Outcome | None:
        return rounds.outcome(state.result) if state.result else None

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        views.vary_secrets(state, viewer, dice)


GAME = GeniusBoard()
