"""The Whims of a Goddess as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Deadline, Dice, Game, GameInfo, Illegal, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.seating import by_priority
from engines.core.text.refusals import ALREADY_RESIGNED, HOST_HAS_NO_MOVES, RESIGNED
from engines.whims_of_a_goddess import notation, random_moves, rounds, scoring, views
from engines.whims_of_a_goddess.model import (
    OFFERS,
    Choose,
    Happening,
    Match,
    Move,
    PickSets,
    Place,
    Rank,
    Rules,
    Send,
    View,
)
from engines.whims_of_a_goddess.pentagram import draw_pentagrams

_IDLE = {
    "round": "There are no more sets to pick. The goddess acts again only if there is a tie to break.",
    "scoring": "The goddess has no hands. She acts again only if there is a tie to break.",
    "tie": "The hands are scored, and only the goddess's tie-break is left.",
}


def check_acting(view: View) -> int:
    """The viewer's seat, provided that it has a move in this phase."""
    if view.me is None:
        raise Illegal(HOST_HAS_NO_MOVES)
    if view.me.seat in view.resigned:
        raise Illegal(RESIGNED)
    if view.me.seat not in view.acting:
        raise Illegal(_IDLE.get(view.stage, "This match is over."))
    return view.me.seat


class WhimsOfAGoddess(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="whims-of-a-goddess",
        title="The Whims of a Goddess",
        summary="Fill your pentagram from the goddess's cards, knowing that every face feeds your rivals' hands too.",
        kind="main",
        minutes=60,
        designers="e_is_cool and elara",
        roles=(Role(name="player", least=5, most=5), Role(name="goddess", least=1, most=1)),
        with_players_left=6,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        players = [seat.number for seat in seats if seat.role == "player"]
        drawn = draw_pentagrams(players, OFFERS * len(players), turn.dice("pentagrams"))
        return Match(
            rules=options,
            players=players,
            goddess=next(seat.number for seat in seats if seat.role == "goddess"),
            priority=[seat for seat in by_priority(seats) if seat in players],
            offers={seat: tuple(drawn[index :: len(players)]) for index, seat in enumerate(players)},
        )

    def parse(self, text: str, view: View) -> Move:
        seat = check_acting(view)
        if view.stage == "tie":
            return Rank(seats=notation.parse_ranking(text))
        if seat == view.goddess:
            return PickSets(sets=notation.parse_sets(text))
        if view.stage == "pregame":
            return Choose(number=notation.parse_choice(text))
        if view.stage == "round":
            return Place(placement=notation.parse_placement(text))
        return Send(split=notation.parse_split(text, view.players))

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat not in rounds.acting(state):
            raise Illegal("You have no move just now.")
        match action, state.stage, seat == state.goddess:
            case Choose(number=number), "pregame", False:
                rounds.choose(state, seat, number, turn)
            case PickSets(sets=sets), "pregame" | "round", True:
                rounds.pick_sets(state, sets, turn)
            case Place(placement=placement), "round", False:
                rounds.place(state, seat, placement, turn)
            case Send(split=split), "scoring", False:
                scoring.send(state, seat, split, turn)
            case Rank(seats=seats), "tie", True:
                scoring.rank(state, seats, turn)
            case _:
                raise Illegal("That is not your move in this part of the match.")

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        match state.stage:
            case "pregame":
                rounds.close_pregame(state, turn)
            case "round":
                rounds.close_round(state, turn)
            case "scoring":
                scoring.close_scoring(state, turn)
            case "tie":
                scoring.break_ties(state, (), turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(ALREADY_RESIGNED)
        scoring.resign(state, seat, turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        if state.stage == "over":
            return []
        rules = state.rules
        phase, chosen, live = {
            "pregame": ("Pregame", rules.pregame_time, 5 * MINUTE),
            "round": (f"Round {state.round}", rules.round_time, 5 * MINUTE),
            "scoring": ("Scoring round", rules.scoring_time, 10 * MINUTE),
            "tie": ("Tie-break", rules.tie_time, 3 * MINUTE),
        }[state.stage]
        return [
            Deadline(
                phase=phase,
                kind="turn" if state.stage == "tie" else "sealed",
                seconds=rules.paced(chosen, live=live),
                seats=rounds.acting(state),
                waiting=rounds.waiting(state),
            )
        ]

    def outcome(self, state: Match) -> Outcome | None:
        return scoring.outcome(state.result) if state.result else None

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        views.vary_secrets(state, viewer, dice)


GAME = WhimsOfAGoddess()
