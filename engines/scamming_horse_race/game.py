"""Scamming Horse Race as the runtime sees it."""

from collections.abc import Sequence

from engines.core import Content, Deadline, Dice, Game, GameInfo, Illegal, Need, Outcome, Role, Seat, Turn, Viewer
from engines.core.options import MINUTE
from engines.core.text.refusals import RESIGNED
from engines.scamming_horse_race import random_moves, rounds, views
from engines.scamming_horse_race.hints import Programme, make_programme
from engines.scamming_horse_race.model import Bet, Happening, Match, Move, ProgrammeNeed, Punter, Rules, Supplied, View
from engines.scamming_horse_race.notation import parse_move
from engines.scamming_horse_race.race import Race, make_race
from engines.scamming_horse_race.sheet import parse_race


class ScammingHorseRace(Game[Rules, Match, Move, View]):
    info = GameInfo(
        id="scamming-horse-race",
        title="Scamming Horse Race",
        summary="The race is fixed and everyone holds one hint. Share, lie, and bet on the two horses that will win.",
        kind="main",
        minutes=40,
        roles=(Role(name="player", least=2, most=16, usual=9),),
        figures=("chips",),
        uses_garnets=True,
        upload="race",
        uploads_by_round=False,
    )
    options_type = Rules
    state_type = Match
    action_type = Move
    event_type = Happening
    content_type = Supplied

    def deal(self, options: Rules, seats: Sequence[Seat], turn: Turn[Rules]) -> Match:
        return Match(rules=options, punters={seat.number: Punter(chips=options.chips) for seat in seats})

    def parse(self, text: str, view: View) -> Move:
        if view.track is None:
            raise Illegal("The race is still being prepared.")
        return parse_move(text, view.track.names, view.allowance)

    def play(self, state: Match, seat: int, action: Move, turn: Turn[Rules]) -> None:
        if seat in state.resigned:
            raise Illegal(RESIGNED)
        if isinstance(action, Bet):
            rounds.bet(state, seat, action.chips, turn)
        else:
            rounds.buy_hint(state, seat, action.number, turn)

    def time_up(self, state: Match, phase: str, turn: Turn[Rules]) -> None:
        if state.stage == "betting":
            rounds.close_bets(state, turn)
        rounds.run_on(state, turn)

    def resign(self, state: Match, seat: int, turn: Turn[Rules]) -> None:
        rounds.resign(state, seat, turn)

    def adjust(self, state: Match, seat: int, figure: str, amount: int, turn: Turn[Rules]) -> None:
        rounds.adjust_chips(state, seat, amount, turn)

    def view(self, state: Match, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def deadlines(self, state: Match) -> Sequence[Deadline]:
        rules, seats = state.rules, state.betting
        if state.stage == "paddock":
            return [
                Deadline(phase="The paddock", kind="break", seconds=rules.paced(rules.paddock_time, live=3 * MINUTE))
            ]
        if state.stage == "betting":
            return [state.bets.deadline(f"Round {state.round}", seats, rules.paced(rules.round_time, live=2 * MINUTE))]
        return []

    def outcome(self, state: Match) -> Outcome | None:
        return rounds.outcome(state, state.result) if state.result else None

    def needs(self, state: Match) -> Sequence[Need]:
        return [ProgrammeNeed(number=1, players=len(state.players), race=state.race)] * (state.stage == "preparing")

    def make(self, need: Need, dice: Dice) -> Programme:
        assert isinstance(need, ProgrammeNeed)
        return make_programme(need.race or make_race(dice), need.players, dice)

    def read_upload(self, text: str, number: int, options: Rules) -> Race:
        return parse_race(text)

    def receive(self, state: Match, number: int, content: Content, turn: Turn[Rules]) -> None:
        if isinstance(content, Race):
            rounds.replace_race(state, content, turn)
        else:
            assert isinstance(content, Programme)
            rounds.open_paddock(state, content, turn)

    def random_move(self, view: View, garnets: int, dice: Dice) -> str | None:
        return random_moves.random_move(view, garnets, dice)

    def vary_secrets(self, state: Match, viewer: Viewer, dice: Dice) -> None:
        views.vary_secrets(state, viewer, dice)


GAME = ScammingHorseRace()
