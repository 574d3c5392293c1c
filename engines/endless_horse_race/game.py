"""Endless Horse Race as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Content, Deadline, Dice, Game, GameInfo, Illegal, Need, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.parts.buzzer import Buzz
from engines.core.ranking import duel
from engines.core.seating import by_priority
from engines.core.text.english import ordinal
from engines.endless_horse_race import naming, random_moves, rounds, views
from engines.endless_horse_race.generator import make_puzzle
from engines.endless_horse_race.model import (
    SEATS,
    AddFake,
    ConfirmFake,
    DraftFake,
    DrawFake,
    Happening,
    Match,
    Move,
    NameHorse,
    Pass,
    PostFakes,
    Puzzle,
    PuzzleNeed,
    Ready,
    Result,
    Rules,
    Steal,
    Stop,
    View,
)
from engines.endless_horse_race.notation import NOW, parse_move
from engines.endless_horse_race.puzzle_file import read_puzzle


class EndlessHorseRace(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="endless-horse-race",
        title="Endless Horse Race",
        summary="Work out a race's finish from clues that your opponent may have faked, buzz, and name every horse.",
        kind="death",
        minutes=40,
        designers="Sam",
        roles=(Role(name="player", least=2, most=2, usual=2),),
        figures=("points", "sabotages"),
        upload="puzzle",
        rules_version=2,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening
    content_type = Puzzle

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        return Match(rules=options, priority=by_priority(seats))

    def parse(self, text: str, view: View) -> Move:
        return parse_move(text, view)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        match action, state.stage:
            case Ready(), "ready":
                rounds.ready(state, seat, turn)
            case ((AddFake() | DraftFake() | ConfirmFake() | DrawFake() | Pass()) as choice, "sabotage"):
                rounds.sabotage(state, seat, choice, turn)
            case Buzz() as buzz, "solving" | "naming" | "choosing":
                naming.buzz(state, seat, buzz, turn)
            case NameHorse() as answer, "naming":
                naming.name_horse(state, seat, answer, turn)
            case Stop() | Steal(), "choosing":
                naming.choose(state, seat, turn, steal=isinstance(action, Steal))
            case _:
                raise Illegal(f"That did not count. {NOW[state.stage]}")

    def rule(self, state: Match, action: Move, turn: Turn[Rules]) -> None:
        if not isinstance(action, PostFakes) or state.stage != "rewording":
            raise Illegal("No fakes are waiting to be reworded.")
        rounds.post_clues(state, action.reworded, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        match state.stage:
            case "ready":
                rounds.begin(state, turn)
            case "sabotage":
                rounds.close_sabotage(state, turn)
            case "rewording":
                rounds.post_clues(state, (), turn)
            case "solving":
                naming.close_buzzer(state, turn)
            case "naming":
                naming.time_out(state, turn)
            case "choosing":
                naming.stop_by_default(state, turn)

    def mark(self, state: Match, phase: str, number: int, turn: Turn[Rules]) -> None:
        rounds.mark_fakes(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        rounds.finish(state, Result(winner=1 - seat, how="resignation", scores=tuple(state.scores)), turn)

    def adjust(self, state: Match, seat: int, figure: str, amount: int, turn: Turn[Rules]) -> None:
        if figure == "points":
            state.scores[seat] = max(0, state.scores[seat] + amount)
        else:
            state.sabotaged[seat] = state.rules.sabotages - max(0, state.sabotages_left(seat) + amount)

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules, race, round = state.rules, state.race, f"Round {state.round}"

        def turn(phase: str, seconds: int | None, seats: tuple[int, ...], waiting: tuple[int, ...]) -> list[Deadline]:
            return [Deadline(phase=f"{round} ({phase})", kind="turn", seconds=seconds, seats=seats, waiting=waiting)]

        if race is None:
            waiting = tuple(seat for seat in SEATS if seat not in state.ready)
            return turn("ready", rules.ready_time, SEATS, waiting) if state.stage == "ready" else []
        if race.attempt:
            seats = (race.attempt.seat,)
            if state.stage == "naming":
                return turn(f"{ordinal(race.place)} place", rules.answer_time, seats, seats)
            return turn("stop or steal", rules.paced(rules.choice_time, live=20), seats, seats)
        if state.stage == "sabotage":
            seconds = rules.paced(rules.sabotage_time, live=MINUTE)
            return [race.sabotage.deadline(f"{round} (sabotage)", SEATS, seconds, brisk=True)]
        if state.stage == "rewording":
            seconds = rules.paced(rules.reword_time, live=3 * MINUTE)
            return [Deadline(phase=f"{round} (rewording)", kind="break", seconds=seconds)]
        marks = [rules.marking_seconds] if rules.marks_fakes else []
        return state.buzzer.deadlines(round, SEATS, rules.solving_seconds, marks)

    def outcome(self, state: Match) -> Outcome | None:
        if (result := state.result) is None:
            return None
        winner, loser = result.winner, 1 - result.winner
        score = f"{result.scores[winner]}–{result.scores[loser]}"
        reason = {
            "points": f"won on points, {score}",
            "tiebreak": f"won in the tiebreak, {score}",
            "priority": f"level at {score} with no buzz in the tiebreak, so priority decided",
            "resignation": "won by resignation",
        }[result.how]
        return duel(winner, loser, reason)

    def needs(self, state: Match) -> Sequence[Need]:
        if state.next_round in state.puzzles:
            return []
        return [PuzzleNeed(number=state.next_round, horses=state.rules.horses, difficulty=state.rules.difficulty)]

    def make(self, need: Need, dice: Dice) -> Puzzle:
        assert isinstance(need, PuzzleNeed)
        return make_puzzle(need.horses, need.difficulty, dice)

    def read_upload(self, text: str, number: int, options: Rules) -> Puzzle:
        return read_puzzle(text)

    def next_upload(self, state: Match) -> int:
        return state.next_round

    def receive(self, state: Match, number: int, content: Content, turn: Turn[Rules]) -> None:
        assert isinstance(content, Puzzle)
        rounds.receive(state, number, content, turn)

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        views.vary_secrets(state, viewer, dice)


GAME = EndlessHorseRace()
