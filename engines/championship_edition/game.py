"""Championship Edition 2 as the runtime sees it."""

from collections.abc import Sequence

from engines.championship_edition import peeks, random_moves, rounds, standings, views
from engines.championship_edition.generator import make_maze
from engines.championship_edition.maze import Maze
from engines.championship_edition.maze_file import parse_maze
from engines.championship_edition.model import AnswerPeek, Happening, Match, MazeNeed, Move, Pair, Rules, Submit, View
from engines.championship_edition.notation import parse_move
from engines.core import Content, Deadline, Dice, Game, GameInfo, Illegal, Need, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.text.refusals import RESIGNED


class ChampionshipEdition(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="championship-edition",
        title="Championship Edition 2",
        summary="Steer Pac-Man through a new maze each round on one budget of Time, while your guest's ghost hunts.",
        kind="main",
        minutes=60,
        rules_version=2,
        designers="RedsToad",
        roles=(Role(name="player", least=1, most=6, usual=4), Role(name="guest", of="player")),
        figures=("time", "score", "overflow", "ghost points"),
        uses_garnets=True,
        upload="maze",
        with_players_left=4,
        talk="no rival guests",
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening
    parse_needs_view = False
    content_type = Maze

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        pairs = [
            Pair(
                player=guest.of,
                guest=guest.number,
                priority=seats[guest.of].priority,
                time=options.time,
                overflow=options.starting_overflow,
            )
            for guest in seats
            if guest.of is not None
        ]
        return Match(rules=options, pairs=sorted(pairs, key=lambda pair: pair.player))

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        pair = state.pair_of(seat)
        if seat in state.resigned or pair.out:
            raise Illegal(RESIGNED if seat in state.resigned else "Your pair is out of Time.")
        if state.stage != "round":
            raise Illegal(
                "The closing round takes no submissions." if state.stage == "closing" else "No maze is up yet."
            )
        if isinstance(action, Submit):
            rounds.submit(state, pair, seat, action.moves, turn)
        elif isinstance(action, AnswerPeek):
            if seat != pair.guest:
                raise Illegal("Only a guest answers a request to peek.")
            peeks.answer(state, pair, action, turn)
        elif seat != pair.player:
            raise Illegal("Only your player can ask for a peek.")
        else:
            peeks.ask(state, pair, action, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        {"pregame": rounds.next_round, "round": rounds.close_round, "closing": rounds.finish}[state.stage](state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        rounds.resign(state, seat, turn)

    def adjust(self, state: Match, seat: int, figure: str, amount: int, turn: Turn[Rules]) -> None:
        pair, name = state.pair_of(seat), figure.replace(" ", "_")
        if (name == "ghost_points") != (seat == pair.guest):
            raise Illegal("A guest has ghost points; a player has time, score and overflow.")
        setattr(pair, name, max(0, getattr(pair, name) + amount))
        if name == "time" and pair.time and state.stage != "closing":
            pair.out = False

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules = state.rules
        match state.stage:
            case "pregame":
                return [Deadline(phase="Pregame", kind="break", seconds=rules.paced(rules.pregame_time, live=MINUTE))]
            case "round":
                seats, seconds = rounds.submitting(state), rules.paced(rules.round_time, live=5 * MINUTE)
                guests = tuple((pair.guest, pair.player) for pair in state.pairs if pair.guest in seats)
                return [state.paths.deadline(f"Round {state.round}", seats, seconds).but(confided=guests)]
            case "closing":
                return [Deadline(phase="Closing round", kind="break", seconds=rules.paced(rules.closing_time, live=15))]
        return []

    def outcome(self, state: Match) -> Outcome | None:
        return standings.outcome(state) if state.stage == "over" else None

    def needs(self, state: Match) -> Sequence[Need]:
        wanted = {state.round + 1, *(peek.round for peek in state.peeks)} - state.mazes.keys()
        last = 0 if state.stage == "closing" else state.rules.max_rounds
        return [MazeNeed(number=round, power=state.rules.has_power(round)) for round in sorted(wanted) if round <= last]

    def make(self, need: Need, dice: Dice) -> Maze:
        assert isinstance(need, MazeNeed)
        return make_maze(dice, power=need.power)

    def read_upload(self, text: str, number: int, options: Rules) -> Maze:
        maze = parse_maze(text)
        rounds.check_for_round(maze, number, options)
        return maze

    def next_upload(self, state: Match) -> int:
        return state.round + 1

    def receive(self, state: Match, number: int, content: Content, turn: Turn[Rules]) -> None:
        assert isinstance(content, Maze)
        rounds.receive(state, number, content, turn)

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, garnets, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        views.vary_secrets(state, viewer, dice)


GAME = ChampionshipEdition()
